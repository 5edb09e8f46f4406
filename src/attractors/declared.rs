//! The attractors that designers declare in RON. They share one resource, as a group of goals each.

use bevy::prelude::*;

use super::{Reader, goals};
use crate::dungeon::Ground;
use crate::field::Goal;
use crate::rules::{Builtin, MapId, Subject};
use crate::steering::{Attractor, Goals, SteeringApp, Target};
use crate::world::{ActiveRules, Crowd, Effects, Floor, Phase, Position, Turn, Who};

pub(super) fn plugin(app: &mut App) {
    app.init_attractor::<Declared>().add_systems(Turn, find_declared_goals.in_set(Phase::Goals));
}

pub(super) struct Declared;

/// A reader is never its own goal.
pub(super) fn target(id: MapId, reader: &Reader) -> Target {
    let (map, group) = (&reader.rules[id], id.0.into());
    let is_bait = map.goals.iter().all(|rule| matches!(rule.of, Subject::Item(_)));
    let is_prey = reader.who.kind.is_some_and(|kind| map.prey.contains(&kind));
    if is_prey || map.marks.iter().any(|&mark| reader.effects.has(mark)) {
        Target::GoalsBut(group, reader.at)
    } else if is_bait && reader.unless_wise() == Target::Nothing {
        Target::Nothing
    } else {
        Target::Goals(group)
    }
}

fn find_declared_goals(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    floor: Res<Floor>,
    crowd: Res<Crowd>,
    creatures: Query<(&Who, &Position, &Effects)>,
    affected: Query<(), Changed<Effects>>,
    mut attractor: ResMut<Attractor<Declared>>,
) {
    for (id, map) in rules.maps().skip(Builtin::COUNT) {
        let changed = map.goals.iter().any(|rule| match rule.of {
            Subject::Player | Subject::Monster(_) => crowd.is_changed(),
            Subject::Under(_) => crowd.is_changed() || !affected.is_empty(),
            Subject::Item(_) => floor.is_changed(),
            Subject::Terrain(_) => ground.is_changed(),
        });
        if !changed {
            continue;
        }
        let mut found = Vec::new();
        for rule in &map.goals {
            let start = rule.start.0;
            let creatures_where = |test: &dyn Fn(&Who, &Effects) -> bool| -> Vec<Goal> {
                let matching = creatures.iter().filter(|(who, _, effects)| test(who, effects));
                matching.map(|(_, at, _)| Goal::new(at.0, start)).collect()
            };
            match &rule.of {
                Subject::Player => found.push(Goal::new(crowd.player_at(), start)),
                Subject::Item(items) => {
                    let items = goals::item_goals(&floor, &rules, &items.id);
                    found.extend(items.map(|goal| Goal::new(goal.cell, goal.start + start)));
                }
                Subject::Terrain(terrain) => found.extend(goals::terrain_goals(&ground, *terrain, start)),
                Subject::Monster(kinds) => {
                    found.extend(creatures_where(&|who, _| {
                        who.kind.is_some_and(|kind| kinds.id.contains(&kind))
                    }));
                }
                Subject::Under(effect) => found.extend(creatures_where(&|_, effects| effects.has(*effect))),
            }
        }
        let found = Goals::new(found);
        let found =
            if map.hunts_player { goals::with_threat(found, &ground, crowd.player_at()) } else { found };
        attractor.set_group(id.0.into(), found);
    }
}
