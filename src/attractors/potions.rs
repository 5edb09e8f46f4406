//! Potions on the floor.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    goals::follow_items::<Potions>(app);
}

pub(crate) struct Potions;

impl Attraction for Potions {
    const MAP: Builtin = Builtin::Potions;
}
