//! How much of the level shows.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::dungeon::{Terrain, TerrainId};
use crate::field::Cell;
use crate::window::aids::Aids;
use crate::window::run::CurrentGame;
use crate::window::screen::Mode;

#[derive(SystemParam)]
pub(super) struct ShownLevel<'w> {
    pub game: Res<'w, CurrentGame>,
    pub aids: Res<'w, Aids>,
    mode: Res<'w, State<Mode>>,
}

impl ShownLevel<'_> {
    /// Behind the title, the level is scenery.
    pub fn in_run(&self) -> bool {
        *self.mode != Mode::Title
    }

    pub fn shows_all(&self) -> bool {
        self.aids.revealed || !self.in_run()
    }

    /// As the player knows it.
    pub fn terrain_id(&self, cell: Cell) -> Option<TerrainId> {
        if self.shows_all() {
            self.game.area().contains(cell).then(|| self.game.view().ground().id(cell))
        } else {
            self.game.view().knowledge().terrain_id(cell)
        }
    }

    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.terrain_id(cell).map(|id| self.game.view().ground().traits.of(id).like)
    }

    pub fn is_lit(&self, cell: Cell) -> bool {
        self.shows_all() || self.game.view().sees(cell)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.terrain(cell).is_some_and(|terrain| terrain != Terrain::Wall)
    }
}
