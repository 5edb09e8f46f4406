//! Where the player has told an ally to be, or else the player. An order only moves this goal.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::Target;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Rally;

impl Attraction for Rally {
    const MAP: Builtin = Builtin::Rally;

    fn target(reader: &Reader) -> Target {
        match reader.world.is_ally(reader.who.id) {
            true => Target::Place(reader.notes.post.unwrap_or(reader.world.crowd.player_at())),
            false => Target::Nothing,
        }
    }
}
