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
    /// Whether rolls against each are least. Otherwise they are most. The two are apart because a monster's
    /// death can leave another free to strike the player.
    pub spares_player: bool,
    pub spares_monsters: bool,
    pub chances_come_up: bool,
}

impl Luck {
    pub const WORST: Self = Self { spares_player: false, spares_monsters: true, chances_come_up: false };

    /// Every one, the worst first.
    #[cfg(feature = "window")]
    pub fn extremes() -> Vec<Self> {
        let mut all = Vec::new();
        for spares_player in [false, true] {
            for spares_monsters in [true, false] {
                for chances_come_up in [false, true] {
                    all.push(Self { spares_player, spares_monsters, chances_come_up });
                }
            }
        }
        all
    }

    fn spares(self, id: CreatureId) -> bool {
        if id == CreatureId::PLAYER { self.spares_player } else { self.spares_monsters }
    }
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
            Some(luck) if luck.spares(against) => span.least,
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
