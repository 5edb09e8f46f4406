//! Scoring: an agent's maps, summed by its weights over its own cell and the eight round it.

use bevy::prelude::*;
use bevy::tasks::ParallelSliceMut;

use super::maps::{Around, HERE, UNREACHABLE};
use super::{Agent, Commitment, Crowd, MapReader, Maps, NoCrowd, Position, Target, Want, Weights, task_pool};
use crate::field::Cell;

/// With this many agents, sharing them out pays for waking the threads.
const WORTH_THREADS: usize = 4000;
/// So many agents' data are read ahead at once, and are still in the cache when their turns come.
pub(super) const BATCH: usize = 32;

/// An agent's nine choices, weighed.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub(super) values: Around,
    /// The lead's place among the wants, and its map.
    pub(super) lead: Option<(usize, Around)>,
    /// A bit for each want that is not left out.
    pub(super) live: u32,
    /// A bit for each neighbour that a limit forbids.
    pub(super) forbidden: u8,
}

impl Sum {
    /// In millionths of a step: the neighbours in the order of [`Cell::STEPS`], then the centre.
    /// It is `None` where a want with no range is unreachable.
    pub fn values(&self) -> [Option<i64>; 9] {
        self.values.map(|value| (value != UNREACHABLE).then_some(value))
    }

    /// Whether a [limit](Want::as_limit) forbids the step at this place in [`Cell::STEPS`].
    pub fn forbids(&self, step: usize) -> bool {
        step < 8 && self.forbidden >> step & 1 == 1
    }

    /// The lead's place among the wants.
    pub fn lead(&self) -> Option<usize> {
        self.lead.map(|(place, _)| place)
    }

    /// Whether the want at this place is in the sum.
    pub fn counts(&self, place: usize) -> bool {
        place < Weights::MOST && self.live >> place & 1 == 1
    }
}

impl<C: Crowd> MapReader<'_, C> {
    /// The sum of `wants` at `centre` and round it.
    #[inline]
    pub fn sum(&self, wants: &[Want], centre: Cell) -> Sum {
        let mut sum = Sum { values: [0; 9], lead: None, live: 0, forbidden: 0 };
        for (place, want) in wants.iter().take(Weights::MOST).enumerate().filter(|(_, want)| want.parts != 0)
        {
            let values = self.around(want, centre);
            if want.range.is_none() {
                if values[HERE] == UNREACHABLE {
                    continue;
                }
                sum.lead.get_or_insert((place, values));
            }
            sum.live |= 1 << place;
            if want.limit {
                sum.forbidden |=
                    neighbours_where(&values.map(|value| add_share(0, want, value)), |there, here| {
                        there > here
                    });
            }
            for (sum, value) in sum.values.iter_mut().zip(values) {
                *sum = add_share(*sum, want, value);
            }
        }
        sum
    }

    #[inline]
    fn touch(&self, wants: &[Want], at: Cell) -> i32 {
        let fields = wants.iter().filter_map(|want| self.map(want)).map(|map| map.field.touch(at));
        fields.fold(i32::from(self.grid.tile(at) == crate::field::Tile::WALL), |all, it| all ^ it)
    }

    pub(super) fn survey(&self, wants: &[Want], at: Cell, stalled_at: Option<Cell>) -> Survey {
        let (sum, stranded) =
            (self.sum(wants, at), self.grid.tile(at).cost().is_none() && self.grid.area().contains(at));
        let exits = self.grid.exit_mask(at) & if stranded { u8::MAX } else { !sum.forbidden };
        let lead = |test: fn(i64, i64) -> bool| {
            sum.lead.map_or(0, |(_, values)| neighbours_where(&values, test) & exits)
        };
        let sum_at = |cell: Cell| {
            let live = wants.iter().enumerate().filter(|(place, _)| sum.counts(*place));
            live.fold(0, |total, (_, want)| add_share(total, want, self.at(want, cell)))
        };
        Survey {
            at,
            stalled_at,
            lead_value: sum.lead.map_or(i32::MAX, |(_, values)| values[HERE] as i32),
            live: sum.live,
            ranks: std::array::from_fn(|n| {
                sum.values[..8].iter().map(|&it| u8::from(it < sum.values[n])).sum()
            }),
            lead: sum.lead.map(|(place, _)| place as u8),
            exits,
            better: lower(&sum.values) & exits,
            down_the_lead: lead(|there, here| there < here),
            level_on_lead: lead(|there, here| there == here),
            no_better_off: stalled_at.is_some_and(|cell| cell == at || sum.values[HERE] >= sum_at(cell)),
            stranded,
            provisional: false,
        }
    }
}

/// All that choosing a step needs of an agent's sum, in under a cache line. Each mask has a bit for
/// each of [`Cell::STEPS`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Survey {
    pub(super) at: Cell,
    pub(super) stalled_at: Option<Cell>,
    pub(super) lead_value: i32,
    live: u32,
    /// How many neighbours have a lower sum than each.
    pub(super) ranks: [u8; 8],
    lead: Option<u8>,
    pub(super) exits: u8,
    pub(super) better: u8,
    pub(super) down_the_lead: u8,
    pub(super) level_on_lead: u8,
    /// Its sum is no lower than where it stalled.
    pub(super) no_better_off: bool,
    pub(super) stranded: bool,
    /// It minds its flock, which will have moved by its turn.
    pub(super) provisional: bool,
}

impl Survey {
    /// As [`Sum::lead`].
    #[inline]
    pub fn lead(&self) -> Option<usize> {
        self.lead.map(usize::from)
    }

    /// As [`Sum::counts`].
    #[inline]
    pub fn counts(&self, place: usize) -> bool {
        place < Weights::MOST && self.live >> place & 1 == 1
    }
}

pub(super) fn score(
    maps: Maps,
    mut agents: Query<(Entity, &Position, &Agent, &Weights, &Commitment, &mut Survey)>,
) {
    let score = |(entity, at, agent, weights, commitment, survey): &mut Scored| {
        let scored =
            maps.reader(*entity, agent.grid, &NoCrowd).survey(weights, at.0, commitment.stalled_at());
        **survey = Survey { provisional: weights.iter().any(|want| want.target == Target::Flock), ..scored };
    };
    if agents.count() < WORTH_THREADS {
        return agents.iter_mut().for_each(|mut agent| score(&mut agent));
    }
    // A horde's maps are not in the cache. Reads that are made together wait for memory together.
    let touch = |(entity, at, agent, weights, ..): &Scored| {
        maps.reader(*entity, agent.grid, &NoCrowd).touch(weights, at.0)
    };
    Vec::from_iter(&mut agents).par_splat_map_mut(task_pool(), None, |_, agents| {
        for batch in agents.chunks_mut(BATCH) {
            std::hint::black_box(batch.iter().map(touch).fold(0, |all, it| all ^ it));
            batch.iter_mut().for_each(score);
        }
    });
}

type Scored<'a> = (Entity, &'a Position, &'a Agent, &'a Weights, &'a Commitment, Mut<'a, Survey>);

#[inline]
fn add_share(sum: i64, want: &Want, value: i64) -> i64 {
    let value = want.range.map_or(value, |range| value.min(i64::from(range) * 100));
    if sum == UNREACHABLE || value == UNREACHABLE { UNREACHABLE } else { sum + want.factor() * value }
}

/// A bit for each neighbour that passes `test` against the centre.
#[inline]
fn neighbours_where(values: &Around, test: impl Fn(i64, i64) -> bool) -> u8 {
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
