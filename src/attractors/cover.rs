//! The cells that the player cannot see.

use bevy::prelude::*;

use super::Attraction;
use crate::dungeon::{Ground, Terrain};
use crate::field::{Area, Goal};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals};
use crate::world::{ActiveRules, Phase, Sight, Turn};

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Sight>.or_eager(resource_changed::<Ground>);
    app.add_systems(Turn, find_cover.run_if(changed).in_set(Phase::Goals));
}

pub(crate) struct Cover;

impl Attraction for Cover {
    const MAP: Builtin = Builtin::Cover;
}

fn find_cover(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    sight: Res<Sight>,
    mut attractor: ResMut<Attractor<Cover>>,
) {
    let near = Area::around(sight.eye(), rules.farthest_sight() + 1).intersection(ground.area());
    let hidden = near.cells().filter(|&cell| ground.at(cell) != Terrain::Wall && !sight.player_sees(cell));
    attractor.set_goals(Goals::new(hidden.map(Goal::at)).to_stand_on().and_all_outside(near));
}
