//! How one cell looks: which tile of the sheet, in what light, or under the heatmap.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Overlay;
use super::light::light;
use super::shown::ShownLevel;
use crate::art::tiles::tile;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::window::sprites::BLANK_TILE;

#[derive(SystemParam)]
pub(super) struct Shading<'w> {
    pub shown: ShownLevel<'w>,
    pub overlay: Res<'w, Overlay>,
}

impl Shading<'_> {
    /// `None` where nothing is drawn.
    pub fn look(&self, cell: Cell) -> Option<(u32, Color)> {
        // A declared terrain is drawn over its tile, and a trap's spikes would show through.
        let declared = self.shown.terrain_id(cell)?.builtin().is_none();
        let terrain = self
            .shown
            .terrain(cell)
            .filter(|&like| !(declared && like == Terrain::Trap))
            .unwrap_or(Terrain::Floor);
        Some(match self.overlay.colour(cell) {
            Some(heat) if terrain == Terrain::Floor => (BLANK_TILE, heat),
            _ => (tile(cell, terrain, |near| self.shown.terrain(near))?, self.light(cell)),
        })
    }

    pub fn light(&self, cell: Cell) -> Color {
        if self.shown.terrain(cell) == Some(Terrain::Stairs) {
            Color::WHITE
        } else {
            light(&self.shown, cell)
        }
    }
}
