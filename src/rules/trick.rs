//! The families of trick. Items, boons and callings say which they belong to.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all(serialize = "lowercase"))]
pub(crate) enum Trick {
    Bait,
    Noise,
    Shoving,
    Stealth,
    Fire,
    /// And gas.
    Smoke,
    Light,
    Feuds,
    Allies,
    /// Writing on one monster's wants.
    Mind,
}

impl Trick {
    pub const ALL: [Trick; 10] = {
        use Trick::*;
        [Bait, Noise, Shoving, Stealth, Fire, Smoke, Light, Feuds, Allies, Mind]
    };

    pub fn name(self) -> &'static str {
        ["bait", "noise", "shoving", "stealth", "fire", "smoke", "light", "feuds", "allies", "mind"]
            [self as usize]
    }
}
