//! A lower bound on the walk between any two cells, from a few whole maps.
//!
//! If one cell is 90 steps from a landmark and another is 30, they are at least 60 apart. Round walls, that is a far better
//! guess than the crow's flight.

use super::layout::PaddedRows;
use super::workspace::UNREACHED;
use super::{Cell, Field, Goal, Grid, Tile};

const LANDMARKS: usize = 8;
/// Distances are kept in this many parts of a step, rounded down. A step is a whole number of parts in every field's units.
pub(super) const PARTS: i32 = 10;
const FAR: i16 = i16::MAX - 1;
const CUT_OFF: i16 = i16::MAX;

/// A cell's distance from each landmark.
pub(super) type Bearings = [i16; LANDMARKS];

/// It holds for the grid that it was made on, and for any that has no more cells open.
pub(crate) struct Guide {
    layout: PaddedRows,
    cells: Vec<Bearings>,
}

impl Guide {
    /// Each landmark is the cell farthest from those before it, in the region that has `start`.
    pub fn new(grid: &Grid, start: Cell) -> Self {
        // With every cost at its least, a walk is as long one way as the other.
        let mut level = grid.clone();
        for cell in grid.area().cells().filter(|&cell| grid.tile(cell).cost() > Some(1)) {
            level.set(cell, Tile::FLOOR);
        }
        let (layout, part, mut field) = (grid.layout, grid.moves.unit() / PARTS, Field::new());
        field.fill(&level, Some(Goal::at(start)).filter(|_| grid.tile(start).cost().is_some()));
        let mut nearest =
            Vec::from_iter(field.values.iter().map(|&value| if value == UNREACHED { -1 } else { value }));
        let mut cells = vec![[CUT_OFF; LANDMARKS]; layout.len()];
        for landmark in 0..LANDMARKS {
            let farthest = nearest.iter().copied().max().filter(|&most| most >= 0);
            let Some(at) = nearest.iter().position(|&value| Some(value) == farthest) else { break };
            field.fill(&level, [Goal::at(layout.cell(at))]);
            for ((bearings, nearest), &value) in cells.iter_mut().zip(&mut nearest).zip(&field.values) {
                if value != UNREACHED {
                    bearings[landmark] = (value / part).min(FAR.into()) as i16;
                    *nearest = if landmark == 0 { value } else { value.min(*nearest) };
                }
            }
        }
        Self { layout, cells }
    }

    /// The cell must be on the grid.
    #[inline]
    pub(super) fn bearings(&self, cell: Cell) -> &Bearings {
        &self.cells[self.layout.index(cell).unwrap_or(0)]
    }

    /// Whether it is sure that there is no way between these two cells, which can both be entered.
    pub(super) fn are_apart(&self, one: Cell, other: Cell) -> bool {
        (self.bearings(one)[0] == CUT_OFF) != (self.bearings(other)[0] == CUT_OFF)
    }
}

/// In parts of a step. For the rounding, it may be up to one part too high.
#[inline]
pub(super) fn least_between(one: &Bearings, other: &Bearings) -> i32 {
    let mut most = 0;
    for (a, b) in one.iter().zip(other) {
        most = most.max(a.max(b) - a.min(b));
    }
    most.into()
}
