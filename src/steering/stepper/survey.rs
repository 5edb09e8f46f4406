//! An agent's sum, with all else that the step rule asks about its surroundings.

use bevy::prelude::*;

use crate::field::Cell;
use crate::steering::maps::{HERE, UNREACHABLE};
use crate::steering::step::Choice;
use crate::steering::{Crowd, MapReader, Sum, Want};

/// What an agent finds round it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Survey {
    pub(crate) at: Cell,
    #[reflect(ignore)]
    pub(crate) sum: Sum,
    /// A bit for each of [`Cell::STEPS`] that the terrain and its limits allow.
    exits: u8,
    /// It is in a cell that it cannot cross.
    pub(crate) is_stranded: bool,
    /// Where it had stalled when this was made, and whether its sum is now lower than there.
    stalled_at: Option<Cell>,
    pub(crate) is_lower_than_where_it_stalled: bool,
    /// Whether this was made ahead of the agent's turn, and will still hold then if the agent has not moved.
    #[reflect(ignore)]
    pub(super) will_keep: bool,
    /// One of its maps is not ready, so it takes no step in this round.
    pub(super) must_wait: bool,
}

impl<C: Crowd> MapReader<'_, C> {
    #[inline]
    pub(crate) fn survey(&self, wants: &[Want], at: Cell, stalled_at: Option<Cell>) -> Survey {
        let sum = self.sum(wants, at);
        let is_stranded = self.grid.tile(at).cost().is_none() && self.grid.area().contains(at);
        let mut exits = self.grid.exit_mask(at);
        for step in 0..8 {
            if sum.forbids(step) && !is_stranded {
                exits &= !(1 << step);
            }
        }
        let is_lower_than_where_it_stalled = stalled_at
            .is_some_and(|then| then != at && sum.totals[HERE] < self.total_elsewhere(wants, &sum, then));
        Survey {
            at,
            sum,
            exits,
            is_stranded,
            stalled_at,
            is_lower_than_where_it_stalled,
            will_keep: false,
            must_wait: false,
        }
    }
}

impl Survey {
    /// As [`Sum::lead`].
    #[inline]
    pub fn lead(&self) -> Option<usize> {
        self.sum.lead()
    }

    /// As [`Sum::counts`].
    #[inline]
    pub fn counts(&self, place: usize) -> bool {
        self.sum.counts(place)
    }

    /// Its own cell.
    #[inline]
    pub(crate) fn here(&self) -> Choice {
        self.choice(HERE, self.at)
    }

    /// The neighbours that it could step to, if nobody were there.
    #[inline]
    pub(crate) fn exits(&self) -> impl Iterator<Item = Choice> + Clone {
        self.choices(self.exits)
    }

    #[inline]
    pub(crate) fn free_exits<C: Crowd>(
        &self,
        crowd: &C,
    ) -> impl Iterator<Item = Choice> + Clone + use<'_, C> {
        self.choices(self.exits & crowd.free_round(self.at))
    }

    /// The exits that are nearer to its lead.
    #[inline]
    pub(crate) fn down_the_lead(&self) -> impl Iterator<Item = Choice> + Clone {
        let here = self.here().to_lead;
        self.exits().filter(move |exit| exit.to_lead < here)
    }

    /// Whether this still serves an agent that is `at` this cell, and has stalled there.
    #[inline]
    pub(super) fn serves(&self, at: Cell, stalled_at: Option<Cell>) -> bool {
        self.will_keep && self.at == at && (stalled_at.is_none() || stalled_at == self.stalled_at)
    }

    #[inline]
    fn choices(&self, mut steps: u8) -> impl Iterator<Item = Choice> + Clone {
        std::iter::from_fn(move || {
            let place = steps.trailing_zeros() as usize;
            let cell = self.at + *Cell::STEPS.get(place)?;
            steps &= steps - 1;
            Some(self.choice(place, cell))
        })
    }

    #[inline]
    fn choice(&self, place: usize, cell: Cell) -> Choice {
        let to_lead = self.sum.lead.as_ref().map_or(UNREACHABLE, |lead| lead.distances[place]);
        Choice {
            cell,
            sum: self.sum.totals[place],
            to_lead,
            is_diagonal: cell.x != self.at.x && cell.y != self.at.y,
        }
    }
}

/// The choice with the lowest sum. A straight step beats a diagonal one that is as low, and `ties` settles the rest.
#[inline]
pub(crate) fn lowest(
    choices: impl Iterator<Item = Choice>,
    ties: &mut impl FnMut(u32) -> u32,
) -> Option<Choice> {
    let rank = |choice: &Choice| (choice.sum, choice.is_diagonal);
    // This runs for every agent in every round, so the tied choices are kept without allocating.
    let (mut tied, mut count) = ([Choice::default(); 8], 0);
    for choice in choices {
        if count > 0 && rank(&choice) < rank(&tied[0]) {
            count = 0;
        }
        if count == 0 || rank(&choice) == rank(&tied[0]) {
            tied[count] = choice;
            count += 1;
        }
    }
    match count {
        0 => None,
        1 => Some(tied[0]),
        _ => Some(tied[ties(count as u32) as usize % count]),
    }
}
