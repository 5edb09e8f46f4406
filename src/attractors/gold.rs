//! Gold on the floor. Bigger piles start lower, so they pull from farther.

use bevy::prelude::*;

use super::{Attraction, Reader, goals};
use crate::rules::Builtin;
use crate::steering::Target;

pub(super) fn plugin(app: &mut App) {
    goals::follow_items::<Gold>(app);
}

pub(crate) struct Gold;

impl Attraction for Gold {
    const MAP: Builtin = Builtin::Gold;

    fn target(reader: &Reader) -> Target {
        reader.unless_wise()
    }
}
