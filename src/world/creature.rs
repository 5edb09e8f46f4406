//! What the player and the monsters are made of.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Carried, Effects, Notebook, Position};
use crate::field::Cell;
use crate::field::prefetch::prefetch;
use crate::rules::{KindId, SideId};

/// Monsters count from 0 on each level. Order always comes from this, never from `Entity`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ActorId(pub u32);

impl ActorId {
    pub const PLAYER: ActorId = ActorId(u32::MAX - 1);
    /// Behind what terrain and layers do.
    pub const NOBODY: ActorId = ActorId(u32::MAX - 2);
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Who {
    pub id: ActorId,
    /// `None` for the player.
    pub kind: Option<KindId>,
}

impl Who {
    pub const PLAYER: Who = Who { id: ActorId::PLAYER, kind: None };
}

#[derive(Component, Clone, Copy, Debug)]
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

/// What a monster knows. The maps say how to get somewhere; this says where.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// Fixes this individual's weights and rounds.
    pub quirk: u64,
    pub sees_player: bool,
    pub watched: bool,
    /// Where and when it last saw its quarry.
    pub last_seen: Option<Cell>,
    pub seen_on: Option<u32>,
    /// Since it last thought.
    pub hurt: bool,
    pub called: bool,
    /// Where a caller has said its quarry is. It sinks in when the next turn's maps can follow it.
    pub told: Option<Cell>,
    /// Before turn 0 for one that starts hungry.
    pub ate_on: i64,
    pub asleep: bool,
    pub lair: Cell,
    /// Where its leader stood when this turn began.
    pub leader_at: Option<Cell>,
    /// From where and on which turn it was last struck or shoved.
    #[serde(default)]
    pub attacked: Option<(Cell, u32)>,
    /// Its state runs from something.
    #[serde(default)]
    pub fleeing: bool,
    /// Its state's turns for each point of health regained.
    #[serde(skip)]
    pub regeneration: u32,
    /// Why it is busy, if it is.
    #[serde(default)]
    pub occupation: Occupation,
    /// How often it has taken bait since it was last wise to it.
    #[serde(default)]
    pub baited: u32,
    /// The door that the player last shut on it.
    #[serde(default)]
    pub shut_out: Option<Cell>,
    /// The foe that it has in mind.
    #[serde(default)]
    pub quarry: Option<ActorId>,
    #[serde(default)]
    pub sees_foe: bool,
    #[serde(default)]
    pub attacker: Option<ActorId>,
    /// Its last act, if that was a step.
    #[serde(default)]
    pub heading: Option<Cell>,
    /// In place of its kind's.
    #[serde(default)]
    pub side: Option<SideId>,
    #[serde(default)]
    pub spawned: bool,
}

impl Memory {
    /// Any search for it ends where the monster stands.
    pub fn lose_quarry(&mut self, at: Cell) {
        (self.quarry, self.sees_foe, self.last_seen) = (None, false, self.last_seen.map(|_| at));
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Occupation {
    #[default]
    Counting,
    Eating,
    /// Not of its own will, so it does not think either.
    Dazed,
}

impl Occupation {
    pub fn name(self) -> &'static str {
        ["counting", "eating", "dazed"][self as usize]
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Body {
    pub who: &'static Who,
    pub at: &'static mut Position,
    pub health: &'static mut Health,
    pub carried: &'static mut Carried,
    pub effects: &'static mut Effects,
    pub memory: &'static mut Memory,
    pub notes: &'static mut Notebook,
}

impl BodyReadOnlyItem<'_, '_> {
    /// What an act or a blow reads of it.
    #[inline]
    pub fn prefetch(&self) {
        _ = (prefetch(self.who), prefetch(self.at), prefetch(self.health));
        _ = (prefetch(self.effects), prefetch(self.memory), prefetch(self.notes));
    }
}
