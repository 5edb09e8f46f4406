//! The timed effects that items and blows can give.

use serde::{Deserialize, Serialize};

/// Something that holds for a creature for a number of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Effect {
    /// Moves as a flier.
    Levitating,
    /// Loses one health a turn, and regains none.
    Poisoned,
    /// Cannot step, but can strike.
    Snared,
    /// Does nothing at all.
    Busy,
    /// Its steps, doors and fights make no noise.
    Silent,
    /// Is seen only from the next cell.
    Invisible,
    /// These three mean only what the rules make of them, in compulsions and attractors.
    Afraid,
    Frenzied,
    Prey,
    /// Cannot be shoved.
    Braced,
    /// Regains no health.
    Hunted,
    /// Takes no notice of bait.
    Wise,
}

impl Effect {
    pub fn name(self) -> &'static str {
        [
            "levitating",
            "poisoned",
            "snared",
            "busy",
            "silent",
            "invisible",
            "afraid",
            "frenzied",
            "prey",
            "braced",
            "hunted",
            "wise",
        ][self as usize]
    }
}
