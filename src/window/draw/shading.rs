//! How one cell looks: seen, remembered, marked or under the heatmap.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Overlay;
use super::art::Tile;
use super::marks::Marks;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::window::{Session, theme};
use crate::world::Sight;

const MEMORY: Srgba = Srgba::rgb(0.07, 0.085, 0.16);

#[derive(SystemParam)]
pub(super) struct Shading<'w> {
    pub session: Res<'w, Session>,
    pub overlay: Res<'w, Overlay>,
    pub marks: Res<'w, Marks>,
}

impl Shading<'_> {
    /// As the player knows it.
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        let game = &self.session.game;
        match self.session.revealed || !self.session.in_run() {
            true => game.area().contains(cell).then(|| game.terrain(cell)),
            false => game.knowledge().terrain(cell),
        }
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        self.session.revealed || self.session.game.get::<Sight>().player_sees(cell)
    }

    /// `None` where nothing is drawn.
    pub fn look(&self, cell: Cell) -> Option<(Tile, Srgba)> {
        let terrain = self.terrain(cell)?;
        let open = |near: Cell| self.terrain(near).is_some_and(|terrain| terrain != Terrain::Wall);
        let (tile, colour) = match terrain {
            Terrain::Wall if open(cell + Cell::new(0, 1)) => (Tile::WallFace, [178, 164, 146]),
            Terrain::Wall if cell.neighbours().into_iter().any(open) => (Tile::Rock, [160, 148, 134]),
            Terrain::Wall => return None,
            Terrain::Floor if (cell.x * 7 + cell.y * 13 + cell.x * cell.y) % 5 == 0 => {
                (Tile::WornFloor, [58, 55, 60])
            }
            Terrain::Floor => (Tile::Floor, [58, 55, 60]),
            Terrain::ClosedDoor => (Tile::ClosedDoor, [214, 146, 74]),
            Terrain::OpenDoor => (Tile::OpenDoor, [214, 146, 74]),
            Terrain::Lava => (Tile::Ripples, [255, 104, 28]),
            Terrain::Water => (Tile::Ripples, [48, 104, 190]),
            Terrain::Trap => (Tile::Trap, [236, 150, 160]),
            Terrain::Stairs => (Tile::Stairs, [255, 240, 170]),
        };
        let base = theme::rgb(colour).to_srgba();
        let (tile, colour) = match self.overlay.colour(cell) {
            Some(heat) if matches!(terrain, Terrain::Floor | Terrain::OpenDoor) => (Tile::Flat, heat),
            Some(heat) => (tile, heat),
            None if self.session.revealed || terrain == Terrain::Stairs => (tile, base),
            None if self.is_lit(cell) => {
                let dusk = cell.steps_to(self.session.game.player_at()) as f32
                    / self.session.game.book().game.player.sight.0.max(1) as f32;
                (tile, base.mix(&MEMORY, 0.25 * dusk * dusk))
            }
            None => (tile, base.mix(&MEMORY, 0.66)),
        };
        Some((
            tile,
            self.marks.tint(cell).map_or(colour, |tint| colour.mix(&tint.with_alpha(1.0), tint.alpha)),
        ))
    }
}
