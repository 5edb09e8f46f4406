//! The attractors that designers declare in RON. They share one resource, with a group of goals for
//! each map, or for each side that reads it.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Attraction, goals, layers};
use crate::field::{Cell, Distance, Goal};
use crate::rules::{Builtin, GoalRule, KindId, MapDef, MapId, RuleSet, Selector, SideId};
use crate::steering::{Attractor, Goals, Target};
use crate::world::{
    Births, Creature, CreatureId, CurrentSituation, Monster, Phase, Playing, Situation, Turn, Viewer,
};

pub(super) struct Declared;

impl Attraction for Declared {
    fn plugin(app: &mut App) {
        app.add_systems(Turn, find_declared_goals.in_set(Phase::Goals));
    }

    fn group_name(number: u32, rules: &RuleSet) -> Option<String> {
        let group = Group::numbered(number);
        rules[group.map].by_side.then(|| rules.sides.name(group.side).into())
    }
}

/// Whose goals, of which map. `steering` knows a group only by its number.
pub(super) struct Group {
    pub map: MapId,
    side: SideId,
}

impl Group {
    fn of(map: MapId, side: SideId, rules: &RuleSet) -> Self {
        Self { map, side: if rules[map].by_side { side } else { SideId(0) } }
    }

    pub fn numbered(number: u32) -> Self {
        Self { map: MapId(number as u16), side: SideId((number >> 16) as u16) }
    }

    fn number(self) -> u32 {
        u32::from(self.side.0) << 16 | u32::from(self.map.0)
    }
}

pub(super) fn target(id: MapId, monster: &Monster, world: &Situation) -> Target {
    let (map, side) = (&world.rules[id], world.side(monster.who.id));
    let is_bait = map.goals.iter().all(|rule| rule.of.implies(&|part| matches!(part, Selector::Item(_))));
    if is_bait && goals::bait_for(monster) == Target::Nothing {
        return Target::Nothing;
    }
    if let ([rule], true) = (&map.goals[..], map.personal) {
        return own_goal(rule, monster, world).map_or(Target::Nothing, Target::Place);
    }
    // A monster is never its own goal.
    let group = Group::of(id, side, world.rules).number();
    let picks_it = |rule: &&GoalRule| {
        !rule.of.picks_cells() && world.matches(Viewer { side, me: None }, &rule.of, monster)
    };
    match map.goals.iter().find(picks_it) {
        Some(rule) => Target::GoalsBut(group, ahead_of(monster, rule, world)),
        None => Target::Goals(group),
    }
}

/// The goal of a map that differs from one monster to the next. Each looks as far as it can see.
fn own_goal(rule: &GoalRule, monster: &Monster, world: &Situation) -> Option<Cell> {
    if rule.of.picks_cells() {
        return world.pick_cell(monster, &rule.of, monster.sight(), |_| true);
    }
    let picked = world.pick(monster, &rule.of, monster.sight(), |_| true)?;
    Some(ahead_of(&picked, rule, world))
}

fn ahead_of(creature: &Creature, rule: &GoalRule, world: &Situation) -> Cell {
    let mut at = creature.at;
    let Some(heading) = creature.memory.heading else { return at };
    for _ in 0..rule.ahead.0 {
        if world.ground.at(at + heading).is_solid() || !world.ground.adjoins(at, at + heading) {
            break;
        }
        at = at + heading;
    }
    at
}

/// Finds the goals of the maps that some monster here could read. On a level that has just been set
/// up, it finds them all, for the overlay.
fn find_declared_goals(
    current: CurrentSituation,
    playing: Res<Playing>,
    mut attractor: ResMut<Attractor<Declared>>,
    mut edits: goals::Edits,
    mut up_to_date: Local<Vec<bool>>,
    mut layers_revision: Local<u64>,
    mut innate_reads: Local<Vec<(KindId, MapId)>>,
    births: Res<Births>,
    mut born: Local<CreatureId>,
) {
    let (world, rules) = (current.situation(), &current.rules);
    // These come only with a monster, so they are looked for only when one may have.
    if std::mem::replace(&mut *born, births.next) != births.next || !playing.0 {
        *innate_reads = reads_by_nature(&current);
    }
    let readers = sides_that_read_each_map(&world, *playing, &innate_reads);
    up_to_date.resize(rules.maps.len(), false);
    let edited = edits.take();
    let revision_seen = std::mem::replace(&mut *layers_revision, world.layers.revision());
    let has_changed = |part: &Selector| match part {
        Selector::Item(_) => current.floor.is_changed(),
        Selector::Terrain(terrain) => edited.iter().any(|&id| world.ground.is_a(id, terrain.id)),
        Selector::Layer(set) => !edited.is_empty() || world.layers.changed_since(revision_seen, set.id),
        Selector::Occupied => true,
        _ => !edited.is_empty(),
    };

    for (id, map) in rules.maps().skip(Builtin::COUNT).filter(|(_, map)| !map.personal) {
        let (readers, up_to_date) = (readers[usize::from(id.0)], &mut up_to_date[usize::from(id.0)]);
        // Creatures are taken to move in every turn.
        let stays_put = |rule: &GoalRule| rule.of.picks_cells() && !rule.of.has(&has_changed);
        *up_to_date &= playing.0 && map.goals.iter().all(stays_put);
        if readers == 0 || *up_to_date {
            continue;
        }
        *up_to_date = true;
        for side in rules.sides.ids().filter(|side| readers & side.bit() != 0) {
            attractor.set_group(Group::of(id, side, rules).number(), goals_of(map, side, &current));
            if !map.by_side {
                break;
            }
        }
    }
}

/// The maps that some kind reads for the sake of a temperament or a rung that one of it here has.
fn reads_by_nature(current: &CurrentSituation) -> Vec<(KindId, MapId)> {
    let mut reads = BTreeSet::new();
    for creature in current.creatures().filter(|it| !it.effects.0.is_empty()) {
        let Some(kind) = creature.who.kind else { continue };
        let own = current.rules[kind].innate_reads.iter().filter(|(effect, _)| creature.effects.has(*effect));
        reads.extend(own.map(|&(_, map)| (kind, map)));
    }
    reads.into_iter().collect()
}

/// For each map, a bit for each side that has a monster here whose kind could read it.
fn sides_that_read_each_map(world: &Situation, playing: Playing, innate: &[(KindId, MapId)]) -> Vec<u64> {
    let rules = world.rules;
    let mut sides_of_kinds = vec![0; rules.kinds.len()];
    for (_, kind, side) in world.crowd.roll() {
        sides_of_kinds[usize::from(kind.0)] |= side.bit();
    }
    let mut readers = vec![if playing.0 { 0 } else { rules.sides.usual.bit() }; rules.maps.len()];
    for &(kind, map) in innate {
        readers[usize::from(map.0)] |= sides_of_kinds[usize::from(kind.0)];
    }
    for (kind, sides) in rules.kinds.iter().zip(sides_of_kinds).filter(|&(_, sides)| sides != 0) {
        for map in &kind.reads {
            readers[usize::from(map.0)] |= sides;
        }
    }
    readers
}

fn goals_of(map: &MapDef, side: SideId, current: &CurrentSituation) -> Goals {
    let (world, mut places, mut creatures) = (current.situation(), Vec::new(), Vec::new());
    for rule in &map.goals {
        let found = if rule.of.picks_cells() { &mut places } else { &mut creatures };
        add_goals(rule, map.slope, Viewer { side, me: None }, current, found);
    }
    // A monster that is a goal leaves itself out, but not what lies under its feet.
    let found = if creatures.is_empty() {
        Goals::new(places)
    } else {
        Goals::new(places.iter().copied().chain(creatures)).with_fixtures(places)
    };
    let found = if map.slope { found.as_slope() } else { found };
    if map.hunts_player { goals::with_threat(found, world.ground, world.crowd.player_at()) } else { found }
}

fn add_goals(
    rule: &GoalRule,
    slope: bool,
    viewer: Viewer,
    current: &CurrentSituation,
    found: &mut Vec<Goal>,
) {
    let (world, start) = (current.situation(), rule.start.0);
    let raised = |goal: Goal| Goal::new(goal.cell, goal.start + start);
    match &rule.of {
        Selector::Item(items) => {
            found.extend(goals::item_goals(world.floor, world.rules, &items.id).map(raised))
        }
        Selector::Terrain(terrain) => found.extend(goals::terrain_goals(world.ground, terrain.id, start)),
        Selector::Layer(set) if slope => found.extend(layers::slope(&world, set.id)),
        Selector::Layer(set) => found.extend(layers::body(&world, set.id).map(raised)),
        place if place.picks_cells() => {
            let cells = world.ground.area().cells().filter(|&cell| world.matches_cell(viewer, place, cell));
            found.extend(cells.map(|cell| Goal::new(cell, start)));
        }
        who => {
            for creature in current.creatures().filter(|it| world.matches(viewer, who, it)) {
                let (lost, full) = (creature.health.full - creature.health.now, creature.health.full);
                let wounds = rule.wounds.0.to_hundredths() * i64::from(lost) / i64::from(full);
                found.push(Goal::new(
                    ahead_of(&creature, rule, &world),
                    start + Distance::hundredths(wounds as i32),
                ));
            }
        }
    }
}
