//! Rewinding. The past is occasional snapshots and the steps between them. The future is only the
//! steps, so it plays out again under whatever rules are then in force.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::spells::Spells;
use crate::field::Cell;
use crate::game::Game;
use crate::player::{Action, Refusal};
use crate::populate::Edit;
use crate::rules::Rules;
use crate::snapshot::Snapshot;

const STEPS_A_MARK: usize = 25;
/// Each of the latest so many steps has a mark too, so that stepping back plays one turn and not two dozen.
const RECENT_MARKS: usize = 8;
const TURNS_KEPT: u32 = 1000;
const FUTURES_KEPT: usize = 20;

#[derive(Clone, PartialEq)]
enum TimelineEntry {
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
    /// The oldest first. None lies ahead of `now`.
    recent: VecDeque<Mark>,
    steps: Vec<TimelineEntry>,
    now: usize,
    /// Each is all the steps as they were before something else was done in the past. The newest first.
    set_aside: VecDeque<Vec<TimelineEntry>>,
    /// How many steps have just been set aside, until someone has been told.
    pub displaced: Option<usize>,
    pub spells: Spells,
}

impl Mark {
    fn of(game: &Game, steps: usize) -> Self {
        Self { steps, rules: game.rules().clone(), snapshot: game.snapshot() }
    }
}

impl TimelineEntry {
    /// Under other rules an action may no longer be possible, and then the player waits.
    fn take(&self, game: &mut Game) {
        match self {
            TimelineEntry::Act(action) => drop(game.act_or_wait(action.clone())),
            TimelineEntry::Edit(edit, at) => drop(game.edit(edit, *at)),
        }
    }
}

impl Timeline {
    pub fn new(game: &Game) -> Self {
        let (marks, recent, steps, set_aside, spells) = Default::default();
        let mut timeline = Self { marks, recent, steps, now: 0, set_aside, displaced: None, spells };
        timeline.mark(game);
        timeline.spells.note(game, 0);
        timeline
    }

    /// Takes over the steps of `old`, unless it has a plan of its own, and comes as far as that had.
    pub fn follow(&mut self, old: &Timeline, game: &mut Game) {
        if self.steps.is_empty() {
            self.steps.clone_from(&old.steps);
        }
        self.seek(game, old.now);
    }

    /// Lays these actions out as the future.
    pub fn plan(&mut self, actions: impl Iterator<Item = Action>) {
        self.steps.truncate(self.now);
        self.steps.extend(actions.map(TimelineEntry::Act));
    }

    /// Takes in the turn that `game` has just played. Any future is set aside.
    pub fn note_turn(&mut self, game: &Game) {
        self.branch(TimelineEntry::Act(game.last_action.clone()), game);
    }

    pub fn edit(&mut self, game: &mut Game, edit: Edit, at: Cell) -> Result<(), Refusal> {
        game.edit(&edit, at)?;
        self.branch(TimelineEntry::Edit(edit, at), game);
        Ok(())
    }

    /// Call it when the rules have changed. The future is kept.
    pub fn mark(&mut self, game: &Game) {
        self.marks.retain(|mark| mark.steps < self.now);
        self.marks.push(Mark::of(game, self.now));
        let stale = self.marks.partition_point(|mark| mark.snapshot.clock.turn + TURNS_KEPT < game.turn());
        self.marks.drain(..stale.saturating_sub(1));
    }

    /// How many steps lie behind, and how many ahead.
    pub fn extent(&self) -> (usize, usize) {
        (self.now - self.marks[0].steps, self.steps.len() - self.now)
    }

    pub fn now(&self) -> usize {
        self.now
    }

    /// The steps that can be sought.
    pub fn span(&self) -> RangeInclusive<usize> {
        self.marks[0].steps..=self.steps.len()
    }

    pub fn seek(&mut self, game: &mut Game, step: usize) {
        match step.checked_sub(self.now) {
            Some(ahead) => {
                for _ in 0..ahead.min(self.extent().1) {
                    self.forward(game);
                }
            }
            None => self.rewind(game, self.now - step),
        }
    }

    /// Goes back to where the newest of the futures set aside parted from this one, and takes it up.
    /// This one is then the oldest. Returns whether there was any.
    pub fn swap_future(&mut self, game: &mut Game) -> bool {
        let shared =
            |other: &Vec<TimelineEntry>| other.iter().zip(&self.steps).take_while(|(a, b)| a == b).count();
        self.set_aside.retain(|other| shared(other) >= self.marks[0].steps);
        let Some(other) = self.set_aside.pop_front() else { return false };
        let fork = shared(&other).min(self.now);
        self.seek(game, fork);
        self.spells.forget_after(fork);
        self.set_aside.push_back(std::mem::replace(&mut self.steps, other));
        true
    }

    /// The turns played since the level was last edited.
    pub fn turns_since_edit(&self) -> usize {
        self.steps[self.marks[0].steps..self.now]
            .iter()
            .rev()
            .take_while(|it| matches!(it, TimelineEntry::Act(_)))
            .count()
    }

    /// The run as it was last edited, and what the player does from there.
    pub fn since_edit(&self) -> (Game, Vec<Action>) {
        let start = self.now - self.turns_since_edit();
        let mark = self.marks.iter().rfind(|mark| mark.steps <= start).unwrap_or(&self.marks[0]);
        let mut game = Game::at(&mark.rules, mark.snapshot.clone());
        for step in self.steps[mark.steps..start].iter() {
            step.take(&mut game);
        }
        let action = |step: &TimelineEntry| {
            if let TimelineEntry::Act(action) = step { Some(action.clone()) } else { None }
        };
        (game, self.steps[start..].iter().map_while(action).collect())
    }

    /// Takes the next step again or, past the last, waits.
    pub fn forward(&mut self, game: &mut Game) {
        if self.now == self.steps.len() && !game.is_over() {
            self.steps.push(TimelineEntry::Act(Action::Wait));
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
        // The last step is taken again, because a snapshot does not say what happened in it.
        self.recent.retain(|mark| mark.steps < self.now);
        let nearest = self.recent.back().into_iter().chain(self.marks.last()).max_by_key(|mark| mark.steps);
        let (Some(mark), rules) = (nearest, game.rules().clone()) else { return };
        game.enter(mark.rules.clone(), mark.snapshot.clone());
        for step in mark.steps..self.now {
            self.steps[step].take(game);
            self.mark_recent(game, step + 1);
        }
        if !Arc::ptr_eq(&rules.0, &game.rules().0) && game.reload(&rules).is_ok() {
            self.mark(game);
        }
    }

    fn branch(&mut self, step: TimelineEntry, game: &Game) {
        if self.now < self.steps.len() {
            self.displaced = Some(self.steps.len() - self.now);
            self.set_aside.push_front(self.steps.clone());
            self.set_aside.truncate(FUTURES_KEPT);
            self.spells.forget_after(self.now);
        }
        self.steps.truncate(self.now);
        self.steps.push(step);
        self.advance(game);
    }

    fn advance(&mut self, game: &Game) {
        self.now += 1;
        self.spells.note(game, self.now);
        self.mark_recent(game, self.now);
        if self.now.is_multiple_of(STEPS_A_MARK) {
            self.mark(game);
        }
    }

    fn mark_recent(&mut self, game: &Game, steps: usize) {
        if steps + RECENT_MARKS > self.now {
            self.recent.push_back(Mark::of(game, steps));
            self.recent.drain(..self.recent.len().saturating_sub(RECENT_MARKS));
        }
    }
}
