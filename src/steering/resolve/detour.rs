//! The steps that are not on the hill: round an obstacle, and through a link.
//!
//! Maps know nothing of who stands where, or each step would make them stale. So an agent's way down may be shut by one
//! who will never move. The blocked agent then searches outwards for the nearest free cell that is lower on its lead,
//! and goes there. The longer it has waited, the longer a way round it will take.

use std::collections::VecDeque;

use bevy::platform::collections::HashMap;

use super::occupancy::{Occupancy, Occupant};
use crate::field::Cell;
use crate::steering::sum::share;
use crate::steering::{Commitment, Crowd, MapReader, Stepper, Survey, Target, Want};

/// A detour may be this many steps long for each one that the agent has waited.
const STEPS_FOR_EACH_WAITED: u32 = 4;
/// An agent searches after waiting 2, 4, 8 steps and so on, and then this often.
const LONGEST_WAIT: u32 = 64;

/// How many steps out the agent will search, if it is time to.
#[inline]
pub(super) fn reach_of_search(commitment: &Commitment) -> Option<u32> {
    let waited = commitment.blocked_for();
    let is_time = waited >= 2 && (waited.is_power_of_two() || waited.is_multiple_of(LONGEST_WAIT));
    is_time.then(|| waited.min(1 << 16) * STEPS_FOR_EACH_WAITED)
}

/// The cell that the agent must go to next, if the step rule is not to decide.
#[inline]
pub(super) fn way_on(
    mover: &Occupant,
    survey: &Survey,
    stepper: &mut Stepper,
    crowd: &Occupancy,
) -> Option<Cell> {
    let reach = reach_of_search(stepper.commitment(mover.entity)?);
    if !mover.is_on_detour && reach.is_none() && stepper.maps.grids().links.is_empty() {
        return None;
    }
    let mut detour = std::mem::take(&mut stepper.commitment_mut(mover.entity)?.progress.detour);
    let (_, agent, wants, _) = stepper.agents.get(mover.entity).ok()?;
    let around = crowd.round(mover);
    let reader = stepper.maps.reader(mover.entity, agent.grid, &around);
    let lead = survey.lead().filter(|_| !survey.is_stranded).map(|place| &wants[place]);
    let way = Way { reader: &reader, wants, survey, lead };

    if let Some(place) = detour.iter().position(|&cell| cell == mover.at) {
        detour.truncate(place);
    }
    if !way.is_still_good(&detour) {
        detour.clear();
    }
    let link = way.link_to_take(stepper.commitment(mover.entity)?);
    if let Some(reach) = reach
        && (!detour.is_empty() || link.is_some() || way.is_held_up_by_a_stranger(mover, stepper, crowd))
    {
        // One that has just been pushed back must get lower than where it was stuck.
        let commitment = stepper.commitment(mover.entity)?;
        let stuck_at =
            commitment.came_from().filter(|&cell| commitment.progress.setbacks > 0 && way.is_lower(cell));
        detour = way.search(mover, way.height(stuck_at.unwrap_or(mover.at)), reach, crowd);
    }
    let next = detour.last().copied().or(link);
    stepper.commitment_mut(mover.entity)?.progress.detour = detour;
    next
}

/// If `to` is the far end of a link, and one who will never make way stands there, the mover comes out beside it.
/// Otherwise two enemies on the two ends would wait for each other for ever.
pub(super) fn landing_beside(
    mover: &Occupant,
    to: Cell,
    stepper: &Stepper,
    crowd: &Occupancy,
) -> Option<Cell> {
    let (grids, around) = (stepper.maps.grids(), crowd.round(mover));
    let grid = grids.get(mover.agent?.grid);
    let has_waited = stepper.commitment(mover.entity)?.blocked_for() > 0;
    let is_shut = has_waited && crowd.holders(mover, to).any(|holder| !crowd.is_friend(mover, holder));
    if !is_shut || grids.links.from(mover.at, grid).all(|end| end != to) {
        return None;
    }
    let (_, agent, wants, _) = stepper.agents.get(mover.entity).ok()?;
    let (reader, survey) = (
        stepper.maps.reader(mover.entity, agent.grid, &around),
        stepper.survey(mover.entity, mover.at, &around),
    );
    let way = Way { reader: &reader, wants, survey: &survey, lead: survey.lead().map(|place| &wants[place]) };
    // A large agent may need to be its own width away.
    let mut near = vec![to];
    for _ in 0..mover.size.max(crowd.holders(mover, to).map(|holder| holder.size).max()?) {
        near = near.iter().flat_map(|&cell| way.ways_from(cell)).filter(|&cell| cell != mover.at).collect();
        near.sort_unstable();
        near.dedup();
        if let Some(&cell) =
            near.iter().filter(|&&cell| around.is_free(cell)).min_by_key(|&&cell| way.height(cell))
        {
            return Some(cell);
        }
    }
    None
}

struct Way<'a, C> {
    reader: &'a MapReader<'a, C>,
    wants: &'a [Want],
    survey: &'a Survey,
    lead: Option<&'a Want>,
}

impl<C: Crowd> Way<'_, C> {
    fn height(&self, cell: Cell) -> i32 {
        self.lead.map_or(0, |lead| self.reader.distance_at(lead, cell))
    }

    fn is_lower(&self, cell: Cell) -> bool {
        self.height(cell) < self.height(self.survey.at)
    }

    /// The neighbours and the links that the terrain and the agent's limits allow.
    fn ways_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let share_at = move |want, cell| share(want, self.reader.distance_at(want, cell));
        let limits = self.wants.iter().filter(|want| want.is_limit());
        let ways = self.reader.grid.exits(cell).chain(self.reader.grids.links.from(cell, self.reader.grid));
        ways.filter(move |&next| limits.clone().all(|limit| share_at(limit, next) <= share_at(limit, cell)))
    }

    fn is_bottom(&self, cell: Cell) -> bool {
        !self.ways_from(cell).any(|next| self.height(next) < self.height(cell))
    }

    fn is_still_good(&self, detour: &[Cell]) -> bool {
        let Some((&end, &next)) = detour.first().zip(detour.last()) else { return false };
        self.is_lower(end) && self.ways_from(self.survey.at).any(|cell| cell == next)
    }

    /// The far end of a link is weighed as a neighbour would be: by the sum, or by the lead once the agent has stalled.
    fn link_to_take(&self, commitment: &Commitment) -> Option<Cell> {
        let (survey, here) = (self.survey, self.survey.here());
        self.reader.grids.links.from(here.cell, self.reader.grid).next()?;
        let ends = self.ways_from(here.cell).filter(|&end| !survey.exits().any(|exit| exit.cell == end));
        let lowest_sum = survey.exits().map(|exit| exit.sum).fold(here.sum, i64::min);
        let is_committed = commitment.stalled_at().is_some() && !survey.is_lower_than_where_it_stalled;
        if self.lead.is_some() && (is_committed || lowest_sum == here.sum) {
            let lowest = survey.exits().map(|exit| exit.to_lead).fold(here.to_lead, i32::min);
            return ends.min_by_key(|&end| self.height(end)).filter(|&end| self.height(end) < lowest);
        }
        let sum_at = |&end: &Cell| self.reader.total_elsewhere(self.wants, &survey.sum, end);
        ends.filter(|&end| Some(end) != commitment.came_from())
            .min_by_key(sum_at)
            .filter(|end| sum_at(end) < lowest_sum)
    }

    /// A queue for one thing sorts itself out from the front, and one who stands on the goal cannot be gone round.
    /// Neither is worth a search, which is what keeps a horde cheap.
    fn is_held_up_by_a_stranger(&self, mover: &Occupant, stepper: &Stepper, crowd: &Occupancy) -> bool {
        let is_in_my_queue = |holder: &Occupant| {
            let Ok((_, agent, wants, _)) = stepper.agents.get(holder.entity) else { return false };
            let is_alike = mover.agent.is_some_and(|own| own.grid == agent.grid) && !holder.is_on_detour;
            let has_my_lead = |lead: &Want| {
                let first = wants.iter().find(|want| want.range().is_none());
                first.is_some_and(|want| self.reader.rank(want) == self.reader.rank(lead))
            };
            is_alike && self.lead.is_some_and(has_my_lead) && crowd.may_pass(mover, holder)
        };
        self.survey.down_the_lead().any(|exit| {
            crowd.holders(mover, exit.cell).any(|holder| {
                !is_in_my_queue(holder) && (crowd.may_pass(mover, holder) || !self.is_bottom(exit.cell))
            })
        })
    }

    /// The shortest way to a cell below `height`, through those that the mover may pass, with its first step last. It is empty if there is none.
    fn search(&self, mover: &Occupant, height: i32, reach: u32, crowd: &Occupancy) -> Vec<Cell> {
        let is_own_goal = matches!(self.lead.map(Want::target), Some(Target::Place(_)));
        let mut came_from = HashMap::from([(mover.at, mover.at)]);
        let mut frontier = VecDeque::from([(mover.at, 0)]);
        while let Some((cell, steps)) = frontier.pop_front().filter(|&(_, steps)| steps <= reach) {
            // Another's cell will do only if it is the mover's own goal, or the mover would just be jumping a queue.
            let is_free = crowd.holders(mover, cell).next().is_none();
            if self.height(cell) < height && (is_free || (is_own_goal && self.is_bottom(cell))) {
                let back = std::iter::successors(Some(cell), |cell| came_from.get(cell).copied());
                return back.take(steps as usize).collect();
            }
            for next in self.ways_from(cell) {
                if !came_from.contains_key(&next)
                    && crowd.holders(mover, next).all(|holder| crowd.may_pass(mover, holder))
                {
                    came_from.insert(next, cell);
                    frontier.push_back((next, steps + 1));
                }
            }
        }
        Vec::new()
    }
}
