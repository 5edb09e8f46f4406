//! Where a monster last saw its quarry. All who remember one cell share one map.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::Target;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct LastSeen;

impl Attraction for LastSeen {
    const MAP: Builtin = Builtin::LastSeen;

    fn target(reader: &Reader) -> Target {
        reader.memory.last_seen.map_or(Target::Nothing, Target::Place)
    }
}
