//! The cells that the player cannot strike, shoot or pelt, even after a step.

use bevy::prelude::*;

use super::Attraction;
use crate::dungeon::{Ground, Terrain, flight};
use crate::field::{Area, Cell, Goal};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals};
use crate::world::{self, ActiveRules, Carried, Equipped, Phase, Sight, Turn};

pub(super) fn plugin(app: &mut App) {
    let rearmed =
        any_match_filter::<(With<world::Player>, Changed<Carried>)>.or_eager(resource_changed::<Equipped>);
    let changed = rearmed.or_eager(resource_changed::<Sight>).or_eager(resource_changed::<Ground>);
    app.add_systems(Turn, find_safety.run_if(changed).in_set(Phase::Goals));
}

pub(crate) struct Safety;

impl Attraction for Safety {
    const MAP: Builtin = Builtin::Safety;
}

fn find_safety(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    sight: Res<Sight>,
    equipped: Res<Equipped>,
    carried: Single<&Carried, With<world::Player>>,
    mut attractor: ResMut<Attractor<Safety>>,
) {
    let (player, range) = (sight.eye(), equipped.longest_range(&carried, &rules) + 1);
    let near = Area::around(player, range + 1).intersection(ground.area());
    let exposed = |cell: Cell| {
        cell.steps_to(player) <= range && flight(&ground, player, cell).last().unwrap_or(player) == cell
    };
    let safe = near.cells().filter(|&cell| ground.at(cell) != Terrain::Wall && !exposed(cell));
    attractor.set_goals(Goals::new(safe.map(Goal::at)).to_stand_on().and_all_outside(near));
}
