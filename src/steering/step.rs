//! The sum chooses each step.
//!
//! An agent steps to the free neighbour with the lowest sum, if that is lower than where it stands.
//!
//! That alone can trap it. Two wants may cancel out, and leave a dip in the sum that is the goal of
//! neither: a false minimum. So each agent has a lead, which is the first of its wants that has no range and
//! whose goals it can reach. An agent that stalls short of its lead commits: it follows the lead
//! alone, whose map has no such dips, until its sum is lower than it was where it stalled.
//!
//! A commitment also ends when a new goal appears on a map that the agent wants, so bait always gets a hearing.
//! [`Commitment`] remembers where the agent stalled, and [`Survey`] hands over the nine cells of `sum.rs` as choices.

use super::stepper::lowest;
use super::{Commitment, Crowd, Survey};
use crate::field::Cell;

/// One of the nine cells that an agent could be in next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub cell: Cell,
    pub sum: i64,
    /// The distance on the lead's map. With no lead, it is the same in every cell.
    pub lead: i32,
    pub is_diagonal: bool,
}

/// What settled a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepRule {
    /// It is in a cell that it cannot cross, and steps out.
    Escape,
    /// It takes the free neighbour with the lowest sum, if that is lower than its own cell.
    Sum,
    /// A neighbour was nearer to its lead, but no step lowered the sum, except perhaps the step back. So
    /// it takes only steps towards the lead, until its sum is lower than where it stalled.
    Commit,
    /// It is committed, and others stand in every cell that is nearer to its lead. [`Stepper`](super::Stepper)
    /// then has it trade places, go round, or wait.
    Blocked,
}

/// What an agent would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// `None` to stay. If another agent is in the cell, the two are to trade places, or the game has offered
    /// to [make room](Crowd::makes_room).
    pub to: Option<Cell>,
    /// Why.
    pub rule: StepRule,
    /// Where the agent stalled, if it is committed.
    pub(crate) stalled_at: Option<Cell>,
    /// Every way down its lead was taken, and nobody would trade places.
    pub(crate) is_blocked: bool,
    /// The step brings it no nearer to its lead and no farther, as when it goes round a crowd.
    pub(crate) is_sideways: bool,
}

impl Step {
    /// A step out of harm that the game has chosen by its own rules.
    pub fn escape(to: Cell) -> Self {
        Self::new(StepRule::Escape, Some(to))
    }

    pub(crate) fn new(rule: StepRule, to: Option<Cell>) -> Self {
        Self { to, rule, stalled_at: None, is_blocked: false, is_sideways: false }
    }
}

/// The step rule. `lowest` picks the choice with the lowest sum, and calls `ties(n)` for a number below `n` to break a tie.
#[inline]
pub(crate) fn choose_step(
    survey: &Survey,
    commitment: &Commitment,
    crowd: &impl Crowd,
    ties: &mut impl FnMut(u32) -> u32,
) -> Step {
    // An exit is a neighbour that the terrain lets the agent step to. It is free if nobody stands there.
    let (here, free) = (survey.here(), survey.free_exits(crowd));
    if survey.is_stranded
        && let Some(way_out) = lowest(free.clone(), ties)
    {
        return Step::new(StepRule::Escape, Some(way_out.cell));
    }

    // Stepping straight back to where it came from would be dithering, so that does not count as a way on.
    let downhill = free.clone().filter(|exit| exit.sum < here.sum);
    let has_way_on = downhill.clone().any(|exit| Some(exit.cell) != commitment.came_from());
    let is_short_of_lead = survey.exits().any(|exit| exit.lead < here.lead);
    let stalls_here = is_short_of_lead && !has_way_on;

    let commitment_is_over = survey.lead().is_none() || survey.is_lower_than_where_it_stalled;
    let stalled_before = if commitment_is_over { None } else { commitment.stalled_at() };
    if !stalls_here && stalled_before.is_none() {
        let best = lowest(downhill, ties);
        let is_sideways = survey.lead().is_some() && best.is_some_and(|best| best.lead == here.lead);
        return Step { is_sideways, ..Step::new(StepRule::Sum, best.map(|best| best.cell)) };
    }

    // It is committed, so only steps towards the lead will do. Among those, the sum still decides.
    let best = lowest(free.filter(|exit| exit.lead < here.lead), ties);
    let rule = if best.is_none() && is_short_of_lead { StepRule::Blocked } else { StepRule::Commit };
    Step { stalled_at: stalled_before.or(Some(here.cell)), ..Step::new(rule, best.map(|best| best.cell)) }
}
