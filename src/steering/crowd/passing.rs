//! What a committed agent does when every lower cell is taken: it trades places, if it can.

use bevy::prelude::*;

use super::{Crowd, Passing};
use crate::field::Cell;
use crate::steering::maps::HERE;
use crate::steering::stepper::lowest;
use crate::steering::{MapReader, Stepper, Survey, Want};

/// Rounds that a queue must have stood still before others push through it.
const PATIENCE: u32 = 3;
/// How far ahead an agent looks for the other side of a queue. It bounds the cost in a horde.
const LONGEST_QUEUE: usize = 64;

impl Stepper<'_, '_> {
    /// A taken cell down the mover's lead that it can have.
    pub(crate) fn way_through(
        &self,
        mover: Entity,
        survey: &Survey,
        crowd: &impl Crowd,
        ties: &mut impl FnMut(u32) -> u32,
    ) -> Option<Cell> {
        let (mut wanted, mut count) = ([survey.at; 8], 0);
        for exit in survey.down_the_lead() {
            wanted[count] = exit.cell;
            count += 1;
        }
        if let Some(cell) = crowd.makes_room(mover, &wanted[..count]) {
            return Some(cell);
        }
        let mut reasons = [None; 8];
        for (reason, &cell) in reasons.iter_mut().zip(&wanted[..count]) {
            *reason = self.reason_to_trade(mover, survey, cell, crowd);
        }
        let best_reason = reasons.into_iter().flatten().min()?;
        let offers = survey.down_the_lead().zip(reasons).filter(|(_, reason)| *reason == Some(best_reason));
        lowest(offers.map(|(exit, _)| exit), ties).map(|exit| exit.cell)
    }

    /// Why whoever holds `cell` would give it up to the mover, if it would.
    fn reason_to_trade(
        &self,
        mover: Entity,
        survey: &Survey,
        cell: Cell,
        crowd: &impl Crowd,
    ) -> Option<Passing> {
        if !crowd.might_give_way(cell) {
            return None;
        }
        let holder = crowd.occupant(cell)?;
        let (_, its_agent, its_wants, _) = self.agents.get(holder).ok()?;
        let its_survey = self.survey(holder, cell, crowd);
        if !its_survey.exits().any(|exit| exit.cell == survey.at) {
            return None;
        }
        let (_, agent, wants, _) = self.agents.get(mover).ok()?;
        let (reader, lead) = (self.maps.reader(mover, agent.grid, crowd), wants.get(survey.lead()?)?);

        let is_resting = its_survey.down_the_lead().next().is_none();
        if is_resting && crowd.gives_way(holder, mover, Passing::Resting) {
            let has_farther_to_go = reader.ways_down(lead, cell).next().is_some();
            return has_farther_to_go.then_some(Passing::Resting);
        }
        let its_lead = its_wants.get(its_survey.lead()?)?;
        if its_survey.down_the_lead().any(|exit| exit.cell == survey.at) {
            return crowd.gives_way(holder, mover, Passing::HeadOn).then_some(Passing::HeadOn);
        }
        // Right of way is a strict order, so two queues cannot swap for ever.
        let may_push_through = self.commitment(holder)?.blocked_for() >= PATIENCE
            && reader.rank(lead) < self.maps.reader(holder, its_agent.grid, crowd).rank(its_lead)
            && crowd.gives_way(holder, mover, Passing::Queueing)
            && reader.has_room_beyond(lead, cell, crowd);
        may_push_through.then_some(Passing::Queueing)
    }
}

impl<C: Crowd> MapReader<'_, C> {
    /// The neighbours of `cell` that are lower on the want's map, each with its distance.
    pub(crate) fn ways_down(
        &self,
        want: &Want,
        cell: Cell,
    ) -> impl Iterator<Item = (Cell, i32)> + Clone + use<C> {
        let (distances, exits) = (self.distances_round(want, cell), self.grid.exit_mask(cell));
        let steps = (0..8).filter(move |&step| exits >> step & 1 == 1 && distances[step] < distances[HERE]);
        steps.map(move |step| (cell + Cell::STEPS[step], distances[step]))
    }

    /// Whether the lead falls from `cell`, through the crowd, to a free cell. If not, the mover would
    /// only be jumping a queue for the same place, and the next in line would do the same to it.
    fn has_room_beyond(&self, lead: &Want, mut cell: Cell, crowd: &C) -> bool {
        for _ in 0..LONGEST_QUEUE {
            let onward = self.ways_down(lead, cell);
            if onward.clone().any(|(next, _)| crowd.is_free(next)) {
                return true;
            }
            let Some((next, _)) = onward.min_by_key(|&(_, distance)| distance) else { break };
            cell = next;
        }
        false
    }
}
