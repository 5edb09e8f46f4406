//! The edges of what `field` promises.

use downhill::field::{Cell, Coefficient, Distance, Field, Goal, Grid, Moves, Scan, Tile};

const ORIGIN: Cell = Cell::new(0, 0);

#[test]
fn new_fields_and_empty_grids_are_unreachable() {
    let mut field = Field::new();
    assert_eq!(field.get(ORIGIN), None);
    for moves in [Moves::Eight, Moves::Octile] {
        let grid = Grid::new(0, 0, moves);
        field.flee(&grid, &Field::new(), Coefficient::default());
        field.fill(&grid, [Goal::at(ORIGIN)]);
        assert_eq!(field.get(ORIGIN), None);
        assert_eq!(field.downhill(&grid, Cell::new(i32::MAX, i32::MIN)), None);
    }
}

#[test]
fn a_short_fill_stores_only_its_box() {
    let grid = Grid::new(500, 500, Moves::Eight);
    let mut field = Field::new();
    field.fill_with(&grid, [Goal::at(Cell::new(200, 200))], Scan::new().range(Distance::steps(8)));
    assert_eq!(field.area().len(), 17 * 17);
    assert!(!field.is_complete());
}

#[test]
fn values_past_the_horizon_are_cut_off_and_never_wrap() {
    for moves in [Moves::Eight, Moves::Octile] {
        let grid = Grid::from_fn(100_000, 1, moves, |_| Tile::costing(254));
        let (mut field, mut flight) = (Field::new(), Field::new());
        field.fill(&grid, [Goal::at(ORIGIN)]);
        assert_eq!(field.get(Cell::new(3000, 0)), Some(Distance::steps(3000 * 254)));
        assert_eq!(field.get(Cell::new(99_999, 0)), None);
        assert!(!field.is_complete());

        flight.flee(&grid, &field, Coefficient::hundredths(u16::MAX));
        assert!(flight.get(Cell::new(3000, 0)).unwrap() < Distance::ZERO);
        let extremes = [(ORIGIN, i32::MIN), (Cell::new(99_999, 0), i32::MAX)];
        field.fill(&grid, extremes.map(|(cell, steps)| Goal::new(cell, Distance::steps(steps))));
        assert!(field.get(Cell::new(1, 0)).unwrap() < Distance::steps(-1_000_000));
    }
}

#[test]
fn a_goal_iterator_may_fill_another_field() {
    let grid = Grid::new(5, 1, Moves::Eight);
    let mut field = Field::new();
    let goals = [ORIGIN].into_iter().map(|cell| {
        let mut inner = Field::new();
        inner.fill(&grid, [Goal::at(Cell::new(4, 0))]);
        Goal::new(cell, inner.get(cell).unwrap())
    });
    field.fill(&grid, goals);
    assert_eq!(field.get(Cell::new(1, 0)), Some(Distance::steps(5)));
}
