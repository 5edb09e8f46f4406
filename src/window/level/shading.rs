//! How one cell looks: which tile of the sheet, in what light, or under the heatmap.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Overlay;
use super::light::light;
use super::shown::ShownLevel;
use crate::art::SHEET;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::window::sprites::BLANK_TILE;

/// The rows of a terrain sheet, which `docs/formats.md` lays out.
const WALLS: u32 = 0;
const FLOORS: u32 = SHEET[0];
const LAVA: u32 = 2 * SHEET[0];
const WATER: u32 = 3 * SHEET[0];
const DEPTHS: u32 = 4 * SHEET[0];
const SOUTH_ONLY: u32 = 8;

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
            _ => (self.tile(cell, terrain)?, self.light(cell)),
        })
    }

    pub fn light(&self, cell: Cell) -> Color {
        if self.shown.terrain(cell) == Some(Terrain::Stairs) {
            Color::WHITE
        } else {
            light(&self.shown, cell)
        }
    }

    fn tile(&self, cell: Cell, terrain: Terrain) -> Option<u32> {
        let shown = &self.shown;
        let sides = |test: &dyn Fn(Cell) -> bool| {
            (0..4).map(|n| u32::from(test(cell + Cell::STEPS[n])) << n).sum::<u32>()
        };
        let banks = || sides(&|near| shown.terrain(near).is_some_and(|other| other != terrain));
        let chance = chance_of(cell);
        let upright =
            || 2 * u32::from(shown.is_open(cell + Cell::new(1, 0)) || shown.is_open(cell - Cell::new(1, 0)));
        Some(match terrain {
            Terrain::Wall if !cell.neighbours().into_iter().any(|near| shown.is_open(near)) => return None,
            Terrain::Wall => match sides(&|near| shown.is_open(near)) {
                SOUTH_ONLY if chance < 8 => FLOORS + 14 + chance % 2,
                open => WALLS + open,
            },
            Terrain::Floor if chance < 3 => FLOORS + 5 + chance,
            Terrain::Floor => FLOORS + chance % 5,
            Terrain::ClosedDoor => FLOORS + 8 + upright(),
            Terrain::OpenDoor => FLOORS + 9 + upright(),
            Terrain::Trap => FLOORS + 12,
            Terrain::Stairs => FLOORS + 13,
            Terrain::Lava if banks() == 0 && chance < 40 => DEPTHS + chance % 4,
            Terrain::Lava => LAVA + banks(),
            Terrain::Water if banks() == 0 && chance < 40 => DEPTHS + 4 + chance % 4,
            Terrain::Water => WATER + banks(),
        })
    }
}

/// Below 60. Looks go by place, and never draw on the game's streams.
pub(super) fn chance_of(cell: Cell) -> u32 {
    (xxhash_rust::xxh3::xxh3_64(&[cell.x, cell.y].map(i32::to_le_bytes).concat()) % 60) as u32
}
