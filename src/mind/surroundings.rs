//! The world as a deciding monster sees it: the situation, with the maps and everyone's wants.

use std::ops::Deref;

use bevy::prelude::*;

use crate::attractors::{Motives, Term, Wants, WayGrids};
use crate::field::{Cell, Grid};
use crate::rules::{Faculty, ItemSet, WayId};
use crate::steering::{Stepper, Survey, Want, Weights};
use crate::world::{CreatureId, Monster, Situation, Stack};

/// It is read-only, so deciding cannot change anything.
pub(super) struct Surroundings<'a, 's> {
    pub world: Situation<'a>,
    pub grids: &'a WayGrids,
    pub stepper: &'a Stepper<'a, 'a>,
    pub wants: &'a Query<'a, 's, (&'static Weights, &'static Motives)>,
}

impl<'a> Deref for Surroundings<'a, '_> {
    type Target = Situation<'a>;

    fn deref(&self) -> &Situation<'a> {
        &self.world
    }
}

impl<'a> Surroundings<'a, '_> {
    #[inline]
    pub fn wants(&self, monster: &Monster) -> Wants<'a> {
        let (weights, motives) = self.wants.get(monster.entity).expect("a monster is spawned with its wants");
        Wants { weights, motives }
    }

    #[inline]
    pub fn survey(&self, monster: &Monster) -> Survey {
        self.stepper.survey(monster.entity, monster.at, &self.crowd.around(monster.who.id))
    }

    #[inline]
    pub fn lead(&self, monster: &Monster, survey: &Survey) -> Option<Term> {
        self.wants(monster).get(survey.lead()?)
    }

    /// Whether one of its limits keeps it from this neighbouring cell.
    pub fn oversteps_limit(&self, monster: &Monster, to: Cell) -> bool {
        let weights = self.wants(monster).weights;
        if !weights.iter().any(Want::is_limit) {
            return false;
        }
        let crowd = self.crowd.around(monster.who.id);
        let sum = self
            .stepper
            .maps()
            .reader(monster.entity, self.grids.of(monster.way), &crowd)
            .sum(weights, monster.at);
        Cell::STEPS.iter().position(|&step| monster.at + step == to).is_some_and(|step| sum.forbids(step))
    }

    pub fn grid(&self, way: WayId) -> &Grid {
        self.stepper.maps().grids().get(self.grids.of(way))
    }

    /// The creature in reach that its lead is a want for. An ally spares the player's side.
    #[inline]
    pub fn prey(&self, monster: &Monster, lead: Term) -> Option<CreatureId> {
        if !lead.is_grasping() {
            return None;
        }
        let is_spared =
            |id: CreatureId| self.is_ally(monster.who.id) && self.side(id) == self.rules.sides.player;
        let mut in_reach =
            self.rules[lead.motive.map].prey.iter().filter_map(|who| self.pick_in_reach(monster, who));
        in_reach.find(|&id| !is_spared(id))
    }

    /// The items that each want in its sum would pick up.
    #[inline]
    fn wanted_items(&self, wants: Wants<'a>, survey: &Survey) -> impl Iterator<Item = &ItemSet> {
        let terms = wants.iter().enumerate();
        let grasping = terms.filter(|(place, term)| survey.counts(*place) && term.is_grasping());
        grasping.map(|(_, term)| &self.rules[term.motive.map].items)
    }

    /// Whether it would pick anything up at all.
    #[inline]
    pub fn collects(&self, wants: Wants<'a>, survey: &Survey) -> bool {
        self.wanted_items(wants, survey).any(|items| !items.is_empty())
    }

    /// What lies underfoot that it wants.
    pub fn coveted(&self, monster: &Monster, survey: &Survey) -> Option<Stack> {
        self.floor.loose_at(monster.at, |item| {
            let is_spurned = self.rules.is_bait(item) && monster.is_kept_from(Faculty::TakingBait);
            !is_spurned && self.wanted_items(self.wants(monster), survey).any(|items| items.contains(item))
        })
    }
}
