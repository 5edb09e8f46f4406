//! What is wrong with one monster's behaviour while the player stands still.

use std::collections::BTreeSet;

use crate::field::Cell;
use crate::rules::StateId;

const WINDOW: usize = 40;
const LONGEST_PERIOD: usize = 40;

/// One turn of a monster's life.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub at: Cell,
    pub state: StateId,
    /// It did nothing, with a free cell that is nearer to what it wants.
    pub balked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    Stalls,
    Cycles,
    FlipsState,
}

fn changes<T: PartialEq>(window: &[Moment], of: impl Fn(&Moment) -> T) -> usize {
    window.windows(2).filter(|pair| of(&pair[0]) != of(&pair[1])).count()
}

/// Each symptom, with the stretch of `life` that first shows it.
pub(super) fn symptoms(life: &[Moment]) -> impl Iterator<Item = (Symptom, std::ops::Range<usize>)> {
    let first =
        |test: &dyn Fn(&[Moment]) -> bool| life.windows(WINDOW).position(test).map(|at| at..at + WINDOW);
    let stall = first(&|window| window.iter().all(|moment| moment.balked));
    let flip = first(&|window| changes(window, |it| it.state) >= WINDOW / 4);
    // Ties break at random, so a short cycle need not repeat exactly.
    let shuffle = first(&|window| {
        changes(window, |it| it.at) >= WINDOW * 3 / 5
            && window.iter().map(|it| it.at).collect::<BTreeSet<_>>().len() <= 5
    });
    let tail = life.len().saturating_sub(3 * LONGEST_PERIOD)..life.len();
    let repeats = |period: usize| life[tail.clone()].windows(period + 1).all(|it| it[0].at == it[period].at);
    let circles = tail.len() == 3 * LONGEST_PERIOD && !repeats(1) && (2..=LONGEST_PERIOD).any(repeats);

    let found = [
        (Symptom::Stalls, stall),
        (Symptom::Cycles, shuffle.or(circles.then_some(tail))),
        (Symptom::FlipsState, flip),
    ];
    found.into_iter().filter_map(|(symptom, stretch)| Some((symptom, stretch?)))
}
