//! Where the player stood on last attacking a monster.

use bevy::prelude::*;

use super::{Attraction, Owner, Reader};
use crate::rules::Builtin;

/// The owner is the goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Attacker;

impl Attraction for Attacker {
    const MAP: Builtin = Builtin::Attacker;

    fn owner(reader: &Reader) -> Option<Owner> {
        reader.memory.attacked.map(|(from, _)| Owner::Place(from))
    }
}
