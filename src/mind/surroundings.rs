//! The world as a deciding monster sees it, and the sum of its maps.

use bevy::prelude::*;

use super::state::{BrainReadOnly, BrainReadOnlyItem};
use super::weights::Leaning;
use crate::attractors::{Around, Maps, Reader, UNREACHABLE};
use crate::dungeon::Ground;
use crate::field::Cell;
use crate::rules::{ItemId, RuleSet};
use crate::world::{ActorId, BodyReadOnly, BodyReadOnlyItem, Crowd, Equipped, Floor, Sight};

/// The index of a monster's own cell in an [`Around`].
pub(crate) const HERE: usize = 8;

/// Read-only, so deciding cannot change anything.
pub(super) struct Surroundings<'a, 's> {
    pub rules: &'a RuleSet,
    pub turn: u32,
    pub ground: &'a Ground,
    pub crowd: &'a Crowd,
    pub floor: &'a Floor,
    pub sight: &'a Sight,
    pub equipped: &'a Equipped,
    pub maps: &'a Maps<'a>,
    pub bodies: Query<'a, 's, BodyReadOnly>,
    pub brains: Query<'a, 's, BrainReadOnly>,
}

pub(super) struct Actor<'a, 's> {
    pub at: Cell,
    pub reader: Reader<'a>,
    pub body: BodyReadOnlyItem<'a, 's>,
    pub brain: BrainReadOnlyItem<'a, 's>,
}

/// A monster's nine choices, weighed.
pub(super) struct Survey {
    /// [`UNREACHABLE`] where any of its maps is.
    pub sums: Around,
    /// The first want with no range that can be reached, and its map.
    pub lead: Option<(Leaning, Around)>,
    /// A bit for each want that is not left out.
    pub live: u32,
}

impl<'s> Surroundings<'_, 's> {
    #[inline(always)]
    pub fn actor(&self, id: ActorId) -> Option<Actor<'_, 's>> {
        let entity = self.crowd.entity(id)?;
        let (body, brain) = (self.bodies.get(entity).ok()?, self.brains.get(entity).ok()?);
        Some(Actor {
            at: body.at.0,
            reader: Reader::of(&body, self.rules, self.turn, self.ground.area())?,
            body,
            brain,
        })
    }

    #[inline]
    pub fn survey(&self, actor: &Actor) -> Survey {
        let mut survey = Survey { sums: [0; 9], lead: None, live: 0 };
        for (place, &leaning) in actor.brain.weights.0.iter().enumerate() {
            let values = self.maps.around(&actor.reader, leaning.reading, self.crowd, actor.at);
            if leaning.reading.range.is_none() {
                if values[HERE] == UNREACHABLE {
                    continue;
                }
                survey.lead.get_or_insert((leaning, values));
            }
            survey.live |= 1 << place;
            for (sum, value) in survey.sums.iter_mut().zip(values) {
                *sum = add_share(*sum, leaning, value);
            }
        }
        survey
    }

    /// The sum of the same wants at some other cell.
    pub fn sum_at(&self, actor: &Actor, survey: &Survey, cell: Cell) -> i64 {
        let value = |leaning: Leaning| self.maps.at(&actor.reader, leaning.reading, self.crowd, cell);
        live(actor, survey.live).fold(0, |sum, leaning| add_share(sum, leaning, value(leaning)))
    }

    /// The lead alone, for when the sum is not needed.
    pub fn lead(&self, actor: &Actor) -> Option<(Leaning, Around)> {
        let unranged = actor.brain.weights.0.iter().filter(|leaning| leaning.reading.range.is_none());
        unranged
            .map(|&leaning| (leaning, self.maps.around(&actor.reader, leaning.reading, self.crowd, actor.at)))
            .find(|(_, values)| values[HERE] != UNREACHABLE)
    }

    /// A bit for each passable neighbour of `cell`, free or taken.
    #[inline]
    pub fn exits(&self, actor: &Actor, cell: Cell) -> u8 {
        self.maps.grids.grid(actor.reader.way).exit_mask(cell)
    }

    #[inline]
    pub fn player_in_reach(&self, cell: Cell) -> bool {
        self.ground.adjoins(cell, self.crowd.player_at())
    }

    /// The creature in reach that this lead is a positive want for. The player comes first.
    #[inline]
    pub fn quarry(&self, at: Cell, lead: Leaning) -> Option<ActorId> {
        let map = &self.rules[lead.reading.map];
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

    /// Whether one of the `live` wants is a positive one for this item.
    pub fn covets(&self, actor: &Actor, live_wants: u32, item: ItemId) -> bool {
        live(actor, live_wants)
            .any(|leaning| leaning.attracts() && self.rules[leaning.reading.map].items.contains(item))
    }

    /// Whether any of them is for an item at all.
    #[inline]
    pub fn collects(&self, actor: &Actor, live_wants: u32) -> bool {
        live(actor, live_wants)
            .any(|leaning| leaning.attracts() && !self.rules[leaning.reading.map].items.is_empty())
    }
}

#[inline]
fn live<'a>(actor: &'a Actor, mask: u32) -> impl Iterator<Item = Leaning> + 'a {
    actor
        .brain
        .weights
        .0
        .iter()
        .enumerate()
        .filter(move |(place, _)| mask >> place & 1 == 1)
        .map(|(_, &leaning)| leaning)
}

#[inline]
pub(super) fn add_share(sum: i64, leaning: Leaning, value: i64) -> i64 {
    let value = leaning.reading.range.map_or(value, |range| value.min(i64::from(range) * 100));
    if sum == UNREACHABLE || value == UNREACHABLE { UNREACHABLE } else { sum + leaning.factor() * value }
}

/// A bit for each neighbour that passes `test` against the centre.
#[inline]
pub(super) fn neighbours_where(values: &Around, test: impl Fn(i64, i64) -> bool) -> u8 {
    (0..8).fold(0, |mask, n| mask | u8::from(test(values[n], values[HERE])) << n)
}

#[inline]
pub(super) fn lower(values: &Around) -> u8 {
    neighbours_where(values, |there, here| there < here)
}

/// The places of the set bits.
#[inline]
pub(super) fn directions(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        direction
    })
}
