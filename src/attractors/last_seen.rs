//! Where a monster last saw the player. All who remember one cell share one map.

use bevy::prelude::*;

use super::{Attraction, Owner, Reader};
use crate::rules::Builtin;

/// The owner is the goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct LastSeen;

impl Attraction for LastSeen {
    const MAP: Builtin = Builtin::LastSeen;

    fn owner(reader: &Reader) -> Option<Owner> {
        reader.memory.last_seen.map(Owner::Place)
    }
}
