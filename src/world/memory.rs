//! What a monster remembers from turn to turn. The maps say how to get somewhere, and this says where.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{CreatureId, Senses};
use crate::field::Cell;
use crate::rules::SideId;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[require(Senses)]
pub(crate) struct Memory {
    // Which individual it is.
    /// Seeds its own draws: its weights, its waypoints and its ties.
    #[serde(rename = "quirk")]
    pub seed: u64,
    /// In place of its kind's.
    pub side: Option<SideId>,
    /// Whether an outcome brought it forth.
    pub spawned: bool,
    pub lair: Cell,

    // Its quarrels.
    /// The foe that it has in mind, and where and when it last saw that foe.
    pub quarry: Option<CreatureId>,
    pub last_seen: Option<Cell>,
    pub seen_on: Option<u32>,
    /// Who last attacked it, and from where and on which turn.
    pub attacker: Option<CreatureId>,
    pub attacked: Option<(Cell, u32)>,

    // News that it has yet to think about.
    pub hurt: bool,
    /// Where a caller has said that its quarry is.
    pub told: Option<Cell>,

    // What it has been doing.
    /// The way that its last act took it, if that was a step.
    pub heading: Option<Cell>,
    /// The turn on which it last ate. That is negative for a monster that starts hungry.
    pub ate_on: i64,
    /// Why it is busy, if it is.
    pub occupation: Occupation,
    /// How often it has taken bait since it was last wise to it.
    pub baited: u32,
    /// The door that the player last shut on it.
    pub shut_out: Option<Cell>,
}

impl Memory {
    /// Any search for the quarry ends where the monster stands.
    pub fn lose_quarry(&mut self, at: Cell) {
        self.quarry = None;
        self.last_seen = self.last_seen.map(|_| at);
    }

    /// Whether it has no news to think about, and no quarrel but perhaps with the player.
    pub fn is_at_peace(&self) -> bool {
        let has_feud = self.quarry.is_some_and(|id| id != CreatureId::PLAYER);
        !self.hurt && self.told.is_none() && !has_feud && self.attacker.is_none() && self.attacked.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Occupation {
    #[default]
    Counting,
    Eating,
    /// This is not of its own will, so it does not think either.
    Dazed,
}

impl Occupation {
    pub fn name(self) -> &'static str {
        ["counting", "eating", "dazed"][self as usize]
    }
}
