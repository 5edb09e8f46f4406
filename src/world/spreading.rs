//! A turn of the layers: they afflict those in them, are given off, drift and fade, and set off
//! reactions. Afflicting comes first, so nothing hurts that could not be seen a turn before.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::emitters::{Vents, emissions};
use super::layers::Amounts;
use super::outcomes::Doing;
use super::{Being, Cause, Playing, Stage};
use crate::dungeon::{Ground, mix};
use crate::field::Cell;
use crate::rules::{LayerDef, LayerId, LayerSet, Reaction, RuleSet};

pub(super) fn spread_layers(mut stage: Stage, mut vents: ResMut<Vents>) {
    let rules = stage.rules.clone();
    stage.afflict(&rules);

    vents.catch_up(&stage.ground, &rules, Playing(true));
    let beings = stage.bodies.iter().map(|body| Being::new(body, &rules));
    let mut given_off = emissions(&stage.situation(), beings, LayerSet(!rules.lights.0));
    for &cell in &vents.cells {
        given_off.extend(
            rules[stage.ground.id(cell)].emits.0.iter().map(|(layer, amount)| (layer.id, cell, amount.0)),
        );
    }
    given_off.into_iter().for_each(|(layer, cell, amount)| stage.emit(layer, cell, amount));

    for (id, layer) in rules.layers().filter(|(_, layer)| layer.shines.is_none()) {
        let next = drift_and_fade(stage.layers.of(id), layer, &stage.ground);
        if next != *stage.layers.of(id) {
            *stage.layers.edit(id) = next;
        }
    }
    stage.react(&rules);
}

fn drift_and_fade(amounts: &Amounts, layer: &LayerDef, ground: &Ground) -> Amounts {
    let is_open = |cell: &Cell| !ground.at(*cell).is_solid();
    let mut next = Amounts::new();
    for (&cell, &amount) in amounts.iter().filter(|(cell, _)| is_open(cell)) {
        let (moving, mut left) = (layer.drifts.of(amount), amount);
        if moving > 0 {
            let ways: Vec<Cell> = ground.beside(cell).filter(is_open).collect();
            let each = moving / ways.len().max(1) as u32;
            ways.iter().for_each(|&near| *next.entry(near).or_default() += each);
            left -= each * ways.len() as u32;
        }
        *next.entry(cell).or_default() += left;
    }
    next.retain(|_, amount| {
        *amount = (*amount).min(layer.most.0).saturating_sub(layer.fades.0);
        *amount > 0
    });
    next
}

impl Stage<'_, '_> {
    pub(super) fn emit(&mut self, layer: LayerId, cell: Cell, amount: u32) {
        if !self.ground.at(cell).is_solid() && !self.rules.lights.contains(layer) {
            let total = (self.layers.amount(layer, cell) + amount).min(self.rules[layer].most.0);
            self.layers.set(layer, cell, total);
        }
    }

    fn afflict(&mut self, rules: &RuleSet) {
        for (id, layer) in rules.layers().filter(|(_, layer)| !layer.each_turn.is_empty()) {
            let within =
                self.layers.thick_cells(id, rules).filter_map(|cell| self.peek(self.crowd.at(cell)?));
            let victims = within.filter(|it| !it.way().immune_to.contains(id)).map(|it| (it.who.id, it.at));
            for (victim, at) in victims.collect::<Vec<_>>() {
                self.befall(&mut Doing::by_nobody(Cause::Layer(id), at, rules), victim, &layer.each_turn);
            }
        }
    }

    /// All are found before any is carried out, so a fire moves one cell a turn in every direction.
    fn react(&mut self, rules: &RuleSet) {
        let of_terrain = rules.terrains.iter().flat_map(|it| &it.reactions);
        let all = of_terrain.chain(rules.layers.iter().flat_map(|it| &it.reactions));
        let (mut causes, mut at_a_distance) = (LayerSet::default(), LayerSet::default());
        for reaction in all {
            causes.0 |= reaction.to.id.0;
            at_a_distance.0 |= if reaction.beside == default() { 0 } else { reaction.to.id.0 };
        }
        let mut active = BTreeSet::new();
        for layer in causes.ids() {
            for cell in self.layers.thick_cells(layer, rules) {
                active.insert(cell);
                active.extend(self.ground.beside(cell).take_while(|_| at_a_distance.contains(layer)));
            }
        }
        let reactive = LayerSet::of(&rules.layers, |layer| !layer.reactions.is_empty());
        let mut due: Vec<(Cell, Cause, &Reaction)> = Vec::new();
        for cell in active {
            let terrain = self.ground.id(cell);
            let layers = self
                .layers
                .thick_at(cell, reactive, rules)
                .map(|it| (Cause::Layer(it), &rules[it].reactions));
            for (cause, reactions) in
                [(Cause::Terrain(terrain), &rules[terrain].reactions)].into_iter().chain(layers)
            {
                let set_off =
                    reactions.iter().zip(0..).filter(|&(it, place)| self.is_set_off(it, place, cell));
                due.extend(set_off.map(|(reaction, _)| (cell, cause, reaction)));
            }
        }
        for (cell, cause, reaction) in due {
            self.befall_cell(
                &mut Doing::by_nobody(cause, cell, rules),
                self.crowd.at(cell),
                cell,
                &reaction.then,
            );
        }
    }

    /// The chance draws on no stream, so a fire in one place changes no blow in another.
    fn is_set_off(&self, reaction: &Reaction, place: u64, cell: Cell) -> bool {
        let has_cause = |cell: Cell| self.layers.is_thick(cell, reaction.to.id, &self.rules);
        let moment = u64::from(self.clock.turn) << 32 | place << 26 | (cell.y as u64) << 13 | cell.x as u64;
        has_cause(cell)
            || (reaction.beside.comes_up(mix(self.clock.seed, "reaction", moment))
                && self.ground.beside(cell).any(has_cause))
    }
}
