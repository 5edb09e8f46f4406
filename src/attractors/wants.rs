//! From a map's name in the rules to the want that reads it, for one monster.

use bevy::prelude::*;

use super::{quarry, registry};
use crate::rules::{Builtin, MapId};
use crate::steering::{Want, Weights};
use crate::world::{Monster, Situation};

/// What a want means to the game, beyond what `steering` needs to sum it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motive {
    /// The map that the want reads now.
    pub map: MapId,
    /// Its place among its state's wants. One that an effect has added has none.
    pub rule: Option<u8>,
    /// It was written for `quarry`, whichever map now stands in for that.
    pub is_for_quarry: bool,
    /// It neither attacks nor picks up.
    pub is_passive: bool,
}

impl Motive {
    pub fn of(map: MapId) -> Self {
        Self { map, rule: None, is_for_quarry: map == Builtin::Quarry.id(), is_passive: false }
    }
}

/// A want for this map with a weight of 1, not yet aimed.
#[inline]
pub(crate) fn want_for(map: MapId) -> Want {
    registry::entry(map).want
}

/// Points a want at this monster's own map of its attractor, such as the map to its own lair.
#[inline]
pub(crate) fn aim(want: &mut Want, motive: &mut Motive, monster: &Monster, world: &Situation) {
    if motive.is_for_quarry {
        motive.map = quarry::stand_in(monster, world);
        *want = want.for_same_as(&want_for(motive.map));
    }
    *want = want.to((registry::entry(motive.map).target)(motive.map, monster, world));
}

/// A want for asking how far the monster is from the map's goals, up to `range`. A place is where its effects
/// have redirected it to, or the monster would wait for ever to get there. A creature is where it is.
#[inline]
pub(crate) fn probe(map: MapId, range: Option<u32>, monster: &Monster, world: &Situation) -> Want {
    let redirected =
        monster.effects.redirection(map, world.rules).filter(|_| !world.rules[map].is_creature());
    let map = redirected.map_or(map, |(_, to)| to);
    let mut want = want_for(map);
    aim(&mut want, &mut Motive::of(map), monster, world);
    range.map_or(want, |steps| want.within(steps))
}

/// One for each of a monster's [`Weights`], in the same order.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Motives {
    pub each: Vec<Motive>,
    /// Whether an effect had a hand in the weights, which must then be made afresh as it ends.
    pub are_rewritten: bool,
}

/// A monster's weight vector, with what each term means.
#[derive(Clone, Copy)]
pub(crate) struct Wants<'a> {
    pub weights: &'a Weights,
    pub motives: &'a Motives,
}

/// One term of a monster's sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub want: Want,
    pub motive: Motive,
}

impl Term {
    /// Whether the monster attacks or picks up what this leads to.
    #[inline]
    pub fn is_grasping(&self) -> bool {
        self.want.attracts() && !self.motive.is_passive
    }
}

impl<'a> Wants<'a> {
    pub fn of(world: &'a World, monster: Entity) -> Self {
        let parts = world.get(monster).zip(world.get(monster));
        let (weights, motives) = parts.expect("a monster is spawned with its wants");
        Self { weights, motives }
    }

    #[inline]
    pub fn get(self, place: usize) -> Option<Term> {
        Some(Term { want: *self.weights.get(place)?, motive: *self.motives.each.get(place)? })
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Term> + Clone + use<'a> {
        self.weights.iter().zip(&self.motives.each).map(|(&want, &motive)| Term { want, motive })
    }

    /// The first with no range. It is the monster's lead, if there is a way to its goals.
    pub fn foremost(self) -> Option<Term> {
        self.iter().find(|term| term.want.range().is_none())
    }
}
