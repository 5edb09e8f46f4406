//! The slow, obvious Dijkstra map that the fast ones are held to.

use std::collections::BTreeMap;

use downhill::field::{Cell, Grid, Moves, Tile};

/// Values in 10,200ths of a step.
pub type Values = BTreeMap<Cell, i64>;
pub const STEP: i64 = 10_200;

#[derive(Default, Debug)]
pub struct Obstacles {
    pub avoided: Vec<Cell>,
    pub tolled: Vec<Cell>,
    pub cut_corners: bool,
}

pub fn length(grid: &Grid, from: Cell, to: Cell, cut_corners: bool) -> Option<i64> {
    if from.x == to.x || from.y == to.y {
        return Some(STEP);
    }
    let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    if !cut_corners && beside.iter().any(|&cell| grid.tile(cell) == Tile::WALL) {
        return None;
    }
    match grid.moves() {
        Moves::Eight => Some(STEP),
        Moves::Octile => Some(STEP * 577 / 408),
        _ => None,
    }
}

/// Lowers every cell from its neighbours until nothing changes.
pub fn relax(grid: &Grid, goals: &[(Cell, i64)], obstacles: &Obstacles) -> Values {
    let toll = |cell| obstacles.tolled.iter().filter(|&&other| other == cell).count() as i64;
    let open = |cell| grid.area().contains(cell) && !obstacles.avoided.contains(&cell);
    let mut values = Values::new();
    for &(cell, start) in goals.iter().filter(|goal| open(goal.0)) {
        let value = values.entry(cell).or_insert(i64::MAX);
        *value = (*value).min(start + toll(cell) * STEP);
    }
    let mut cells: Vec<Cell> = grid.area().cells().filter(|&cell| open(cell)).collect();
    loop {
        let before = values.clone();
        for &cell in &cells {
            let Some(cost) = grid.tile(cell).cost() else { continue };
            let cost = (i64::from(cost) + toll(cell)).min(254);
            let offers = cell.neighbours().into_iter().filter_map(|near| {
                Some(values.get(&near)? + cost * length(grid, cell, near, obstacles.cut_corners)?)
            });
            if let Some(lowest) = offers.chain(values.get(&cell).copied()).min() {
                values.insert(cell, lowest);
            }
        }
        if values == before {
            return values;
        }
        cells.reverse();
    }
}
