//! The world, to be read and not changed: what selectors, conditions and maps are asked about.

use bevy::ecs::query::{QueryData, QueryFilter};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::creature::{BodyItem, BodyReadOnlyItem};
use super::notes::WindUp;
use super::{
    ActiveRules, ActorId, BodyReadOnly, Carried, Clock, Crowd, Effects, Equipped, Floor, Health, Layers,
    Memory, Notebook, Occupation, Sight, Who,
};
use crate::dungeon::{Ground, in_line};
use crate::field::Cell;
use crate::rules::{Ability, Effect, EffectDef, Faculty, Kind, RuleSet, SideId, Way};

/// For this many turns, one that was attacked has its attacker for a foe, whatever their sides.
const GRUDGE: u32 = 20;

/// One creature.
#[derive(Clone, Copy)]
pub(crate) struct Being<'a> {
    pub who: Who,
    pub at: Cell,
    pub health: &'a Health,
    pub carried: &'a Carried,
    pub effects: &'a Effects,
    pub memory: &'a Memory,
    pub notes: &'a Notebook,
    pub rules: &'a RuleSet,
}

impl<'a> Being<'a> {
    #[inline]
    pub fn new<'w: 'a>(body: BodyReadOnlyItem<'w, '_>, rules: &'a RuleSet) -> Self {
        let BodyReadOnlyItem { who: &who, at, health, carried, effects, memory, notes } = body;
        Self { who, at: at.0, health, carried, effects, memory, notes, rules }
    }

    /// Of one that is about to be changed.
    #[inline]
    pub fn of(body: &'a BodyItem, rules: &'a RuleSet) -> Self {
        let BodyItem { who, at, health, carried, effects, memory, notes } = body;
        Self { who: **who, at: at.0, health, carried, effects, memory, notes, rules }
    }

    /// `None` for the player.
    #[inline]
    pub fn kind(&self) -> Option<&'a Kind> {
        self.who.kind.map(|kind| &self.rules[kind])
    }

    #[inline]
    pub fn way(&self) -> &'a Way {
        &self.rules[self.effects.way(self.who, self.rules)]
    }

    #[inline]
    pub fn is_kept_from(&self, faculty: Faculty) -> bool {
        let rooted = matches!(faculty, Faculty::Stepping | Faculty::BeingShoved)
            && self.kind().is_some_and(|kind| kind.fixed);
        rooted || self.effects.prevent(faculty, self.rules)
    }

    /// Open to a harder blow, and to a shove however heavy it is.
    pub fn is_unaware(&self) -> bool {
        self.memory.asleep || self.is_kept_from(Faculty::Acting)
    }

    /// Kept from acting, and not by its own choice, so that it does not think either.
    #[inline]
    pub fn is_dazed(&self) -> bool {
        let chosen =
            |effect: &EffectDef| effect.name == Effect::BUSY && self.memory.occupation != Occupation::Dazed;
        self.effects
            .each(self.rules)
            .any(|effect| effect.prevents.contains(&Faculty::Acting) && !chosen(effect))
    }

    /// `base`, with what its effects add.
    #[inline]
    pub fn adjusted(&self, base: u32, by: impl Fn(&EffectDef) -> i32) -> u32 {
        base.saturating_add_signed(self.effects.each(self.rules).map(by).sum())
    }

    #[inline]
    pub fn sight(&self) -> u32 {
        match self.kind() {
            Some(kind) => self.adjusted(kind.sight, |effect| effect.sight.0).min(kind.sight),
            None => self.rules.game.player.sight.0,
        }
    }

    /// What it is winding up, unless that has been spoilt.
    #[inline]
    pub fn wind_up(&self) -> Option<(usize, &'a WindUp)> {
        let wind_up = self
            .notes
            .wind_up
            .as_deref()
            .filter(|it| it.from == self.at && !self.is_kept_from(Faculty::Acting))?;
        Some((self.kind()?.abilities.iter().position(|ability| ability.name == wind_up.ability)?, wind_up))
    }

    pub fn is_ready(&self, ability: &Ability, turn: u32) -> bool {
        self.notes.ready_on(&ability.name) <= turn
            && ability.ammo.as_ref().is_none_or(|ammo| self.carried.count(ammo.id) > 0)
    }

    /// Whether, so far as it has a quarry, that is the player.
    #[inline]
    pub fn is_after_player(&self) -> bool {
        self.memory.quarry.is_none_or(|quarry| quarry == ActorId::PLAYER)
    }
}

/// Where a [`Situation`] finds the creatures.
pub(crate) trait Bodies: Sync {
    fn being<'a>(&'a self, entity: Entity, rules: &'a RuleSet) -> Option<Being<'a>>;
}

impl<D: QueryData<ReadOnly = BodyReadOnly>, F: QueryFilter> Bodies for Query<'_, '_, D, F> {
    #[inline]
    fn being<'a>(&'a self, entity: Entity, rules: &'a RuleSet) -> Option<Being<'a>> {
        self.get(entity).ok().map(|body| Being::new(body, rules))
    }
}

impl Bodies for World {
    fn being<'a>(&'a self, entity: Entity, rules: &'a RuleSet) -> Option<Being<'a>> {
        self.get_entity(entity)
            .ok()?
            .get_components::<BodyReadOnly>()
            .ok()
            .map(|body| Being::new(body, rules))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub rules: &'a RuleSet,
    pub turn: u32,
    pub ground: &'a Ground,
    pub crowd: &'a Crowd,
    pub floor: &'a Floor,
    pub layers: &'a Layers,
    pub sight: &'a Sight,
    pub equipped: &'a Equipped,
    pub(super) bodies: &'a dyn Bodies,
}

/// The [`Situation`], for a system that changes none of it.
#[derive(SystemParam)]
pub(crate) struct Onlooker<'w, 's> {
    pub rules: Res<'w, ActiveRules>,
    clock: Res<'w, Clock>,
    pub ground: Res<'w, Ground>,
    crowd: Res<'w, Crowd>,
    pub floor: Res<'w, Floor>,
    pub layers: Res<'w, Layers>,
    sight: Res<'w, Sight>,
    equipped: Res<'w, Equipped>,
    bodies: Query<'w, 's, BodyReadOnly>,
}

impl Onlooker<'_, '_> {
    pub fn situation(&self) -> Situation<'_> {
        let Self { rules, clock, ground, crowd, floor, layers, sight, equipped, bodies } = self;
        Situation { rules, turn: clock.turn, ground, crowd, floor, layers, sight, equipped, bodies }
    }

    /// In no order that may matter.
    pub fn beings(&self) -> impl Iterator<Item = Being<'_>> {
        self.bodies.iter().map(|body| Being::new(body, &self.rules))
    }
}

impl<'a> Situation<'a> {
    pub fn of(world: &'a World) -> Self {
        Self {
            rules: world.resource::<ActiveRules>(),
            turn: world.resource::<Clock>().turn,
            ground: world.resource(),
            crowd: world.resource(),
            floor: world.resource(),
            layers: world.resource(),
            sight: world.resource(),
            equipped: world.resource(),
            bodies: world,
        }
    }

    /// `None` once a monster is dead.
    #[inline]
    pub fn being(&self, id: ActorId) -> Option<Being<'a>> {
        self.being_of(self.crowd.entity(id)?)
    }

    #[inline]
    pub fn being_of(&self, entity: Entity) -> Option<Being<'a>> {
        self.bodies.being(entity, self.rules)
    }

    #[inline]
    pub fn side(&self, id: ActorId) -> SideId {
        self.crowd.side(id).unwrap_or(self.rules.sides.usual)
    }

    /// Whether any monster here is of a side that is hostile to another's, or to its own.
    pub fn is_at_war(&self) -> bool {
        let (sides, present) = (&self.rules.sides, self.crowd.sides_present());
        sides.ids().any(|side| present & side.bit() != 0 && present & sides.foes_of(side) != 0)
    }

    /// Whether it is a monster on the player's side.
    pub fn is_ally(&self, id: ActorId) -> bool {
        id != ActorId::PLAYER && self.crowd.side(id) == Some(self.rules.sides.player)
    }

    /// The one that it has lately been attacked by. The player's side forgives its own.
    #[inline]
    pub fn grudge(&self, me: &Being) -> Option<ActorId> {
        let lately = me.memory.attacked.is_some_and(|(_, then)| self.turn.saturating_sub(then) <= GRUDGE);
        let forgiven =
            |&other: &ActorId| [me.who.id, other].map(|id| self.side(id)) == [self.rules.sides.player; 2];
        me.memory.attacker.filter(|_| lately).filter(|other| !forgiven(other))
    }

    #[inline]
    pub fn is_foe(&self, me: &Being, other: ActorId) -> bool {
        self.rules.sides.are_hostile(self.side(me.who.id), self.side(other)) || self.grudge(me) == Some(other)
    }

    /// However stealthy the other is, one that has eyes sees the next cell.
    #[inline]
    pub fn sight_against(&self, me: &Being, other: &Being) -> u32 {
        let stealth = match other.who.kind {
            _ if other.is_kept_from(Faculty::BeingSeen) => u32::MAX,
            None => self.equipped.armour(self.rules).stealth,
            Some(_) => 0,
        };
        self.sight_of_cell(me, other.at).saturating_sub(stealth).max(me.sight().min(1))
    }

    pub fn sees(&self, me: &Being, other: &Being) -> bool {
        me.at.steps_to(other.at) <= self.sight_against(me, other) && in_line(self.ground, me.at, other.at)
    }

    /// What is taken off each blow on it.
    pub fn protection(&self, of: &Being) -> u32 {
        let worn = || {
            let lost: u32 = self.equipped.0.iter().map(|&item| of.notes.corrosion_of(item)).sum();
            self.equipped.armour(self.rules).protection.saturating_sub(lost)
        };
        of.adjusted(of.kind().map_or_else(worn, |kind| kind.armour), |effect| effect.armour.0)
    }

    /// Whether one that moves so could be put there, and come to no harm.
    pub fn has_room(&self, cell: Cell, way: &Way) -> bool {
        self.crowd.at(cell).is_none() && self.is_safe(cell, way)
    }

    /// The same, whoever is there now.
    pub fn is_safe(&self, cell: Cell, way: &Way) -> bool {
        way.crosses(self.ground.id(cell)) && !self.ground.at(cell).is_solid() && !self.would_harm(cell, way)
    }

    pub fn would_harm(&self, cell: Cell, way: &Way) -> bool {
        way.is_harmed_by(self.ground.id(cell)) || self.layers.is_thick(cell, way.harmed_by, self.rules)
    }
}
