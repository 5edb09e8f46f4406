//! The world, to be read and not changed: what selectors, conditions and maps are asked about.

use bevy::ecs::query::{QueryData, QueryFilter};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{
    ActiveRules, Clock, Creature, CreatureId, CreaturePartsReadOnly, Crowd, Equipped, Floor, Layers, Monster,
    Sight,
};
use crate::dungeon::{Ground, in_line};
use crate::field::Cell;
use crate::rules::{Faculty, RuleSet, SideId, Way};

/// For this many turns, one that was attacked has its attacker for a foe, whatever their sides.
const GRUDGE: u32 = 20;

/// Where a [`Situation`] finds the creatures.
pub(crate) trait Creatures: Sync {
    fn creature<'a>(&'a self, entity: Entity, rules: &'a RuleSet) -> Option<Creature<'a>>;
}

impl<D: QueryData<ReadOnly = CreaturePartsReadOnly>, F: QueryFilter> Creatures for Query<'_, '_, D, F> {
    #[inline]
    fn creature<'a>(&'a self, entity: Entity, rules: &'a RuleSet) -> Option<Creature<'a>> {
        self.get(entity).ok().map(|creature| Creature::new(creature, rules))
    }
}

impl Creatures for World {
    fn creature<'a>(&'a self, entity: Entity, rules: &'a RuleSet) -> Option<Creature<'a>> {
        self.get_entity(entity)
            .ok()?
            .get_components::<CreaturePartsReadOnly>()
            .ok()
            .map(|creature| Creature::new(creature, rules))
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
    pub(super) creatures: &'a dyn Creatures,
}

/// The [`Situation`], for a system that changes none of it.
#[derive(SystemParam)]
pub(crate) struct CurrentSituation<'w, 's> {
    pub rules: Res<'w, ActiveRules>,
    clock: Res<'w, Clock>,
    pub ground: Res<'w, Ground>,
    crowd: Res<'w, Crowd>,
    pub floor: Res<'w, Floor>,
    pub layers: Res<'w, Layers>,
    sight: Res<'w, Sight>,
    equipped: Res<'w, Equipped>,
    creatures: Query<'w, 's, CreaturePartsReadOnly>,
}

impl CurrentSituation<'_, '_> {
    pub fn situation(&self) -> Situation<'_> {
        let Self { rules, clock, ground, crowd, floor, layers, sight, equipped, creatures } = self;
        Situation { rules, turn: clock.turn, ground, crowd, floor, layers, sight, equipped, creatures }
    }

    /// In no order that may matter.
    pub fn creatures(&self) -> impl Iterator<Item = Creature<'_>> {
        self.creatures.iter().map(|creature| Creature::new(creature, &self.rules))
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
            creatures: world,
        }
    }

    /// `None` once a monster is dead.
    #[inline]
    pub fn creature(&self, id: CreatureId) -> Option<Creature<'a>> {
        self.creature_of(self.crowd.entity(id)?)
    }

    /// `None` for the player too.
    #[inline]
    pub fn monster(&self, id: CreatureId) -> Option<Monster<'a>> {
        self.creature(id)?.as_monster()
    }

    #[inline]
    pub fn creature_of(&self, entity: Entity) -> Option<Creature<'a>> {
        self.creatures.creature(entity, self.rules)
    }

    #[inline]
    pub fn side(&self, id: CreatureId) -> SideId {
        self.crowd.side(id).unwrap_or(self.rules.sides.usual)
    }

    /// Whether any monster here is of a side that is hostile to another's, or to its own.
    pub fn is_at_war(&self) -> bool {
        let (sides, present) = (&self.rules.sides, self.crowd.sides_present());
        sides.ids().any(|side| present & side.bit() != 0 && present & sides.foes_of(side) != 0)
    }

    /// Whether it is a monster on the player's side.
    pub fn is_ally(&self, id: CreatureId) -> bool {
        id != CreatureId::PLAYER && self.crowd.side(id) == Some(self.rules.sides.player)
    }

    /// The one that it has lately been attacked by. The player's side forgives its own.
    #[inline]
    pub fn grudge(&self, me: &Creature) -> Option<CreatureId> {
        let lately = me.memory.attacked.is_some_and(|(_, then)| self.turn.saturating_sub(then) <= GRUDGE);
        let forgiven =
            |&other: &CreatureId| [me.who.id, other].map(|id| self.side(id)) == [self.rules.sides.player; 2];
        me.memory.attacker.filter(|other| lately && !forgiven(other))
    }

    /// An ally lets sleepers lie.
    #[inline]
    pub fn is_foe(&self, me: &Creature, other: CreatureId) -> bool {
        let is_hostile = self.rules.sides.are_hostile(self.side(me.who.id), self.side(other));
        if is_hostile && self.is_ally(me.who.id) {
            return self.creature(other).is_none_or(|it| !it.is_asleep() && !it.is_disguised());
        }
        is_hostile || self.grudge(me) == Some(other)
    }

    /// However stealthy the other is, one that has eyes sees the next cell.
    #[inline]
    pub fn sight_against(&self, me: &Creature, other: &Creature) -> u32 {
        let stealth = match other.who.kind {
            _ if other.is_kept_from(Faculty::BeingSeen) || other.is_disguised() => u32::MAX,
            None => self.equipped.armour(self.rules).stealth,
            Some(_) => 0,
        };
        self.sight_of_cell(me, other.at, stealth).max(me.sight().min(1))
    }

    pub fn sees(&self, me: &Creature, other: &Creature) -> bool {
        me.at.steps_to(other.at) <= self.sight_against(me, other) && in_line(self.ground, me.at, other.at)
    }

    /// What is taken off each blow on it.
    pub fn protection(&self, of: &Creature) -> u32 {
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
