//! Maps are shared, and filled only when they are read and have changed.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::RunSystemOnce;
use downhill::field::{Distance, Field, Goal};
use downhill::steering::{FillBudget, MapInfo, Maps, NoCrowd};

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

#[test]
fn a_map_is_not_filled_for_one_who_has_no_steps() {
    let mut yard =
        Yard::new("@.......a .........  b.......$", &[&[Want::of::<Hero>(1.0)], &[Want::of::<Gold>(1.0)]]);
    yard.agent(0).steps = 0;
    for round in 0..20 {
        yard.first::<Hero>().insert(Position(Cell::new(round % 2, 0)));
        yard.play(1);
    }
    assert_eq!((yard.fills::<Hero>(), yard.at(1)), (0, (8, 2)));
}

#[test]
fn a_goal_that_is_disabled_as_another_is_enabled_is_left() {
    let mut yard = Yard::new("$....a....", &[&[Want::of::<Gold>(1.0)]]);
    let second = yard.app.world_mut().spawn((Gold, Position(Cell::new(9, 0)), Disabled)).id();
    yard.play(2).first::<Gold>().insert(Disabled);
    yard.app.world_mut().entity_mut(second).remove::<Disabled>();
    assert_eq!(yard.play(9).at(0), (9, 0));
}

#[test]
fn a_value_that_nobody_asked_for_is_right_and_is_never_an_old_one() {
    let value = |yard: &mut Yard, want: Want| {
        let read = move |maps: Maps| {
            maps.reader(Entity::PLACEHOLDER, GridId(0), &NoCrowd).value(&want, Cell::new(7, 0))
        };
        yard.app.world_mut().run_system_once(read).unwrap()
    };
    let (gold, mut yard) =
        (Want::of::<Gold>(1.0), Yard::new("@.$.....a", &[&[Want::of::<Gold>(1.0).within(2)]]));
    assert_eq!(value(yard.play(1), gold), Some(Distance::steps(5)));
    assert_eq!(value(&mut yard, Want::of::<Hero>(1.0)), Some(Distance::steps(7)));
    assert_eq!(value(&mut yard, to(3, 0)[0]), Some(Distance::steps(4)));
    assert_eq!(value(&mut yard, Want::of::<Hero>(-1.0)), Some(Distance::hundredths(-860)));
    yard.first::<Weights>().insert(Weights::new([gold]));
    yard.play(1).first::<Weights>().despawn();
    yard.first::<Gold>().despawn();
    assert_eq!(value(yard.play(50), gold), None);
}

#[test]
fn one_call_gives_a_distance_as_things_are_between_rounds() {
    let mut yard = Yard::new("$.......", &[]);
    let system =
        yard.app.world_mut().register_system(|mut gold: DistanceTo<Gold>| gold.from(Cell::new(7, 0)));
    let distance = |yard: &mut Yard| yard.app.world_mut().run_system(system).unwrap().map(Distance::to_steps);
    assert_eq!(distance(&mut yard), Some(7.0));
    yard.play(1).first::<Gold>().insert(Position(Cell::new(2, 0)));
    assert_eq!(distance(&mut yard), Some(5.0));
    yard.grids().set_tile(GridId(0), Cell::new(4, 0), Tile::costing(3));
    assert_eq!(distance(&mut yard), Some(7.0));
    yard.first::<Gold>().despawn();
    assert_eq!(distance(&mut yard), None);
}

/// Rubble on which maps are searched, cut down to their readers and put off.
fn wilderness(agents: i32, wants: impl Fn(Cell) -> Weights) -> (Yard, Grid) {
    let is_wall = |cell: Cell| {
        cell.x % 17 == 5 && (cell.y + cell.x * 3) % 41 > 6 || (cell.x * 7 + cell.y * 13) % 23 == 0
    };
    let tile =
        |cell: Cell| if is_wall(cell) { Tile::WALL } else { Tile::costing(1 + u8::from(cell.y % 29 == 0)) };
    let (grid, mut yard) = (Grid::from_fn(160, 160, Moves::Octile, tile), Yard::new("@", &[]));
    yard.app.insert_resource(Grids::new(grid.clone()));
    let mut open = (1..).map(|n| Cell::new(n * 37 % 160, n * 101 % 157)).filter(|&cell| !is_wall(cell));
    for _ in 0..agents {
        let (from, to) = (open.next().unwrap(), open.next().unwrap());
        yard.agents.push(yard.app.world_mut().spawn((Position(from), wants(to))).id());
    }
    (yard, grid)
}

#[test]
fn every_value_that_is_summed_equals_a_whole_fills_with_or_without_a_budget() {
    for (budget, is_shared) in [(None, false), (Some(3000), false), (None, true)] {
        let wants = |place: Cell| {
            if is_shared { Weights::new([Want::of::<Hero>(1.0)]) } else { Weights::new(to(place.x, place.y)) }
        };
        let (mut yard, mut grid) = wilderness(40, wants);
        if let Some(cells) = budget {
            yard.app.insert_resource(FillBudget(cells));
        }
        let compare = |maps: Maps,
                       agents: Query<(&Position, &Weights)>,
                       hero: Single<&Position, With<Hero>>| {
            let (reader, grid) =
                (maps.reader(Entity::PLACEHOLDER, GridId(0), &NoCrowd), maps.grids().get(GridId(0)));
            for (at, weights) in agents.iter().step_by(5) {
                let (mut whole, sum) = (Field::new(), reader.sum(weights, at.0));
                whole.fill(
                    grid,
                    [Goal::at(if let Target::Place(cell) = weights[0].target() { cell } else { hero.0 })],
                );
                for (value, cell) in sum.values().into_iter().zip(at.0.neighbours()).filter(|_| sum.counts(0))
                {
                    let exact = whole.get(cell).map(|it| it.to_hundredths() * 10_000);
                    assert!(value == exact || grid.exits(at.0).all(|exit| exit != cell), "at {cell}");
                }
            }
        };
        yard.app.add_systems(Turn, compare.in_set(SteeringSystems::Refuse));
        for round in 0..330 {
            yard.first::<Hero>().insert(Position(Cell::new(1 + round.min(200) / 4 % 4, 1)));
            if round % 50 == 20 {
                grid.set(Cell::new(22, round / 3), Tile::FLOOR);
                yard.grids().set_tile(GridId(0), Cell::new(22, round / 3), Tile::FLOOR);
            }
            yard.play(1);
        }
        for agent in 0..40 {
            let target = yard.app.world().get::<Weights>(yard.agents[agent]).unwrap()[0].target();
            let at = Cell::from(yard.at(agent));
            assert!(
                if is_shared { at.x < 20 && at.y < 20 } else { target == Target::Place(at) },
                "{budget:?}: {agent} is at {at}"
            );
        }
    }
}

/// Holds each agent's sum, at its cell and its exits, to that of the map which `whole` fills for it.
fn compare_sums(yard: &mut Yard, whole: fn(&Grid, &Want, &[Cell]) -> Field) {
    let compare = move |maps: Maps, agents: Query<(&Position, &Weights)>| {
        let reader = maps.reader(Entity::PLACEHOLDER, GridId(0), &NoCrowd);
        let (grid, cells) = (maps.grids().get(GridId(0)), Vec::from_iter(agents.iter().map(|(at, _)| at.0)));
        for (at, weights) in agents.iter().step_by(3) {
            let (want, sum) = (weights[0], reader.sum(weights, at.0));
            let (field, most) = (whole(grid, &want, &cells), want.range().map(|it| i64::from(it) * 100));
            let places = at.0.neighbours().into_iter().chain([at.0]).zip(sum.values());
            for (cell, value) in
                places.filter(|&(cell, _)| cell == at.0 || grid.exits(at.0).any(|it| it == cell))
            {
                let exact = field.get(cell).map(Distance::to_hundredths).into_iter().chain(most).min();
                assert!(sum.counts(0) == exact.is_some(), "at {cell}");
                assert!(exact.is_none() || value == exact.map(|it| it * 10_000), "at {cell}");
            }
        }
    };
    yard.app.add_systems(Turn, compare.in_set(SteeringSystems::Refuse));
}

#[test]
fn a_flight_from_a_place_on_a_large_grid_equals_a_whole_fills_and_goes_all_the_way() {
    let from = Cell::new(3, 14);
    let flight = Weights::new([Want::of::<Gold>(-1.0).to(Target::Place(from))]);
    let (mut yard, _) = wilderness(0, |_| default());
    yard.agents.push(yard.app.world_mut().spawn((Position(Cell::new(4, 16)), flight)).id());
    compare_sums(&mut yard, |grid, _, _| {
        let (mut threat, mut flight) = (Field::new(), Field::new());
        threat.fill(grid, [Goal::at(Cell::new(3, 14))]);
        flight.flee(grid, &threat, default());
        flight
    });
    assert!(Cell::from(yard.play(200).at(0)).steps_to(from) > 120);
    assert!(yard.fills::<Gold>() < 10);
}

#[test]
fn the_map_to_all_the_others_equals_a_whole_fills_and_brings_them_together_under_a_budget_too() {
    for (range, budget) in [(None, None), (Some(25), None), (None, Some(2000)), (Some(25), Some(2000))] {
        let (mut yard, _) = wilderness(30, |_| default());
        for &agent in &yard.agents {
            yard.app.world_mut().entity_mut(agent).insert(Gold);
        }
        if let Some(cells) = budget {
            yard.app.insert_resource(FillBudget(cells));
        }
        let aim = move |mut agents: Query<(&Position, &mut Weights)>| {
            for (at, mut weights) in &mut agents {
                let want = Want::of::<Gold>(1.0).to(Target::GoalsBut(0, at.0));
                *weights = Weights::new([range.map_or(want, |steps| want.within(steps))]);
            }
        };
        yard.app.add_systems(Turn, aim.before(SteeringSystems::Goals));
        if budget.is_none() {
            compare_sums(&mut yard, |grid, want, cells| {
                let others = cells.iter().filter(|&&cell| want.target() != Target::GoalsBut(0, cell));
                let mut field = Field::new();
                field.fill(grid, others.copied().map(Goal::at));
                field
            });
        }
        let has_company = |yard: &Yard, agent: usize| {
            (0..30).any(|other| Cell::from(yard.at(other)).steps_to(yard.at(agent).into()) == 1)
        };
        let before = (0..30).filter(|&agent| has_company(&yard, agent)).count();
        yard.play(60);
        let after = (0..30).filter(|&agent| has_company(&yard, agent)).count();
        assert!(after >= before + 15, "{range:?}, {budget:?}: {before} had company, and then {after}");
    }
}

#[test]
fn only_what_is_read_is_filled_and_a_budget_spreads_it_over_rounds() {
    let cells = |yard: &Yard, want: Want| {
        MapInfo::in_use(yard.app.world(), &want).iter().map(|map| map.cells).sum::<u64>()
    };
    let (mut yard, _) = wilderness(40, |place| Weights::new(to(place.x, place.y)));
    assert!(cells(yard.play(1), to(0, 0)[0]) < 40 * 160 * 160 / 5);

    let (mut yard, _) = wilderness(40, |place| Weights::new(to(place.x, place.y)));
    yard.app.insert_resource(FillBudget(5000));
    let starts = Vec::from_iter((0..40).map(|agent| yard.at(agent)));
    assert!(cells(yard.play(1), to(0, 0)[0]) < 10_000);
    assert!((1..20).contains(&(0..40).filter(|&agent| yard.at(agent) != starts[agent]).count()));

    let hunt = Want::of::<Hero>(1.0);
    let (mut yard, _) = wilderness(0, |_| default());
    yard.app.world_mut().spawn((Position(Cell::new(3, 14)), Weights::new([hunt])));
    for round in 0..10 {
        yard.first::<Hero>().insert(Position(Cell::new(1, 1 + round % 2)));
        yard.play(1);
    }
    assert!(cells(&yard, hunt) < 2 * 160 * 160);
    // One that is moved beyond the map in the middle of a round still finds its way.
    let has_lead = move |maps: Maps| {
        maps.reader(Entity::PLACEHOLDER, GridId(0), &NoCrowd).sum(&[hunt], Cell::new(150, 150)).lead()
    };
    assert_eq!(yard.app.world_mut().run_system_once(has_lead).unwrap(), Some(0));
}

#[test]
fn the_map_to_a_place_outlasts_a_change_that_it_does_not_reach() {
    let mut yard = Yard::new(&format!("a{0} .{0}", ".".repeat(40)), &[&to(6, 0)]);
    yard.play(1).grids().set_tile(GridId(0), Cell::new(39, 0), Tile::WALL);
    assert_eq!(yard.play(1).fills::<Gold>(), 1);
    for y in 0..2 {
        yard.grids().set_tile(GridId(0), Cell::new(5, y), Tile::WALL);
    }
    assert_eq!((yard.play(4).fills::<Gold>() > 1, yard.at(0).0), (true, 2));
}
