//! The terrain of a whole level.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{Terrain, TerrainId, TraitTable};
use crate::field::prefetch::prefetch_round;
use crate::field::{Area, Cell, Grid, Moves, Tile};

/// In a snapshot, a declared terrain is the character this far past its id.
const FIRST_DECLARED: u32 = 0x100;

/// Everything off the edge is wall.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Ground {
    area: Area,
    /// Copies share it until one changes.
    cells: Arc<Vec<TerrainId>>,
    /// Each change since the level was entered, with what was there, so that what is derived can catch up.
    edits: Vec<(Cell, TerrainId)>,
    pub traits: TraitTable,
    /// The cells in which a layer blocks sight.
    pub veiled: BTreeSet<Cell>,
}

impl Ground {
    pub fn solid(width: u32, height: u32) -> Self {
        let area = Area::sized(width, height);
        Self { area, cells: vec![TerrainId::WALL; area.len()].into(), ..Self::default() }
    }

    /// Only `area` of it, with each cell where it was. That is to play on, and cannot be stored.
    pub fn within(&self, area: Area) -> Self {
        let cells = if area == self.area {
            self.cells.clone()
        } else {
            Arc::new(area.cells().map(|cell| self.id(cell)).collect())
        };
        Self { area, cells, traits: self.traits.clone(), ..Self::default() }
    }

    pub fn has_cells_of(&self, other: &Ground) -> bool {
        self.area == other.area && self.cells == other.cells
    }

    pub fn area(&self) -> Area {
        self.area
    }

    #[inline]
    pub fn id(&self, cell: Cell) -> TerrainId {
        self.area.index(cell).map_or(TerrainId::WALL, |index| self.cells[index])
    }

    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        prefetch_round(&self.cells, self.area, cell);
    }

    /// The built-in terrain that it is like.
    #[inline]
    pub fn at(&self, cell: Cell) -> Terrain {
        self.traits.of(self.id(cell)).like
    }

    /// Whether `terrain` is `sort`, or is like it.
    #[inline]
    pub fn is_a(&self, terrain: TerrainId, sort: TerrainId) -> bool {
        terrain == sort || sort == self.traits.of(terrain).like.into()
    }

    pub fn is_firm(&self, cell: Cell) -> bool {
        self.traits.of(self.id(cell)).firm
    }

    #[inline]
    pub fn blocks_sight(&self, cell: Cell) -> bool {
        self.traits.of(self.id(cell)).hides || (!self.veiled.is_empty() && self.veiled.contains(&cell))
    }

    /// For making a level. In play, use [`Ground::edit`].
    pub fn lay(&mut self, cell: Cell, terrain: impl Into<TerrainId>) {
        if let Some(index) = self.area.index(cell) {
            Arc::make_mut(&mut self.cells)[index] = terrain.into();
        }
    }

    pub fn edit(&mut self, cell: Cell, terrain: impl Into<TerrainId>) {
        self.edits.push((cell, self.id(cell)));
        self.lay(cell, terrain);
    }

    pub fn edits(&self) -> &[(Cell, TerrainId)] {
        &self.edits
    }

    /// Makes it like `other`, which has the same area, by editing the cells that differ.
    pub fn edit_to_match(&mut self, other: &Ground) {
        let width = self.area.width().max(1) as usize;
        for ((ours, theirs), y) in self.cells.chunks(width).zip(other.cells.chunks(width)).zip(0..) {
            if ours == theirs {
                continue;
            }
            for x in (0..width).filter(|&x| ours[x] != theirs[x]) {
                self.edits.push((self.area.first() + Cell::new(x as i32, y), ours[x]));
            }
        }
        self.cells = other.cells.clone();
    }

    /// For other rules than it was made under.
    pub fn renumber(&mut self, new: impl Fn(TerrainId) -> TerrainId) {
        for id in Arc::make_mut(&mut self.cells).iter_mut() {
            *id = new(*id);
        }
    }

    /// Drops what is derived, as a level is entered.
    pub fn settle(&mut self, traits: &TraitTable) {
        (self.edits, self.veiled, self.traits) = (Vec::new(), BTreeSet::new(), traits.clone());
    }

    /// Just this terrain, and not what is like it. In reading order.
    pub fn cells_of(&self, terrain: impl Into<TerrainId>) -> impl Iterator<Item = Cell> + Clone {
        let terrain = terrain.into();
        self.cells_where(move |id| id == terrain)
    }

    pub fn cells_where(
        &self,
        test: impl Fn(TerrainId) -> bool + Clone,
    ) -> impl Iterator<Item = Cell> + Clone {
        let width = self.area.width() as usize;
        let found = self.cells.iter().enumerate().filter(move |(_, here)| test(**here));
        found.map(move |(index, _)| {
            self.area.first() + Cell::new((index % width) as i32, (index / width) as i32)
        })
    }

    /// The terrains that it has.
    pub fn present(&self) -> BTreeSet<TerrainId> {
        let mut has = [false; 256];
        for id in self.cells.iter() {
            has[usize::from(id.0)] = true;
        }
        (0..=u8::MAX).filter(|&id| has[usize::from(id)]).map(TerrainId).collect()
    }

    pub fn grid(&self, moves: Moves, tile: impl Fn(TerrainId) -> Tile) -> Grid {
        Grid::over(self.area, moves, |cell| tile(self.id(cell)))
    }

    /// Open wherever there is no wall.
    pub fn air(&self, moves: Moves) -> Grid {
        self.grid(moves, |id| if self.traits.of(id).like == Terrain::Wall { Tile::WALL } else { Tile::FLOOR })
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

    /// The cells that it adjoins, solid or not.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        cell.neighbours()
            .into_iter()
            .filter(move |&near| self.area.contains(near) && self.adjoins(cell, near))
    }
}

impl From<Ground> for Vec<String> {
    fn from(ground: Ground) -> Self {
        let declared = |id: TerrainId| char::from_u32(FIRST_DECLARED + u32::from(id.0)).unwrap_or_default();
        let rows = ground.cells.chunks(ground.area.width().max(1) as usize);
        rows.map(|row| {
            row.iter().map(|&id| id.builtin().map_or_else(|| declared(id), Terrain::glyph)).collect()
        })
        .collect()
    }
}

impl TryFrom<Vec<String>> for Ground {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let declared =
            |glyph: char| u8::try_from(u32::from(glyph).checked_sub(FIRST_DECLARED)?).ok().map(TerrainId);
        let read = |glyph: char| Terrain::from_glyph(glyph).map(TerrainId::from).or_else(|| declared(glyph));
        let width = rows.first().map_or(0, |row| row.chars().count());
        match rows.iter().flat_map(|row| row.chars()).map(read).collect::<Option<Vec<_>>>().map(Arc::new) {
            Some(cells) if rows.iter().all(|row| row.chars().count() == width) => {
                Ok(Self { area: Area::sized(width as u32, rows.len() as u32), cells, ..Self::default() })
            }
            _ => Err("the terrain is not a rectangle of terrain glyphs"),
        }
    }
}
