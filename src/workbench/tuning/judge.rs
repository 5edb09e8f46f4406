//! How near some rules come to passing the scenes.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::files::Error;
use crate::game::Game;
use crate::inspect::Lookahead;
use crate::player::sighting;
use crate::rules::{KindId, Rules};
use crate::workbench::scene::{Breach, SEEDS, Scene};

/// The lower the better: the seeds passed before the first that fails, and the breaches on that one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall(Reverse<usize>, usize);

impl Shortfall {
    pub const NONE: Self = Self(Reverse(usize::MAX), 0);
    /// Only a pass is better.
    pub const SLIGHTEST: Self = Self(Reverse(usize::MAX), 1);
    pub const WORST: Self = Self(Reverse(0), usize::MAX);
}

pub(super) struct Judge<'a> {
    /// Those that the kind plays in, the failing first.
    own: Vec<&'a Scene>,
    pub failing: usize,
    /// The rest that pass, which a kind that extends it could still break.
    others: Vec<&'a Scene>,
    /// Those that fail without the kind in them.
    pub left_out: Vec<&'a Scene>,
    /// Each seed that is searched on, with the scenes to be passed on it.
    rounds: Vec<(u64, Vec<&'a Scene>)>,
    next_seed: u64,
}

impl<'a> Judge<'a> {
    const UNSEEN_SEEDS: u64 = 16;

    pub fn new(rules: &Rules, kind: KindId, scenes: &'a [Scene]) -> Result<Self, Error> {
        let survey = |scene: &'a Scene| -> Result<_, Error> {
            let (mut spare, mut has_kind, mut fails) = (Lookahead::default(), false, false);
            for seed in SEEDS {
                let watch = |game: &Game| {
                    has_kind |= game.view().situation().crowd.roll().any(|(_, it, _)| it == kind)
                };
                fails |= !scene.play(rules, seed, &mut spare, watch)?.is_empty();
            }
            Ok((scene, [has_kind, fails]))
        };
        let surveyed: Vec<_> = scenes.par_iter().map(survey).collect::<Result<_, _>>()?;
        let those = |sort| surveyed.iter().filter(|it| it.1 == sort).map(|it| it.0).collect::<Vec<_>>();
        let own = [those([true, true]), those([true, false])].concat();
        Ok(Self {
            failing: those([true, true]).len(),
            others: those([false, false]),
            left_out: those([false, true]),
            rounds: SEEDS.map(|seed| (seed, own.clone())).collect(),
            next_seed: SEEDS.end() + 1,
            own,
        })
    }

    pub fn scenes(&self) -> usize {
        self.own.len()
    }

    /// It gives up as soon as the rules are seen to be no better than `bound`.
    pub fn shortfall(&self, rules: &Rules, bound: Shortfall) -> Shortfall {
        let mut spare = Lookahead::default();
        let others = SEEDS.map(|seed| (seed, &self.others));
        for (passed, (seed, scenes)) in
            self.rounds.iter().map(|(seed, it)| (*seed, it)).chain(others).enumerate()
        {
            let mut shortfall = Shortfall(Reverse(passed), 0);
            for scene in scenes {
                shortfall.1 +=
                    scene.play(rules, seed, &mut spare, |_| {}).map_or(1, |breaches| breaches.len());
                if shortfall.1 > 0 && shortfall >= bound {
                    return Shortfall::WORST;
                }
            }
            if shortfall.1 > 0 {
                return shortfall;
            }
        }
        Shortfall::NONE
    }

    /// The first breach, with the name of its scene.
    pub fn breach(&self, rules: &Rules) -> Option<(String, Breach)> {
        let others = SEEDS.map(|seed| (seed, &self.others));
        let rounds = self.rounds.iter().map(|(seed, it)| (*seed, it)).chain(others);
        let mut trials = rounds.flat_map(|(seed, scenes)| scenes.iter().map(move |scene| (seed, scene)));
        trials.find_map(|(seed, scene)| Some((scene.name.clone(), scene.test(rules, [seed]).ok()??)))
    }

    /// The kind's numbers that could have a bearing on a scene that fails under these rules.
    pub fn dials_in_play(&self, rules: &Rules, kind: KindId) -> BTreeSet<usize> {
        let (mut dials, mut spare) = (BTreeSet::new(), Lookahead::default());
        for (seed, scene) in
            self.rounds.iter().flat_map(|(seed, scenes)| scenes.iter().map(move |it| (*seed, it)))
        {
            let mut read = BTreeSet::from_iter(rules.0[kind].common_dials.clone());
            let watch = |game: &Game| {
                for it in sighting::sightings(game.view(), true)
                    .iter()
                    .filter(|it| it.creature.who.kind == Some(kind))
                {
                    let resumed = if it.state.exits.iter().any(|it| it.resumes) {
                        &it.kind.state(it.kind.awake).exits[..]
                    } else {
                        &[]
                    };
                    read.extend(it.state.exits.iter().chain(resumed).flat_map(|exit| exit.dials.clone()));
                    read.extend(it.state.dials.clone());
                }
            };
            if scene.play(rules, seed, &mut spare, watch).is_ok_and(|breaches| !breaches.is_empty()) {
                dials.append(&mut read);
            }
        }
        dials
    }

    /// Tries `tuned` on seeds that nothing has been tried on. If it fails on one, that joins those
    /// that are searched on. A scene that passed before may go on failing where it failed before.
    pub fn confirm(&mut self, before: &Rules, tuned: &Rules) -> Option<RangeInclusive<u64>> {
        let unseen = self.next_seed..=self.next_seed + Self::UNSEEN_SEEDS - 1;
        self.next_seed += Self::UNSEEN_SEEDS;
        let failed = |(place, &scene): (usize, &&'a Scene)| {
            let mut spare = Lookahead::default();
            let mut fails = |rules: &Rules, seed| {
                scene.play(rules, seed, &mut spare, |_| {}).map_or(true, |it| !it.is_empty())
            };
            let seed = unseen
                .clone()
                .find(|&seed| fails(tuned, seed) && (place < self.failing || !fails(before, seed)))?;
            Some((seed, vec![scene]))
        };
        let failed: Vec<_> = self.own.par_iter().enumerate().filter_map(failed).collect();
        let passed = failed.is_empty().then_some(unseen);
        self.rounds.extend(failed);
        passed
    }
}
