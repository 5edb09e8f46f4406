//! Arrows on the floor, spent ones included.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    goals::follow_items::<Ammo>(app);
}

pub(crate) struct Ammo;

impl Attraction for Ammo {
    const MAP: Builtin = Builtin::Ammo;
}
