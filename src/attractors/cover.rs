//! The cells that the player cannot see.

use bevy::prelude::*;

use super::Attraction;
use crate::steering::{Attractor, Goals};
use crate::world::{Phase, Sight, Turn};

pub(super) struct Cover;

impl Attraction for Cover {
    fn plugin(app: &mut App) {
        app.add_systems(Turn, find_cover.run_if(resource_changed::<Sight>).in_set(Phase::Goals));
    }
}

fn find_cover(sight: Res<Sight>, mut attractor: ResMut<Attractor<Cover>>) {
    attractor.set_goals(Goals::all_but(sight.cells()));
}
