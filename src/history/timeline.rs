//! Rewinding. The past is occasional snapshots and the steps between them. The future is only the
//! steps, so it plays out again under whatever rules are then in force.

use std::sync::Arc;

use crate::field::Cell;
use crate::game::Game;
use crate::player::{Action, Refusal};
use crate::populate::Edit;
use crate::rules::Rules;
use crate::snapshot::Snapshot;

const STEPS_A_MARK: usize = 25;
const TURNS_KEPT: u32 = 1000;

enum Step {
    Act(Action),
    Edit(Edit, Cell),
}

/// The run after this many steps, and the rules that the next ones were played under.
struct Mark {
    steps: usize,
    rules: Rules,
    snapshot: Snapshot,
}

pub(crate) struct Timeline {
    /// Never empty, and none lies ahead of `now`.
    marks: Vec<Mark>,
    steps: Vec<Step>,
    now: usize,
}

impl Step {
    /// Under other rules an action may no longer be possible, and then the player waits.
    fn take(&self, game: &mut Game) {
        match self {
            Step::Act(action) => drop(game.act_or_wait(action.clone())),
            Step::Edit(edit, at) => drop(game.edit(edit, *at)),
        }
    }
}

impl Timeline {
    pub fn new(game: &Game) -> Self {
        let mut timeline = Self { marks: Vec::new(), steps: Vec::new(), now: 0 };
        timeline.mark(game);
        timeline
    }

    /// Lays these actions out as the future.
    pub fn plan(&mut self, actions: impl Iterator<Item = Action>) {
        self.steps.truncate(self.now);
        self.steps.extend(actions.map(Step::Act));
    }

    /// Takes in the turn that `game` has just played, in place of any future.
    pub fn note_turn(&mut self, game: &Game) {
        self.branch(Step::Act(game.last_action.clone()), game);
    }

    pub fn edit(&mut self, game: &mut Game, edit: Edit, at: Cell) -> Result<(), Refusal> {
        game.edit(&edit, at)?;
        self.branch(Step::Edit(edit, at), game);
        Ok(())
    }

    /// Call it when the rules have changed. The future is kept.
    pub fn mark(&mut self, game: &Game) {
        self.marks.retain(|mark| mark.steps < self.now);
        self.marks.push(Mark { steps: self.now, rules: game.rules().clone(), snapshot: game.snapshot() });
        let stale = self.marks.partition_point(|mark| mark.snapshot.clock.turn + TURNS_KEPT < game.turn());
        self.marks.drain(..stale.saturating_sub(1));
    }

    /// How many steps lie behind, and how many ahead.
    pub fn extent(&self) -> (usize, usize) {
        (self.now - self.marks[0].steps, self.steps.len() - self.now)
    }

    /// Takes the next step again or, past the last, waits.
    pub fn forward(&mut self, game: &mut Game) {
        if self.now == self.steps.len() && !game.is_over() {
            self.steps.push(Step::Act(Action::Wait));
        }
        if let Some(step) = self.steps.get(self.now) {
            step.take(game);
            self.advance(game);
        }
    }

    /// Goes back to how things really stood, but keeps the rules that are in force now.
    pub fn rewind(&mut self, game: &mut Game, steps: usize) {
        self.now -= steps.min(self.extent().0);
        self.marks.retain(|mark| mark.steps <= self.now);
        let (Some(mark), rules) = (self.marks.last(), game.rules().clone()) else { return };
        game.enter(mark.rules.clone(), mark.snapshot.clone());
        self.steps[mark.steps..self.now].iter().for_each(|step| step.take(game));
        if !Arc::ptr_eq(&rules.0, &mark.rules.0) && game.reload(&rules).is_ok() {
            self.mark(game);
        }
    }

    fn branch(&mut self, step: Step, game: &Game) {
        self.steps.truncate(self.now);
        self.steps.push(step);
        self.advance(game);
    }

    fn advance(&mut self, game: &Game) {
        self.now += 1;
        if self.now.is_multiple_of(STEPS_A_MARK) {
            self.mark(game);
        }
    }
}
