//! Playing a puzzle, and making one in the sandbox.

mod controls;
mod dealing;
mod open;
mod proving;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
pub(super) use dealing::{Dealing, deck};
pub(super) use open::OpenPuzzle;

use super::screen::Mode;
use crate::field::Cell;
use crate::game::Game;
use crate::history::Timeline;
use crate::inspect::Lookahead;
use crate::puzzle::{Card, Puzzle};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((open::plugin, controls::plugin, proving::plugin, dealing::plugin));
    let close = |mut commands: Commands| commands.remove_resource::<Attempt>();
    app.add_systems(OnExit(Mode::Puzzle), close.run_if(not(in_state(Mode::Puzzle))));
}

/// The puzzle on screen, and what the player has done to it. It exists only in [`Mode::Puzzle`].
#[derive(Resource)]
pub(crate) struct Attempt {
    pub puzzle: Arc<Puzzle>,
    pub title: String,
    /// The player's edits, in the order that they were made.
    pub made: Vec<usize>,
    /// One at par, unless the search has yet to find any.
    pub answer: Option<Vec<usize>>,
    /// What the player was last told: a hint, a refusal, or why the attempt failed.
    pub remark: Option<String>,
    pub cursor: Cell,
    /// Whether the edits solve it, and on which turn that is decided.
    ending: (bool, u32),
    /// What was made before each change, for undoing it.
    history: Vec<Vec<usize>>,
    timeline: Timeline,
    spare: Lookahead,
}

impl Attempt {
    /// Puts the level back to its first turn, with these edits in place of the last.
    fn restart(&mut self, made: Vec<usize>, game: &mut Game) {
        game.enter(self.puzzle.rules.clone(), self.puzzle.edited(&made));
        self.ending = self.puzzle.play(&made, &mut self.spare);
        (self.made, self.timeline, self.remark) = (made, Timeline::new(game), None);
    }

    fn change(&mut self, made: Vec<usize>, game: &mut Game) {
        if made != self.made {
            self.history.push(self.made.clone());
        }
        self.restart(made, game);
    }

    fn puts_things(&self) -> bool {
        self.puzzle.deal.hand.iter().any(|card| matches!(card, Card::Put(_)))
    }

    /// The edits at this cell that could be made or taken back.
    pub fn choices(&self, cell: Cell) -> Vec<usize> {
        let is_open = |&edit: &usize| self.made.contains(&edit) || self.puzzle.allows(&self.made, edit);
        (0..self.puzzle.edits.len())
            .filter(|&edit| self.puzzle.edits[edit].cell() == cell)
            .filter(is_open)
            .collect()
    }
}
