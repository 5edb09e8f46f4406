//! The attractors that designers declare in RON. They share one resource, with a group of goals for
//! each map, or for each side that reads it.

use bevy::prelude::*;

use super::{Attraction, goals, layers};
use crate::field::{Cell, Distance, Goal};
use crate::rules::{Builtin, GoalRule, MapDef, MapId, RuleSet, Selector, SideId};
use crate::steering::{Attractor, Goals, Target};
use crate::world::{
    Afresh, Creature, CurrentSituation, Effects, Identity, Monster, Phase, Playing, Resting, Situation, Turn,
    Viewer,
};

pub(super) struct Declared;

impl Attraction for Declared {
    fn plugin(app: &mut App) {
        app.init_resource::<UpToDate>();
        app.add_systems(Turn, (note_moved_goals, find_declared_goals).chain().in_set(Phase::Goals));
        // A change of state may grant an effect, and so bring a map that nobody was reading.
        let again = find_declared_goals.run_if(resource_equals(Playing(true)));
        app.add_systems(Turn, again.after(Phase::Transitions).before(Phase::Aim));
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

/// For each map, a bit for each side whose goals are as the level now stands.
#[derive(Resource, Default)]
struct UpToDate(Vec<u64>);

/// Runs once in each round, before any goals are found.
fn note_moved_goals(
    current: CurrentSituation,
    playing: Res<Playing>,
    afresh: Res<Afresh>,
    mut edits: goals::Edits,
    mut up_to_date: ResMut<UpToDate>,
    mut layers_revision: Local<u64>,
) {
    let (world, edited) = (current.situation(), edits.take());
    let revision_seen = std::mem::replace(&mut *layers_revision, world.layers.revision());
    let has_changed = |part: &Selector| match part {
        Selector::Item(_) => current.floor.is_changed(),
        Selector::Terrain(terrain) => edited.iter().any(|&id| world.ground.is_a(id, terrain.id)),
        // A snapshot brings its own count of revisions, which says nothing of the last one's.
        Selector::Layer(set) => {
            !edited.is_empty() || !playing.0 || world.layers.changed_since(revision_seen, set.id)
        }
        Selector::Occupied => true,
        _ => !edited.is_empty(),
    };
    // Creatures are taken to move in every round.
    let stays_put = |rule: &GoalRule| rule.of.picks_cells() && !rule.of.has(&has_changed);
    up_to_date.0.resize(world.rules.maps.len(), 0);
    for (map, sides) in world.rules.maps.iter().zip(&mut up_to_date.0) {
        if afresh.0 || !map.goals.iter().all(stays_put) {
            *sides = 0;
        }
    }
}

/// Finds the goals of the maps that some monster here could read. Between turns it finds them all, for the overlay.
fn find_declared_goals(
    current: CurrentSituation,
    playing: Res<Playing>,
    effects: Query<(&Identity, &Effects), Without<Resting>>,
    mut up_to_date: ResMut<UpToDate>,
    mut attractor: ResMut<Attractor<Declared>>,
) {
    let (world, rules) = (current.situation(), &current.rules);
    let readers = sides_that_read_each_map(&world, effects.iter());
    for (id, map) in rules.maps().skip(Builtin::COUNT).filter(|(_, map)| !map.personal) {
        let place = usize::from(id.0);
        let readers = readers[place] | if playing.0 { 0 } else { rules.sides.usual.bit() };
        for side in rules.sides.ids().filter(|side| readers & side.bit() != 0) {
            let group = Group::of(id, side, rules);
            if up_to_date.0[place] & group.side.bit() == 0 {
                up_to_date.0[place] |= group.side.bit();
                attractor.set_group(group.number(), goals_of(map, side, &current));
            }
        }
    }
}

/// For each map, a bit for each side with a monster here that could read it, by its kind or by an effect that it is under.
fn sides_that_read_each_map<'a>(
    world: &Situation,
    effects: impl Iterator<Item = (&'a Identity, &'a Effects)>,
) -> Vec<u64> {
    let rules = world.rules;
    let (mut readers, mut sides_of_kinds) = (vec![0; rules.maps.len()], vec![0; rules.kinds.len()]);
    for (_, kind, side) in world.crowd.roll() {
        sides_of_kinds[usize::from(kind.0)] |= side.bit();
    }
    for (kind, sides) in rules.kinds.iter().zip(sides_of_kinds).filter(|&(_, sides)| sides != 0) {
        for map in &kind.reads {
            readers[usize::from(map.0)] |= sides;
        }
    }
    for (who, effects) in effects {
        let Some(kind) = who.kind else { continue };
        for place in effects.0.iter().filter_map(|&(effect, _)| rules.place_of_effect(effect)) {
            for map in &rules[kind].reads_under[place] {
                readers[usize::from(map.0)] |= world.side(who.id).bit();
            }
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
