//! The differences between runs of the same seeds under two sets of rules, and how sure they are.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::census::{Census, Figure, Measure, Subject};
use crate::dungeon::stream;

const RESAMPLES: usize = 2000;

#[derive(Serialize)]
pub(crate) struct Row {
    #[serde(flatten)]
    pub subject: Subject,
    pub figure: String,
    /// `None` where there was nothing to measure.
    pub a: Option<f64>,
    pub b: Option<f64>,
    /// The 95% interval of `b - a`.
    pub interval: Option<[f64; 2]>,
    /// Whether the two sets of rules make its subject from different text.
    pub edited: bool,
    /// Whether the difference is unlikely to be chance, however many figures there are.
    pub starred: bool,
}

impl Row {
    /// Whether it is one of the few that the edit was aimed at.
    pub fn is_foremost(&self) -> bool {
        self.edited || self.subject == Subject::Bot
    }
}

/// The part and the whole under each set of rules, for one seed.
type Pair = [(u64, u64); 2];

fn pooled(pairs: impl Iterator<Item = Pair>) -> [Option<f64>; 2] {
    let add =
        |sum: Pair, pair: Pair| [0, 1].map(|side| (sum[side].0 + pair[side].0, sum[side].1 + pair[side].1));
    pairs.fold([(0, 0); 2], add).map(|(part, whole)| (whole > 0).then(|| part as f64 / whole as f64))
}

/// A paired bootstrap: seeds are drawn again with replacement, each with both of its runs.
fn interval(pairs: &[Pair]) -> Option<[f64; 2]> {
    // One run tells nothing of how much runs vary.
    pairs.iter().filter(|[a, b]| a.1 > 0 && b.1 > 0).nth(1)?;
    let mut dice = stream(0, "bootstrap", 0);
    let resample = |_| {
        let [a, b] = pooled(pairs.choose_iter(&mut dice)?.take(pairs.len()).copied());
        Some(b? - a?)
    };
    let mut differences: Vec<f64> = (0..RESAMPLES).filter_map(resample).collect();
    differences.sort_by(f64::total_cmp);
    let tail = differences.len() / 40;
    Some([*differences.get(tail)?, *differences.iter().nth_back(tail)?])
}

/// Which of these figures differ by more than chance, with a 5% risk of naming any that does not.
///
/// If the rules made no difference, the two runs of any seed could as well be swapped. So a figure
/// must stand out farther than the most outstanding of them all does, under 95% of such swaps.
fn beyond_chance(figures: &[&[Pair]]) -> Vec<bool> {
    let (mut dice, seeds) = (stream(0, "swaps", 0), figures.first().map_or(0, |pairs| pairs.len()));
    let unswapped = [vec![false; seeds]].into_iter();
    let swaps: Vec<Vec<bool>> =
        unswapped.chain((0..RESAMPLES).map(|_| (0..seeds).map(|_| dice.random()).collect())).collect();
    let standings = |pairs: &&[Pair]| {
        let difference = |swap: &Vec<bool>| {
            let [a, b] = pooled(
                pairs.iter().zip(swap).map(|(&[a, b], &swapped)| if swapped { [b, a] } else { [a, b] }),
            );
            a.zip(b).map_or(0.0, |(a, b)| (b - a).abs())
        };
        let differences: Vec<f64> = swaps.iter().map(difference).collect();
        let spread = (differences.iter().map(|it| it * it).sum::<f64>() / swaps.len() as f64).sqrt();
        differences.into_iter().map(|it| it / spread.max(f64::EPSILON)).collect::<Vec<f64>>()
    };
    let standings: Vec<Vec<f64>> = figures.iter().map(standings).collect();
    let farthest: Vec<f64> =
        (0..swaps.len()).map(|swap| standings.iter().map(|it| it[swap]).fold(0.0, f64::max)).collect();
    standings
        .iter()
        .map(|it| 20 * farthest.iter().filter(|&&other| other >= it[0]).count() <= swaps.len())
        .collect()
}

/// The bot's figures come first, and then those of whatever `is_edited`. Those are starred as
/// one family, and the rest as another.
pub(crate) fn compare(runs: &[[Census; 2]], is_edited: impl Fn(&Subject) -> bool) -> Vec<Row> {
    let measures: BTreeSet<&Measure> = runs.iter().flatten().flat_map(|census| census.0.keys()).collect();
    let row = |measure: &Measure| {
        let of = |census: &Census| census.0.get(measure).copied().unwrap_or_default();
        let pairs: Vec<Pair> = runs.iter().map(|pair| pair.each_ref().map(of)).collect();
        let [a, b] = pooled(pairs.iter().copied());
        let figure = match &measure.1 {
            Figure::WinRate => "win rate, %".into(),
            Figure::Depth => "depth reached".into(),
            Figure::Damage => "damage dealt".into(),
            Figure::Lifetime => "turns survived".into(),
            Figure::Gold => "gold taken".into(),
            Figure::Gained => "found or bought".into(),
            Figure::Used => "used, thrown or worn".into(),
            Figure::Chosen => "runs that took it, %".into(),
            Figure::TimeIn(state) => format!("time in {state}, %"),
        };
        let (subject, edited) = (measure.0.clone(), is_edited(&measure.0));
        (Row { subject, figure, a, b, interval: interval(&pairs), edited, starred: false }, pairs)
    };
    let mut rows: Vec<_> =
        measures.into_iter().map(row).filter(|(row, _)| row.a.or(row.b).is_some()).collect();
    rows.sort_by_key(|(row, _)| !row.is_foremost());
    for family in rows.chunk_by_mut(|a, b| a.0.is_foremost() == b.0.is_foremost()) {
        let stars = beyond_chance(&family.iter().map(|(_, pairs)| &pairs[..]).collect::<Vec<_>>());
        for ((row, _), star) in family.iter_mut().zip(stars) {
            row.starred = star;
        }
    }
    rows.into_iter().map(|(row, _)| row).collect()
}

#[test]
fn one_real_change_is_starred_among_hundreds_of_figures_that_differ_by_chance() {
    let mut dice = stream(1, "noise", 0);
    let mut figure =
        |gain: u64| (0..40).map(|_| [0, gain].map(|it| (dice.random_range(0..100) + it, 1))).collect();
    let figures: Vec<Vec<Pair>> = [45].into_iter().chain([0; 200]).map(&mut figure).collect();
    let leave_out_zero =
        |pairs: &&Vec<Pair>| interval(pairs).is_some_and(|[low, high]| low > 0.0 || high < 0.0);
    assert!(figures.iter().filter(leave_out_zero).count() > 5);
    let stars = beyond_chance(&figures.iter().map(Vec::as_slice).collect::<Vec<_>>());
    assert_eq!((0..stars.len()).filter(|&place| stars[place]).collect::<Vec<_>>(), [0]);
}

#[test]
fn the_interval_of_a_difference_in_rates_is_near_the_textbook_one() {
    // 30 of 100 seeds change from a loss to a win: 0.3 ± 1.96 × √(0.3 × 0.7 / 100).
    let pairs: Vec<Pair> = (0..100).map(|seed| [(0, 1), (u64::from(seed < 30), 1)]).collect();
    let [low, high] = interval(&pairs).unwrap();
    assert!((low - 0.21).abs() < 0.015 && (high - 0.39).abs() < 0.015, "{low} to {high}");
    assert_eq!(interval(&pairs[..1]), None);
}
