//! Where a monster was last attacked from.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::Target;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Attacker;

impl Attraction for Attacker {
    const MAP: Builtin = Builtin::Attacker;

    fn target(reader: &Reader) -> Target {
        reader.memory.attacked.map_or(Target::Nothing, |(from, _)| Target::Place(from))
    }
}
