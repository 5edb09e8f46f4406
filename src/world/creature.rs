//! What the player and the monsters are made of.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Carried, Position};
use crate::field::Cell;
use crate::rules::{Effect, KindId, RuleSet, WayId};

/// Monsters count from 0 on each level. Order always comes from this, never from `Entity`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct ActorId(pub u32);

impl ActorId {
    pub const PLAYER: ActorId = ActorId(u32::MAX - 1);
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Who {
    pub id: ActorId,
    /// `None` for the player.
    pub kind: Option<KindId>,
}

impl Who {
    pub const PLAYER: Who = Who { id: ActorId::PLAYER, kind: None };
}

#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Player;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Health {
    pub now: u32,
    pub full: u32,
}

impl Health {
    pub fn is_hurt(self) -> bool {
        self.now < self.full
    }

    pub fn heal(&mut self, amount: u32) {
        self.now = self.now.saturating_add(amount).min(self.full);
    }
}

/// Each with the turns that it has left.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Effects(pub Vec<(Effect, u32)>);

impl Effects {
    #[inline]
    pub fn left(&self, effect: Effect) -> Option<u32> {
        self.0.iter().find(|(other, _)| *other == effect).map(|(_, turns)| *turns)
    }

    #[inline]
    pub fn has(&self, effect: Effect) -> bool {
        self.left(effect).is_some()
    }

    /// Doses do not add up: the longer one stands.
    pub fn grant(&mut self, effect: Effect, turns: u32) {
        let turns = turns.max(self.left(effect).unwrap_or(0));
        self.end(effect);
        self.0.push((effect, turns));
    }

    pub fn end(&mut self, effect: Effect) {
        self.0.retain(|(other, _)| *other != effect);
    }

    #[inline]
    pub fn way(&self, who: Who, rules: &RuleSet) -> WayId {
        match who.kind {
            _ if self.has(Effect::Levitating) => rules.game.levitation.id,
            Some(kind) => rules[kind].way,
            None => rules.game.player.moves.id,
        }
    }
}

/// What a monster knows. The maps say how to get somewhere; this says where.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// Fixes this individual's weights and rounds.
    pub quirk: u64,
    pub sees_player: bool,
    pub watched: bool,
    pub last_seen: Option<Cell>,
    pub seen_on: Option<u32>,
    /// Since it last thought.
    pub hurt: bool,
    pub called: bool,
    /// Where a caller has said the player is. It sinks in when the next turn's maps can follow it.
    pub told: Option<Cell>,
    /// Before turn 0 for one that starts hungry.
    pub ate_on: i64,
    pub asleep: bool,
    pub lair: Cell,
    /// Where its leader stood when this turn began.
    pub leader_at: Option<Cell>,
    /// From where and on which turn the player last struck or shoved it.
    #[serde(default)]
    pub attacked: Option<(Cell, u32)>,
    /// Its state runs from something.
    #[serde(default)]
    pub fleeing: bool,
    /// Its state's turns for each point of health regained.
    #[serde(skip)]
    pub regeneration: u32,
    /// Why it is busy, if it is.
    #[serde(default)]
    pub occupation: Occupation,
    /// How often it has taken bait since it was last wise to it.
    #[serde(default)]
    pub baited: u32,
    /// The door that the player last shut on it.
    #[serde(default)]
    pub shut_out: Option<Cell>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Occupation {
    #[default]
    Counting,
    Eating,
    /// Not of its own will, so it does not think either.
    Dazed,
}

impl Occupation {
    pub fn name(self) -> &'static str {
        ["counting", "eating", "dazed"][self as usize]
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Body {
    pub who: &'static Who,
    pub at: &'static mut Position,
    pub health: &'static mut Health,
    pub carried: &'static mut Carried,
    pub effects: &'static mut Effects,
    pub memory: &'static mut Memory,
}

impl<'s> BodyItem<'_, 's> {
    #[inline]
    pub fn read(&self) -> BodyReadOnlyItem<'_, 's> {
        let BodyItem { who, at, health, carried, effects, memory } = self;
        BodyReadOnlyItem { who, at, health, carried, effects, memory }
    }
}
