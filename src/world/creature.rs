//! What the player and the monsters are made of.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Carried, Effects, Memory, Mind, Notebook, Pack, Position, Senses};
use crate::field::Cell;
use crate::rules::{KindId, Share};

/// Monsters count from 0 on each level. Order always comes from this, never from `Entity`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct CreatureId(pub u32);

impl CreatureId {
    pub const PLAYER: CreatureId = CreatureId(u32::MAX - 1);
    /// Behind what terrain and layers do.
    pub const NOBODY: CreatureId = CreatureId(u32::MAX - 2);
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub id: CreatureId,
    /// `None` for the player.
    pub kind: Option<KindId>,
}

impl Identity {
    pub const PLAYER: Identity = Identity { id: CreatureId::PLAYER, kind: None };
}

#[derive(Component, Clone, Copy, Debug)]
#[require(Mind, Pack)]
pub(crate) struct Player;

/// Where the player is while spectating: on no map, and farther than anything sees or hears.
pub(crate) const OFFSTAGE: Cell = Cell::new(-1000, -1000);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Health {
    pub now: u32,
    pub full: u32,
}

impl Health {
    pub fn is_hurt(self) -> bool {
        self.now < self.full
    }

    /// How what is left compares with this share of the whole.
    pub fn against(self, share: Share) -> std::cmp::Ordering {
        share.compare(self.now.into(), self.full.into())
    }

    /// A third is left, or less.
    pub fn is_low(self) -> bool {
        self.now <= self.full / 3
    }

    /// The same share of another full health, rounded up.
    pub fn rescaled(self, full: u32) -> Health {
        let now = (u64::from(self.now) * u64::from(full)).div_ceil(self.full.max(self.now).max(1).into());
        Health { now: now as u32, full }
    }

    pub fn heal(&mut self, amount: u32) {
        self.now = self.now.saturating_add(amount).min(self.full);
    }
}

/// The components that every creature has. [`Creature`](super::Creature) is the way to read them.
#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct CreatureParts {
    pub entity: Entity,
    pub who: &'static Identity,
    pub at: &'static mut Position,
    pub health: &'static mut Health,
    pub carried: &'static mut Carried,
    pub effects: &'static mut Effects,
    pub memory: &'static mut Memory,
    pub senses: &'static mut Senses,
    pub notes: &'static mut Notebook,
    pub mind: &'static mut Mind,
    pub pack: &'static Pack,
}
