//! What an agent remembers between steps, so that it does not dither.

use bevy::prelude::*;

use super::Step;
use crate::field::Cell;

/// What keeps an agent from dithering. It is all of an agent that a saved game needs beside its
/// weights. The plugin keeps it up, unless you [resolve steps yourself](super::Stepper).
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
pub struct Commitment {
    pub(super) committed_at: Option<Cell>,
    /// Where it was before its last act, if that moved it.
    pub(super) came_from: Option<Cell>,
    /// Each cell that it has sidestepped out of since it last stepped lower, once or twice.
    pub(super) left: Vec<Cell>,
    pub(super) blocked_for: u32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) progress: Progress,
}

/// What the plugin's own resolving remembers of an agent. It keeps nothing elsewhere, so a restored agent goes on as it would have.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Progress {
    /// A hash of its weights, and the number of goals on their maps, as they were at its last step.
    pub weights: u64,
    pub goals: u64,
    /// How many steps it has chosen. Ties are broken by this and its cell.
    pub steps: u32,
    /// How often it has been pushed back while it was blocked, since it was last at rest.
    pub setbacks: u32,
    /// It stayed put when it last had a step.
    pub has_step_in_hand: bool,
    /// The cells of its way round an obstacle, with the next one last.
    pub detour: Vec<Cell>,
}

impl Commitment {
    /// Where it committed to its lead, if it has.
    #[inline]
    pub fn stalled_at(&self) -> Option<Cell> {
        self.committed_at
    }

    /// How many times running every way down its lead has been taken.
    pub fn blocked_for(&self) -> u32 {
        self.blocked_for
    }

    /// Lets it weigh all its wants again, as when something new has turned up.
    pub fn release(&mut self) {
        self.committed_at = None;
    }

    /// As [`Commitment::release`], and the step back is no longer taken for dithering.
    pub(super) fn reconsider(&mut self) {
        (self.committed_at, self.came_from) = (None, None);
    }

    /// For a change of state. It still remembers where it came from, and where it has tried to get round a crowd, or one
    /// whose mind changed with each sidestep would mill about for ever.
    pub fn start_afresh(&mut self) {
        (self.committed_at, self.blocked_for) = (None, 0);
    }

    /// Takes in a step that was chosen at `from`, and whether the agent then really moved.
    #[inline]
    pub fn note_step(&mut self, from: Cell, step: &Step, moved: bool) {
        (self.committed_at, self.came_from) = (step.stalled_at, moved.then_some(from));
        self.blocked_for = if step.is_blocked { self.blocked_for.saturating_add(1) } else { 0 };
        if step.to.is_some() && !step.is_sideways {
            self.left.clear();
        } else if moved && self.times_left(from) < 2 {
            self.left.push(from);
        }
    }

    /// Takes in an act that was not a step.
    pub fn note_other_act(&mut self) {
        (self.came_from, self.blocked_for) = (None, 0);
    }

    /// Takes in that another agent has traded places with it, and taken `cell`.
    pub fn note_traded(&mut self, cell: Cell) {
        self.came_from = Some(cell);
    }

    #[inline]
    pub(super) fn came_from(&self) -> Option<Cell> {
        self.came_from
    }

    /// How often it has sidestepped out of `cell` since it last stepped lower.
    pub(super) fn times_left(&self, cell: Cell) -> usize {
        self.left.iter().filter(|&&left| left == cell).count()
    }
}
