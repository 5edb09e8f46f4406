//! What terrain does to those on it, and its changing.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::outcomes::Doing;
use super::{ActorId, Cause, Event, Happening, Stack, Stage, Who};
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

impl Stage<'_, '_> {
    /// A creature, or else an item, has come to `cell` or has run into it.
    #[inline]
    pub(super) fn set_off(&mut self, id: Option<ActorId>, from: Cell, cell: Cell) {
        let terrain = self.ground.id(cell);
        if self.rules[terrain].on_enter.is_empty() {
            return;
        }
        let rules = self.rules.clone();
        if rules[terrain].obstacle
            || id.is_none_or(|id| self.peek(id).is_some_and(|it| it.way().touches(terrain)))
        {
            let (mut doing, outcomes) =
                (Doing::by_nobody(Cause::Terrain(terrain), from, &rules), &rules[terrain].on_enter);
            self.befall_cell(&mut doing, id.filter(|_| !rules[terrain].obstacle), cell, outcomes);
        }
    }

    /// A turn on its terrain, whose first harm is worse by `extra`.
    pub(super) fn linger(&mut self, id: ActorId, extra: u32) {
        let Some(me) = self.peek(id) else { return };
        let (at, terrain) = (me.at, self.ground.id(me.at));
        if me.way().touches(terrain) {
            let mut outcomes = self.rules[terrain].each_turn.clone();
            if let Some(Outcome::Harm(harm)) = outcomes.iter_mut().find(|it| matches!(it, Outcome::Harm(_))) {
                *harm = Span::new(harm.least + extra, harm.most + extra);
            }
            self.befall(&mut Doing::by_nobody(Cause::Terrain(terrain), at, &self.rules), id, &outcomes);
        }
    }

    /// Whatever lies there stops it, or nothing on ice could be picked up.
    pub(super) fn slide(&mut self, id: ActorId, at: Cell) {
        let onward = self.peek(id).and_then(|it| it.memory.heading).map(|heading| at + heading);
        let clear = |&to: &Cell| !self.ground.at(to).is_solid() && self.ground.adjoins(at, to);
        if let Some(to) = onward.filter(clear).filter(|_| self.floor.at(at).next().is_none()) {
            self.step(id, to);
        }
    }

    /// Nothing falls from the bottom depth, and the prize never leaves its level.
    pub(super) fn fall(&mut self, id: ActorId, harm: Span, cause: Cause) {
        if id == ActorId::PLAYER && self.fallen.player {
            return;
        }
        self.harm(id, harm, cause);
        let (world, Some(me)) = (self.situation(), self.peek(id).filter(|it| it.health.now > 0)) else {
            return;
        };
        if world.rules.depth(self.clock.depth).level.bottom || me.carried.has_vital(world.rules) {
            let near = Area::around(me.at, SCRAMBLE).cells().filter(|&cell| world.ground.is_firm(cell));
            let room = near
                .filter(|&cell| world.has_room(cell, me.way()) && is_unobstructed(world.ground, me.at, cell));
            return self.transport(id, room.min_by_key(|cell| cell.steps_to(me.at)));
        }
        let faller = me.kind().map(|kind| Faller {
            kind: kind.name.clone(),
            side: world.rules.sides.name(world.side(id)).into(),
            health: me.health.now,
            carried: me.carried.0.iter().map(|it| (world.rules[it.item].name.clone(), it.count)).collect(),
        });
        self.record(id, Happening::Fell);
        match faller {
            Some(faller) => {
                self.fallen.monsters.push(faller);
                self.remove(id);
            }
            None => self.fallen.player = true,
        }
    }

    /// It leaves walls, stairs and the prize as they are, and shuts nothing in.
    pub(super) fn change_terrain(&mut self, who: Who, at: Cell, terrain: TerrainId) {
        let (lying, new) = (self.floor.at(at).collect::<Vec<Stack>>(), &self.rules[terrain]);
        let kept = matches!(self.ground.at(at), Terrain::Wall | Terrain::Stairs)
            || lying.iter().any(|stack| self.rules[stack.item].is_vital())
            || ((new.like().is_solid() || new.obstacle)
                && (self.crowd.at(at).is_some() || !lying.is_empty()));
        if !kept && self.ground.id(at) != terrain {
            if new.swallows && !lying.is_empty() {
                self.floor.0.remove(&at);
            }
            self.ground.edit(at, terrain);
            self.events.0.push(Event { who, at, what: Happening::Changed(terrain) });
        }
    }
}
