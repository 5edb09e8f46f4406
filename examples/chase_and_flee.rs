//! Uses `field` alone, as another game would: one map to chase by, and one to flee by.
//!
//! `cargo run --example chase_and_flee --no-default-features`

use downhill::field::{Cell, Coefficient, Field, Goal, Grid, Moves, Scan, Tile};

const LEVEL: [&str; 7] = [
    "#########################",
    "#.......#.......~~......#",
    "#.......+.......~~......#",
    "#.......#...............#",
    "####.##########.#########",
    "####............#########",
    "#########################",
];

fn glyph(cell: Cell) -> char {
    LEVEL[cell.y as usize].as_bytes()[cell.x as usize].into()
}

fn main() {
    let grid = Grid::from_fn(25, 7, Moves::Eight, |cell| match glyph(cell) {
        '#' => Tile::WALL,
        '~' => Tile::GAP,
        '+' => Tile::costing(2),
        _ => Tile::FLOOR,
    });
    let hero = Cell::new(4, 2);

    let mut chase = Field::new();
    chase.fill(&grid, [Goal::at(hero)]);
    show("Chasing", &grid, &chase, Cell::new(22, 1), hero);

    let mut flight = Field::new();
    flight.flee_with(&grid, &chase, Coefficient::default(), Scan::new().avoid(&[hero]));
    show("Fleeing", &grid, &flight, Cell::new(5, 2), hero);
}

/// Prints the way downhill from `start`.
fn show(title: &str, grid: &Grid, field: &Field, start: Cell, hero: Cell) {
    let way: Vec<Cell> = std::iter::successors(Some(start), |&at| field.downhill(grid, at)).collect();
    println!("{title}: {} steps", way.len() - 1);
    for cell in grid.area().cells() {
        let mark = match cell {
            _ if cell == hero => '@',
            _ if cell == start => 'm',
            _ if way.contains(&cell) => '*',
            _ => glyph(cell),
        };
        let last = cell.x as u32 + 1 == grid.area().width();
        print!("{mark}{}", if last { "\n" } else { "" });
    }
}
