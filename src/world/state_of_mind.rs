//! Which state a monster is in, and what it did with its turn. The module `mind` decides both.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::StateId;

/// The player has one too, which never changes.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub state: StateId,
    /// The turn on which it entered the state.
    pub since: u32,
    /// The state that it came from, and by which of that state's exits. An effect needs no exit.
    pub entered: Option<(StateId, Option<u16>)>,
    pub energy: i32,
    /// Whether it has called for help since it entered the state.
    pub has_called: bool,
    /// What it did this turn.
    pub deed: Verb,
    /// Which of its abilities it used this turn.
    #[serde(default)]
    pub ability: Option<u16>,
    /// The sandbox holds it in its state.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_forced: bool,
}

impl Mind {
    /// Whether it has no energy, and did nothing in its last turn.
    pub fn is_idle(&self) -> bool {
        self.energy == 0 && self.deed == Verb::Wait && self.ability.is_none()
    }
}

/// What a monster's act is called in reports and scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verb {
    #[default]
    Wait,
    Step,
    Open,
    Attack,
    Shoot,
    Take,
    Steal,
    Stash,
    Drink,
    Eat,
    Call,
    Use,
    WindUp,
}

impl Verb {
    pub const NAMES: [&str; 13] = [
        "wait", "step", "open", "attack", "shoot", "take", "steal", "stash", "drink", "eat", "call", "use",
        "wind_up",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
