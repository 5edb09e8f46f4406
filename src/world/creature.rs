//! What the player and the monsters are made of.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Carried, Effects, Mind, Notebook, Pack, Position};
use crate::field::Cell;
use crate::rules::{KindId, Share, SideId};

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

/// What a monster knows. The maps say how to get somewhere; this says where.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// Seeds this individual's own draws: its weights, its waypoints and its ties.
    #[serde(rename = "quirk")]
    pub seed: u64,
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
    pub quarry: Option<CreatureId>,
    #[serde(default)]
    pub sees_foe: bool,
    #[serde(default)]
    pub attacker: Option<CreatureId>,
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
    pub notes: &'static mut Notebook,
    pub mind: &'static mut Mind,
    pub pack: &'static Pack,
}
