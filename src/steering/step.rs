//! Stepping: in which order agents go, and where each would go when its turn comes.

use std::cmp::Reverse;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::choice::Choice;
use super::{Agent, Commitment, Crowd, Maps, Survey, WORTH_A_RADIX_SORT, Weights};
use crate::field::Cell;
use crate::field::prefetch::prefetch;

/// What settled a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepRule {
    /// It is in a cell that it cannot cross, and steps out.
    Escape,
    /// It takes the free neighbour with the lowest sum, if that is lower than its own cell.
    Sum,
    /// No step lowered the sum, or only the step back, while the lead still fell. So it takes only
    /// steps that lower the lead, until its sum is lower than where it stalled.
    Commit,
    /// It is committed, and every lower cell is taken. It trades places, goes round, or waits.
    Blocked,
}

/// What an agent would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// `None` to stay. If the cell is taken, its holder is to trade places, or the game has offered
    /// to [make room](Crowd::makes_room).
    pub to: Option<Cell>,
    /// Why.
    pub rule: StepRule,
    pub(super) stalled_at: Option<Cell>,
    /// Every way down its lead was taken.
    pub(super) blocked: bool,
    /// It is level on the lead, as to get round a crowd.
    pub(super) sideways: bool,
}

impl Step {
    /// A step out of harm that the game has chosen by its own rules.
    pub fn escape(to: Cell) -> Self {
        Self { to: Some(to), rule: StepRule::Escape, stalled_at: None, blocked: false, sideways: false }
    }
}

/// The step rule, for a game whose agents do more than step, and whose acts change what the next
/// agent finds. See [`StepRule`] for the rule, which the plugin's own resolving uses too.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::steering::prelude::*;
/// use downhill::steering::{NoCrowd, Stepper};
///
/// // Ghosts, which pass through each other.
/// fn drift(mut stepper: Stepper, mut positions: Query<&mut Position>) {
///     for ghost in stepper.line_up() {
///         let Ok(mut at) = positions.get_mut(ghost) else { continue };
///         let survey = stepper.survey(ghost, at.0, &NoCrowd);
///         let step = stepper.choose(ghost, &survey, &NoCrowd, &mut |_| 0);
///         if let Some(mut commitment) = stepper.commitment_mut(ghost) {
///             commitment.note_step(at.0, &step, step.to.is_some());
///         }
///         at.0 = step.to.unwrap_or(at.0);
///     }
/// }
/// App::new()
///     .add_plugins(SteeringPlugin::new(Update).without_resolving())
///     .add_systems(Update, drift.in_set(SteeringSystems::Resolve))
///     .update();
/// ```
#[derive(SystemParam)]
pub struct Stepper<'w, 's> {
    pub(super) maps: Maps<'w>,
    pub(super) agents: Query<'w, 's, (Entity, &'static Agent, &'static Weights, &'static Survey)>,
    commitments: Query<'w, 's, &'static mut Commitment>,
}

impl<'w> Stepper<'w, '_> {
    /// The agents that have a step to take, lowest on their own leads first, so that a queue moves
    /// off from its front.
    pub fn line_up(&self) -> Vec<Entity> {
        let ready = self.agents.iter().filter(|(_, agent, ..)| agent.steps > 0);
        let (mut line, agents): (Vec<_>, Vec<_>) = ready
            .zip(0..)
            .map(|((entity, agent, _, survey), place)| ((survey.lead_value, place), (agent.order, entity)))
            .unzip();
        sort_line(&mut line, |place| agents[place]);
        line.into_iter().map(|(_, place)| agents[place as usize].1).collect()
    }

    /// Starts what this agent's step will need on its way to the cache, and changes nothing. The line is
    /// in no order in memory, so a horde goes faster if you call this for the agent some eight places on.
    #[inline]
    pub fn prefetch(&self, agent: Entity) {
        if let (Ok((_, agent, weights, survey)), Some(commitment)) =
            (self.agents.get(agent), self.commitment(agent))
        {
            _ = (prefetch(agent), prefetch(weights), prefetch(survey), prefetch(commitment));
        }
    }

    /// What was scored for `agent` or, if it has moved since or minds its flock, a fresh survey.
    #[inline]
    pub fn survey(&self, agent: Entity, at: Cell, crowd: &impl Crowd) -> Survey {
        let Ok((_, mover, weights, scored)) = self.agents.get(agent) else { return Survey::default() };
        let stalled_at = self.commitment(agent).and_then(Commitment::stalled_at);
        match scored.is_fresh(mover, at)
            && !scored.provisional
            && stalled_at.is_none_or(|it| scored.stalled_at == Some(it))
        {
            true => *scored,
            false => self.maps.reader(agent, mover.grid, crowd).survey(weights, at, stalled_at),
        }
    }

    /// Straight steps win ties. For the rest, `ties(n)` must give a number below `n`.
    #[inline]
    pub fn choose(
        &self,
        agent: Entity,
        survey: &Survey,
        crowd: &impl Crowd,
        ties: &mut impl FnMut(u32) -> u32,
    ) -> Step {
        let stay = Step { to: None, rule: StepRule::Sum, stalled_at: None, blocked: false, sideways: false };
        let Some(commitment) = self.commitment(agent) else { return stay };
        let (committed, free) = (survey.still_stalled_at(commitment).is_some(), crowd.free_round(survey.at));
        let choice = survey.options.choose(committed, commitment.way_back(survey.at), free, ties);
        let step = survey.step(choice, commitment);
        if step.rule != StepRule::Blocked {
            return step;
        }
        match self.way_through(agent, survey, crowd, ties) {
            None => {
                survey.step(survey.options.go_round(commitment.untried(survey.at), free, ties), commitment)
            }
            to => Step { to, ..step },
        }
    }

    /// The lowest free neighbour, even if that is uphill, for an agent that never stands still.
    pub fn choose_any(&self, survey: &Survey, crowd: &impl Crowd, ties: &mut impl FnMut(u32) -> u32) -> Step {
        let free = survey.options.exits & crowd.free_round(survey.at);
        let to = survey.options.best(free, ties).map(|n| survey.at + Cell::STEPS[n]);
        Step { to, rule: StepRule::Sum, stalled_at: None, blocked: to.is_none(), sideways: false }
    }

    /// The maps that it reads.
    pub fn maps(&self) -> &Maps<'w> {
        &self.maps
    }

    /// `None` if it is no agent.
    #[inline]
    pub fn commitment(&self, agent: Entity) -> Option<&Commitment> {
        self.commitments.get(agent).ok()
    }

    /// Tell it what came of each act.
    #[inline]
    pub fn commitment_mut(&mut self, agent: Entity) -> Option<Mut<'_, Commitment>> {
        self.commitments.get_mut(agent).ok()
    }
}

impl Survey {
    #[inline]
    pub(super) fn step(&self, Choice { direction, rule, sideways }: Choice, commitment: &Commitment) -> Step {
        let commits = matches!(rule, StepRule::Commit | StepRule::Blocked);
        Step {
            to: direction.map(|n| self.at + Cell::STEPS[usize::from(n & 7)]),
            rule,
            stalled_at: commits.then(|| self.still_stalled_at(commitment).unwrap_or(self.at)),
            blocked: rule == StepRule::Blocked && sideways,
            sideways,
        }
    }
}

/// Sorts pairs of a lead's value and a place in some list. Equal values go by `rank` of the place.
pub(super) fn sort_line<K: Ord>(line: &mut [(i32, u32)], rank: impl Fn(usize) -> K) {
    let rank = |&(_, place): &(i32, u32)| rank(place as usize);
    if line.len() < WORTH_A_RADIX_SORT {
        return line.sort_unstable_by_key(|pair| (pair.0, rank(pair)));
    }
    // A table is often in order of rank, one way or the other, and the sort keeps that.
    if line.is_sorted_by_key(|pair| Reverse(rank(pair))) {
        line.reverse();
    }
    let is_ranked = line.is_sorted_by_key(rank);
    radsort::sort_by_key(line, |&(lead, _)| lead);
    if !is_ranked {
        line.chunk_by_mut(|a, b| a.0 == b.0).for_each(|level| level.sort_unstable_by_key(rank));
    }
}
