//! The attractors that designers declare in RON. They share one resource, with a group of goals for
//! each map, or for each side that reads it.

use bevy::prelude::*;

use super::{Reader, goals};
use crate::field::{Cell, Distance, Goal};
use crate::rules::{Builtin, GoalRule, MapDef, MapId, RuleSet, Selector, SideId};
use crate::steering::{Attractor, Goals, SteeringApp, Target};
use crate::world::{Being, Onlooker, Phase, Playing, Situation, Turn, Viewer};

pub(super) fn plugin(app: &mut App) {
    app.init_attractor::<Declared>().add_systems(Turn, find_declared_goals.in_set(Phase::Goals));
}

pub(super) struct Declared;

fn group(id: MapId, map: &MapDef, side: SideId) -> u32 {
    u32::from(id.0) | if map.by_side { u32::from(side.0) << 16 } else { 0 }
}

pub(super) fn map_of(group: u32) -> MapId {
    MapId(group as u16)
}

pub(super) fn group_name(group: u32, rules: &RuleSet) -> Option<String> {
    rules[map_of(group)].by_side.then(|| rules.sides.name(SideId((group >> 16) as u16)).into())
}

/// A reader is never its own goal.
pub(super) fn target(id: MapId, reader: &Reader) -> Target {
    let (world, map, side) = (reader.world, &reader.rules[id], reader.world.side(reader.who.id));
    let is_bait = map.goals.iter().all(|rule| rule.of.implies(&|part| matches!(part, Selector::Item(_))));
    let is_me = |rule: &&GoalRule| {
        !rule.of.picks_cells() && world.matches(Viewer { side, me: None }, &rule.of, reader)
    };
    match &map.goals[..] {
        _ if is_bait && reader.unless_wise() == Target::Nothing => Target::Nothing,
        [rule] if map.personal => own_goal(rule, reader).map_or(Target::Nothing, Target::Place),
        rules => match rules.iter().find(is_me) {
            Some(rule) => Target::GoalsBut(group(id, map, side), ahead_of(reader, rule, world)),
            None => Target::Goals(group(id, map, side)),
        },
    }
}

/// It looks as far as it can see.
fn own_goal(rule: &GoalRule, reader: &Reader) -> Option<Cell> {
    match rule.of.picks_cells() {
        true => reader.world.pick_cell(reader, &rule.of, reader.sight(), |_| true),
        false => reader
            .world
            .pick(reader, &rule.of, reader.sight(), |_| true)
            .map(|it| ahead_of(&it, rule, reader.world)),
    }
}

fn ahead_of(being: &Being, rule: &GoalRule, world: &Situation) -> Cell {
    let onward = |&at: &Cell| {
        Some(at + being.memory.heading?)
            .filter(|&next| !world.ground.at(next).is_solid() && world.ground.adjoins(at, next))
    };
    std::iter::successors(Some(being.at), onward).take(rule.ahead.0 as usize + 1).last().unwrap_or(being.at)
}

/// Finds the goals of the maps that some monster here could read. On a level that has just been set
/// up, it finds them all, for the overlay.
fn find_declared_goals(
    onlooker: Onlooker,
    playing: Res<Playing>,
    mut attractor: ResMut<Attractor<Declared>>,
    mut edits: goals::Edits,
    mut up_to_date: Local<Vec<bool>>,
    mut revision: Local<u64>,
) {
    let (world, rules) = (onlooker.situation(), &onlooker.rules);
    let mut sides_of_kinds = vec![0; rules.kinds.len()];
    world.crowd.roll().for_each(|(_, kind, side)| sides_of_kinds[usize::from(kind.0)] |= side.bit());
    let mut readers = vec![if playing.0 { 0 } else { rules.sides.usual.bit() }; rules.maps.len()];
    for (kind, sides) in rules.kinds.iter().zip(sides_of_kinds) {
        kind.reads.iter().for_each(|map| readers[usize::from(map.0)] |= sides);
    }
    up_to_date.resize(rules.maps.len(), false);
    let (edited, revision) = (edits.take(), std::mem::replace(&mut *revision, world.layers.revision()));
    let has_changed = |part: &Selector| match part {
        Selector::Item(_) => onlooker.floor.is_changed(),
        Selector::Terrain(terrain) => edited.iter().any(|&id| world.ground.is_a(id, terrain.id)),
        Selector::Layer(set) => !edited.is_empty() || world.layers.changed_since(revision, set.id),
        _ => !edited.is_empty(),
    };

    for (id, map) in rules.maps().skip(Builtin::COUNT).filter(|(_, map)| !map.personal) {
        let (readers, up_to_date) = (readers[usize::from(id.0)], &mut up_to_date[usize::from(id.0)]);
        *up_to_date &=
            playing.0 && map.goals.iter().all(|rule| rule.of.picks_cells() && !rule.of.has(&has_changed));
        if readers == 0 || std::mem::replace(up_to_date, true) {
            continue;
        }
        for side in rules.sides.ids().filter(|side| readers & side.bit() != 0).take(if map.by_side {
            usize::MAX
        } else {
            1
        }) {
            let mut found = Vec::new();
            map.goals.iter().for_each(|rule| {
                add_goals(rule, map.slope, Viewer { side, me: None }, &onlooker, &mut found)
            });
            let found = if map.slope { Goals::new(found).as_slope() } else { Goals::new(found) };
            let found = if map.hunts_player {
                goals::with_threat(found, world.ground, world.crowd.player_at())
            } else {
                found
            };
            attractor.set_group(group(id, map, side), found);
        }
    }
}

fn add_goals(rule: &GoalRule, slope: bool, viewer: Viewer, onlooker: &Onlooker, found: &mut Vec<Goal>) {
    let (world, start) = (onlooker.situation(), rule.start.0);
    match &rule.of {
        Selector::Item(items) => {
            let items = goals::item_goals(world.floor, world.rules, &items.id);
            found.extend(items.map(|goal| Goal::new(goal.cell, goal.start + start)));
        }
        Selector::Terrain(terrain) => found.extend(goals::terrain_goals(world.ground, terrain.id, start)),
        Selector::Layer(set) if slope => found.extend(super::layers::slope(&world, set.id)),
        Selector::Layer(set) => found
            .extend(super::layers::body(&world, set.id).map(|goal| Goal::new(goal.cell, goal.start + start))),
        place if place.picks_cells() => {
            let cells = world.ground.area().cells().filter(|&cell| world.matches_cell(viewer, place, cell));
            found.extend(cells.map(|cell| Goal::new(cell, start)));
        }
        who => found.extend(onlooker.beings().filter(|it| world.matches(viewer, who, it)).map(|it| {
            let wounds = rule.wounds.0.to_hundredths() * i64::from(it.health.full - it.health.now)
                / i64::from(it.health.full);
            Goal::new(ahead_of(&it, rule, &world), start + Distance::hundredths(wounds as i32))
        })),
    }
}
