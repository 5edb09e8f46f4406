//! A warm fill allocates nothing.

use downhill::field::{Cell, Coefficient, Distance, Field, Goal, Grid, Moves, Scan, Tile};

#[test]
fn a_warm_fill_allocates_nothing() {
    for (moves, spacing) in [(Moves::Eight, 97), (Moves::Eight, 4), (Moves::Octile, 97), (Moves::Four, 5)] {
        let grid = Grid::from_fn(61, 43, moves, |cell| match (cell.x * 7 + cell.y * 31) % spacing {
            0 => Tile::WALL,
            1 => Tile::costing(3),
            _ => Tile::FLOOR,
        });
        let (mut whole, mut near, mut flight) = (Field::new(), Field::new(), Field::new());
        let goal = Cell::new(30, 21);
        let mut fill_all = || {
            whole.fill(&grid, [Goal::at(goal)]);
            near.fill_with(&grid, [Goal::at(goal)], Scan::new().range(Distance::steps(8)));
            flight.flee_with(&grid, &whole, Coefficient::default(), Scan::new().avoid(&[goal]));
        };
        fill_all();
        assert_eq!(allocation_counter::measure(fill_all).count_total, 0, "{moves:?}");
    }
}
