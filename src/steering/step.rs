//! The sum chooses each step.
//!
//! An agent steps to the free neighbour with the lowest sum, if that is lower than where it stands.
//!
//! That alone can trap it. Two wants may cancel out, and leave a dip in the sum that is the goal of
//! neither: a false minimum. So each agent has a lead, which is the first of its wants that has no range and
//! whose goals it can reach. An agent that stalls short of its lead commits: it follows the lead
//! alone, whose map has no such dips, until its sum is lower than it was where it stalled.
//!
//! [`Commitment`] remembers where the agent stalled. When something new turns up on a map that the agent
//! wants, such as thrown gold, [`Commitment::release`] is called, and it weighs all its wants again.
//!
//! [`Survey`] hands over the nine cells of `sum.rs` as choices. It has already left out the
//! neighbours that are walls, and those that a limit forbids.

use super::stepper::lowest;
use super::{Commitment, Crowd, Survey};
use crate::field::Cell;

/// One of the nine cells that an agent could be in next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    pub cell: Cell,
    pub sum: i64,
    /// The distance on the lead's map. With no lead, it is the same in every cell.
    pub to_lead: i32,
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

/// The step rule has three cases. An agent leaves a cell that it cannot cross. Otherwise, if it has stalled,
/// it follows its lead. Otherwise it steps downhill. `ties(n)` gives a number below `n`, to break a tie.
#[inline]
pub(crate) fn choose_step(
    survey: &Survey,
    commitment: &Commitment,
    crowd: &impl Crowd,
    ties: &mut impl FnMut(u32) -> u32,
) -> Step {
    // An exit is a neighbour that the agent may step to. It is free if nobody stands there.
    let (here, free) = (survey.here(), survey.free_exits(crowd));
    if survey.is_stranded
        && let Some(way_out) = lowest(free.clone(), ties)
    {
        return Step::new(StepRule::Escape, Some(way_out.cell));
    }

    if let Some(stalled_at) = where_it_stalled(survey, commitment, free.clone()) {
        // Only steps towards the lead will do. Among those, the sum still decides.
        let best = lowest(free.filter(|exit| exit.to_lead < here.to_lead), ties);
        let rule =
            if best.is_none() && is_short_of_lead(survey) { StepRule::Blocked } else { StepRule::Commit };
        return Step { stalled_at: Some(stalled_at), ..Step::new(rule, best.map(|best| best.cell)) };
    }

    let best = lowest(free.filter(|exit| exit.sum < here.sum), ties);
    let is_sideways = survey.lead().is_some() && best.is_some_and(|best| best.to_lead == here.to_lead);
    Step { is_sideways, ..Step::new(StepRule::Sum, best.map(|best| best.cell)) }
}

/// The cell where the agent stalled earlier, if it has yet to find a lower sum, or else its own if it stalls now.
#[inline]
fn where_it_stalled(
    survey: &Survey,
    commitment: &Commitment,
    mut free: impl Iterator<Item = Choice>,
) -> Option<Cell> {
    let commitment_holds = survey.lead().is_some() && !survey.is_lower_than_where_it_stalled;
    if commitment_holds && let Some(earlier) = commitment.stalled_at() {
        return Some(earlier);
    }
    // Stepping straight back to where it came from would be dithering, so that does not count as a way on.
    let here = survey.here();
    let has_way_on = free.any(|exit| exit.sum < here.sum && Some(exit.cell) != commitment.came_from());
    if !has_way_on && is_short_of_lead(survey) { Some(here.cell) } else { None }
}

/// Whether some neighbour, free or not, is nearer to its lead.
#[inline]
fn is_short_of_lead(survey: &Survey) -> bool {
    let here = survey.here();
    survey.exits().any(|exit| exit.to_lead < here.to_lead)
}
