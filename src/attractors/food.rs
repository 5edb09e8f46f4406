//! Food on the floor, corpses included.

use bevy::prelude::*;

use super::{Attraction, Reader, goals};
use crate::rules::Builtin;
use crate::steering::Target;

pub(super) fn plugin(app: &mut App) {
    goals::follow_items::<Food>(app);
}

pub(crate) struct Food;

impl Attraction for Food {
    const MAP: Builtin = Builtin::Food;

    fn target(reader: &Reader) -> Target {
        reader.unless_wise()
    }
}
