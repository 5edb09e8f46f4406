//! The world as a deciding monster sees it.

use bevy::prelude::*;

use super::Mind;
use crate::attractors::{MapWant, Reader, WayGrids};
use crate::dungeon::Ground;
use crate::field::{Cell, Grid};
use crate::rules::{ItemId, RuleSet, State, WayId};
use crate::steering::{Stepper, Survey, Want, Weights};
use crate::world::{ActorId, BodyReadOnly, BodyReadOnlyItem, Crowd, Equipped, Floor, Pack, Sight};

/// Read-only, so deciding cannot change anything.
pub(super) struct Surroundings<'a, 's> {
    pub rules: &'a RuleSet,
    pub turn: u32,
    pub ground: &'a Ground,
    pub crowd: &'a Crowd,
    pub floor: &'a Floor,
    pub sight: &'a Sight,
    pub equipped: &'a Equipped,
    pub grids: &'a WayGrids,
    pub stepper: &'a Stepper<'a, 'a>,
    pub bodies: Query<'a, 's, BodyReadOnly>,
    pub minds: Query<'a, 's, (&'static Mind, &'static Weights, &'static Pack)>,
}

pub(super) struct Actor<'a, 's> {
    pub entity: Entity,
    pub at: Cell,
    pub reader: Reader<'a>,
    pub body: BodyReadOnlyItem<'a, 's>,
    pub mind: &'a Mind,
    pub weights: &'a Weights,
    pub pack: Pack,
}

impl Actor<'_, '_> {
    #[inline]
    pub fn state(&self) -> &State {
        self.reader.kind.state(self.mind.state)
    }

    #[inline]
    pub fn lead(&self, survey: &Survey) -> Option<&Want> {
        self.weights.get(survey.lead()?)
    }

    /// The positive wants that are not left out of its sum.
    #[inline]
    fn drawn_to(&self, survey: &Survey) -> impl Iterator<Item = &Want> {
        self.weights
            .iter()
            .enumerate()
            .filter(|(place, want)| survey.counts(*place) && want.attracts())
            .map(|(_, want)| want)
    }
}

impl<'s> Surroundings<'_, 's> {
    #[inline(always)]
    pub fn actor(&self, id: ActorId) -> Option<Actor<'_, 's>> {
        self.actor_of(self.crowd.entity(id)?)
    }

    #[inline(always)]
    pub fn actor_of(&self, entity: Entity) -> Option<Actor<'_, 's>> {
        let (body, (mind, weights, &pack)) = (self.bodies.get(entity).ok()?, self.minds.get(entity).ok()?);
        let reader = Reader::of(&body, self.rules, self.turn, self.ground.area())?;
        Some(Actor { entity, at: body.at.0, reader, body, mind, weights, pack })
    }

    #[inline]
    pub fn survey(&self, actor: &Actor) -> Survey {
        self.stepper.survey(actor.entity, actor.at, &self.crowd.around(actor.body.who.id))
    }

    pub fn grid(&self, way: WayId) -> &Grid {
        self.stepper.maps().grids().get(self.grids.of(way))
    }

    #[inline]
    pub fn player_in_reach(&self, cell: Cell) -> bool {
        self.ground.adjoins(cell, self.crowd.player_at())
    }

    /// The creature in reach that this lead is a positive want for. The player comes first.
    #[inline]
    pub fn quarry(&self, at: Cell, lead: &Want) -> Option<ActorId> {
        let map = &self.rules[lead.map()];
        if !lead.attracts() {
            None
        } else if map.hunts_player && self.player_in_reach(at) {
            Some(ActorId::PLAYER)
        } else if map.prey.is_empty() && map.marks.is_empty() {
            None
        } else {
            let in_reach = at.neighbours().into_iter().filter(|&near| self.ground.adjoins(at, near));
            let mut others = in_reach.filter_map(|near| self.crowd.at(near));
            let marked = |id| {
                let body = self.crowd.entity(id).and_then(|entity| self.bodies.get(entity).ok());
                body.is_some_and(|body| map.marks.iter().any(|&mark| body.effects.has(mark)))
            };
            others.find(|&id| self.crowd.kind(id).is_some_and(|kind| map.prey.contains(&kind)) || marked(id))
        }
    }

    /// Whether a want that counts in `survey` is a positive one for this item.
    pub fn covets(&self, actor: &Actor, survey: &Survey, item: ItemId) -> bool {
        actor.drawn_to(survey).any(|want| self.rules[want.map()].items.contains(item))
    }

    /// Whether any of them is for an item at all.
    #[inline]
    pub fn collects(&self, actor: &Actor, survey: &Survey) -> bool {
        actor.drawn_to(survey).any(|want| !self.rules[want.map()].items.is_empty())
    }
}
