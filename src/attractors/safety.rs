//! The cells that the player cannot strike, shoot or pelt, even after a step. Against another
//! attacker, it is the nearest cell out of its line or, failing that, well beyond its range.

use bevy::prelude::*;

use super::Attraction;
use crate::dungeon::{Ground, flight, in_line};
use crate::field::{Area, Cell};
use crate::steering::{Attractor, Goals, Target};
use crate::world::{
    self, ActiveRules, Carried, CreatureId, Equipped, Monster, Phase, Sight, Situation, Turn,
};

pub(super) struct Safety;

impl Attraction for Safety {
    fn plugin(app: &mut App) {
        let rearmed = any_match_filter::<(With<world::Player>, Changed<Carried>)>
            .or_eager(resource_changed::<Equipped>);
        let changed = rearmed.or_eager(resource_changed::<Sight>).or_eager(resource_changed::<Ground>);
        app.add_systems(Turn, find_safety.run_if(changed).in_set(Phase::Goals));
    }

    fn target(monster: &Monster, world: &Situation) -> Target {
        const FARTHEST: u32 = 6;
        let by_a_monster = monster.memory.attacker.is_some_and(|id| id != CreatureId::PLAYER);
        let (Some((from, _)), true) = (monster.memory.attacked, by_a_monster) else {
            return Target::Goals(0);
        };
        let attacker = monster.memory.attacker.and_then(|id| world.crowd.kind(id));
        let range = attacker.map_or(u32::MAX, |kind| world.rules[kind].shot_range().most + 1);
        let hides = |&cell: &Cell| {
            (cell == monster.at || world.has_room(cell, &monster.rules[monster.way]))
                && (from.steps_to(cell) > range || !in_line(world.ground, from, cell))
                && in_line(world.ground, monster.at, cell)
        };
        let hidden = Area::around(monster.at, FARTHEST).cells().filter(hides);
        hidden
            .min_by_key(|&cell| (in_line(world.ground, from, cell), cell.steps_to(monster.at)))
            .map_or(Target::Nothing, Target::Place)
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
    let is_exposed = |&cell: &Cell| {
        cell == player || (!ground.at(cell).is_solid() && flight(&ground, player, cell).last() == Some(cell))
    };
    attractor.set_goals(Goals::all_but(near.cells().filter(is_exposed)));
}
