//! The attractors that designers declare in RON. They share one resource.

use bevy::prelude::*;

use super::{Demand, FillMaps, Grids, Owner, Plan, Variants, plan};
use crate::dungeon::Ground;
use crate::field::Goal;
use crate::rules::{Builtin, MapDef, Subject};
use crate::world::{ActiveRules, Clock, Crowd, Effects, Floor, Phase, Position, Turn, Who};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, find_declared_goals.in_set(Phase::Goals));
    app.add_systems(FillMaps, fill_stale_declared);
}

#[derive(Resource, Default)]
pub(crate) struct Declared(pub(super) Vec<Variants>);

fn find_declared_goals(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    floor: Res<Floor>,
    crowd: Res<Crowd>,
    creatures: Query<(&Who, &Position, &Effects)>,
    affected: Query<(), Changed<Effects>>,
    mut declared: ResMut<Declared>,
) {
    let maps = &rules.maps[Builtin::COUNT..];
    if declared.0.is_empty() {
        let is_bait = |map: &MapDef| map.goals.iter().all(|rule| matches!(rule.of, Subject::Item(_)));
        let variants = maps.iter().map(|map| match is_bait(map) {
            true => Variants::new(|reader| reader.takes_bait.then_some(Owner::Everyone), 0),
            false => Variants::new(|_| Some(Owner::Everyone), 0),
        });
        declared.0 = variants.collect();
    }
    for (map, variants) in maps.iter().zip(&mut declared.0) {
        let changed = map.goals.iter().any(|rule| match rule.of {
            Subject::Player | Subject::Monster(_) => crowd.is_changed(),
            Subject::Under(_) => crowd.is_changed() || !affected.is_empty(),
            Subject::Item(_) => floor.is_changed(),
            Subject::Terrain(_) => ground.is_changed(),
        });
        if !changed {
            continue;
        }
        let mut plan = Plan::default();
        for rule in &map.goals {
            let start = rule.start.0;
            match &rule.of {
                Subject::Player => {
                    plan.goals.push(Goal::new(crowd.player_at(), start));
                    plan.threat = plan::threat(&ground, crowd.player_at());
                }
                Subject::Item(items) => {
                    let goals = plan::item_goals(&floor, &rules, &items.id);
                    plan.goals.extend(goals.map(|goal| Goal::new(goal.cell, goal.start + start)));
                }
                Subject::Terrain(terrain) => plan.goals.extend(plan::terrain_goals(&ground, *terrain, start)),
                Subject::Monster(kinds) => {
                    let matching = creatures
                        .iter()
                        .filter(|(who, ..)| who.kind.is_some_and(|kind| kinds.id.contains(&kind)));
                    plan.goals.extend(matching.clone().map(|(_, at, _)| Goal::new(at.0, start)));
                    plan.members.extend(matching.map(|(who, at, _)| (who.id, at.0)));
                }
                Subject::Under(effect) => {
                    let matching = creatures.iter().filter(|(.., effects)| effects.has(*effect));
                    plan.goals.extend(matching.clone().map(|(_, at, _)| Goal::new(at.0, start)));
                    plan.members.extend(matching.map(|(who, at, _)| (who.id, at.0)));
                }
            }
        }
        // Query order is not ours, and must not make two equal plans look different.
        plan.goals.sort_unstable_by_key(|goal| (goal.cell, goal.start));
        plan.members.sort_unstable();
        variants.adopt(plan);
    }
}

fn fill_stale_declared(
    rules: Res<ActiveRules>,
    demand: Res<Demand>,
    grids: Res<Grids>,
    clock: Res<Clock>,
    mut declared: ResMut<Declared>,
) {
    for ((map, _), variants) in rules.maps().skip(Builtin::COUNT).zip(&mut declared.0) {
        variants.meet(demand.of(map), &grids, clock.turn);
    }
}
