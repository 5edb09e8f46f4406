//! What terrain does to those on it, and its changing.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::outcomes::Doing;
use super::{Cause, CreatureId, Event, Happening, Identity, Stack, Stage, combat, moving, outcomes};
use crate::dungeon::{Span, Terrain, TerrainId, is_unobstructed};
use crate::field::{Area, Cell};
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
    pub side: String,
    pub health: u32,
    pub carried: Vec<(String, u32)>,
}

/// A creature, or else an item, has come to `cell` or has run into it.
#[inline]
pub(super) fn set_off(stage: &mut Stage, id: Option<CreatureId>, from: Cell, cell: Cell) {
    let terrain = stage.ground.id(cell);
    if stage.rules[terrain].on_enter.is_empty() {
        return;
    }
    let rules = stage.rules.clone();
    if rules[terrain].obstacle
        || id.is_none_or(|id| stage.creature(id).is_some_and(|it| it.way().touches(terrain)))
    {
        let (mut doing, outcomes) =
            (Doing::by_nobody(Cause::Terrain(terrain), from, &rules), &rules[terrain].on_enter);
        let target = if rules[terrain].obstacle { None } else { id };
        outcomes::befall_cell(stage, &mut doing, target, cell, outcomes);
    }
}

/// A turn on its terrain, whose first harm is worse by `extra`.
pub(super) fn linger(stage: &mut Stage, id: CreatureId, extra: u32) {
    let Some(me) = stage.creature(id) else { return };
    let (at, terrain) = (me.at, stage.ground.id(me.at));
    if me.way().touches(terrain) {
        let mut outcomes = stage.rules[terrain].each_turn.clone();
        if let Some(Outcome::Harm(harm)) = outcomes.iter_mut().find(|it| matches!(it, Outcome::Harm(_))) {
            *harm = Span::new(harm.least + extra, harm.most + extra);
        }
        outcomes::befall(
            stage,
            &mut Doing::by_nobody(Cause::Terrain(terrain), at, &stage.rules),
            id,
            &outcomes,
        );
    }
}

/// Whatever lies there stops it, or nothing on ice could be picked up.
pub(super) fn slide(stage: &mut Stage, id: CreatureId, at: Cell) {
    let onward = stage.creature(id).and_then(|it| it.memory.heading).map(|heading| at + heading);
    let clear = |&to: &Cell| !stage.ground.at(to).is_solid() && stage.ground.adjoins(at, to);
    if let Some(to) = onward.filter(clear)
        && stage.floor.at(at).next().is_none()
    {
        moving::step(stage, id, to);
    }
}

/// Nothing falls from the bottom depth, and the prize never leaves its level.
pub(super) fn fall(stage: &mut Stage, id: CreatureId, harm: Span, cause: Cause) {
    if id == CreatureId::PLAYER && stage.fallen.player {
        return;
    }
    combat::harm(stage, id, harm, cause);
    let (world, Some(me)) = (stage.situation(), stage.creature(id).filter(|it| it.health.now > 0)) else {
        return;
    };
    if world.rules.depth(stage.clock.depth).level.bottom || me.carried.has_vital(world.rules) {
        let near = Area::around(me.at, SCRAMBLE).cells().filter(|&cell| world.ground.is_firm(cell));
        let room =
            near.filter(|&cell| world.has_room(cell, me.way()) && is_unobstructed(world.ground, me.at, cell));
        return moving::transport(stage, id, room.min_by_key(|cell| cell.steps_to(me.at)));
    }
    let faller = me.kind().map(|kind| Faller {
        kind: kind.name.clone(),
        side: world.rules.sides.name(world.side(id)).into(),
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

/// It leaves walls, stairs and the prize as they are, and shuts nothing in.
pub(super) fn change_terrain(stage: &mut Stage, who: Identity, at: Cell, terrain: TerrainId) {
    let (lying, new) = (stage.floor.at(at).collect::<Vec<Stack>>(), &stage.rules[terrain]);
    let kept = matches!(stage.ground.at(at), Terrain::Wall | Terrain::Stairs)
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
