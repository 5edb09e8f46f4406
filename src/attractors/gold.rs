//! Gold on the floor. Bigger piles start lower, so they pull from farther.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::rules::Builtin;
use crate::steering::Target;
use crate::world::{Monster, Situation};

pub(super) struct Gold;

impl Attraction for Gold {
    fn plugin(app: &mut App) {
        goals::follow_items::<Self>(app, Builtin::Gold);
    }

    fn target(monster: &Monster, _: &Situation) -> Target {
        goals::bait_for(monster)
    }
}
