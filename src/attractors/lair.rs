//! A monster's home or hoard.

use bevy::prelude::*;

use super::{Attraction, Owner, Reader};
use crate::rules::Builtin;

/// The owner is the goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Lair;

impl Attraction for Lair {
    const MAP: Builtin = Builtin::Lair;

    fn owner(reader: &Reader) -> Option<Owner> {
        Some(Owner::Place(reader.memory.lair))
    }
}
