//! Monsters that are to appear or change when the turn ends.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Allegiance, CreatureId, Situation};
use crate::dungeon::is_unobstructed;
use crate::field::{Area, Cell};
use crate::rules::{Effect, KindId};

/// A newcomer finds room this near, or does not come.
pub(super) const NEAR: u32 = 2;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Births {
    /// The id of the next. That of a dead monster is never used again.
    pub next: CreatureId,
    /// Empty between turns.
    #[serde(skip)]
    pub due: Vec<Birth>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Birth {
    Spawn {
        kind: KindId,
        near: Cell,
        allegiance: Allegiance,
        parent: CreatureId,
        under: Option<(Effect, u32)>,
        /// It comes back from its remains, and so has none of its belongings.
        is_raised: bool,
    },
    Split(CreatureId),
    Become(CreatureId, KindId),
}

impl Births {
    /// No more are spawned or split off while this many of them live on the level.
    pub const MOST_SPAWNED: usize = 500;

    pub(super) fn add(&mut self, birth: Birth) {
        if self.due.len() < Self::MOST_SPAWNED || matches!(birth, Birth::Become(..)) {
            self.due.push(birth);
        }
    }
}

impl Situation<'_> {
    /// The cells in which one of this kind could appear.
    pub fn room_for(&self, kind: KindId, near: Cell) -> impl Iterator<Item = Cell> {
        let way = &self.rules[self.rules[kind].way];
        Area::around(near, NEAR)
            .cells()
            .filter(move |&cell| self.has_room(cell, way) && is_unobstructed(self.ground, near, cell))
    }
}
