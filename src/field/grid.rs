//! The terrain as one kind of mover finds it.

use super::layout::PaddedRows;
use super::node::{Node, Side};
use super::onward::Arrival;
use super::{Area, Cell};

/// Which steps a mover may take. No diagonal passes the corner of a wall, unless the grid is
/// [cutting corners](Grid::cutting_corners).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Straight steps only.
    Four,
    /// Diagonals too, at the cost of a straight step.
    #[default]
    Eight,
    /// Diagonals too, at √2 (577/408) times the cost.
    Octile,
}

impl Moves {
    /// A step in stored units. Both are multiples of 5, so that 1.2 times any length is exact.
    pub(super) const fn unit(self) -> i32 {
        match self {
            Moves::Four | Moves::Eight => 100,
            Moves::Octile => 408 * 5,
        }
    }

    pub(super) const fn diagonal(self) -> i32 {
        match self {
            Moves::Four | Moves::Eight => 100,
            Moves::Octile => 577 * 5,
        }
    }
}

/// What one cell is to a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    cost: u8,
    wall: bool,
}

impl Tile {
    /// Cannot be entered, and stops diagonals past its corners.
    pub const WALL: Tile = Tile { cost: 0, wall: true };
    /// Cannot be entered, but diagonals pass it: lava, a chasm.
    pub const GAP: Tile = Tile::costing(0);
    /// Costs one step.
    pub const FLOOR: Tile = Tile::costing(1);

    /// Costs this many steps, up to 254. A cost of 0 is a [`Tile::GAP`].
    pub const fn costing(cost: u8) -> Tile {
        Tile { cost: if cost < 254 { cost } else { 254 }, wall: false }
    }

    /// The cost in steps, or `None` if it cannot be entered.
    pub fn cost(self) -> Option<u8> {
        (self.cost > 0).then_some(self.cost)
    }
}

/// The tiles of a level, with each cell's exits worked out. Everything off the edge is wall.
///
/// A [`Field`](super::Field) does not follow its grid: after [`Grid::set`], fill or [mend](super::Field::mend) it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(super) layout: PaddedRows,
    pub(super) nodes: Vec<Node>,
    /// A bit for each node.
    walls: Vec<u8>,
    pub(super) moves: Moves,
    /// Above 0 if more than a quarter of the passable cells cost more than floor.
    ruggedness: i64,
    cuts_corners: bool,
}

impl Grid {
    /// A grid of open floor.
    ///
    /// # Panics
    /// As [`Grid::from_fn`].
    pub fn new(width: u32, height: u32, moves: Moves) -> Self {
        Self::from_fn(width, height, moves, |_| Tile::FLOOR)
    }

    /// A grid that asks `tile` about each cell, in reading order.
    ///
    /// # Panics
    /// If it would have more than about 2²⁹ cells.
    pub fn from_fn(width: u32, height: u32, moves: Moves, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self::over(Area::sized(width, height), moves, tile)
    }

    /// As [`Grid::from_fn`], for a box that need not begin at (0, 0).
    pub(crate) fn over(area: Area, moves: Moves, mut tile: impl FnMut(Cell) -> Tile) -> Self {
        let (layout, width, height) = (PaddedRows::new(area), area.width(), area.height());
        assert!(layout.len() <= Arrival::MOST_CELLS, "a grid of {width}×{height} is too large");
        let mut grid = Self {
            layout,
            nodes: vec![Node::CLOSED; layout.len()],
            walls: vec![u8::MAX; layout.len() / 8],
            moves,
            ruggedness: 0,
            cuts_corners: false,
        };
        for cell in layout.area.cells() {
            grid.store(cell, tile(cell));
        }
        grid.link_all();
        grid
    }

    /// The same grid, on which a diagonal may pass the corner of a wall, or between two.
    ///
    /// ```
    /// use downhill::field::{Cell, Grid, Moves, Tile};
    ///
    /// let grid = Grid::from_fn(2, 2, Moves::Eight, |cell| if cell.x == cell.y { Tile::FLOOR } else { Tile::WALL });
    /// assert_eq!(grid.exits(Cell::new(0, 0)).count(), 0);
    /// assert_eq!(grid.cutting_corners().exits(Cell::new(0, 0)).count(), 1);
    /// ```
    #[must_use]
    pub fn cutting_corners(mut self) -> Self {
        self.cuts_corners = true;
        self.link_all();
        self
    }

    /// Whether its moves lead from one cell to the neighbour, were that open.
    pub(super) fn joins(&self, from: Cell, to: Cell) -> bool {
        let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let clear = || self.cuts_corners || corners.iter().all(|&corner| !self.tile(corner).wall);
        from.x == to.x || from.y == to.y || (self.moves != Moves::Four && clear())
    }

    /// Its cells.
    pub fn area(&self) -> Area {
        self.layout.area
    }

    /// The steps that it allows.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The tile at `cell`, or [`Tile::WALL`] off the edge.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.layout
            .index(cell)
            .map_or(Tile::WALL, |at| Tile { cost: self.nodes[at].cost(), wall: self.is_wall(at) })
    }

    /// Changes one tile, in constant time. Off the edge it does nothing.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.store(cell, tile);
        for near in cell.neighbours().into_iter().chain([cell]) {
            self.link(near);
        }
    }

    /// The cells that a mover at `cell` can step to, straight steps first.
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let mask = self.exit_mask(cell);
        (0..8).filter(move |n| mask >> n & 1 == 1).map(move |n| cell + Cell::STEPS[n])
    }

    /// Bit `n` is set if `Cell::STEPS[n]` is an exit.
    #[inline]
    pub(crate) fn exit_mask(&self, cell: Cell) -> u8 {
        self.layout.index(cell).map_or(0, |at| self.nodes[at].exits())
    }

    /// Whether every cell of `area` is on it, and costs one step.
    #[inline]
    pub(crate) fn is_floor(&self, area: Area) -> bool {
        let Some(corner) = self.layout.index(area.first()) else { return false };
        let row = |y: usize| &self.nodes[corner + y * self.layout.stride..][..area.width() as usize];
        area.intersection(self.area()) == area
            && (0..area.height() as usize)
                .all(|y| row(y).iter().fold(true, |all, node| all & node.is_floor()))
    }

    fn store(&mut self, cell: Cell, tile: Tile) {
        if let Some(at) = self.layout.index(cell) {
            self.replace(at, self.nodes[at].with_cost(tile.cost));
            self.walls[at / 8] = self.walls[at / 8] & !(1 << (at % 8)) | u8::from(tile.wall) << (at % 8);
        }
    }

    #[inline]
    fn is_wall(&self, at: usize) -> bool {
        self.walls[at / 8] >> (at % 8) & 1 == 1
    }

    #[inline]
    fn side(&self, at: usize) -> Side {
        Side::of(self.nodes[at], self.is_wall(at) & !self.cuts_corners)
    }

    fn link(&mut self, cell: Cell) {
        if let Some(at) = self.layout.index(cell) {
            let near = self.layout.offsets().map(|offset| self.side(at.wrapping_add(offset)));
            self.nodes[at] = self.nodes[at].linked(near, self.moves != Moves::Four);
        }
    }

    /// As [`Grid::link`] for each cell, by rows, which the compiler does many cells of at once.
    fn link_all(&mut self) {
        let PaddedRows { area, stride } = self.layout;
        let sides = Vec::from_iter((0..self.nodes.len()).map(|at| self.side(at)));
        let (width, diagonals) = (area.width() as usize, self.moves != Moves::Four);
        for first in (1..=area.height() as usize).map(|y| y * stride + 1) {
            let [a, b, c, d, e, f, g, h] =
                self.layout.offsets().map(|offset| &sides[first.wrapping_add(offset)..][..width]);
            for (x, node) in (0..width).zip(&mut self.nodes[first..][..width]) {
                *node = node.linked([a[x], b[x], c[x], d[x], e[x], f[x], g[x], h[x]], diagonals);
            }
        }
    }

    fn replace(&mut self, at: usize, node: Node) {
        let vote = |node: Node| [0, -1, 3][usize::from(node.cost().min(2))];
        self.ruggedness += vote(node) - vote(std::mem::replace(&mut self.nodes[at], node));
    }

    /// This decides the faster way to fill it.
    pub(super) fn is_rugged(&self) -> bool {
        self.ruggedness > 0
    }
}
