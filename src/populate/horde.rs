//! Horde mode: one large level, and thousands of monsters that all want the player.

use rand::seq::SliceRandom;

use crate::dungeon::{Span, Terrain, generate, stream};
use crate::field::Cell;
use crate::rules::Rules;
use crate::snapshot::Snapshot;
use crate::world::{Clock, Health};

/// No monster starts this near, so there is time to choose ground.
const HEAD_START: u32 = 22;

/// It has as many of the monsters as there is floor for.
pub(crate) fn horde(rules: &Rules, seed: u64) -> Snapshot {
    let (rule_set, horde, mut stream) = (&rules.0, &rules.0.horde, stream(seed, "horde", 0));
    let level = generate(&horde.level, &[], &rule_set.traits, &mut stream);
    let mut start = Snapshot::empty(rule_set, Clock { seed, depth: 1, turn: 0 }, &level);
    start.knowledge.learn_all(&level.ground);

    let middle = Cell::new(level.area().width() as i32 / 2, level.area().height() as i32 / 2);
    let mut floor: Vec<Cell> = level.ground.cells_of(Terrain::Floor).collect();
    let at =
        floor.iter().copied().min_by_key(|cell| cell.steps_to(middle)).or(level.player()).unwrap_or(middle);
    (start.player.at.0, start.player.health) = (at, Health { now: horde.health.0, full: horde.health.0 });
    start.player.effects.grant(horde.player_is, Span::LIMIT);
    start.outfit_player(
        horde.carries.0.iter().filter_map(|(item, count)| Some((item.id?, count.0))).collect(),
        rule_set,
    );

    floor.retain(|cell| cell.steps_to(at) > HEAD_START);
    floor.shuffle(&mut stream);
    let kinds = horde
        .monsters
        .0
        .iter()
        .filter_map(|(kind, count)| Some(std::iter::repeat_n(kind.id?, count.0 as usize)));
    for (kind, cell) in kinds.flatten().zip(floor) {
        let state = rule_set[kind].compelled_state(horde.monsters_are).unwrap_or(rule_set[kind].awake);
        start.add_monster(rule_set, kind, cell, state).body.effects.grant(horde.monsters_are, Span::LIMIT);
    }
    start
}
