//! The differences between runs of the same seeds under two sets of rules, and how sure they are.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use serde::Serialize;

use super::census::{Census, Figure, Measure};
use crate::dungeon::stream;

const RESAMPLES: usize = 2000;

#[derive(Serialize)]
pub(crate) struct Row {
    /// `None` for the bot's own figures.
    pub kind: Option<String>,
    pub figure: String,
    /// `None` where no such monster was met.
    pub a: Option<f64>,
    pub b: Option<f64>,
    /// The 95% interval of `b - a`.
    pub interval: Option<[f64; 2]>,
}

impl Row {
    /// Whether it is unlikely to be chance.
    pub fn has_changed(&self) -> bool {
        self.a.is_some() != self.b.is_some()
            || self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

/// The part and the whole under each set of rules, for one seed.
type Pair = [(u64, u64); 2];

fn pooled<'a>(pairs: impl Iterator<Item = &'a Pair>) -> [Option<f64>; 2] {
    let add =
        |sum: Pair, pair: &Pair| [0, 1].map(|side| (sum[side].0 + pair[side].0, sum[side].1 + pair[side].1));
    pairs.fold([(0, 0); 2], add).map(|(part, whole)| (whole > 0).then(|| part as f64 / whole as f64))
}

/// A paired bootstrap: seeds are drawn again with replacement, each with both of its runs.
fn interval(pairs: &[Pair]) -> Option<[f64; 2]> {
    // One run tells nothing of how much runs vary.
    pairs.iter().filter(|[a, b]| a.1 > 0 && b.1 > 0).nth(1)?;
    let mut dice = stream(0, "bootstrap", 0);
    let resample = |_| {
        let [a, b] = pooled(pairs.choose_iter(&mut dice)?.take(pairs.len()));
        Some(b? - a?)
    };
    let mut differences: Vec<f64> = (0..RESAMPLES).filter_map(resample).collect();
    differences.sort_by(f64::total_cmp);
    let tail = differences.len() / 40;
    Some([*differences.get(tail)?, *differences.iter().nth_back(tail)?])
}

pub(crate) fn compare(runs: &[[Census; 2]]) -> Vec<Row> {
    let measures: BTreeSet<&Measure> = runs.iter().flatten().flat_map(|census| census.0.keys()).collect();
    let row = |measure: &Measure| {
        let of = |census: &Census| census.0.get(measure).copied().unwrap_or_default();
        let pairs: Vec<Pair> = runs.iter().map(|pair| pair.each_ref().map(of)).collect();
        let [a, b] = pooled(pairs.iter());
        let figure = match &measure.1 {
            Figure::WinRate => "win rate, %".into(),
            Figure::Depth => "depth reached".into(),
            Figure::Damage => "damage dealt".into(),
            Figure::Lifetime => "turns survived".into(),
            Figure::Gold => "gold taken".into(),
            Figure::TimeIn(state) => format!("time in {state}, %"),
        };
        Row { kind: measure.0.clone(), figure, a, b, interval: interval(&pairs) }
    };
    measures.into_iter().map(row).filter(|row| row.a.or(row.b).is_some()).collect()
}

#[test]
fn the_interval_of_a_difference_in_rates_is_near_the_textbook_one() {
    // 30 of 100 seeds change from a loss to a win: 0.3 ± 1.96 × √(0.3 × 0.7 / 100).
    let pairs: Vec<Pair> = (0..100).map(|seed| [(0, 1), (u64::from(seed < 30), 1)]).collect();
    let [low, high] = interval(&pairs).unwrap();
    assert!((low - 0.21).abs() < 0.015 && (high - 0.39).abs() < 0.015, "{low} to {high}");
    assert_eq!(interval(&pairs[..1]), None);
}
