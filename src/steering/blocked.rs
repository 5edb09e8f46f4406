//! What a committed agent does when every lower cell is taken: it trades places, if it can.

use bevy::prelude::*;

use super::sum::{directions, lower};
use super::{Crowd, MapReader, Passing, Stepper, Survey, Want};
use crate::field::Cell;

/// Rounds that a queue must have stood still before others push through it.
const PATIENCE: u32 = 3;
/// How far ahead an agent looks for the other side of a queue. It bounds the cost in a horde.
const LONGEST_QUEUE: usize = 64;

impl Stepper<'_, '_> {
    /// A taken cell down its lead that it can have.
    pub(super) fn way_through(
        &self,
        mover: Entity,
        survey: &Survey,
        crowd: &impl Crowd,
        ties: &mut impl FnMut(u32) -> u32,
    ) -> Option<Cell> {
        let down_the_lead = survey.options.down_the_lead;
        let (mut wanted, count) = ([survey.at; 8], down_the_lead.count_ones() as usize);
        wanted.iter_mut().zip(directions(down_the_lead)).for_each(|(cell, n)| *cell = *cell + Cell::STEPS[n]);
        crowd.makes_room(mover, &wanted[..count]).or_else(|| {
            let mut by_reason = [0u8; 3];
            for direction in directions(down_the_lead) {
                if let Some(reason) =
                    self.reason_to_trade(mover, survey, survey.at + Cell::STEPS[direction], crowd)
                {
                    by_reason[reason as usize] |= 1 << direction;
                }
            }
            by_reason
                .into_iter()
                .find_map(|cells| survey.options.best(cells, ties))
                .map(|n| survey.at + Cell::STEPS[n])
        })
    }

    fn reason_to_trade(
        &self,
        mover: Entity,
        survey: &Survey,
        cell: Cell,
        crowd: &impl Crowd,
    ) -> Option<Passing> {
        let holder = crowd.occupant(cell)?;
        let (_, its_agent, its_wants, scored) = self.agents.get(holder).ok()?;
        // Only its lead matters here, and no flock changes that.
        let its = if scored.is_fresh(its_agent, cell) { *scored } else { self.survey(holder, cell, crowd) };
        let back = 1 << Cell::STEPS.iter().position(|&step| cell + step == survey.at)?;
        if its.options.exits & back == 0 {
            return None;
        }
        let gives_way = |why| crowd.gives_way(holder, mover, why).then_some(why);
        let mine = || {
            let (_, agent, wants, _) = self.agents.get(mover).ok()?;
            Some((self.maps.reader(mover, agent.grid, crowd), wants.get(survey.lead()?)?))
        };
        if its.options.down_the_lead == 0 && gives_way(Passing::Resting).is_some() {
            let (reader, lead) = mine()?;
            return (reader.onward(lead, cell) != 0).then_some(Passing::Resting);
        }
        let its_lead = its_wants.get(its.lead()?)?;
        if its.options.down_the_lead & back != 0 {
            return gives_way(Passing::HeadOn);
        }
        if self.commitment(holder)?.blocked_for() < PATIENCE {
            return None;
        }
        // Right of way is a strict order, so two queues cannot swap for ever.
        let (reader, lead) = mine()?;
        let outranks = reader.rank(lead) < self.maps.reader(holder, its_agent.grid, crowd).rank(its_lead);
        gives_way(Passing::Queueing).filter(|_| outranks && reader.has_room_beyond(lead, cell, crowd))
    }
}

impl<C: Crowd> MapReader<'_, C> {
    /// A bit for each way down `lead` from `cell`.
    pub(super) fn onward(&self, lead: &Want, cell: Cell) -> u8 {
        lower(&self.around(lead, cell)) & self.grid.exit_mask(cell)
    }

    /// Whether the lead falls from `cell`, through the crowd, to a free cell. If not, the mover would
    /// only be jumping a queue for the same place, and the next in line would do the same to it.
    fn has_room_beyond(&self, lead: &Want, mut cell: Cell, crowd: &C) -> bool {
        for _ in 0..LONGEST_QUEUE {
            let values = self.around(lead, cell);
            let onward = lower(&values) & self.grid.exit_mask(cell);
            if onward & crowd.free_round(cell) != 0 {
                return true;
            }
            let Some(lowest) = directions(onward).min_by_key(|&n| values[n]) else { break };
            cell = cell + Cell::STEPS[lowest];
        }
        false
    }
}
