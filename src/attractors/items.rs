//! Things on the floor other than gold. The rules say by tags which items each map is for.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::rules::Builtin;
use crate::steering::Target;
use crate::world::{Monster, Situation};

/// Corpses are food too.
pub(super) struct Food;

impl Attraction for Food {
    fn plugin(app: &mut App) {
        goals::follow_items::<Self>(app, Builtin::Food);
    }

    fn target(monster: &Monster, _: &Situation) -> Target {
        goals::bait_for(monster)
    }
}

pub(super) struct Potions;

impl Attraction for Potions {
    fn plugin(app: &mut App) {
        goals::follow_items::<Self>(app, Builtin::Potions);
    }
}

/// Arrows, spent ones included.
pub(super) struct Ammo;

impl Attraction for Ammo {
    fn plugin(app: &mut App) {
        goals::follow_items::<Self>(app, Builtin::Ammo);
    }
}
