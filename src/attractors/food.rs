//! Food on the floor, corpses included.

use bevy::prelude::*;

use super::{Attraction, Owner, Reader, plan};
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    plan::follow_items::<Food>(app);
}

pub(crate) struct Food;

impl Attraction for Food {
    const MAP: Builtin = Builtin::Food;

    fn owner(reader: &Reader) -> Option<Owner> {
        reader.takes_bait.then_some(Owner::Everyone)
    }
}
