//! The levers, plates and locks with which the player could open a gate that has been seen.

use super::RunView;
use crate::field::Cell;
use crate::rules::Outcome;

/// The known cells that would open a known gate if the player walked into them, and would do no harm.
pub(crate) fn worth_pressing(run: &RunView) -> Vec<Cell> {
    let (rules, known) = (run.rule_set(), &run.knowledge().ground);
    let present = known.present();
    let signals = Vec::from_iter(present.iter().flat_map(|&terrain| rules.signals_that_open(terrain)));
    let mut switches = Vec::new();
    for &terrain in &present {
        let mut done = Vec::new();
        gather_for_player(run, &rules[terrain].on_enter, &mut done);
        let unlocks = rules.is_lock(terrain) && rules.open_the_way(&done);
        let raises = done.iter().any(|it| signals.iter().any(|signal| it.raises(signal)));
        if (unlocks || raises) && !done.iter().any(|it| it.is_harmful(&rules.layers)) {
            switches.extend(known.cells_of(terrain).filter(|&cell| cell != run.player_at()));
        }
    }
    switches
}

/// The outcomes that would surely come of the player setting these off.
fn gather_for_player(run: &RunView, outcomes: &[Outcome], done: &mut Vec<Outcome>) {
    let (world, me) = (run.situation(), run.me());
    for outcome in outcomes {
        match outcome {
            Outcome::If(who, then) if world.matches(world.viewer(&me), who, &me) => {
                gather_for_player(run, then, done)
            }
            Outcome::If(..) | Outcome::Chance(..) => {}
            _ => done.push(outcome.clone()),
        }
    }
}
