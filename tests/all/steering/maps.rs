//! Maps are shared, and filled only when they are read and have changed.

use super::*;

#[test]
fn all_who_want_one_thing_share_one_fill() {
    let mut yard = Yard::new("@.......aaa ..$.....aaa", &[&[Want::of::<Hero>(1.0)]]);
    yard.play(5);
    assert_eq!((yard.fills::<Hero>(), yard.fills::<Gold>()), (1, 0));
    yard.first::<Hero>().insert(Position(Cell::new(0, 1)));
    assert_eq!(yard.play(5).fills::<Hero>(), 2);
}

#[test]
fn a_map_is_filled_no_more_once_its_last_reader_has_gone() {
    let mut yard = Yard::new("@.......aa", &[&[Want::of::<Hero>(1.0)]]);
    for (agent, fills) in [(0, 2), (1, 2)] {
        let reader = yard.play(4).agents[agent];
        yard.app.world_mut().despawn(reader);
        yard.first::<Hero>().insert(Position(Cell::new(agent as i32 + 1, 0)));
        assert_eq!(yard.play(1).fills::<Hero>(), fills);
    }
}

#[test]
fn all_but_some_cells_can_be_goals() {
    struct Shade;
    let mut yard = Yard::new("..a........ ........a..", &[&[Want::of::<Shade>(1.0)]]);
    let sunlit = downhill::field::Area::sized(5, 2).cells();
    yard.app.init_attractor::<Shade>();
    yard.app.world_mut().resource_mut::<Attractor<Shade>>().set_goals(Goals::all_but(sunlit));
    assert_eq!((yard.play(9).at(0), yard.at(1)), ((5, 0), (8, 1)));
}

#[test]
fn a_goal_or_tile_that_is_set_to_what_it_was_fills_nothing() {
    let mut yard = Yard::new("@.......a", &[&[Want::of::<Hero>(1.0)]]);
    yard.play(1).first::<Hero>().insert(Position(Cell::new(0, 0)));
    yard.grids().set_tile(GridId(0), Cell::new(3, 0), Tile::FLOOR);
    assert_eq!(yard.play(1).fills::<Hero>(), 1);
    yard.grids().set_tile(GridId(0), Cell::new(3, 0), Tile::WALL);
    assert_eq!((yard.play(5).fills::<Hero>(), yard.at(0)), (2, (6, 0)));
}

#[test]
fn a_goal_that_goes_between_rounds_is_missed_by_nobody() {
    let mut yard = Yard::new("$...a......$", &[&[Want::of::<Gold>(1.0)]]);
    yard.play(1).first::<Gold>().despawn();
    assert_eq!(yard.play(9).at(0), (11, 0));
    yard.first::<Gold>().remove::<Gold>();
    yard.app.world_mut().spawn((Gold, Position(Cell::new(8, 0))));
    assert_eq!(yard.play(9).at(0), (8, 0));
}

#[test]
fn each_sort_of_mover_reads_its_own_grid() {
    let mut yard = Yard::new("@..#..aa", &[&[Want::of::<Hero>(1.0)]]);
    yard.grids().insert(GridId(3), grid_of("........"));
    yard.app.world_mut().entity_mut(yard.agents[0]).insert(Agent::default().on(GridId(3)));
    assert_eq!((yard.play(9).at(0), yard.at(1)), ((1, 0), (7, 0)));
}

#[test]
fn each_agent_can_have_a_place_of_its_own() {
    let to = |x, y| [Want::of::<Gold>(1.0).to(Target::Place(Cell::new(x, y)))];
    let mut yard = Yard::new("a.#.... ..#.#.. b...#..", &[&to(6, 2), &to(3, 0)]);
    assert_eq!((yard.play(14).at(0), yard.at(1)), ((6, 2), (3, 0)));
}

#[test]
fn a_large_map_is_mended_when_a_door_or_one_goal_of_many_changes() {
    let gold = Want::of::<Gold>(1.0);
    let row = |y: usize| {
        (0..120).map(move |x| {
            if (x, y) == (5, 5) {
                'a'
            } else if x % 12 + y % 12 == 0 {
                '$'
            } else {
                '.'
            }
        })
    };
    let mut yard =
        Yard::new(&Vec::from_iter((0..120).map(|y| String::from_iter(row(y)))).join(" "), &[&[gold]]);
    let cells = |yard: &mut Yard| downhill::steering::MapInfo::in_use(yard.app.world(), &gold)[0].cells;
    assert_eq!(cells(yard.play(1)), 120 * 120);
    assert_eq!(yard.at(0), (4, 4));
    yard.first::<Gold>().despawn();
    yard.grids().set_tile(GridId(0), Cell::new(50, 50), Tile::WALL);
    assert!((1..500).contains(&(cells(yard.play(9)) - 120 * 120)));
    assert!([(12, 0), (0, 12), (12, 12)].contains(&yard.at(0)));
}
