//! The cell that a monster has just stepped out of.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::Target;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Behind;

impl Attraction for Behind {
    const MAP: Builtin = Builtin::Behind;

    fn target(reader: &Reader) -> Target {
        reader.memory.heading.map_or(Target::Nothing, |heading| Target::Place(reader.at - heading))
    }
}
