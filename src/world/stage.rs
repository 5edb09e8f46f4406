//! The one system parameter through which anything changes the world, and its ways of moving.

use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::budget::Budget;
use super::creature::BodyItem;
use super::situation::Bodies;
use super::{
    ActorId, Being, Births, Body, Clock, Crowd, Equipped, Event, Events, Fallen, Floor, Happening, Layers,
    News, Noises, Sight, Situation,
};
use crate::dungeon::{Ground, Stream, Terrain, stream};
use crate::field::Cell;
use crate::rules::{Faculty, RuleSet, Rules};

#[derive(Resource, Clone)]
pub(crate) struct ActiveRules(pub Rules);

impl Deref for ActiveRules {
    type Target = RuleSet;

    #[inline]
    fn deref(&self) -> &RuleSet {
        &self.0.0
    }
}

#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice {
    pub damage: Stream,
    pub ties: Stream,
}

impl Default for Dice {
    fn default() -> Self {
        Self { damage: stream(0, "guess", 0), ties: stream(0, "guess", 1) }
    }
}

/// Whether the player loses no health.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Invulnerable(pub bool);

/// Its methods keep the indexes in step and record events. They take a creature by id, and do
/// nothing if it has died.
#[derive(SystemParam)]
pub(crate) struct Stage<'w, 's> {
    pub rules: Res<'w, ActiveRules>,
    pub clock: Res<'w, Clock>,
    pub ground: ResMut<'w, Ground>,
    pub crowd: ResMut<'w, Crowd>,
    pub floor: ResMut<'w, Floor>,
    pub layers: ResMut<'w, Layers>,
    pub news: ResMut<'w, News>,
    pub dice: ResMut<'w, Dice>,
    pub equipped: ResMut<'w, Equipped>,
    pub bodies: Query<'w, 's, Body>,
    pub(super) noises: ResMut<'w, Noises>,
    pub(super) events: ResMut<'w, Events>,
    pub(super) invulnerable: Res<'w, Invulnerable>,
    pub(super) births: ResMut<'w, Births>,
    pub(super) fallen: ResMut<'w, Fallen>,
    pub(super) budget: ResMut<'w, Budget>,
    sight: Res<'w, Sight>,
    pub(super) commands: Commands<'w, 's>,
}

impl<'s> Stage<'_, 's> {
    #[inline]
    pub fn body(&mut self, id: ActorId) -> Option<BodyItem<'_, 's>> {
        self.bodies.get_mut(self.crowd.entity(id)?).ok()
    }

    #[inline]
    pub fn peek(&self, id: ActorId) -> Option<Being<'_>> {
        self.bodies.being(self.crowd.entity(id)?, &self.rules)
    }

    #[inline]
    pub fn situation(&self) -> Situation<'_> {
        let Self { rules, clock, ground, crowd, floor, layers, sight, equipped, bodies, .. } = self;
        Situation { rules, turn: clock.turn, ground, crowd, floor, layers, sight, equipped, bodies }
    }

    pub fn is_silent(&self, id: ActorId) -> bool {
        self.peek(id).is_some_and(|being| being.is_kept_from(Faculty::MakingNoise))
    }

    pub fn record(&mut self, id: ActorId, what: Happening) {
        let event = self.peek(id).map(|it| Event { who: it.who, at: it.at, what });
        self.events.0.extend(event);
    }

    pub fn make_noise(&mut self, at: Cell, loudness: u32) {
        if loudness > 0 {
            self.noises.add(at, loudness);
            self.news.noise = true;
        }
    }

    /// Moves to a free cell, or opens the door or runs into the obstacle that is there. Returns whether it moved.
    #[inline]
    pub fn step(&mut self, id: ActorId, to: Cell) -> bool {
        if self.ground.at(to) == Terrain::ClosedDoor {
            self.work_door(id, to);
            return false;
        }
        if self.rules[self.ground.id(to)].obstacle {
            self.peek(id).map(|it| it.at).into_iter().for_each(|from| self.set_off(Some(id), from, to));
            return false;
        }
        let is_free = self.crowd.at(to).is_none();
        let Some(mut body) = self.body(id).filter(|_| is_free) else { return false };
        let from = std::mem::replace(&mut body.at.0, to);
        body.memory.heading = Some(to - from).filter(|_| from.steps_to(to) == 1);
        self.crowd.put(from, None);
        self.crowd.put(to, Some(id));
        self.set_off(Some(id), from, to);
        true
    }

    pub fn trade_places(&mut self, from: Cell, to: Cell) {
        let moves = [(self.crowd.at(from), to), (self.crowd.at(to), from)];
        for (id, cell) in moves {
            self.crowd.put(cell, id);
            if let Some(mut body) = id.and_then(|id| self.body(id)) {
                body.memory.heading = Some(cell - std::mem::replace(&mut body.at.0, cell));
            }
        }
        for (id, cell) in moves {
            if id.is_some() && self.crowd.at(cell) == id {
                self.set_off(id, if cell == to { from } else { to }, cell);
            }
        }
    }

    /// Opens a closed door, or closes an open one.
    pub fn work_door(&mut self, id: ActorId, door: Cell) {
        let (terrain, what) = match self.ground.at(door) {
            Terrain::ClosedDoor if self.breaks(id, door) => (Terrain::Floor, Happening::Broke),
            Terrain::ClosedDoor => (Terrain::OpenDoor, Happening::Opened),
            _ => (Terrain::ClosedDoor, Happening::Closed),
        };
        self.ground.edit(door, terrain);
        if what == Happening::Closed {
            self.shut_out_those_at(door);
        }
        self.make_noise(door, if self.is_silent(id) { 0 } else { self.rules.game.door_noise.0 });

        if let Some(who) = self.body(id).map(|body| *body.who) {
            self.events.0.push(Event { who, at: door, what });
        }
    }
}
