//! The cells between the player and each foe that the player could hit from afar.

use bevy::prelude::*;

use super::Attraction;
use crate::dungeon::flight;
use crate::field::{Area, Goal};
use crate::steering::{Attractor, Goals};
use crate::world::{CreatureId, CurrentSituation, Phase, Turn};

pub(super) struct LineOfFire;

impl Attraction for LineOfFire {
    fn plugin(app: &mut App) {
        app.add_systems(Turn, find_line_of_fire.in_set(Phase::Goals));
    }
}

fn find_line_of_fire(current: CurrentSituation, mut attractor: ResMut<Attractor<LineOfFire>>) {
    let (world, mut cells) = (current.situation(), Vec::new());
    let Some(player) = world.creature(CreatureId::PLAYER) else { return };
    world.crowd.visit(
        Area::around(player.at, world.equipped.longest_range(player.carried, world.rules)),
        |at, id| {
            if world.is_foe(&player, id) && world.sight.player_sees(at) {
                cells.extend(flight(world.ground, player.at, at).filter(|&cell| cell != at));
            }
        },
    );
    attractor.set_goals(Goals::new(cells.into_iter().map(Goal::at)));
}
