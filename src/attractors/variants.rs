//! All the maps of one attractor, each built only if it is read.

use bevy::platform::collections::HashMap;
use rayon::prelude::*;

use super::demand::{Key, Need};
use super::variant::{Effort, Variant};
use super::{Grids, Owner, Plan, Reader};
use crate::field::Field;

/// With this many readers of maps to places, sharing the fills out pays for waking the threads.
const WORTH_THREADS: usize = 1000;

static NO_GOALS: Plan = Plan {
    goals: Vec::new(),
    standing_room: false,
    avoided: Vec::new(),
    hollow: None,
    threat: None,
    members: Vec::new(),
};

pub(crate) struct Variants {
    pub(super) owner: fn(&Reader) -> Option<Owner>,
    pub(super) flat: u32,
    /// Each with its revision.
    plans: Vec<(Owner, Plan, u32)>,
    variants: Vec<Variant>,
    /// For lookup only: nothing walks it, so its order cannot matter.
    places: HashMap<Key, usize>,
    spare: Vec<(Field, Vec<Need>)>,
    retired: Effort,
}

impl Variants {
    pub(super) fn new(owner: fn(&Reader) -> Option<Owner>, flat: u32) -> Self {
        Self {
            owner,
            flat,
            plans: Vec::new(),
            variants: Vec::new(),
            places: HashMap::new(),
            spare: Vec::new(),
            retired: Effort::default(),
        }
    }

    /// Sets the goals. The maps go stale only if they differ from the last.
    pub(super) fn adopt(&mut self, plan: Plan) {
        self.adopt_for(Owner::Everyone, plan);
    }

    pub(super) fn adopt_for(&mut self, owner: Owner, plan: Plan) {
        match self.plans.iter_mut().find(|(other, ..)| *other == owner) {
            Some((_, old, _)) if *old == plan => {}
            Some((_, old, revision)) => (*old, *revision) = (plan, *revision + 1),
            None => self.plans.push((owner, plan, 1)),
        }
    }

    #[inline]
    pub(super) fn plan(&self, owner: Owner) -> &Plan {
        plan_of(&self.plans, owner).0
    }

    #[inline]
    pub(super) fn field(&self, key: Key) -> Option<&Field> {
        self.place(key).map(|place| &self.variants[place].field)
    }

    pub(super) fn filled_on(&self, turn: u32) -> impl Iterator<Item = Key> {
        self.variants.iter().filter(move |variant| variant.filled_on == Some(turn)).map(|variant| variant.key)
    }

    pub(super) fn owners(&self) -> impl Iterator<Item = Owner> {
        self.plans.iter().map(|(owner, ..)| *owner)
    }

    pub(super) fn in_use(&self) -> impl Iterator<Item = (Key, Effort)> {
        self.variants.iter().map(|variant| (variant.key, variant.effort))
    }

    pub(super) fn effort(&self) -> Effort {
        self.in_use().fold(self.retired, |sum, (_, effort)| sum.plus(effort))
    }

    /// Fills whichever of the requested variants are stale, or do not reach far enough.
    pub(super) fn meet(&mut self, requests: &[(Key, Need)], grids: &Grids, turn: u32) {
        self.retire_unread(turn);
        for &(key, need) in requests {
            self.variant(key).ask(need, turn);
            if key.flee.is_some() {
                self.variant(grids.threat_of(key)).ask(Need::WHOLE, turn);
            }
        }
        let plans = &self.plans;
        let inputs = |key: Key| {
            let ((plan, revision), grid) = (plan_of(plans, key.owner), grids.of(key.way));
            (plan, (revision, grid.revision), grid)
        };
        let fill_if_stale = |variant: &mut Variant| {
            if !variant.needs.is_empty() && variant.key.flee.is_none() {
                let (plan, source, grid) = inputs(variant.key);
                if !variant.serves(source, grid) {
                    variant.fill(plan, source, grid, turn);
                }
            }
        };
        match requests.len() >= WORTH_THREADS {
            true => self.variants.par_iter_mut().with_min_len(32).for_each(fill_if_stale),
            false => self.variants.iter_mut().for_each(fill_if_stale),
        }
        for (key, coefficient) in requests.iter().filter_map(|(key, _)| Some((*key, key.flee?))) {
            let (plan, mut source, grid) = inputs(key);
            source.1 += grids.of(grids.threat_of(key).way).revision;
            let places = [key, grids.threat_of(key)].map(|key| self.places[&key]);
            if let Ok([flight, base]) = self.variants.get_disjoint_mut(places)
                && !flight.serves(source, grid)
            {
                flight.flee(&base.field, coefficient, plan, source, grids, turn);
            }
        }
        self.variants.iter_mut().for_each(|variant| variant.needs.clear());
    }

    #[inline]
    fn place(&self, key: Key) -> Option<usize> {
        match key.owner.is_private() {
            true => self.places.get(&key).copied(),
            false => self.variants.iter().position(|variant| variant.key == key),
        }
    }

    fn variant(&mut self, key: Key) -> &mut Variant {
        let place = *self.places.entry(key).or_insert(self.variants.len());
        if place == self.variants.len() {
            self.variants.push(Variant::new(key, self.spare.pop().unwrap_or_default()));
        }
        &mut self.variants[place]
    }

    /// Maps to places come and go with the monsters, and hand on their buffers.
    fn retire_unread(&mut self, turn: u32) {
        let mut place = 0;
        while let Some(variant) = self.variants.get(place) {
            if !variant.key.owner.is_private() || variant.asked_on + 1 >= turn {
                place += 1;
                continue;
            }
            let retired = self.variants.swap_remove(place);
            self.places.remove(&retired.key);
            self.retired = self.retired.plus(retired.effort);
            self.spare.push((retired.field, retired.needs));
            if let Some(moved) = self.variants.get(place) {
                self.places.insert(moved.key, place);
            }
        }
    }
}

#[inline]
fn plan_of(plans: &[(Owner, Plan, u32)], owner: Owner) -> (&Plan, u32) {
    let owner = if let Owner::Others(_) = owner { Owner::Everyone } else { owner };
    plans
        .iter()
        .find(|(other, ..)| *other == owner)
        .map_or((&NO_GOALS, 0), |(_, plan, revision)| (plan, *revision))
}
