//! Agents larger than one cell. Such an agent is steered as its corner is, on a grid where a cell is as hard to
//! enter as the worst of those that the agent would then cover.

use crate::field::{Area, Cell, Grid, Tile};

pub(super) const LARGEST: u32 = 16;

/// The cells that an agent covers, with its corner here.
#[inline]
pub(super) fn footprint(corner: Cell, size: u32) -> impl Iterator<Item = Cell> + Clone {
    Area::sized(size, size).cells().map(move |offset| corner + offset)
}

/// Where its corner must be for an agent to cover `cell`.
pub(super) fn corners_covering(cell: Cell, size: u32) -> impl Iterator<Item = Cell> {
    Area::sized(size, size).cells().map(move |offset| cell - offset)
}

pub(super) fn tile_under(base: &Grid, corner: Cell, size: u32) -> Tile {
    let badness = |tile: &Tile| (*tile == Tile::WALL, tile.cost().is_none(), tile.cost());
    footprint(corner, size).map(|cell| base.tile(cell)).max_by_key(badness).unwrap_or(Tile::WALL)
}

pub(super) fn grid_for(base: &Grid, size: u32) -> Grid {
    Grid::over(base.area(), base.moves(), |corner| tile_under(base, corner, size))
}
