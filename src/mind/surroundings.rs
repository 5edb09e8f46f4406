//! The world as a deciding monster sees it.

use std::ops::Deref;

use bevy::prelude::*;

use super::Mind;
use crate::attractors::{MapWant, Mark, Reader, WayGrids};
use crate::field::{Cell, Grid};
use crate::rules::{ItemId, State, WayId};
use crate::steering::{Stepper, Survey, Want, Weights};
use crate::world::{ActorId, Pack, Situation};

/// Read-only, so deciding cannot change anything.
pub(super) struct Surroundings<'a, 's> {
    pub world: Situation<'a>,
    pub grids: &'a WayGrids,
    pub stepper: &'a Stepper<'a, 'a>,
    pub minds: Query<'a, 's, (&'static Mind, &'static Weights, &'static Pack)>,
}

impl<'a> Deref for Surroundings<'a, '_> {
    type Target = Situation<'a>;

    fn deref(&self) -> &Situation<'a> {
        &self.world
    }
}

pub(super) struct Actor<'a> {
    pub entity: Entity,
    reader: Reader<'a>,
    pub mind: &'a Mind,
    pub weights: &'a Weights,
    pub pack: Pack,
}

impl<'a> Deref for Actor<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

impl Actor<'_> {
    #[inline]
    pub fn state(&self) -> &State {
        self.kind.state(self.mind.state)
    }

    #[inline]
    pub fn lead(&self, survey: &Survey) -> Option<&Want> {
        self.weights.get(survey.lead()?)
    }

    /// The wants that count in its sum, and would pick something up.
    #[inline]
    fn grasping(&self, survey: &Survey) -> impl Iterator<Item = &Want> {
        let counted = self.weights.iter().enumerate().filter(|(place, _)| survey.counts(*place));
        counted.map(|(_, want)| want).filter(|want| want.attracts() && !want.is(Mark::Passive))
    }
}

impl Surroundings<'_, '_> {
    #[inline(always)]
    pub fn actor(&self, id: ActorId) -> Option<Actor<'_>> {
        self.actor_of(self.crowd.entity(id)?)
    }

    #[inline(always)]
    pub fn actor_of(&self, entity: Entity) -> Option<Actor<'_>> {
        let (mind, weights, &pack) = self.minds.get(entity).ok()?;
        Some(Actor { entity, reader: Reader::new(self.being_of(entity)?, &self.world)?, mind, weights, pack })
    }

    #[inline]
    pub fn survey(&self, actor: &Actor) -> Survey {
        self.stepper.survey(actor.entity, actor.at, &self.crowd.around(actor.who.id))
    }

    /// Whether one of its limits keeps it from this neighbouring cell.
    pub fn oversteps_limit(&self, actor: &Actor, to: Cell) -> bool {
        let crowd = self.crowd.around(actor.who.id);
        let sum = || {
            self.stepper
                .maps()
                .reader(actor.entity, self.grids.of(actor.way), &crowd)
                .sum(actor.weights, actor.at)
        };
        let step = Cell::STEPS.iter().position(|&step| actor.at + step == to);
        actor.weights.iter().any(Want::is_limit) && step.is_some_and(|step| sum().forbids(step))
    }

    pub fn grid(&self, way: WayId) -> &Grid {
        self.stepper.maps().grids().get(self.grids.of(way))
    }

    /// The creature in reach that this lead is a positive want for. An ally spares the player's side.
    #[inline]
    pub fn prey(&self, actor: &Actor, lead: &Want) -> Option<ActorId> {
        let prey = self.rules[lead.map()].prey.iter().filter(|_| lead.attracts() && !lead.is(Mark::Passive));
        let spared = |&id: &ActorId| self.is_ally(actor.who.id) && self.side(id) == self.rules.sides.player;
        prey.filter_map(|who| self.pick_in_reach(actor, who)).find(|id| !spared(id))
    }

    /// Whether a want that counts in `survey` is a positive one for this item.
    pub fn covets(&self, actor: &Actor, survey: &Survey, item: ItemId) -> bool {
        actor.grasping(survey).any(|want| self.rules[want.map()].items.contains(item))
    }

    /// Whether any of them is for an item at all.
    #[inline]
    pub fn collects(&self, actor: &Actor, survey: &Survey) -> bool {
        actor.grasping(survey).any(|want| !self.rules[want.map()].items.is_empty())
    }
}
