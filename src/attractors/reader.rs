//! From a map's name in the rules to the want that reads it, for one monster.

use crate::field::{Area, Cell};
use crate::rules::{Effect, Kind, MapId, RuleSet, WayId};
use crate::steering::{Target, Want};
use crate::world::{BodyReadOnlyItem, Effects, Memory, Who};

/// What decides which of an attractor's maps a monster reads.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub who: Who,
    pub at: Cell,
    pub kind: &'a Kind,
    pub way: WayId,
    pub memory: &'a Memory,
    pub effects: &'a Effects,
    pub rules: &'a RuleSet,
    pub turn: u32,
    pub level: Area,
}

impl<'a> Reader<'a> {
    /// `None` for the player.
    #[inline]
    pub fn of(body: &BodyReadOnlyItem<'a, '_>, rules: &'a RuleSet, turn: u32, level: Area) -> Option<Self> {
        let &BodyReadOnlyItem { who: &who, effects, memory, .. } = body;
        let way = effects.way(who, rules);
        let way = if memory.fleeing { rules[way].cautious } else { way };
        Some(Self { who, at: body.at.0, kind: &rules[who.kind?], way, memory, effects, rules, turn, level })
    }

    /// The same want, for this monster's own map of it.
    #[inline]
    pub fn aim(&self, want: Want) -> Want {
        want.to(super::target(want.map(), self))
    }

    /// For asking how far it is from the map's goals, up to `range`.
    #[inline]
    pub fn probe(&self, map: MapId, range: Option<u32>) -> Want {
        let want = self.aim(want_for(map, 0));
        range.map_or(want, |steps| want.within(steps))
    }

    /// The target of a map of bait.
    pub(super) fn unless_wise(&self) -> Target {
        if self.effects.has(Effect::Wise) { Target::Nothing } else { Target::Goals(0) }
    }
}

/// With a weight of 1. `number` is its place among its state's wants.
#[inline]
pub(crate) fn want_for(map: MapId, number: u8) -> Want {
    super::plain_want(map).tagged(u32::from(number) << 16 | u32::from(map.0))
}

/// What [`want_for`] keeps in a want's tag.
pub(crate) trait MapWant {
    fn map(&self) -> MapId;
    fn number(&self) -> usize;
}

impl MapWant for Want {
    #[inline]
    fn map(&self) -> MapId {
        MapId(self.tag() as u16)
    }

    fn number(&self) -> usize {
        (self.tag() >> 16) as usize
    }
}
