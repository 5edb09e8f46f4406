//! The terrain of a whole level.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::Terrain;
use crate::field::{Area, Cell, Grid, Moves, Tile};

/// Everything off the edge is wall.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Ground {
    area: Area,
    cells: Vec<Terrain>,
    /// Every cell changed since the level was made, so that what is derived from it can catch up.
    edits: Vec<Cell>,
}

impl Ground {
    pub fn solid(width: u32, height: u32) -> Self {
        let area = Area::sized(width, height);
        Self { area, cells: vec![Terrain::Wall; area.len()], edits: Vec::new() }
    }

    pub fn area(&self) -> Area {
        self.area
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Terrain {
        self.area.index(cell).map_or(Terrain::Wall, |index| self.cells[index])
    }

    /// For making a level. In play, use [`Ground::edit`].
    pub fn lay(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(index) = self.area.index(cell) {
            self.cells[index] = terrain;
        }
    }

    pub fn edit(&mut self, cell: Cell, terrain: Terrain) {
        self.lay(cell, terrain);
        self.edits.push(cell);
    }

    pub fn edits(&self) -> &[Cell] {
        &self.edits
    }

    /// In reading order.
    pub fn cells_of(&self, terrain: Terrain) -> impl Iterator<Item = Cell> + Clone {
        let width = self.area.width() as usize;
        let found = self.cells.iter().enumerate().filter(move |(_, here)| **here == terrain);
        found.map(move |(index, _)| Cell::new((index % width) as i32, (index / width) as i32))
    }

    pub fn has(&self, terrain: Terrain) -> bool {
        self.cells.contains(&terrain)
    }

    pub fn grid(&self, moves: Moves, tile: impl Fn(Terrain) -> Tile) -> Grid {
        Grid::from_fn(self.area.width(), self.area.height(), moves, |cell| tile(self.at(cell)))
    }

    /// Whether a step or a blow can pass between two cells: they touch, and not round a corner.
    #[inline]
    pub fn adjoins(&self, from: Cell, to: Cell) -> bool {
        let corners = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        from.steps_to(to) == 1
            && (from.x == to.x
                || from.y == to.y
                || corners.iter().all(|&cell| self.at(cell) != Terrain::Wall))
    }
}

impl From<Ground> for Vec<String> {
    fn from(ground: Ground) -> Self {
        let rows = ground.cells.chunks(ground.area.width().max(1) as usize);
        rows.map(|row| row.iter().map(|terrain| terrain.glyph()).collect()).collect()
    }
}

impl TryFrom<Vec<String>> for Ground {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, String::len);
        let cells = rows.iter().flat_map(|row| row.chars()).map(Terrain::from_glyph).collect();
        match cells {
            Some(cells) if rows.iter().all(|row| row.len() == width) => {
                Ok(Self { area: Area::sized(width as u32, rows.len() as u32), cells, edits: Vec::new() })
            }
            _ => Err("the terrain is not a rectangle of terrain glyphs"),
        }
    }
}
