//! The cells at a kind's shooting range with a clear line to its quarry.

use bevy::prelude::*;

use super::Attraction;
use crate::dungeon::{Ground, Span, flight};
use crate::field::{Area, Cell, Goal};
use crate::rules::RuleSet;
use crate::steering::{Attractor, Goals, Target};
use crate::world::{ActiveRules, CreatureId, Monster, Phase, Sight, Situation, Turn};

pub(super) struct Shot;

impl Attraction for Shot {
    fn plugin(app: &mut App) {
        let changed = resource_changed::<Sight>.or_eager(resource_changed::<Ground>);
        app.add_systems(Turn, find_firing_positions.run_if(changed).in_set(Phase::Goals));
    }

    fn target(monster: &Monster, world: &Situation) -> Target {
        let other_monster = monster.memory.quarry.filter(|&id| id != CreatureId::PLAYER);
        match other_monster.and_then(|id| world.creature(id)) {
            Some(quarry) => {
                nearest_firing_position(monster, quarry.at, world).map_or(Target::Nothing, Target::Place)
            }
            None if world.is_ally(monster.who.id) => Target::Nothing,
            None => Target::Goals(group_of(monster.kind.shot_range())),
        }
    }

    fn group_name(group: u32, _rules: &RuleSet) -> Option<String> {
        Some(Span { least: group >> 16, most: group & 0xffff }.to_string())
    }
}

/// Against another monster an archer picks one cell to shoot from, since a map of all such cells would cost a fill
/// for each target.
fn nearest_firing_position(monster: &Monster, quarry: Cell, world: &Situation) -> Option<Cell> {
    const FARTHEST: u32 = 12;
    let (range, way) = (monster.kind.shot_range(), &monster.rules[monster.way]);
    let serves = |&cell: &Cell| {
        range.contains(cell.steps_to(quarry))
            && (cell == monster.at || world.has_room(cell, way))
            && world.has_shot(cell, quarry, Some(monster.at))
    };
    let near = Area::around(quarry, range.most);
    (0..=FARTHEST).find_map(|steps| {
        Area::around(monster.at, steps)
            .intersection(near)
            .cells()
            .filter(|cell| cell.steps_to(monster.at) == steps)
            .find(serves)
    })
}

/// All who shoot from as far share a map.
fn group_of(range: Span) -> u32 {
    range.least << 16 | range.most
}

fn find_firing_positions(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    sight: Res<Sight>,
    mut attractor: ResMut<Attractor<Shot>>,
) {
    let mut ranges: Vec<Span> = rules.kinds.iter().map(|kind| kind.shot_range()).collect();
    ranges.sort_unstable();
    ranges.dedup();
    let player = sight.eye();
    let has_shot =
        |&cell: &Cell| !ground.at(cell).is_solid() && flight(&ground, cell, player).last() == Some(player);
    let farthest = ranges.iter().map(|range| range.most).max().unwrap_or(0);
    let clear = Vec::from_iter(sight.vantage_points(farthest).filter(has_shot));
    for range in ranges {
        let goals = clear.iter().copied().filter(|cell| range.contains(cell.steps_to(player))).map(Goal::at);
        attractor.set_group(group_of(range), Goals::new(goals).to_stand_on());
    }
}
