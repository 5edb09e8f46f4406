//! The map on which nearly every cell is a goal, at the cost of those that are not.

use super::workspace::{Seed, UNREACHED, Workspace};
use super::{Cell, Field, Grid, Scan};

impl Field {
    /// As [`Field::fill_with`], with a goal on each cell that can be entered, but for `holes`. The scan may
    /// have a range and a box, and nothing else.
    pub(crate) fn fill_all_but(&mut self, grid: &Grid, holes: &[Cell], scan: Scan) {
        self.prepare(grid, scan.within.map_or(grid.area(), |area| area.intersection(grid.area())));
        let (layout, area) = (self.layout, self.layout.area);
        for first in (0..area.height() as i32).map(|y| area.first() + Cell::new(0, y)) {
            let Some((ours, theirs)) = layout.index(first).zip(grid.layout.index(first)) else { continue };
            let row = &mut self.values[ours..][..area.width() as usize];
            for (value, node) in row.iter_mut().zip(&grid.nodes[theirs..]) {
                *value = if node.cost() > 0 { 0 } else { UNREACHED };
            }
        }
        let holes = holes.iter().filter_map(|&cell| layout.index(cell));
        for at in holes.clone() {
            self.values[at] = UNREACHED;
        }
        Workspace::with(|workspace| {
            let beside = holes.flat_map(|at| layout.offsets().map(|offset| at.wrapping_add(offset)));
            workspace.seeds.clear();
            workspace.seeds.extend(beside.filter(|&at| self.values[at] == 0).map(|at| Seed::new(0, at)));
            workspace.seeds.sort_unstable();
            workspace.seeds.dedup();
            workspace.spread(grid, scan, None, self);
        });
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::field::{Area, Distance, Goal, Moves, Tile};

    #[test]
    fn it_equals_a_fill_from_every_other_cell() {
        let mut dice = StdRng::seed_from_u64(1);
        for round in 0..600 {
            let (moves, dearest) =
                ([Moves::Four, Moves::Eight, Moves::Octile][round % 3], round as u8 % 5 + 1);
            let grid = Grid::from_fn(19, 14, moves, |_| match dice.random_range(0..8) {
                0 => Tile::WALL,
                1 => Tile::GAP,
                _ => Tile::costing(dice.random_range(1..=dearest)),
            });
            let holes = Vec::from_iter(grid.area().cells().filter(|_| dice.random_ratio(9, 10)));
            let goals =
                grid.area().cells().filter(|&it| grid.tile(it).cost().is_some() && !holes.contains(&it));
            let scan = Scan::new().within(Area::around(Cell::new(9, 7), dice.random_range(3..12)));
            let scan = if round % 2 == 0 { scan } else { scan.range(Distance::steps(3)) };
            let (mut quick, mut plain) = (Field::new(), Field::new());
            quick.fill_all_but(&grid, &holes, scan);
            plain.fill_with(&grid, goals.map(Goal::at), scan);
            assert!(grid.area().cells().all(|cell| quick.get(cell) == plain.get(cell)), "round {round}");
        }
    }
}
