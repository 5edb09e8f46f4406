//! Agents take their steps one at a time: in which order, and what each would do when its turn comes.

mod scoring;
mod survey;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub(crate) use self::scoring::survey_all;
pub use self::survey::Survey;
pub(crate) use self::survey::lowest;
use super::step::choose_step;
use super::{Agent, Commitment, Crowd, Maps, Step, StepRule, WORTH_A_RADIX_SORT, Weights};
use crate::field::Cell;
use crate::field::prefetch::prefetch;

/// Steps agents by [the rule](StepRule). The plugin's own resolving is a short loop over this, and a game
/// whose agents do more than step writes its own. Detours, [links](super::Link) and large agents are no part of the rule.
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
    pub(crate) maps: Maps<'w>,
    pub(crate) agents: Query<'w, 's, (Entity, &'static Agent, &'static Weights, &'static Survey)>,
    commitments: Query<'w, 's, &'static mut Commitment>,
}

impl<'w> Stepper<'w, '_> {
    /// The agents that have a step to take, lowest on their own leads first, so that a queue moves
    /// off from its front.
    pub fn line_up(&self) -> Vec<Entity> {
        let mut line = Vec::new();
        for (entity, agent, _, survey) in &self.agents {
            if agent.steps > 0 && !survey.must_wait {
                line.push((survey.here().to_lead, agent.order, survey.at, entity));
            }
        }
        if line.len() < WORTH_A_RADIX_SORT {
            line.sort_unstable();
        } else {
            radsort::sort_by_key(&mut line, |&(lead, ..)| lead);
            line.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::sort_unstable);
        }
        line.into_iter().map(|(.., entity)| entity).collect()
    }

    /// Starts what this agent's step will need on its way to the cache, since the line is in no order in memory.
    #[inline]
    pub(crate) fn prefetch(&self, agent: Entity) {
        if let (Ok((.., survey)), Some(commitment)) = (self.agents.get(agent), self.commitment(agent)) {
            prefetch(survey);
            prefetch(commitment);
        }
    }

    /// What `agent` finds round it, standing `at` this cell.
    #[inline]
    pub fn survey(&self, agent: Entity, at: Cell, crowd: &impl Crowd) -> Survey {
        let Ok((_, mover, weights, made_ahead)) = self.agents.get(agent) else { return Survey::default() };
        let stalled_at = self.commitment(agent).and_then(Commitment::stalled_at);
        if made_ahead.serves(at, stalled_at) {
            return *made_ahead;
        }
        self.maps.reader(agent, mover.grid, crowd).survey(weights, at, stalled_at)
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
        let Some(commitment) = self.commitment(agent) else { return Step::new(StepRule::Sum, None) };
        let step = choose_step(survey, commitment, crowd, ties);
        if step.rule != StepRule::Blocked {
            return step;
        }
        if let Some(to) = self.way_through(agent, survey, crowd, ties) {
            return Step { to: Some(to), ..step };
        }
        Step { to: way_round(survey, commitment, crowd, ties), is_blocked: true, is_sideways: true, ..step }
    }

    /// The lowest free neighbour, even if that is uphill, for an agent that never stands still.
    pub fn choose_any(&self, survey: &Survey, crowd: &impl Crowd, ties: &mut impl FnMut(u32) -> u32) -> Step {
        let to = lowest(survey.free_exits(crowd), ties).map(|exit| exit.cell);
        Step { is_blocked: to.is_none(), ..Step::new(StepRule::Sum, to) }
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

/// A step that is level on the lead. New cells come first, and one that it has left twice is not
/// tried again, or it would pace beside a queue for ever.
fn way_round(
    survey: &Survey,
    commitment: &Commitment,
    crowd: &impl Crowd,
    ties: &mut impl FnMut(u32) -> u32,
) -> Option<Cell> {
    let level = survey.free_exits(crowd).filter(|exit| exit.to_lead == survey.here().to_lead);
    for most in [0, 1] {
        if let Some(exit) =
            lowest(level.clone().filter(|exit| commitment.times_left(exit.cell) <= most), ties)
        {
            return Some(exit.cell);
        }
    }
    None
}
