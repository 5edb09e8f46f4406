//! Getting past an encounter. The bot asks the solver, on what it believes, and so needs to be told of no trick.

use super::outlook::Outlook;
use super::{Bot, Style};
use crate::player::Action;
use crate::snapshot::Snapshot;
use crate::solver::{Aim, Problem};

/// Turns of search for one plan, and for making a plan that hurts cheaper.
const BUDGET: u32 = 6_000;
const POLISH: u32 = 700;
/// A turn costs more among many monsters, so each time this many are about it searches less.
const CROWD: u32 = 16;
/// A boss takes too many turns to kill for one search to see the end of it, so each looks less far.
const BUDGET_FOR_A_BOSS: u32 = 1_200;
/// After this many turns of search on one level that found no whole answer, it trades blows.
const MOST_WASTED: u32 = 40_000;
/// Of a plan that leads only somewhere better, it plays this much before it thinks again.
const TENTATIVE_TURNS: usize = 12;
/// It never plays the last few turns of such a plan, because the search has not seen what comes of them.
const UNTRIED_TURNS: usize = 3;

impl Bot {
    /// `None` if no foe is in the way.
    pub(super) fn plan(&mut self, view: &Outlook, now: &Snapshot, is_surprised: bool) -> Option<Action> {
        if self.style == Style::Brawler || now.monsters.is_empty() || self.notes.wasted >= MOST_WASTED {
            return None;
        }
        if is_surprised || self.notes.plan.is_empty() {
            let without = Vec::from_iter(
                view.rules.tricks.iter().map(|it| it.0).filter(|&it| !self.may_use(view, Some(it))),
            );
            let haste = self.haste + now.monsters.len() as u32 / CROWD;
            let has_boss = now.monsters.iter().any(|it| it.creature.carried.has_vital(view.rules));
            let enough_health =
                if self.notes.plan.is_empty() { view.health.now } else { self.notes.health_planned };
            let answer = self.solver.solve(&Problem {
                rules: view.game.rules(),
                starts: vec![now.clone()],
                aim: Aim { goals: self.destination(view), only_past_foes: true },
                without: &without,
                budget: if has_boss { BUDGET_FOR_A_BOSS } else { BUDGET } / haste,
                polish: POLISH / haste,
                enough_health,
                guess: std::mem::take(&mut self.notes.plan).into(),
            });
            (self.notes.plan, self.notes.health_planned) = (answer.actions.into(), answer.health);
            if !answer.is_whole {
                self.notes.wasted += answer.turns_tried.max(1) * haste;
                self.notes
                    .plan
                    .truncate(self.notes.plan.len().saturating_sub(UNTRIED_TURNS).clamp(1, TENTATIVE_TURNS));
            }
        }
        self.notes.plan.pop_front()
    }
}
