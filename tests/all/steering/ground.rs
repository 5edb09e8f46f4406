//! Large agents, links, and getting as near as one can.

use super::*;

const LARGE: GridId = GridId(1);

fn with_beast(rows: &str, minds: &[&[Want]]) -> Yard {
    let mut yard = Yard::new(rows, minds);
    yard.grids().insert_large(LARGE, GridId(0), 2);
    yard.agent(0).grid = LARGE;
    yard
}

#[test]
fn a_large_agent_goes_only_where_it_fits_and_follows_the_walls_as_they_change() {
    let rows = "a....... ...#...$ ...#.... ...#.... ........ ........";
    let mut yard = with_beast(rows, &[&[Want::of::<Gold>(1.0)]]);
    let path = Vec::from_iter((0..16).map(|_| yard.play(1).at(0)));
    assert!(path.contains(&(3, 4)) && path.ends_with(&[(6, 1)]), "{path:?}");

    let mut yard = with_beast(rows, &[&[Want::of::<Gold>(1.0)]]);
    yard.play(1).grids().set_tile(GridId(0), Cell::new(3, 5), Tile::WALL);
    assert!(yard.play(16).at(0).0 < 2);
    yard.grids().insert(GridId(0), Grid::new(8, 6, Moves::Eight));
    assert_eq!(yard.play(8).at(0).0, 6);
}

#[test]
fn a_large_agent_stops_beside_a_solid_goal() {
    assert_eq!(with_beast("a...... ......@", &[&[Want::of::<Hero>(1.0)]]).play(9).at(0), (4, 0));
}

#[test]
fn a_large_agent_pushes_its_own_flock_down_a_corridor_and_is_gone_round() {
    let rows = "a....bb.....$ ......b...... #########.... #########....";
    let mut yard = with_beast(
        rows,
        &[&[Want::of::<Gold>(1.0)], &[Want::of::<Gold>(1.0).to(Target::Place(Cell::new(0, 0)))]],
    );
    for _ in 0..60 {
        let (x, y) = yard.play(1).at(0);
        assert!(
            (1..4)
                .map(|agent| yard.at(agent))
                .all(|at| !(0..2).contains(&(at.0 - x)) || !(0..2).contains(&(at.1 - y)))
        );
    }
    assert!(yard.at(0) == (11, 0) && (1..4).all(|agent| yard.at(agent).0 < 3));
}

fn link(yard: &mut Yard, from: i32, to: i32) -> Entity {
    yard.app.world_mut().spawn((Position(Cell::new(from, 0)), Link(Cell::new(to, 0)))).id()
}

#[test]
fn links_are_taken_one_way_in_chains_and_only_while_they_are_there() {
    let mut yard = Yard::new("a..#...#..$b@", &[&[Want::of::<Gold>(1.0)], &to(0, 0)]);
    let first = link(&mut yard, 2, 4);
    link(&mut yard, 6, 8);
    assert_eq!(Vec::from_iter((0..8).map(|_| yard.play(1).at(0).0)), [1, 2, 4, 5, 6, 8, 9, 10]);
    assert_eq!(yard.at(1), (11, 0));
    yard.app.world_mut().despawn(first);
    yard.app.world_mut().entity_mut(yard.agents[0]).insert(Position(Cell::new(0, 0)));
    assert_eq!(yard.play(5).at(0), (0, 0));
}

#[test]
fn a_range_and_a_flight_both_count_a_link_as_one_step() {
    for (want, end) in [
        (Want::of::<Gold>(1.0).within(3), 12),
        (Want::of::<Gold>(1.0).within(2), 1),
        (Want::of::<Hero>(-1.0), 19),
    ] {
        let mut yard = Yard::new("@a.#........$.......", &[&[want]]);
        yard.app.world_mut().spawn_batch(Link::both_ways(Cell::new(2, 0), Cell::new(11, 0)));
        assert_eq!(yard.play(20).at(0), (end, 0), "{want:?}");
    }
}

#[test]
fn two_trade_places_through_a_teleporter_and_one_is_pushed_off_the_foot_of_a_drop() {
    let mut yard = Yard::new("a.#.b", &[&to(4, 0), &to(0, 0)]);
    yard.app.world_mut().spawn_batch(Link::both_ways(Cell::new(1, 0), Cell::new(3, 0)));
    assert_eq!((yard.play(5).at(0), yard.at(1)), ((4, 0), (0, 0)));

    let mut yard = Yard::new("a.#b..", &[&to(5, 0), &to(3, 0)]);
    link(&mut yard, 1, 3);
    assert_eq!((yard.play(12).at(0), yard.at(1)), ((5, 0), (3, 0)));
}

#[test]
fn one_that_is_shut_out_waits_at_the_nearest_cell_and_goes_on_when_the_way_opens() {
    let rows = "a.......#.. .######.#.. ......#.#.$";
    assert_eq!(Yard::new(rows, &[&[Want::of::<Gold>(1.0)]]).play(20).at(0), (0, 0));
    let mut yard = Yard::new(rows, &[&[Want::of::<Gold>(1.0).or_nearest()]]);
    assert_eq!(yard.play(20).at(0), (7, 2));
    yard.grids().set_tile(GridId(0), Cell::new(8, 0), Tile::FLOOR);
    assert_eq!(yard.play(20).at(0), (10, 2));
}

#[test]
fn two_enemies_on_the_ends_of_a_teleporter_come_to_grips() {
    let mut yard = Yard::new("a.....b", &[&[Want::of::<Gold>(1.0)], &[Want::of::<Hero>(1.0)]]);
    yard.agent(1).flock = 1;
    let world = yard.app.world_mut();
    world.entity_mut(yard.agents[0]).insert(Hero);
    world.entity_mut(yard.agents[1]).insert(Gold);
    world.spawn_batch(Link::both_ways(Cell::new(0, 0), Cell::new(6, 0)));
    assert_eq!(yard.play(6).at(0).0.abs_diff(yard.at(1).0), 1);
}

#[test]
fn all_of_a_large_agent_is_a_goal_and_can_be_touched() {
    let mut yard = with_beast("...a....b .........", &[&[], &[Want::of::<Gold>(1.0).near_enough(2)]]);
    let (beast, other) = (yard.agents[0], yard.agents[1]);
    yard.app.world_mut().entity_mut(beast).insert(Gold);
    assert_eq!(yard.play(6).at(1), (6, 0));
    let measure = move |bodies: Bodies, mut gold: DistanceTo<Gold>| {
        assert_eq!([4, 5].map(|x| bodies.at(Cell::new(x, 1))), [Some(beast), None]);
        (bodies.apart(beast, other), gold.from(Cell::new(5, 1)))
    };
    let found = bevy::ecs::system::RunSystemOnce::run_system_once(yard.app.world_mut(), measure).unwrap();
    assert_eq!(found, (Some(2), Some(downhill::field::Distance::steps(1))));
}
