//! What gives off layers: terrain, creatures, items and other layers.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::{Afresh, Creature, Situation};
use crate::dungeon::{Ground, TerrainId};
use crate::field::Cell;
use crate::rules::{Emissions, LayerId, LayerSet, RuleSet, Selector};

pub(super) type Emission = (LayerId, Cell, u32);

/// The cells whose terrain gives off something other than light, so that a turn need not look for them.
#[derive(Resource, Default)]
pub(super) struct Vents {
    pub cells: BTreeSet<Cell>,
    edits_seen: usize,
}

impl Vents {
    pub fn catch_up(&mut self, ground: &Ground, rules: &RuleSet, afresh: Afresh) {
        let vents =
            |terrain: TerrainId| rules[terrain].emits.0.iter().any(|(it, _)| !rules.lights.contains(it.id));
        if afresh.0 {
            *self = Self { cells: ground.cells_where(vents).collect(), edits_seen: 0 };
        }
        for &(cell, _) in &ground.edits()[self.edits_seen..] {
            _ = if vents(ground.id(cell)) { self.cells.insert(cell) } else { self.cells.remove(&cell) };
        }
        self.edits_seen = ground.edits().len();
    }
}

/// What is given off into these layers, by anything but terrain. It is in no order that may matter.
pub(super) fn emissions<'a>(
    world: &Situation,
    creatures: impl Iterator<Item = Creature<'a>>,
    into: LayerSet,
) -> Vec<Emission> {
    let (rules, mut found) = (world.rules, Vec::new());
    let mut add = |cell: Cell, emits: &Emissions| {
        let wanted = emits.0.iter().filter(|(layer, _)| into.contains(layer.id));
        found.extend(wanted.map(|(layer, amount)| (layer.id, cell, amount.0)));
    };
    let trails = rules.layers().filter(|&(id, _)| into.contains(id));
    let trails: Vec<_> =
        trails.flat_map(|(id, layer)| layer.left_by.iter().map(move |it| (id, it))).collect();
    // Most monsters give off nothing, and can be told at a glance.
    let is_rare =
        |part: &Selector| matches!(part, Selector::Player | Selector::Hurt(_) | Selector::HealthBelow(_));
    let all_may = !trails.iter().all(|(_, (who, _))| who.implies(&is_rare));
    let kinds_may = Vec::from_iter(rules.kinds.iter().map(|kind| all_may || !kind.emits.0.is_empty()));
    let may = |it: &Creature| {
        it.who.kind.is_none_or(|kind| kinds_may[usize::from(kind.0)])
            || !it.carried.0.is_empty()
            || (!trails.is_empty() && it.health.is_hurt())
    };
    let mut left = Vec::new();
    for creature in creatures.filter(may) {
        if let Some(kind) = creature.kind() {
            add(creature.at, &kind.emits);
        }
        for stack in creature.carried.0.iter() {
            add(creature.at, &rules[stack.item].emits);
        }
        let leaves =
            trails.iter().filter(|(_, (who, _))| world.matches(world.viewer(&creature), who, &creature));
        left.extend(leaves.map(|&(layer, (_, amount))| (layer, creature.at, amount.0)));
    }
    for (&cell, pile) in &world.floor.0 {
        for stack in pile.loose.0.iter().chain(&pile.hoard.0) {
            add(cell, &rules[stack.item].emits);
        }
    }
    for (id, layer) in rules.layers().filter(|(_, layer)| !layer.emits.0.is_empty()) {
        for cell in world.layers.thick_cells(id, rules) {
            add(cell, &layer.emits);
        }
    }
    found.append(&mut left);
    found
}
