//! What terrain does to those on it, and its changing.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::doing::Doing;
use super::moving::Drive;
use super::{
    Carried, Cause, CreatureId, Event, Happening, Identity, Situation, Stack, Stage, combat, moving, outcomes,
};
use crate::dungeon::{Span, Terrain, TerrainId, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::Effect;
use crate::rules::Faculty;
use crate::rules::Outcome;

/// One that cannot fall looks this far for ground.
const SCRAMBLE: u32 = 20;

/// Those who have dropped to the next depth.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Fallen {
    pub monsters: Vec<Faller>,
    /// The player goes as the turn ends.
    #[serde(skip)]
    pub player: bool,
}

/// By names, so that it outlives a change of rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Faller {
    pub kind: String,
    /// Its own, and the effect that lends it another.
    pub side: String,
    #[serde(default)]
    pub lent: Option<(Effect, u32)>,
    pub health: u32,
    pub carried: Vec<(String, u32)>,
}

/// A creature, or else an item, has come to `cell` or has run into it. `author` walked, shoved or threw.
#[inline]
pub(super) fn set_off(stage: &mut Stage, id: Option<CreatureId>, from: Cell, cell: Cell, author: CreatureId) {
    let terrain = stage.ground.id(cell);
    if stage.rules[terrain].on_enter.is_empty() {
        return;
    }
    let rules = stage.rules.clone();
    let mut doing = Doing::by_nobody(Cause::Terrain(terrain), from, author, &rules);
    if rules[terrain].obstacle {
        doing.bumper = id.map(|id| (id, cell));
        outcomes::befall_cell(stage, &mut doing, None, cell, &rules[terrain].on_enter);
    } else if id.is_none_or(|id| stage.creature(id).is_some_and(|it| it.way().touches(terrain))) {
        outcomes::befall_cell(stage, &mut doing, id, cell, &rules[terrain].on_enter);
    }
}

/// A monster that is knocked into deadly terrain may climb out before the turn ends, so the fall itself must burn.
pub(super) fn plunge(stage: &mut Stage, id: CreatureId, author: CreatureId) {
    let Some(me) = stage.situation().monster(id) else { return };
    let terrain = stage.ground.id(me.at);
    if me.creature.way().perishes_in(terrain) {
        linger(stage, id, stage.rules[terrain].plunge.of(me.health.full), author);
    }
}

/// A turn on its terrain, whose first harm is worse by `extra`.
pub(super) fn linger(stage: &mut Stage, id: CreatureId, extra: u32, author: CreatureId) {
    let Some(me) = stage.creature(id) else { return };
    let (at, terrain) = (me.at, stage.ground.id(me.at));
    if me.way().touches(terrain) {
        let mut outcomes = stage.rules[terrain].each_turn.clone();
        if let Some(Outcome::Harm(harm)) = outcomes.iter_mut().find(|it| matches!(it, Outcome::Harm(_))) {
            *harm = Span::new(harm.least + extra, harm.most + extra);
        }
        let mut doing = Doing::by_nobody(Cause::Terrain(terrain), at, author, &stage.rules);
        outcomes::befall(stage, &mut doing, id, &outcomes);
    }
}

/// Every cell whose terrain answers the signal does so. All are found first, so a gate that opens does not shut again at once.
pub(super) fn raise_signal(stage: &mut Stage, signal: &str, author: CreatureId) {
    let rules = stage.rules.clone();
    let answers = Vec::from_iter(rules.terrains.iter().map(|terrain| terrain.answer_to(signal)));
    let cells = stage.ground.cells_where(|terrain| !answers[usize::from(terrain.0)].is_empty());
    for (cell, terrain) in Vec::from_iter(cells.map(|cell| (cell, stage.ground.id(cell)))) {
        let mut doing = Doing::by_nobody(Cause::Terrain(terrain), cell, author, &rules);
        outcomes::befall_cell(stage, &mut doing, stage.crowd.at(cell), cell, answers[usize::from(terrain.0)]);
    }
}

fn is_key_at_large(world: &Situation) -> bool {
    let has_key = |carried: &Carried| carried.first(|item| world.rules[item].key).is_some();
    world.floor.0.values().any(|pile| has_key(&pile.loose) || has_key(&pile.hoard))
        || world.crowd.monsters().filter_map(|it| world.creature_of(it)).any(|it| has_key(it.carried))
}

/// Nothing falls from the bottom depth. No monster takes the prize or a key off its level, and the player does not leave one behind.
pub(super) fn fall(stage: &mut Stage, doing: &Doing, id: CreatureId, harm: Span) {
    if id == CreatureId::PLAYER && stage.fallen.player {
        return;
    }
    combat::harm(stage, doing, id, harm);
    let (world, Some(me)) = (stage.situation(), stage.creature(id).filter(|it| it.health.now > 0)) else {
        return;
    };
    let must_stay =
        if id == CreatureId::PLAYER { is_key_at_large(&world) } else { me.carried.has_vital(world.rules) };
    if must_stay || me.is_kept_from(Faculty::Falling) || world.rules.depth(stage.clock.depth).level.bottom {
        let near = Area::around(me.at, SCRAMBLE).cells().filter(|&cell| world.ground.is_firm(cell));
        let room =
            near.filter(|&cell| world.has_room(cell, me.way()) && is_unobstructed(world.ground, me.at, cell));
        return moving::transport(stage, id, room.min_by_key(|cell| cell.steps_to(me.at)), Drive::Jump);
    }
    let faller = me.kind().map(|kind| Faller {
        kind: kind.name.clone(),
        side: world.rules.sides.name(me.allegiance().own).into(),
        lent: me.allegiance().lent,
        health: me.health.now,
        carried: me.carried.0.iter().map(|it| (world.rules[it.item].name.clone(), it.count)).collect(),
    });
    stage.record(id, Happening::Fell);
    match faller {
        Some(faller) => {
            stage.fallen.monsters.push(faller);
            combat::remove(stage, id);
        }
        None => stage.fallen.player = true,
    }
}

/// It leaves the level's outer wall, the stairs and the prize as they are, and shuts nothing in.
pub(super) fn change_terrain(stage: &mut Stage, doing: &Doing, at: Cell, terrain: TerrainId) {
    // The player learns what a lever has done, even out of sight.
    let is_answer = !stage.rules[stage.ground.id(at)].answers.0.is_empty();
    let who = if is_answer && doing.author == CreatureId::PLAYER { Identity::PLAYER } else { doing.user };
    let is_on_the_edge = at.neighbours().iter().any(|&near| !stage.ground.area().contains(near));
    let (lying, new) = (stage.floor.at(at).collect::<Vec<Stack>>(), &stage.rules[terrain]);
    let kept = (stage.ground.at(at) == Terrain::Wall && is_on_the_edge)
        || stage.ground.at(at) == Terrain::Stairs
        || lying.iter().any(|stack| stage.rules[stack.item].is_vital())
        || ((new.like().is_solid() || new.obstacle) && (stage.crowd.at(at).is_some() || !lying.is_empty()));
    if !kept && stage.ground.id(at) != terrain {
        if new.swallows && !lying.is_empty() {
            stage.floor.0.remove(&at);
        }
        stage.ground.edit(at, terrain);
        stage.events.0.push(Event { who, at, what: Happening::Changed(terrain) });
    }
}
