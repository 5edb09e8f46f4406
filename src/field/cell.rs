//! Places on a grid.

use std::fmt;
use std::ops::{Add, Sub};

/// A place on a grid, counted from its first corner, which these docs call the top left. Also the offset between two places.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "steering", derive(bevy::reflect::Reflect))]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "(i32, i32)", into = "(i32, i32)")
)]
pub struct Cell {
    /// The row. It comes first so that cells sort in reading order.
    pub y: i32,
    /// The column.
    pub x: i32,
}

impl Cell {
    /// The eight steps: the four straight ones, then the diagonals.
    pub const STEPS: [Cell; 8] = [
        Cell::new(0, -1),
        Cell::new(-1, 0),
        Cell::new(1, 0),
        Cell::new(0, 1),
        Cell::new(-1, -1),
        Cell::new(1, -1),
        Cell::new(-1, 1),
        Cell::new(1, 1),
    ];

    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The eight cells round this one, in the order of [`Cell::STEPS`].
    #[inline]
    pub fn neighbours(self) -> [Cell; 8] {
        Self::STEPS.map(|step| self + step)
    }

    /// How many 8-way steps away `other` is, with nothing in the way.
    #[inline]
    pub fn steps_to(self, other: Cell) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl Add for Cell {
    type Output = Cell;

    #[inline]
    fn add(self, step: Cell) -> Cell {
        Cell::new(self.x.wrapping_add(step.x), self.y.wrapping_add(step.y))
    }
}

impl Sub for Cell {
    type Output = Cell;

    #[inline]
    fn sub(self, from: Cell) -> Cell {
        Cell::new(self.x.wrapping_sub(from.x), self.y.wrapping_sub(from.y))
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for (i32, i32) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A box of cells. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    first: Cell,
    /// One past the last column and row.
    end: Cell,
}

impl Area {
    /// The box of this size whose top left is (0, 0).
    pub fn sized(width: u32, height: u32) -> Self {
        Self { first: Cell::default(), end: Cell::new(saturate(width), saturate(height)) }
    }

    /// The cells within `radius` 8-way steps of `centre`.
    #[inline]
    pub fn around(centre: Cell, radius: u32) -> Self {
        let radius = saturate(radius);
        let past = radius.saturating_add(1);
        Self {
            first: Cell::new(centre.x.saturating_sub(radius), centre.y.saturating_sub(radius)),
            end: Cell::new(centre.x.saturating_add(past), centre.y.saturating_add(past)),
        }
    }

    /// The top left cell.
    #[inline]
    pub fn first(self) -> Cell {
        self.first
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u32 {
        self.end.x.abs_diff(self.first.x)
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u32 {
        self.end.y.abs_diff(self.first.y)
    }

    /// The number of cells.
    pub fn len(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    /// Whether it has no cells.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.first.x == self.end.x || self.first.y == self.end.y
    }

    /// Whether `cell` is inside.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        let (offset, size) = (cell - self.first, self.end - self.first);
        ((offset.x as u32) < size.x as u32) & ((offset.y as u32) < size.y as u32)
    }

    /// The cells that are in both.
    #[must_use]
    #[inline]
    pub fn intersection(self, other: Area) -> Area {
        let first = Cell::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y));
        let end = Cell::new(self.end.x.min(other.end.x), self.end.y.min(other.end.y));
        if first.x < end.x && first.y < end.y { Area { first, end } } else { Area::default() }
    }

    /// The smallest box that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Area) -> Area {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Area {
            first: Cell::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            end: Cell::new(self.end.x.max(other.end.x), self.end.y.max(other.end.y)),
        }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.first.y..self.end.y).flat_map(move |y| (self.first.x..self.end.x).map(move |x| Cell::new(x, y)))
    }

    /// Where `cell` comes in [`Area::cells`], if it is inside.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        let (offset, width) = (cell - self.first, (self.end - self.first).x as u32);
        self.contains(cell).then(|| offset.y as u32 as usize * width as usize + offset.x as u32 as usize)
    }
}

fn saturate(length: u32) -> i32 {
    i32::try_from(length).unwrap_or(i32::MAX)
}
