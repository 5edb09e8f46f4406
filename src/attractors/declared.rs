//! The attractors that designers declare in RON. They share one resource, with a group of goals for
//! each map, or for each side that reads it.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Reader, goals};
use crate::field::{Cell, Distance, Goal};
use crate::rules::{Builtin, GoalRule, MapDef, MapId, RuleSet, Selector, SideId};
use crate::steering::{Asked, Attractor, Goals, SteeringApp, Target};
use crate::world::{Being, Onlooker, Playing, Situation, Viewer};

pub(super) fn plugin(app: &mut App) {
    app.find_goals_on_demand::<Declared, _>(find_declared_goals);
}

pub(super) struct Declared;

fn group(id: MapId, map: &MapDef, side: SideId) -> u32 {
    u32::from(id.0) | if map.by_side { u32::from(side.0) << 16 } else { 0 }
}

pub(super) fn map_of(group: u32) -> MapId {
    MapId(group as u16)
}

pub(super) fn group_name(group: u32, rules: &RuleSet) -> Option<String> {
    rules[map_of(group)].by_side.then(|| rules.sides.name(side_of(group)).into())
}

fn side_of(group: u32) -> SideId {
    SideId((group >> 16) as u16)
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

/// Finds the goals that are about to be read, unless nothing that they come of has changed.
fn find_declared_goals(
    onlooker: Onlooker,
    asked: Asked,
    playing: Res<Playing>,
    mut attractor: ResMut<Attractor<Declared>>,
    mut edits: goals::Edits,
    mut up_to_date: Local<BTreeSet<u32>>,
    mut revision: Local<u64>,
) {
    let (world, rules) = (onlooker.situation(), &onlooker.rules);
    let (edited, revision) = (edits.take(), std::mem::replace(&mut *revision, world.layers.revision()));
    let has_changed = |part: &Selector| match part {
        Selector::Item(_) => onlooker.floor.is_changed(),
        Selector::Terrain(terrain) => edited.iter().any(|&id| world.ground.is_a(id, terrain.id)),
        Selector::Layer(set) => !edited.is_empty() || world.layers.changed_since(revision, set.id),
        _ => !edited.is_empty(),
    };
    let mut wanted = asked.groups::<Declared>();
    // On a level that has just been set up, the overlay lists them all.
    if !playing.0 && attractor.groups().next().is_none() {
        up_to_date.clear();
        wanted.extend(all_groups(&world));
    }
    up_to_date.retain(|&group| {
        rules[map_of(group)].goals.iter().all(|rule| rule.of.picks_cells() && !rule.of.has(&has_changed))
    });
    for group in wanted.into_iter().filter(|&group| up_to_date.insert(group)) {
        let (map, viewer) = (&rules[map_of(group)], Viewer { side: side_of(group), me: None });
        let mut found = Vec::new();
        map.goals.iter().for_each(|rule| add_goals(rule, map.slope, viewer, &onlooker, &mut found));
        let mut found = if map.slope { Goals::new(found).as_slope() } else { Goals::new(found) };
        if map.hunts_player {
            found = goals::with_threat(found, world.ground, world.crowd.player_at());
        }
        attractor.set_group(group, found);
    }
}

/// Those of the usual side, and those that some monster here could read.
fn all_groups(world: &Situation) -> impl Iterator<Item = u32> {
    let (rules, kinds) =
        (world.rules, BTreeSet::from_iter(world.crowd.roll().map(|(_, kind, side)| (kind, side))));
    let own = kinds.into_iter().flat_map(|(kind, side)| rules[kind].reads.iter().map(move |&id| (id, side)));
    let all = rules.maps().map(|(id, _)| (id, rules.sides.usual)).chain(own);
    all.filter(|&(id, _)| usize::from(id.0) >= Builtin::COUNT && !rules[id].personal)
        .map(|(id, side)| group(id, &rules[id], side))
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
