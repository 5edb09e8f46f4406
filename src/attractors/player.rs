//! The player. This map leads to where the player really is, seen or not, so only a state that may know that should
//! read it.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::dungeon::Ground;
use crate::field::Goal;
use crate::steering::{Attractor, Goals};
use crate::world::{self, Phase, Position, Turn};

pub(super) struct Player;

impl Attraction for Player {
    fn plugin(app: &mut App) {
        let moved = any_match_filter::<(With<world::Player>, Changed<Position>)>;
        app.add_systems(
            Turn,
            find_player.run_if(moved.or_eager(resource_changed::<Ground>)).in_set(Phase::Goals),
        );
    }
}

fn find_player(
    at: Single<&Position, With<world::Player>>,
    ground: Res<Ground>,
    mut attractor: ResMut<Attractor<Player>>,
) {
    attractor.set_goals(goals::with_threat(Goals::new([Goal::at(at.0)]), &ground, at.0));
}
