//! Horde mode: one level, and waves of monsters that all want the player.

use bevy::prelude::*;
use rand::seq::{IteratorRandom, SliceRandom};

use crate::dungeon::{Contents, Terrain, generate, stream};
use crate::field::{Cell, Field, Goal, Moves};
use crate::player::RunView;
use crate::rules::{KindId, RuleSet, Rules};
use crate::snapshot::{LEFT_BEHIND, SavedMonster, Siege, Snapshot, Waves};
use crate::world::{
    ActiveRules, Births, Clock, CreatureId, Crowd, Effects, Event, Events, Happening, Health, Identity,
    Situation, Stage, outcomes,
};

/// No monster starts this near, so there is time to choose ground.
const HEAD_START: u32 = 22;
/// How far from the player a wave comes in.
const GATES: std::ops::RangeInclusive<u32> = 14..=22;
/// No more come while this many live.
const MOST_AT_ONCE: usize = 10_000;

/// It has as many of the monsters as there is floor for.
pub(crate) fn horde(rules: &Rules, seed: u64) -> Snapshot {
    let (rule_set, horde, mut stream) = (&rules.0, &rules.0.horde, stream(seed, "horde", 0));
    let contents = Contents { stairs: (!horde.level.bottom).into(), ..default() };
    let level = generate(&horde.level, &contents, &rule_set.traits, &mut stream);
    let mut start = Snapshot::empty(rule_set, Clock { seed, depth: 1, turn: 0 }, &level);
    start.knowledge.learn_all(&level.ground);
    start.siege.0 = Some(Waves { due: 1, ..default() });

    let middle = Cell::new(level.area().width() as i32 / 2, level.area().height() as i32 / 2);
    let mut floor: Vec<Cell> = level.ground.cells_of(Terrain::Floor).collect();
    let at =
        floor.iter().copied().min_by_key(|cell| cell.steps_to(middle)).or(level.player()).unwrap_or(middle);
    (start.player.at.0, start.player.health) = (at, Health { now: horde.health.0, full: horde.health.0 });
    start.player.effects.grant(horde.player_is, Effects::FOR_EVER);
    start.outfit_player(horde.carries.0.iter().map(|(item, count)| (item.id, count.0)).collect(), rule_set);

    floor.retain(|cell| cell.steps_to(at) > HEAD_START);
    floor.shuffle(&mut stream);
    let kinds =
        horde.monsters.0.iter().flat_map(|(kind, count)| std::iter::repeat_n(kind.id, count.0 as usize));
    let crowd = kinds
        .zip(floor)
        .zip(0..)
        .map(|((kind, cell), id)| recruit(rule_set, start.clock, CreatureId(id), kind, cell));
    start.monsters = crowd.collect();
    start
}

fn recruit(rules: &RuleSet, clock: Clock, id: CreatureId, kind: KindId, at: Cell) -> SavedMonster {
    let state = rules[kind].compelled_state(rules.horde.monsters_are).unwrap_or(rules[kind].awake);
    let mut monster = SavedMonster::new(rules, clock, id, kind, at, state);
    monster.creature.effects.grant(rules.horde.monsters_are, Effects::FOR_EVER);
    monster
}

/// Keeps the count of the dead, and sends a wave when it is due or the field is clear.
pub(super) fn send_waves(world: &mut World) {
    let Some(mut waves) = world.resource::<Siege>().0 else { return };
    let (rules, turn) = (world.resource::<ActiveRules>().clone(), world.resource::<Clock>().turn);
    let died = |event: &&Event| {
        matches!(event.what, Happening::Died(_) | Happening::Fell) && event.who != Identity::PLAYER
    };
    waves.slain += world.resource::<Events>().0.iter().filter(died).count() as u32;
    let is_clear = world.resource::<Crowd>().roll().all(|(.., side)| side == rules.sides.player);
    if !rules.horde.waves.is_empty() && (turn >= waves.due || is_clear) {
        let grown = |count: u32| {
            (0..waves.begun).fold(count, |it, _| (it + rules.horde.growth.of(it)).min(MOST_AT_ONCE as u32))
        };
        let wave = &rules.horde.waves[waves.begun as usize % rules.horde.waves.len()];
        for (kind, count) in wave.0.iter() {
            send_column(world, &rules, kind.id, grown(count.0));
        }
        (waves.begun, waves.due) = (waves.begun + 1, turn + rules.horde.turns_a_wave.0);
        let supply = |In(number): In<u32>, mut stage: Stage| {
            stage.record(CreatureId::PLAYER, Happening::Wave(number));
            let rules = stage.rules.clone();
            outcomes::undergo(&mut stage, CreatureId::PLAYER, &rules.horde.each_wave);
        };
        world.run_system_cached_with(supply, waves.begun).expect("a game has all of the stage");
        super::births::deliver_births(world);
    }
    world.resource_mut::<Siege>().0 = Some(waves);
}

/// All of one kind come from one place, far from the player.
fn send_column(world: &mut World, rules: &RuleSet, kind: KindId, count: u32) {
    let (situation, clock, first) =
        (Situation::of(world), *world.resource::<Clock>(), world.resource::<Births>().next);
    let apart = |cell: &Cell| cell.steps_to(situation.crowd.player_at());
    let is_far = |cell: &Cell| apart(cell) >= *GATES.start() && situation.crowd.at(*cell).is_none();
    let mut floor: Vec<Cell> = situation.ground.cells_of(Terrain::Floor).filter(is_far).collect();
    let gates = floor.iter().filter(|cell| GATES.contains(&apart(cell)));
    let Some(&gate) = gates.choose(&mut stream(clock.seed, "gate", first.0)) else { return };
    let mut walk = Field::new();
    walk.fill(&situation.ground.air(Moves::Eight), [Goal::at(gate)]);
    floor.sort_by_cached_key(|&cell| walk.get(cell));
    floor.truncate(MOST_AT_ONCE.saturating_sub(situation.crowd.monsters().count()).min(count as usize));
    for (at, id) in floor.into_iter().zip(first.0..LEFT_BEHIND.0) {
        let monster = recruit(rules, clock, CreatureId(id), kind, at);
        let (who, side) = (monster.creature.who, monster.side(rules));
        let entity = world.spawn(monster.with_weights(rules)).id();
        world.resource_mut::<Crowd>().enrol(who, entity, at, side);
        world.resource_mut::<Births>().next.0 = id + 1;
    }
}

/// How far the horde has got, if this run is one.
#[cfg(feature = "window")]
pub(crate) fn waves(run: &RunView) -> Option<Waves> {
    run.get::<Siege>().0
}
