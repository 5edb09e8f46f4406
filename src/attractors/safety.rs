//! The cells that the player cannot strike, shoot or pelt, even after a step. Against another
//! attacker, it is the nearest cell out of its line.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::dungeon::{Ground, flight, in_line};
use crate::field::{Area, Cell};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals, Target};
use crate::world::{self, ActiveRules, ActorId, Carried, Equipped, Phase, Sight, Turn};

pub(super) fn plugin(app: &mut App) {
    let rearmed =
        any_match_filter::<(With<world::Player>, Changed<Carried>)>.or_eager(resource_changed::<Equipped>);
    let changed = rearmed.or_eager(resource_changed::<Sight>).or_eager(resource_changed::<Ground>);
    app.add_systems(Turn, find_safety.run_if(changed).in_set(Phase::Goals));
}

pub(crate) struct Safety;

impl Attraction for Safety {
    const MAP: Builtin = Builtin::Safety;

    fn target(reader: &Reader) -> Target {
        const FARTHEST: u32 = 6;
        let (world, memory) = (reader.world, reader.memory);
        let Some((from, _)) =
            memory.attacked.filter(|_| memory.attacker.is_some_and(|id| id != ActorId::PLAYER))
        else {
            return Target::Goals(0);
        };
        let hides = |&cell: &Cell| {
            (cell == reader.at || world.has_room(cell, &reader.rules[reader.way]))
                && !in_line(world.ground, from, cell)
                && in_line(world.ground, reader.at, cell)
        };
        let hidden = Area::around(reader.at, FARTHEST).cells().filter(hides);
        hidden.min_by_key(|cell| cell.steps_to(reader.at)).map_or(Target::Nothing, Target::Place)
    }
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
    let near = Area::around(player, range).intersection(ground.area());
    let is_exposed = |&cell: &Cell| flight(&ground, player, cell).last().unwrap_or(player) == cell;
    attractor.set_goals(Goals::all_but(near.cells().filter(is_exposed)));
}
