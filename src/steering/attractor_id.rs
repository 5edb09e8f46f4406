//! Which attractor a want is for. Unlike a `TypeId`, this is the same in every build, so a want can be saved.

use std::fmt;

use bevy::prelude::*;

#[derive(Clone, Copy, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", reflect(Serialize, Deserialize))]
pub(crate) struct AttractorId {
    /// Of the path. Every want of every agent is looked up by this in each round.
    pub hash: u64,
    /// The marker type's, such as `my_game::Gold`.
    pub path: &'static str,
}

impl AttractorId {
    #[inline]
    pub fn of<A: 'static>() -> Self {
        Self::from_path(std::any::type_name::<A>())
    }

    #[inline]
    pub fn from_path(path: &'static str) -> Self {
        let mut hash = 0;
        for chunk in path.as_bytes().chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            hash = mix(hash, u64::from_le_bytes(word));
        }
        Self { hash, path }
    }
}

impl PartialEq for AttractorId {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Debug for AttractorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.path)
    }
}

/// One step of a hash that is the same on every machine.
#[inline]
pub(crate) fn mix(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 29)
}
