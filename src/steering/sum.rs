//! An agent's maps, summed by its weights over its own cell and the eight round it.

use super::maps::{Around, HERE, UNREACHABLE};
use super::{Crowd, MapReader, Want, Weights};
use crate::field::Cell;

/// The sum in a cell where a want with no range is unreachable.
pub(super) const NO_SUM: i64 = i64::MAX;

/// An agent's nine choices, weighed.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub(super) values: [i64; 9],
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
        self.values.map(|value| (value != NO_SUM).then_some(value))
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
        let (mut everywhere, mut unreachable) = (0, 0);
        for (place, want) in wants.iter().take(Weights::MOST).enumerate().filter(|(_, want)| want.parts != 0)
        {
            let map = self.map(want);
            // Most ranged wants are out of range, and add the same to all nine.
            if want.range.is_some() && map.is_some_and(|map| map.is_blank_round(centre)) {
                everywhere += share(want, UNREACHABLE);
                sum.live |= 1 << place;
                continue;
            }
            let values = self.around_on(map, want, centre);
            if want.range.is_none() {
                if values[HERE] == UNREACHABLE {
                    continue;
                }
                sum.lead.get_or_insert((place, values));
                unreachable |= neighbours_where(&values, |there, _| there == UNREACHABLE);
            }
            sum.live |= 1 << place;
            if want.limit {
                sum.forbidden |=
                    neighbours_where(&values, |there, here| share(want, there) > share(want, here));
            }
            for (sum, value) in sum.values.iter_mut().zip(values) {
                *sum += share(want, value);
            }
        }
        for (n, sum) in sum.values.iter_mut().enumerate() {
            *sum = if u32::from(unreachable) >> n & 1 == 1 { NO_SUM } else { *sum + everywhere };
        }
        sum
    }

    /// The lead's place and its map, if it is all that differs round `centre`, and every want counts.
    #[inline(always)]
    pub(super) fn lone_lead(&self, wants: &[Want], centre: Cell) -> Option<(usize, Around)> {
        let mut lead = None;
        for (place, want) in wants.iter().enumerate() {
            let map = self.map(want)?;
            match want.range {
                Some(_) if map.is_blank_round(centre) => {}
                None if lead.is_none() && !want.limit && wants.len() <= Weights::MOST => {
                    lead = Some((place, map))
                }
                _ => return None,
            }
        }
        let (place, map) = lead?;
        Some((place, self.around_on(Some(map), &wants[place], centre)))
            .filter(|(_, it)| it[HERE] != UNREACHABLE)
    }

    /// The sum in one other cell, of the wants that count in `sum`.
    pub(super) fn sum_elsewhere(&self, wants: &[Want], sum: &Sum, cell: Cell) -> i64 {
        let mut live = wants.iter().enumerate().filter(|(place, _)| sum.counts(*place));
        let total = live.try_fold(0, |total, (_, want)| {
            let value = Some(self.at(want, cell)).filter(|&it| it != UNREACHABLE || want.range.is_some())?;
            Some(total + share(want, value))
        });
        total.unwrap_or(NO_SUM)
    }
}

#[inline(always)]
fn share(want: &Want, value: i32) -> i64 {
    want.factor() * i64::from(value.min(want.range.map_or(UNREACHABLE, |range| range as i32 * 100)))
}

/// A bit for each neighbour that passes `test` against the centre.
#[inline(always)]
pub(super) fn neighbours_where<T: Copy>(values: &[T; 9], test: impl Fn(T, T) -> bool) -> u8 {
    (0..8).fold(0, |mask, n| mask | u8::from(test(values[n], values[HERE])) << n)
}

#[inline(always)]
pub(super) fn lower<T: Copy + Ord>(values: &[T; 9]) -> u8 {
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
