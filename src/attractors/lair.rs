//! A monster's home or hoard.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::Target;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Lair;

impl Attraction for Lair {
    const MAP: Builtin = Builtin::Lair;

    fn target(reader: &Reader) -> Target {
        Target::Place(reader.memory.lair)
    }
}
