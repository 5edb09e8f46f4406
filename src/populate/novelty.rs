//! Choosing, among seeds, the run that begins least like the last few. The seed alone still decides a run.

use std::collections::BTreeSet;

use super::{Setup, first_level};
use crate::rules::Rules;

/// How a run begins: the rooms of its first floor, and the temperament of each kind that is there.
#[derive(Default)]
struct Opening {
    rooms: BTreeSet<String>,
    minds: BTreeSet<String>,
}

impl Opening {
    fn of(rules: &Rules, seed: u64) -> Self {
        let Ok(start) = first_level(&rules.0, Setup::usual(rules, seed, None)) else {
            return Self::default();
        };
        let is_there = |name: &str| {
            start
                .monsters
                .iter()
                .any(|it| it.creature.who.kind.is_some_and(|kind| rules.0[kind].name == name))
        };
        let tempers = start.career.tempers.iter().filter(|temper| is_there(&temper.kind));
        let minds = tempers.map(|temper| temper.effect.name()).collect();
        Self { rooms: start.place.encounters.iter().cloned().collect(), minds }
    }

    /// A room is known again sooner than a temperament is.
    fn likeness_to(&self, other: &Self) -> usize {
        2 * self.rooms.intersection(&other.rooms).count() + self.minds.intersection(&other.minds).count()
    }
}

/// `played` has the latest run last, and that one counts for most.
pub(crate) fn freshest_seed(rules: &Rules, candidates: &[u64], played: &[u64]) -> Option<u64> {
    if played.is_empty() {
        return candidates.first().copied();
    }
    let known = Vec::from_iter(played.iter().map(|&seed| Opening::of(rules, seed)));
    candidates.iter().copied().min_by_key(|&seed| {
        let opening = Opening::of(rules, seed);
        let mut likeness = 0;
        for (other, recency) in known.iter().zip(1..) {
            likeness += recency * recency * opening.likeness_to(other);
        }
        likeness
    })
}

#[test]
fn a_fresh_run_shares_no_room_with_the_last() {
    let rules = Rules::shipped();
    for last in 1..=5 {
        let candidates = Vec::from_iter([last].into_iter().chain(100 * last..100 * last + 23));
        let fresh = freshest_seed(&rules, &candidates, &[last]).unwrap();
        let (before, now) = (Opening::of(&rules, last), Opening::of(&rules, fresh));
        assert!(!now.rooms.is_empty() && now.rooms.is_disjoint(&before.rooms), "after seed {last}");
    }
}
