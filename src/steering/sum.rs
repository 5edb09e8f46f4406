//! The maps are summed by the weights.
//!
//! An agent can stay or take one of eight steps, so it needs the sum in only nine cells. For each
//! want it reads the nine distances from that want's map, multiplies them by the weight, and adds
//! them on. The cell that ends lowest is the best compromise between all that it wants.
//!
//! Say that a goblin wants the player at weight 1, and gold within 6 steps at weight 2. Here the player
//! is 3 steps to the west, and gold lands 4 steps to the east:
//!
//! | | West | Here | East |
//! | --- | --- | --- | --- |
//! | Player × 1 | 2 | 3 | 4 |
//! | Gold × 2 | 10 | 8 | 6 |
//! | Sum | 12 | 11 | **10** |
//!
//! So it turns for the gold. With the gold out of range, that row would be 12 in every cell, and the player would decide.

use super::maps::{Distances, HERE, UNREACHABLE};
use super::{Crowd, MapReader, Want, Weights};
use crate::field::Cell;

/// A map counts in hundredths of a step.
const STEP: i32 = 100;

/// The sum in a cell from which some want cannot be reached at all. It is higher than any other.
pub(crate) const NO_SUM: i64 = i64::MAX;

/// An agent's nine choices, weighed: the neighbours in the order of [`Cell::STEPS`], then its own cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    pub(crate) totals: [i64; 9],
    pub(crate) lead: Option<Lead>,
    /// Which of the wants are in the sum.
    pub(crate) counted: [bool; Weights::MOST],
    /// Which steps a limit forbids.
    forbidden: [bool; 8],
}

/// The want that an agent falls back on when its wants cancel out: the first that has no range, and whose goals it can reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lead {
    /// Its place among the wants.
    pub place: u8,
    pub distances: Distances,
}

// A `MapReader` finds each want's map for one agent. It knows the crowd because a want may be for other agents.
impl<C: Crowd> MapReader<'_, C> {
    /// The sum of `wants` at `centre` and round it.
    #[inline]
    pub fn sum(&self, wants: &[Want], centre: Cell) -> Sum {
        let mut sum = Sum::default();
        for (place, want) in wants.iter().enumerate().take(Weights::MOST) {
            // These are nine distances, of which the one at `HERE` is for the agent's own cell.
            let distances = self.distances_round(want, centre);
            let is_cut_off = want.range().is_none() && distances[HERE] == UNREACHABLE;
            if want.is_weightless() || is_cut_off {
                continue;
            }
            sum.counted[place] = true;
            if sum.lead.is_none() && want.range().is_none() {
                sum.lead = Some(Lead { place: place as u8, distances });
            }
            for (total, distance) in sum.totals.iter_mut().zip(distances) {
                *total = add_share(*total, want, distance);
            }
            if want.is_limit() {
                for (forbidden, distance) in sum.forbidden.iter_mut().zip(distances) {
                    *forbidden |= share(want, distance) > share(want, distances[HERE]);
                }
            }
        }
        sum
    }

    /// The total in one other cell, of the wants that count in `sum`. A committed agent asks it of the cell where it stalled.
    pub(crate) fn total_elsewhere(&self, wants: &[Want], sum: &Sum, cell: Cell) -> i64 {
        let mut total = 0;
        for (place, want) in wants.iter().enumerate() {
            if sum.counts(place) {
                total = add_share(total, want, self.distance_at(want, cell));
            }
        }
        total
    }
}

/// What one want adds to a cell: its weight times the distance. Beyond its range the distance counts
/// as the range, so the want adds the same everywhere and has no pull.
#[inline]
pub(crate) fn share(want: &Want, distance: i32) -> i64 {
    match want.range() {
        Some(steps) => want.whole_weight() * i64::from(distance.min(steps as i32 * STEP)),
        // A negative want with no range reads a flee map, which already falls away from the threat.
        None => want.whole_weight().abs() * i64::from(distance),
    }
}

#[inline]
fn add_share(total: i64, want: &Want, distance: i32) -> i64 {
    if total == NO_SUM || (want.range().is_none() && distance == UNREACHABLE) {
        return NO_SUM;
    }
    total + share(want, distance)
}

impl Sum {
    /// In millionths of a step, since a weight is in ten-thousandths and a distance in hundredths. It is `None` where a want with no range is unreachable.
    pub fn values(&self) -> [Option<i64>; 9] {
        self.totals.map(|total| (total != NO_SUM).then_some(total))
    }

    /// Whether a [limit](Want::as_limit) forbids the step at this place in [`Cell::STEPS`].
    #[inline]
    pub fn forbids(&self, step: usize) -> bool {
        self.forbidden.get(step) == Some(&true)
    }

    /// The lead's place among the wants.
    #[inline]
    pub fn lead(&self) -> Option<usize> {
        self.lead.map(|lead| usize::from(lead.place))
    }

    /// Whether the want at this place is in the sum.
    #[inline]
    pub fn counts(&self, place: usize) -> bool {
        self.counted.get(place) == Some(&true)
    }
}
