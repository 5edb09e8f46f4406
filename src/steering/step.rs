//! The step rule: the lowest sum, unless that stalls, and then the lead alone.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::sum::directions;
use super::{Agent, Commitment, Crowd, Maps, Survey, Weights};
use crate::field::Cell;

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
        let mut order: Vec<_> =
            ready.map(|(entity, agent, _, survey)| (survey.lead_value, agent.order, entity)).collect();
        order.sort_unstable();
        order.into_iter().map(|(.., entity)| entity).collect()
    }

    /// Reads what these agents' steps will need, and changes nothing. The line is in no order in memory, so a
    /// horde goes faster if you call this for each few dozen of it: they then wait for memory together.
    #[inline]
    pub fn read_ahead(&self, agents: &[Entity], crowd: &impl Crowd) {
        for (_, agent, weights, survey) in self.agents.iter_many(agents) {
            let rows = [-1, 0, 1].map(|y| crowd.is_free(survey.at + Cell::new(0, y)));
            std::hint::black_box((agent.steps, weights.first().map(|want| want.parts), rows));
        }
        self.commitments.iter_many(agents).for_each(|it| _ = std::hint::black_box(it.came_from));
    }

    /// What was scored for `agent` or, if it has moved since or minds its flock, a fresh survey.
    #[inline]
    pub fn survey(&self, agent: Entity, at: Cell, crowd: &impl Crowd) -> Survey {
        let Ok((_, mover, weights, scored)) = self.agents.get(agent) else { return Survey::default() };
        let stalled_at = self.commitment(agent).and_then(Commitment::stalled_at);
        match scored.at == at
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
        let mut step =
            Step { to: None, rule: StepRule::Sum, stalled_at: None, blocked: false, sideways: false };
        let Some(commitment) = self.commitment(agent) else { return step };
        let neighbour = |direction: usize| survey.at + Cell::STEPS[direction];
        let free_among = |cells: u8| {
            directions(cells).fold(0, |free, n| free | u8::from(crowd.is_free(neighbour(n))) << n)
        };

        if survey.stranded
            && let Some(direction) = survey.best(free_among(survey.exits), ties)
        {
            return Step::escape(neighbour(direction));
        }
        step.stalled_at = commitment.stalled_at().filter(|_| survey.lead().is_some() && survey.no_better_off);
        if step.stalled_at.is_none() {
            let better = free_among(survey.better);
            let stalled = directions(better).all(|n| Some(neighbour(n)) == commitment.came_from);
            if !stalled || survey.down_the_lead == 0 {
                let direction = survey.best(better, ties);
                let sideways = direction.is_some_and(|n| survey.level_on_lead >> n & 1 == 1);
                return Step { to: direction.map(neighbour), sideways, ..step };
            }
            step.stalled_at = Some(survey.at);
        }
        step.rule = StepRule::Commit;
        step.to = survey.best(free_among(survey.down_the_lead), ties).map(neighbour);
        if step.to.is_some() || survey.down_the_lead == 0 {
            return step;
        }
        step.rule = StepRule::Blocked;
        step.to = self.way_through(agent, survey, crowd, ties);
        if step.to.is_none() {
            (step.blocked, step.sideways) = (true, true);
            step.to = survey.way_round(free_among(survey.level_on_lead), commitment, ties).map(neighbour);
        }
        step
    }

    /// The lowest free neighbour, even if that is uphill, for an agent that never stands still.
    pub fn choose_any(&self, survey: &Survey, crowd: &impl Crowd, ties: &mut impl FnMut(u32) -> u32) -> Step {
        let free = directions(survey.exits).filter(|&n| crowd.is_free(survey.at + Cell::STEPS[n]));
        let to = survey.best(free.fold(0, |free, n| free | 1 << n), ties).map(|n| survey.at + Cell::STEPS[n]);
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
    /// The direction among `candidates` with the lowest sum.
    #[inline]
    pub(super) fn best(&self, candidates: u8, ties: &mut impl FnMut(u32) -> u32) -> Option<usize> {
        const STRAIGHT: u8 = 0b1111;
        let lowest = directions(candidates).map(|n| self.ranks[n]).min()?;
        let tied = directions(candidates).fold(0u8, |tied, n| tied | u8::from(self.ranks[n] == lowest) << n);
        let tied = if tied & STRAIGHT != 0 { tied & STRAIGHT } else { tied };
        let pick = if tied.is_power_of_two() { 0 } else { ties(tied.count_ones()) % tied.count_ones() };
        directions(tied).nth(pick as usize)
    }
}
