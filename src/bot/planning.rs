//! Getting past an encounter. The bot asks the solver, on what it believes, and so needs to be told of no trick.

use super::outlook::Outlook;
use super::{Bot, Style};
use crate::player::Action;
use crate::snapshot::Snapshot;
use crate::solver::{Aim, Problem};
use crate::world::Luck;

/// Turns of search for one plan, and for making a plan that hurts cheaper.
const BUDGET: u32 = 12_000;
const POLISH: u32 = 1_500;
/// After this many searches on one level that found no whole answer, it trades blows.
const MOST_FAILURES: u32 = 8;
/// Of a plan that leads only somewhere better, it plays this much before it thinks again.
const TENTATIVE_TURNS: usize = 12;

impl Bot {
    /// `None` if no foe is in the way.
    pub(super) fn plan(&mut self, view: &Outlook, now: &Snapshot, is_surprised: bool) -> Option<Action> {
        if self.style == Style::Brawler || now.monsters.is_empty() || self.notes.failures >= MOST_FAILURES {
            return None;
        }
        if is_surprised || self.notes.plan.is_empty() {
            let mut start = now.clone();
            // It counts on no lucky roll.
            start.dice.loaded = Some(Luck { is_good: false, chances_come_up: false });
            let without = Vec::from_iter(view.rules.tricks.iter().map(|it| it.0).filter(|&it| !self.may_use(view, Some(it))));
            let answer = self.solver.solve(&Problem {
                rules: view.game.rules(),
                starts: vec![start],
                aim: Aim { goals: self.destination(view), only_past_foes: true },
                without: &without,
                budget: BUDGET,
                polish: if self.notes.plan.is_empty() { POLISH } else { POLISH / 4 },
                guess: std::mem::take(&mut self.notes.plan).into(),
            });
            self.notes.plan = answer.actions.into();
            if !answer.is_whole {
                self.notes.failures += 1;
                self.notes.plan.truncate(TENTATIVE_TURNS);
            }
        }
        self.notes.plan.pop_front()
    }
}
