//! The dice for damage and chances.

use bevy::prelude::*;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::CreatureId;
use crate::dungeon::{Span, Stream, stream};
use crate::rules::Share;

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice {
    pub damage: Stream,
    pub ties: Stream,
    /// Only a copy that plays ahead has loaded dice.
    #[serde(skip)]
    pub loaded: Option<Luck>,
}

/// One extreme of how the dice could fall. What comes of every extreme is certain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Luck {
    /// Rolls against the player are least, and those against monsters are most. Otherwise it is the reverse.
    pub is_good: bool,
    pub chances_come_up: bool,
}

impl Default for Dice {
    fn default() -> Self {
        Self { damage: stream(0, "guess", 0), ties: stream(0, "guess", 1), loaded: None }
    }
}

impl Dice {
    pub(super) fn roll(&mut self, span: Span, against: CreatureId) -> u32 {
        match self.loaded {
            None => span.roll(&mut self.damage),
            Some(luck) if luck.is_good == (against == CreatureId::PLAYER) => span.least,
            Some(_) => span.most,
        }
    }

    pub(super) fn comes_up(&mut self, chance: Share) -> bool {
        match self.loaded {
            None => chance.comes_up(self.damage.random()),
            Some(luck) if luck.chances_come_up => chance.compare(0, 1).is_lt(),
            Some(_) => chance.compare(1, 1).is_le(),
        }
    }
}
