//! Gold on the floor. Bigger piles start lower, so they pull from farther.

use bevy::prelude::*;

use super::{Attraction, Owner, Reader, plan};
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    plan::follow_items::<Gold>(app);
}

pub(crate) struct Gold;

impl Attraction for Gold {
    const MAP: Builtin = Builtin::Gold;

    fn owner(reader: &Reader) -> Option<Owner> {
        reader.takes_bait.then_some(Owner::Everyone)
    }
}
