//! A pack's leader. It is flat close in, so that followers keep company and do not crowd.

use bevy::prelude::*;

use super::{Attraction, Owner, Reader};
use crate::rules::Builtin;

/// The owner is the goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Leader;

impl Attraction for Leader {
    const MAP: Builtin = Builtin::Leader;
    const FLAT: u32 = 3;

    fn owner(reader: &Reader) -> Option<Owner> {
        reader.memory.leader_at.map(Owner::Place)
    }
}
