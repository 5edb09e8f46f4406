//! The rows about single maps.

use bracket_pathfinding::prelude::DijkstraMap;
use downhill::field::{Cell, Coefficient, Distance, Field, Goal, Grid, Moves, Scan, Tile};

use crate::levels::Arena;
use crate::peers::{Exits, FAR, Textbook};
use crate::timing::{Table, median, nanoseconds, race};

fn assert_agrees(field: &Field, grid: &Grid, exits: &Exits, theirs: &Textbook) {
    for (cell, &value) in grid.area().cells().zip(&theirs.values) {
        let ours = field
            .get(cell)
            .map_or(FAR, |ours| (ours.to_steps() * f64::from(exits.lengths[0])).round() as i32);
        assert_eq!(ours, value, "the answers differ at {cell}");
    }
}

/// bracket-pathfinding leaves the goal itself with the value of a round trip.
fn assert_agrees_with_bracket(field: &Field, grid: &Grid, theirs: &DijkstraMap, goals: &[Cell]) {
    for (cell, &value) in grid.area().cells().zip(&theirs.map).filter(|(cell, _)| Some(cell) != goals.last())
    {
        assert_eq!(
            field.get(cell).map_or(f32::MAX, |ours| ours.to_steps() as f32),
            value,
            "the answers differ at {cell}"
        );
    }
}

pub fn unit_costs(arenas: &[Arena]) {
    let mut table = Table::new("Whole map, unit costs", &["bracket-pathfinding", "plain queue"]);
    for arena in arenas {
        let (exits, goals) = (Exits::new(&arena.grid), arena.goals());
        let (mut field, mut bracket, mut textbook) = (Field::new(), exits.bracket_map(), Textbook::default());
        let times = race([
            &mut || goals.iter().for_each(|&goal| field.fill(&arena.grid, [Goal::at(goal)])),
            &mut || goals.iter().for_each(|&goal| exits.bracket(&mut bracket, goal)),
            &mut || goals.iter().for_each(|&goal| textbook.queue(&exits, goal)),
        ]);
        assert_agrees(&field, &arena.grid, &exits, &textbook);
        assert_agrees_with_bracket(&field, &arena.grid, &bracket, &goals);
        table.row(&arena.name, &times, arena.open.len() * goals.len());
    }
    table.finish();
}

pub fn game_levels(arenas: &[Arena]) {
    let mut table = Table::new(
        "The game's levels, with doors and water (uneven costs, which bracket disclaims)",
        &["bracket-pathfinding"],
    );
    for arena in arenas {
        let (exits, goals) = (Exits::new(&arena.grid), arena.goals());
        let (mut field, mut bracket) = (Field::new(), exits.bracket_map());
        let times = race([
            &mut || goals.iter().for_each(|&goal| field.fill(&arena.grid, [Goal::at(goal)])),
            &mut || goals.iter().for_each(|&goal| exits.bracket(&mut bracket, goal)),
        ]);
        assert_agrees_with_bracket(&field, &arena.grid, &bracket, &goals);
        table.row(&arena.name, &times, arena.open.len() * goals.len());
    }
    table.finish();
}

pub fn against_heap(title: &str, arenas: &[Arena], moves: Moves) {
    let mut table = Table::new(title, &["binary heap"]);
    for arena in arenas {
        let (grid, goals) = (arena.grid_for(moves), arena.goals());
        let (exits, mut field, mut textbook) = (Exits::new(&grid), Field::new(), Textbook::default());
        let times =
            race([&mut || goals.iter().for_each(|&goal| field.fill(&grid, [Goal::at(goal)])), &mut || {
                for &goal in goals.iter() {
                    textbook.heap(&exits, goal);
                }
            }]);
        assert_agrees(&field, &grid, &exits, &textbook);
        table.row(&arena.name, &times, arena.open.len() * goals.len());
    }
    table.finish();
}

/// From a finished map to its flee map: the multiplication, the ordering and the rescan.
pub fn flee(arenas: &[Arena]) {
    let mut table = Table::new("Flee map", &["binary heap"]);
    for arena in arenas {
        let (exits, mut field, mut textbook) = (Exits::new(&arena.grid), Field::new(), Textbook::default());
        let source = |goal: Cell| {
            field.fill(&arena.grid, [Goal::at(goal)]);
            textbook.queue(&exits, goal);
            (field.clone(), textbook.values.clone())
        };
        let sources: Vec<_> = arena.goals().into_iter().map(source).collect();
        let times = race([
            &mut || {
                for source in sources.iter() {
                    field.flee(&arena.grid, &source.0, Coefficient::default());
                }
            },
            &mut || sources.iter().for_each(|source| textbook.flee(&exits, &source.1)),
        ]);
        assert_agrees(&field, &arena.grid, &exits, &textbook);
        table.row(&arena.name, &times, arena.open.len() * sources.len());
    }
    table.finish();
}

pub fn short_range() {
    let [mut small, mut large] = [64, 1024].map(|side| {
        // A gap now and then, or there would be nothing to search round.
        let tile = |cell: Cell| if cell.x % 16 == 0 && cell.y % 16 == 0 { Tile::GAP } else { Tile::FLOOR };
        let (grid, mut field) = (Grid::from_fn(side, side, Moves::Eight, tile), Field::new());
        // Goals all over the level, each with room for its whole range.
        let goals: Vec<Cell> = (0..1000)
            .map(|n| Cell::new(8 + n * 37 % (side as i32 - 16), 8 + n * 101 % (side as i32 - 16)))
            .collect();
        move || {
            for &goal in &goals {
                field.fill_with(&grid, [Goal::at(goal)], Scan::new().range(Distance::steps(8)));
                let far_side = [Cell::new(8, 1), Cell::new(8, 2)].map(|offset| field.get(goal + offset));
                assert!(far_side.contains(&Some(Distance::steps(8))));
            }
        }
    });
    let [small, large] = race([&mut small, &mut large]).map(|time| time / 1000.0);
    println!("\nRange 8: {small:.0} ns on 64², {large:.0} ns on 1024²\n=> {:.2}× the time", large / small);
}

/// Each change is made, mended and timed once, and then undone.
pub fn mending(arenas: &[Arena]) {
    const CHANGES: usize = 101;
    const GOALS: usize = 1000;
    let mut doors = Table::new("Mending after one door shuts or opens, with one goal", &["refill"]);
    let mut goals = Vec::new();
    for arena in arenas.iter().filter(|arena| arena.grid.area().len() >= 512 * 512) {
        let (mut grid, spots) = (arena.grid.clone(), arena.spots(arena.open.len()));
        let is_wall = |cell: Cell| arena.grid.tile(cell) == Tile::WALL;
        let is_doorway = |&cell: &Cell| {
            [Cell::new(1, 0), Cell::new(0, 1)]
                .iter()
                .any(|&side| is_wall(cell + side) && is_wall(cell - side))
        };
        // An open map has few doorways, so cells beside a wall make up the number.
        let by_wall = spots.iter().copied().filter(|cell| cell.neighbours().into_iter().any(is_wall));
        let (mut field, mut fresh, mut times) = (Field::new(), Field::new(), [Vec::new(), Vec::new()]);
        let mut time =
            |grid: &Grid, field: &mut Field, goals: &[Cell], changed: Cell, times: &mut [Vec<f64>; 2]| {
                let goals = goals.iter().copied().map(Goal::at);
                times[0].push(nanoseconds(|| _ = field.mend(grid, goals.clone(), &[changed])));
                times[1].push(nanoseconds(|| fresh.fill(grid, goals)));
                assert!(arena.open.iter().step_by(7).all(|&cell| field.get(cell) == fresh.get(cell)));
            };
        field.fill(&grid, [Goal::at(spots[0])]);
        for door in spots.iter().copied().filter(is_doorway).chain(by_wall).take(CHANGES) {
            for tile in [Tile::WALL, Tile::FLOOR] {
                grid.set(door, tile);
                time(&grid, &mut field, &spots[..1], door, &mut times);
            }
        }
        doors.row(
            &arena.name,
            &times.each_mut().map(|times| median(std::mem::take(times))),
            arena.open.len(),
        );

        let mut many = spots[..GOALS].to_vec();
        many.sort_unstable();
        field.fill(&grid, many.iter().copied().map(Goal::at));
        for place in (0..CHANGES).map(|n| n * GOALS / CHANGES) {
            let goal = many.remove(place);
            time(&grid, &mut field, &many, goal, &mut times);
            many.insert(place, goal);
            time(&grid, &mut field, &many, goal, &mut times);
        }
        goals.push((arena, times.map(median)));
    }
    doors.finish();
    let mut table = Table::new("Mending after one goal of 1,000 goes or comes", &["refill"]);
    for (arena, times) in goals.iter() {
        table.row(&arena.name, times, arena.open.len());
    }
    table.finish();
}
