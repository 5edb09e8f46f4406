//! The step rule, on masks with a bit for each of [`Cell::STEPS`]: the lowest sum, unless that
//! stalls, and then the lead alone.

use super::StepRule;
use super::maps::HERE;
use super::sum::{NO_SUM, directions};
#[cfg(doc)]
use crate::field::Cell;

/// What an agent's sum says of its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    /// For each neighbour, those that have a lower sum.
    pub beaten_by: [u8; 8],
    pub exits: u8,
    /// The exits with a lower sum than its own cell.
    pub better: u8,
    pub down_the_lead: u8,
    pub level_on_lead: u8,
    /// It is in a cell that it cannot cross.
    pub stranded: bool,
}

/// What the rule makes of them. [`StepRule::Blocked`] is yet to be settled, by looking at others.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub direction: Option<u8>,
    pub rule: StepRule,
    pub sideways: bool,
}

impl Options {
    /// `back` is the way that it came.
    #[inline(always)]
    pub fn choose(&self, committed: bool, back: u8, free: u8, ties: &mut impl FnMut(u32) -> u32) -> Choice {
        let choice = |rule, direction: Option<usize>| Choice {
            direction: direction.map(|n| n as u8),
            rule,
            sideways: rule == StepRule::Sum && direction.is_some_and(|n| self.level_on_lead >> n & 1 == 1),
        };
        let (rule, candidates) = if self.stranded && self.exits & free != 0 {
            (StepRule::Escape, self.exits)
        } else if !committed && (self.better & free & !back != 0 || self.down_the_lead == 0) {
            (StepRule::Sum, self.better)
        } else if self.down_the_lead & free != 0 || self.down_the_lead == 0 {
            (StepRule::Commit, self.down_the_lead)
        } else {
            (StepRule::Blocked, 0)
        };
        choice(rule, self.best(candidates & free, ties))
    }

    /// For one that is blocked: a step level on its lead, by the first of the two masks that has one.
    #[inline]
    pub fn go_round(&self, untried: [u8; 2], free: u8, ties: &mut impl FnMut(u32) -> u32) -> Choice {
        let direction =
            untried.into_iter().find_map(|cells| self.best(cells & self.level_on_lead & free, ties));
        Choice { direction: direction.map(|n| n as u8), rule: StepRule::Blocked, sideways: true }
    }

    /// The direction among `candidates` with the lowest sum. Straight steps win ties.
    #[inline(always)]
    pub fn best(&self, candidates: u8, ties: &mut impl FnMut(u32) -> u32) -> Option<usize> {
        const STRAIGHT: u8 = 0b1111;
        let unbeaten = (0..8).fold(0, |all, n| all | u8::from(self.beaten_by[n] & candidates == 0) << n);
        let tied = unbeaten & candidates;
        let tied = if tied & STRAIGHT != 0 { tied & STRAIGHT } else { tied };
        let pick =
            if tied & tied.wrapping_sub(1) == 0 { 0 } else { ties(tied.count_ones()) % tied.count_ones() };
        directions(tied).nth(pick as usize)
    }

    /// Makes [`Options::beaten_by`]. Neighbouring sums seldom differ by more than 32 bits hold, and
    /// every processor compares four such at once.
    #[inline(always)]
    pub fn rank(sums: &[i64; 9]) -> [u8; 8] {
        let (mut rises, mut fit) = ([0; 8], true);
        for (rise, &sum) in rises.iter_mut().zip(sums) {
            let exact = sum.wrapping_sub(sums[HERE]);
            *rise = if sum == NO_SUM { i32::MAX } else { exact as i32 };
            fit &= (sum == NO_SUM) | (exact.unsigned_abs() < i32::MAX as u64);
        }
        if fit { beaten_by(rises) } else { beaten_by(std::array::from_fn(|n| sums[n])) }
    }
}

#[inline(always)]
pub(super) fn beaten_by<T: Copy + Ord>(sums: [T; 8]) -> [u8; 8] {
    let mut masks = [0u32; 8];
    for (n, other) in sums.into_iter().enumerate() {
        for (mask, sum) in masks.iter_mut().zip(sums) {
            *mask |= u32::from(other < sum) << n;
        }
    }
    masks.map(|mask| mask as u8)
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_best_is_the_lowest_however_far_apart_the_sums_are() {
        let mut dice = StdRng::seed_from_u64(1);
        for round in 0..20_000 {
            let (base, scale) = (dice.random_range(-1 << 58..1 << 58), 1i64 << (round % 56));
            let sums: [i64; 9] = std::array::from_fn(|n| match n < 8 && dice.random_ratio(1, 9) {
                true => NO_SUM,
                false => base + dice.random_range(-3..3) * scale,
            });
            let (options, candidates) =
                (Options { beaten_by: Options::rank(&sums), ..Default::default() }, dice.random());
            assert_eq!(options.best(candidates, &mut |_| 0), directions(candidates).min_by_key(|&n| sums[n]));
        }
    }
}
