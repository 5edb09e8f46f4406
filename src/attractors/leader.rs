//! A pack's leader. It is flat close in, so that followers keep company and do not crowd.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::{Target, Want};

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Leader;

impl Attraction for Leader {
    const MAP: Builtin = Builtin::Leader;

    fn want() -> Want {
        Want::of::<Self>(1.0).near_enough(3)
    }

    fn target(reader: &Reader) -> Target {
        reader.memory.leader_at.map_or(Target::Nothing, Target::Place)
    }
}
