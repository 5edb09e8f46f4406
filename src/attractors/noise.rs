//! Recent fights, doors and thrown things. Louder starts lower, and it fades.

use bevy::prelude::*;

use super::Attraction;
use crate::field::{Distance, Goal};
use crate::steering::{Attractor, Goals};
use crate::world::{Noises, Phase, Turn};

pub(super) struct Noise;

impl Attraction for Noise {
    fn plugin(app: &mut App) {
        app.add_systems(
            Turn,
            find_noise
                .run_if(super::goals::are_due.and_then(resource_changed::<Noises>))
                .in_set(Phase::Goals),
        );
    }
}

fn find_noise(noises: Res<Noises>, mut attractor: ResMut<Attractor<Noise>>) {
    attractor.set_goals(Goals::new(
        noises.iter().map(|noise| Goal::new(noise.at, -Distance::steps(noise.loudness as i32))),
    ));
}
