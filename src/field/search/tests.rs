use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::field::{Field, Scan, Tile};

fn any_grid(round: usize, dice: &mut StdRng) -> Grid {
    let moves = [Moves::Four, Moves::Eight, Moves::Octile][round % 3];
    let (walls, dear) = (dice.random_range(0..35), dice.random_range(0..3) * 20);
    let grid = Grid::from_fn(41, 35, moves, |_| match dice.random_range(0..100) {
        roll if roll < walls => [Tile::WALL, Tile::WALL, Tile::GAP][roll % 3],
        roll if roll >= 100 - dear => Tile::costing(dice.random_range(2..9)),
        _ => Tile::FLOOR,
    });
    if round.is_multiple_of(7) { grid.cutting_corners() } else { grid }
}

fn any_cell(dice: &mut StdRng) -> Cell {
    Cell::new(dice.random_range(-1..42), dice.random_range(-1..36))
}

#[test]
fn every_value_equals_a_whole_fills_in_whatever_order_they_are_read() {
    let mut dice = StdRng::seed_from_u64(1);
    for round in 0..3000 {
        let mut grid = any_grid(round, &mut dice);
        let mut any = || any_cell(&mut dice);
        let guide = (round % 2 == 0).then(|| Arc::new(Guide::new(&grid, any())));
        grid.set(any(), Tile::WALL);
        let (goal, reader, mut field) = (any(), any(), Field::new());
        field.fill(&grid, [Goal::at(goal)]);
        let mut search = Search::to(&grid, goal, reader, guide);
        let path = Vec::from_iter(field.path(&grid, reader).flat_map(Cell::neighbours));
        for cell in [reader].into_iter().chain(path).chain((0..20).map(|_| any())) {
            assert_eq!(search.get(&grid, cell, None), field.get(cell), "round {round}, at {cell}");
        }
    }
}

#[test]
fn so_does_every_value_with_many_goals_a_range_and_cells_to_avoid() {
    let mut dice = StdRng::seed_from_u64(2);
    for round in 0..3000 {
        let (grid, reader) = (any_grid(round, &mut dice), any_cell(&mut dice));
        let mut goals = Vec::from_iter(
            (0..dice.random_range(0..12))
                .map(|_| Goal::new(any_cell(&mut dice), Distance::hundredths(dice.random_range(-900..900)))),
        );
        goals.sort_by_key(|&goal| least_value(goal, reader));
        let avoided = Vec::from_iter((0..round % 2 * 80).map(|_| any_cell(&mut dice)));
        let mut search = Search::new(&grid, goals.clone().into_iter(), reader);
        search.avoid(&grid, &avoided);
        search.needs_standing_room = round % 5 == 0;
        goals.retain(|goal| round % 5 != 0 || grid.tile(goal.cell).cost().is_some());
        let mut field = Field::new();
        field.fill_with(&grid, goals.iter().copied(), Scan::new().avoid(&avoided));

        let far = Vec::from_iter((0..10).map(|_| any_cell(&mut dice)).chain(goals.iter().map(|it| it.cell)));
        for cell in [reader].into_iter().chain(reader.neighbours()).chain(far) {
            let range = dice.random_bool(0.5).then(|| Distance::steps(dice.random_range(0..15)));
            let expected = field.get(cell).filter(|&value| range.is_none_or(|range| value <= range));
            assert_eq!(search.get(&grid, cell, range), expected, "round {round}, at {cell}");
        }
    }
}

#[test]
fn one_that_outlasts_a_change_goes_on_as_if_it_had_always_been_so() {
    let (mut dice, mut outlasted) = (StdRng::seed_from_u64(3), 0);
    for round in 0..3000 {
        let mut grid = any_grid(round, &mut dice);
        let (goal, reader, mut field) = (any_cell(&mut dice), any_cell(&mut dice), Field::new());
        let mut search = Search::to(&grid, goal, reader, None);
        search.settle(&grid, reader, None, dice.random_range(0..200));
        for _ in 0..20 {
            let cell = any_cell(&mut dice);
            if grid.area().contains(cell) && search.outlasts(&grid, cell, None) {
                grid.set(cell, [Tile::WALL, Tile::FLOOR, Tile::costing(5)][dice.random_range(0..3)]);
                outlasted += 1;
            }
        }
        field.fill(&grid, [Goal::at(goal)]);
        for cell in [reader].into_iter().chain((0..20).map(|_| any_cell(&mut dice))) {
            assert_eq!(search.get(&grid, cell, None), field.get(cell), "round {round}, at {cell}");
        }
    }
    assert!(outlasted > 20_000);
}
