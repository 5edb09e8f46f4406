//! The search for the smallest change to a kind's numbers that makes its scenes pass.
//!
//! It changes one number at a time, the smallest change first, and keeps whichever comes nearest.
//! A change of mind is tried before a change of body, which makes another monster of it.
//! Where no one number helps it tries two. What passes is pared down, and tried on unseen seeds.

mod judge;
mod ladder;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use judge::{Judge, Shortfall};
use rayon::prelude::*;

use super::scene::{Breach, Scene};
use crate::files::Error;
use crate::rules::{Dial, KindId, Rules, Tweak};

const MOST_TRIES: usize = 3000;
/// Tried at once. It is the same on every machine, and so is the result.
const BATCH: usize = 16;
/// How often a change may fail on unseen seeds before its scene is taken to hang on luck.
const MOST_SETBACKS: usize = 12;

/// New values, by their places among the kind's dials.
type Change = BTreeMap<usize, f64>;

pub(crate) enum Tuned {
    /// With the unseen seeds that it passes on too.
    Found(Vec<Tweak>, RangeInclusive<u64>),
    /// The nearest miss, a scene that it fails, and how.
    Missed(Vec<Tweak>, String, Breach),
}

pub(crate) struct Tuner<'a> {
    rules: &'a Rules,
    kind: KindId,
    judge: Judge<'a>,
    pub tries: usize,
}

impl<'a> Tuner<'a> {
    /// An error is a fault in a scene.
    pub fn new(rules: &'a Rules, kind: KindId, scenes: &'a [Scene]) -> Result<Self, Error> {
        Ok(Self { rules, kind, judge: Judge::new(rules, kind, scenes)?, tries: 0 })
    }

    /// How many of the kind's scenes fail, and how many it has.
    pub fn tally(&self) -> (usize, usize) {
        (self.judge.failing, self.judge.scenes())
    }

    /// The scenes that fail with none of the kind in them.
    pub fn left_out(&self) -> impl Iterator<Item = &str> {
        self.judge.left_out.iter().map(|scene| scene.name.as_str())
    }

    /// `progress` is told how many changes have been tried.
    pub fn search(&mut self, progress: &impl Fn(usize)) -> Tuned {
        let (mut best, mut rules, mut setbacks) = (Change::new(), self.rules.clone(), 0);
        loop {
            let Some((scene, breach)) = self.judge.breach(&rules) else {
                best = self.pare(best, progress);
                rules = self.under(&best).unwrap_or(rules);
                if let Some(unseen) = self.judge.confirm(self.rules, &rules) {
                    return Tuned::Found(self.tweaks(&best), unseen);
                }
                setbacks += 1;
                continue;
            };
            let nearer = (setbacks < MOST_SETBACKS).then(|| self.improve(&best, &rules, progress)).flatten();
            match nearer.and_then(|change| Some((self.under(&change)?, change))) {
                Some(found) => (rules, best) = found,
                None => return Tuned::Missed(self.tweaks(&best), scene, breach),
            }
        }
    }

    fn dial(&self, place: usize) -> &'a Dial {
        &self.rules.0[self.kind].dials[place]
    }

    fn tweaks(&self, change: &Change) -> Vec<Tweak> {
        let tweak = |(&place, &to): (&usize, &f64)| {
            let Dial { name, value, .. } = self.dial(place);
            Tweak { kind: self.rules.0[self.kind].name.clone(), dial: name.clone(), from: *value, to }
        };
        change.iter().map(tweak).collect()
    }

    /// `None` if such rules do not load.
    fn under(&self, change: &Change) -> Option<Rules> {
        self.rules.tweaked(&self.tweaks(change)).ok()
    }

    fn improve(&mut self, best: &Change, rules: &Rules, progress: &impl Fn(usize)) -> Option<Change> {
        let (dials, bound) =
            (self.judge.dials_in_play(rules, self.kind), self.judge.shortfall(rules, Shortfall::WORST));
        let moves = |values: fn(&Dial) -> Vec<f64>| -> Vec<(usize, f64)> {
            dials
                .iter()
                .flat_map(|&place| values(self.dial(place)).into_iter().map(move |to| (place, to)))
                .collect()
        };
        let with = |moves: &[(usize, f64)]| {
            best.clone().into_iter().chain(moves.iter().copied()).collect::<Change>()
        };
        let (singles, mut coarse) =
            (moves(ladder::fine).chunks(1).map(with).collect(), moves(ladder::coarse));
        // Two wants often act only together. The numbers of a body seldom do, and would use up the tries.
        coarse.retain(|&(place, _)| !self.dial(place).is_physical());
        self.nearest(singles, bound, progress).or_else(|| {
            let pairs =
                coarse.iter().flat_map(|&a| coarse.iter().filter(move |b| a.0 < b.0).map(move |&b| [a, b]));
            self.nearest(pairs.take(MOST_TRIES * 100).map(|pair| with(&pair)).collect(), bound, progress)
        })
    }

    /// The smallest that passes or, failing that, the one that comes nearest, if it beats `bound`.
    fn nearest(
        &mut self,
        mut changes: Vec<Change>,
        mut bound: Shortfall,
        progress: &impl Fn(usize),
    ) -> Option<Change> {
        let size = |change: &Change| {
            change.iter().map(|(&place, &to)| ladder::size(self.dial(place), to)).sum::<f64>()
        };
        let order =
            |change: &Change| (change.len(), change.keys().any(|&place| self.dial(place).is_physical()));
        changes.sort_by(|a, b| order(a).cmp(&order(b)).then(size(a).total_cmp(&size(b))));
        let mut nearest = None;
        for batch in changes.chunks(BATCH) {
            if bound == Shortfall::NONE || self.tries >= MOST_TRIES {
                break;
            }
            let judge =
                |change| self.under(change).map_or(Shortfall::WORST, |it| self.judge.shortfall(&it, bound));
            for (change, shortfall) in batch.iter().zip(batch.par_iter().map(judge).collect::<Vec<_>>()) {
                if shortfall < bound {
                    (bound, nearest) = (shortfall, Some(change.clone()));
                }
            }
            self.tries += batch.len();
            progress(self.tries);
        }
        nearest
    }

    /// Takes each number of a change that passes as far back as it will go.
    fn pare(&mut self, mut best: Change, progress: &impl Fn(usize)) -> Change {
        for (place, to) in best.clone() {
            let without: Change = best.clone().into_iter().filter(|it| it.0 != place).collect();
            let with = |to: f64| without.clone().into_iter().chain([(place, to)]).collect();
            let smaller =
                ladder::short_of(self.dial(place), to).into_iter().map(with).chain([without.clone()]);
            best = self.nearest(smaller.collect(), Shortfall::SLIGHTEST, progress).unwrap_or(best);
        }
        best
    }
}
