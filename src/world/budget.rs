//! Bounds the work of outcomes. They set each other off, and `Around` within `Around` multiplies, so a
//! short file could otherwise ask for any amount.

use bevy::prelude::*;

use crate::field::Area;
use crate::rules::Outcome;

/// A chain of triggers stops at this depth.
const DEEPEST_CHAIN: u32 = 16;
/// A unit is one outcome for one target, or one cell looked at. A chain may always use this many.
const ALLOWANCE: u32 = 100;
/// Beyond the allowance, this many for one chain, and for all the chains of a turn.
const MOST_A_CHAIN: u32 = 50_000;
const MOST_A_TURN: u32 = 250_000;

/// A chain is all that one act, effect or reaction sets off.
#[derive(Resource, Default)]
pub(crate) struct Budget {
    depth: u32,
    spent_by_chain: u32,
    spent_by_turn: u32,
}

pub(super) fn renew_budget(mut budget: ResMut<Budget>) {
    *budget = Budget::default();
}

impl Budget {
    /// Returns whether one more list of outcomes may begin. If so, call `leave` after it.
    pub(super) fn enter(&mut self) -> bool {
        if self.depth == 0 {
            self.spent_by_chain = 0;
        }
        let may_enter = self.depth < DEEPEST_CHAIN;
        self.depth += u32::from(may_enter);
        may_enter
    }

    pub(super) fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Returns whether `outcome` may be carried out. `sight` is how far it looks for its target.
    pub(super) fn afford(&mut self, outcome: &Outcome, sight: u32, level: Area) -> bool {
        let beyond = |spent: u32| spent.saturating_sub(ALLOWANCE);
        let before = self.spent_by_chain;
        let after = before.saturating_add(work_of(outcome, sight, level));
        let is_spent = beyond(before) >= MOST_A_CHAIN || self.spent_by_turn >= MOST_A_TURN;
        if is_spent && after > ALLOWANCE {
            return false;
        }
        self.spent_by_chain = after;
        self.spent_by_turn = self.spent_by_turn.saturating_add(beyond(after) - beyond(before));
        true
    }
}

/// Not counting the outcomes inside it.
fn work_of(outcome: &Outcome, sight: u32, level: Area) -> u32 {
    /// Looking for a creature in a cell is this much cheaper than tracing a line to it.
    const CELLS_A_UNIT: u32 = 8;
    /// And a glance at a cell's terrain is this much cheaper.
    const GLANCES_A_UNIT: usize = 512;
    let square = |radius: u32| (2 * radius + 1).pow(2);
    1 + match outcome {
        Outcome::Around(radius, what, _) | Outcome::Everyone(radius, what, _) => {
            square(radius.0) / if what.picks_cells() { 1 } else { CELLS_A_UNIT }
        }
        Outcome::Signal(_) => (level.len() / GLANCES_A_UNIT) as u32,
        Outcome::Dash { cells, .. } | Outcome::Slam { cells, .. } => cells.0,
        Outcome::To(..) => square(sight) / CELLS_A_UNIT,
        Outcome::Teleport(range) => square(range.0),
        Outcome::Spawn { .. } | Outcome::Raise(_) => square(super::births::NEAR),
        Outcome::Push(cells) | Outcome::Pull(cells) => cells.0,
        _ => 0,
    }
}
