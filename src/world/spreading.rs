//! A turn of the layers: they afflict those in them, are given off, drift and fade, and set off
//! reactions. Afflicting comes first, so nothing hurts that could not be seen a turn before.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::doing::Doing;
use super::emitters::{Vents, emissions};
use super::layers::Amounts;
use super::{Afresh, Cause, Creature, CreatureId, Stage, outcomes};
use crate::dungeon::{Ground, mix};
use crate::field::Cell;
use crate::rules::{LayerDef, LayerId, LayerSet, Reaction, RuleSet};

pub(super) fn spread_layers(mut stage: Stage, mut vents: ResMut<Vents>) {
    let rules = stage.rules.clone();
    afflict(&mut stage, &rules);

    vents.catch_up(&stage.ground, &rules, Afresh(false));
    let creatures = stage.creatures.iter().map(|creature| Creature::new(creature, &rules));
    let mut given_off = emissions(&stage.situation(), creatures, LayerSet(!rules.lights.0));
    for &cell in &vents.cells {
        given_off.extend(
            rules[stage.ground.id(cell)].emits.0.iter().map(|(layer, amount)| (layer.id, cell, amount.0)),
        );
    }
    for (layer, cell, amount) in given_off {
        emit(&mut stage, layer, cell, amount, CreatureId::NOBODY);
    }

    for (id, layer) in rules.layers().filter(|(_, layer)| layer.shines.is_none()) {
        let next = drift_and_fade(stage.layers.of(id), layer, &stage.ground);
        if next != *stage.layers.of(id) {
            *stage.layers.edit(id) = next;
        }
    }
    stage.authors.follow(&stage.layers, &stage.ground, &rules);
    react(&mut stage, &rules);
}

fn drift_and_fade(amounts: &Amounts, layer: &LayerDef, ground: &Ground) -> Amounts {
    let is_open = |cell: &Cell| !ground.at(*cell).is_solid();
    let mut next = Amounts::new();
    for (&cell, &amount) in amounts.iter().filter(|(cell, _)| is_open(cell)) {
        let (moving, mut left) = (layer.drifts.of(amount), amount);
        if moving > 0 {
            let ways: Vec<Cell> = ground.beside(cell).filter(is_open).collect();
            let each = moving / ways.len().max(1) as u32;
            for &near in ways.iter() {
                *next.entry(near).or_default() += each;
            }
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

pub(super) fn emit(stage: &mut Stage, layer: LayerId, cell: Cell, amount: u32, author: CreatureId) {
    if !stage.ground.at(cell).is_solid() && !stage.rules.lights.contains(layer) {
        let total = (stage.layers.amount(layer, cell) + amount).min(stage.rules[layer].most.0);
        stage.layers.set(layer, cell, total);
        if author != CreatureId::NOBODY && stage.rules[layer].is_harmful() {
            stage.authors.0.insert(cell, author);
        }
    }
}

fn afflict(stage: &mut Stage, rules: &RuleSet) {
    for (id, layer) in rules.layers().filter(|(_, layer)| !layer.each_turn.is_empty()) {
        let within =
            stage.layers.thick_cells(id, rules).filter_map(|cell| stage.creature(stage.crowd.at(cell)?));
        let victims = within.filter(|it| !it.way().immune_to.contains(id)).map(|it| (it.who.id, it.at));
        for (victim, at) in victims.collect::<Vec<_>>() {
            let mut doing = Doing::by_nobody(Cause::Layer(id), at, stage.authors.at(at), rules);
            outcomes::befall(stage, &mut doing, victim, &layer.each_turn);
        }
    }
}

/// All are found before any is carried out, so a fire moves one cell a turn in every direction.
fn react(stage: &mut Stage, rules: &RuleSet) {
    let of_terrain = rules.terrains.iter().flat_map(|it| &it.reactions);
    let all = of_terrain.chain(rules.layers.iter().flat_map(|it| &it.reactions));
    let (mut causes, mut at_a_distance) = (LayerSet::default(), LayerSet::default());
    for reaction in all {
        causes.0 |= reaction.to.id.0;
        at_a_distance.0 |= if reaction.beside == default() { 0 } else { reaction.to.id.0 };
    }
    let mut active = BTreeSet::new();
    for layer in causes.ids() {
        for cell in stage.layers.thick_cells(layer, rules) {
            active.insert(cell);
            if at_a_distance.contains(layer) {
                active.extend(stage.ground.beside(cell));
            }
        }
    }
    let reactive = LayerSet::of(&rules.layers, |layer| !layer.reactions.is_empty());
    let mut due: Vec<(Cell, Cause, &Reaction)> = Vec::new();
    for cell in active {
        let terrain = stage.ground.id(cell);
        let layers =
            stage.layers.thick_at(cell, reactive, rules).map(|it| (Cause::Layer(it), &rules[it].reactions));
        for (cause, reactions) in
            [(Cause::Terrain(terrain), &rules[terrain].reactions)].into_iter().chain(layers)
        {
            let set_off = reactions.iter().zip(0..).filter(|&(it, place)| is_set_off(stage, it, place, cell));
            due.extend(set_off.map(|(reaction, _)| (cell, cause, reaction)));
        }
    }
    for (cell, cause, reaction) in due {
        let mut doing = Doing::by_nobody(cause, cell, stage.authors.near(cell), rules);
        outcomes::befall_cell(stage, &mut doing, stage.crowd.at(cell), cell, &reaction.then);
    }
}

/// The chance draws on no stream, so a fire in one place changes no blow in another.
fn is_set_off(stage: &Stage, reaction: &Reaction, place: u64, cell: Cell) -> bool {
    let has_cause = |cell: Cell| stage.layers.is_thick(cell, reaction.to.id, &stage.rules);
    let moment = u64::from(stage.clock.turn) << 32 | place << 26 | (cell.y as u64) << 13 | cell.x as u64;
    has_cause(cell)
        || (reaction.beside.comes_up(mix(stage.clock.seed, "reaction", moment))
            && stage.ground.beside(cell).any(has_cause))
}
