//! The next waypoint of the route that a level's legend gave a monster.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::Target;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Route;

impl Attraction for Route {
    const MAP: Builtin = Builtin::Route;

    fn target(reader: &Reader) -> Target {
        reader.notes.route.first().copied().map_or(Target::Nothing, Target::Place)
    }
}
