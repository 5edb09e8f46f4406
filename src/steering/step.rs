//! The sum chooses each step.
//!
//! An agent steps to the free neighbour with the lowest sum, if that is lower than where it stands.
//!
//! That alone can trap it. Two wants may cancel out, and leave a dip in the sum that is the goal of
//! neither: a false minimum. So an agent that stalls short of its lead, the first of its wants that
//! has no range, commits. It follows the lead alone, whose map has no such dips, until its sum is
//! lower than it was where it stalled.

use super::stepper::Choice;
use super::{Commitment, Crowd, Survey};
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

/// The step rule. `survey` holds the agent's sum, and `ties(n)` picks a number below `n`.
#[inline]
pub(crate) fn choose_step(
    survey: &Survey,
    commitment: &Commitment,
    crowd: &impl Crowd,
    ties: &mut impl FnMut(u32) -> u32,
) -> Step {
    let here = survey.here();
    let free = survey.free_exits(crowd);
    if survey.is_stranded
        && let Some(way_out) = lowest(free.clone(), ties)
    {
        return Step::new(StepRule::Escape, Some(way_out.cell));
    }

    let mut downhill = free.clone().filter(|exit| exit.sum < here.sum);
    let lead_falls = survey.exits().any(|exit| exit.lead < here.lead);
    let has_way_on = downhill.clone().any(|exit| Some(exit.cell) != commitment.came_from());
    let stalled_at = survey.still_stalled_at(commitment);
    if stalled_at.is_none() && (has_way_on || !lead_falls) {
        let best = lowest(&mut downhill, ties);
        let is_sideways = survey.lead().is_some() && best.is_some_and(|best| best.lead == here.lead);
        return Step { is_sideways, ..Step::new(StepRule::Sum, best.map(|best| best.cell)) };
    }

    // The sum has stalled, so only steps down the lead will do. Among those, the sum still decides.
    let best = lowest(free.filter(|exit| exit.lead < here.lead), ties);
    let rule = if best.is_none() && lead_falls { StepRule::Blocked } else { StepRule::Commit };
    Step { stalled_at: stalled_at.or(Some(here.cell)), ..Step::new(rule, best.map(|best| best.cell)) }
}

/// The choice with the lowest sum. A straight step beats a diagonal one that is as low, and `ties` settles the rest.
#[inline]
pub(crate) fn lowest(
    choices: impl Iterator<Item = Choice>,
    ties: &mut impl FnMut(u32) -> u32,
) -> Option<Choice> {
    let rank = |choice: &Choice| (choice.sum, choice.is_diagonal);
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
