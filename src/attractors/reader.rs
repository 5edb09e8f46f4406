//! From a map's name in the rules to the want that reads it, for one monster.

use std::ops::Deref;

use super::quarry;
use crate::rules::{Builtin, Faculty, Kind, MapId, WayId};
use crate::steering::{Target, Want};
use crate::world::{Being, Situation};

/// A monster, as what decides which of an attractor's maps it reads.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    me: Being<'a>,
    pub world: &'a Situation<'a>,
    pub kind: &'a Kind,
    pub way: WayId,
}

impl<'a> Deref for Reader<'a> {
    type Target = Being<'a>;

    fn deref(&self) -> &Being<'a> {
        &self.me
    }
}

impl<'a> Reader<'a> {
    /// `None` for the player.
    #[inline(always)]
    pub fn new(me: Being<'a>, world: &'a Situation<'a>) -> Option<Self> {
        let way = me.effects.way(me.who, me.rules);
        Some(Self {
            me,
            world,
            kind: me.kind()?,
            way: if me.memory.fleeing { me.rules[way].cautious } else { way },
        })
    }

    /// Points it at this monster's own map of it.
    #[inline]
    pub fn aim(&self, want: &mut Want) {
        if let Some(map) =
            want.is(Mark::Quarry).then(|| quarry::stand_in(self)).filter(|&map| map != want.map())
        {
            *want = want.for_same_as(&super::plain_want(map)).tagged(want.tag() & !0xffff | u32::from(map.0));
        }
        let target = super::target(want.map(), self);
        if target != want.target() {
            *want = want.to(target);
        }
    }

    /// For asking how far it is from the map's goals, up to `range`.
    #[inline]
    pub fn probe(&self, map: MapId, range: Option<u32>) -> Want {
        let mut want = want_for(map, 0);
        self.aim(&mut want);
        range.map_or(want, |steps| want.within(steps))
    }

    /// The target of a map of bait.
    pub(super) fn unless_wise(&self) -> Target {
        if self.is_kept_from(Faculty::TakingBait) { Target::Nothing } else { Target::Goals(0) }
    }
}

/// With a weight of 1. `number` is its place among its state's wants.
#[inline]
pub(crate) fn want_for(map: MapId, number: u8) -> Want {
    let want = super::plain_want(map).tagged(u32::from(number) << 16 | u32::from(map.0));
    want.marked(Mark::Quarry, map == Builtin::Quarry.id())
}

#[derive(Clone, Copy)]
pub(crate) enum Mark {
    /// It was written for `quarry`, whichever map now stands in for that.
    Quarry = 24,
    /// It neither attacks nor picks up.
    Passive,
    /// An effect has had a hand in the weights that it is one of.
    Rewritten,
}

/// What Downhill keeps in a want's tag.
pub(crate) trait MapWant {
    fn map(&self) -> MapId;
    fn number(&self) -> usize;
    fn is(&self, mark: Mark) -> bool;
    fn marked(self, mark: Mark, on: bool) -> Self;
}

impl MapWant for Want {
    #[inline]
    fn map(&self) -> MapId {
        MapId(self.tag() as u16)
    }

    fn number(&self) -> usize {
        usize::from((self.tag() >> 16) as u8)
    }

    #[inline]
    fn is(&self, mark: Mark) -> bool {
        self.tag() >> mark as u32 & 1 == 1
    }

    #[inline]
    fn marked(self, mark: Mark, on: bool) -> Self {
        self.tagged(self.tag() | u32::from(on) << mark as u32)
    }
}
