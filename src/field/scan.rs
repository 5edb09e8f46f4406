//! What a fill starts from, and what it keeps out of.

use super::{Area, Cell, Distance};

/// A cell worth walking to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// Where it is. A goal off the grid is ignored.
    pub cell: Cell,
    /// What it holds: 0, or lower for a goal worth a longer walk.
    pub start: Distance,
}

impl Goal {
    /// A goal that starts at 0.
    pub const fn at(cell: Cell) -> Self {
        Self::new(cell, Distance::ZERO)
    }

    /// A goal with a start value.
    pub const fn new(cell: Cell, start: Distance) -> Self {
        Self { cell, start }
    }
}

/// Limits and passing obstacles for one fill, which leave the grid as it is.
///
/// ```
/// use downhill::field::{Cell, Distance, Field, Goal, Grid, Moves, Scan};
///
/// let grid = Grid::new(1000, 1000, Moves::Eight);
/// let mut near = Field::new();
/// near.fill_with(&grid, [Goal::at(Cell::new(9, 9))], Scan::new().range(Distance::steps(3)));
/// assert_eq!(near.get(Cell::new(12, 9)), Some(Distance::steps(3)));
/// assert_eq!(near.get(Cell::new(13, 9)), None);
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Scan<'a> {
    pub(super) range: Option<Distance>,
    pub(super) within: Option<Area>,
    pub(super) avoided: &'a [Cell],
    pub(super) tolled: &'a [Cell],
}

impl<'a> Scan<'a> {
    /// The whole grid, as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cells whose value would be above `range` are unreachable.
    pub fn range(mut self, range: Distance) -> Self {
        self.range = Some(range);
        self
    }

    /// Cells outside `area` are unreachable, and goals there are ignored.
    pub fn within(mut self, area: Area) -> Self {
        self.within = Some(area);
        self
    }

    /// These cells are unreachable, and goals on them are ignored. Diagonals still pass them.
    pub fn avoid(mut self, cells: &'a [Cell]) -> Self {
        self.avoided = cells;
        self
    }

    /// These cells cost one step more, up to 254, and goals on them start one step higher. A cell
    /// that is listed twice pays twice.
    pub fn toll(mut self, cells: &'a [Cell]) -> Self {
        self.tolled = cells;
        self
    }
}
