//! Many runs by a bot, on all cores, with a progress bar.

use std::ops::RangeInclusive;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::Common;
use crate::Error;
use crate::bot::Style;

const MOST_RUNS: u64 = 1_000_000;

#[derive(Args)]
pub(super) struct Batch {
    /// The seeds to play, both ends included, such as 1..200
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Who plays
    #[arg(long, value_parser = parse_bot(), value_name = "NAME", default_value = "tactician")]
    pub bot: Style,
}

fn parse_bot() -> impl TypedValueParser<Value = Style> {
    const BOTS: [(&str, Style, &str); 4] = [
        ("brawler", Style::Brawler, "Explores, fights, equips, and drinks when hurt"),
        ("tactician", Style::Tactician, "Also searches for a way past each encounter"),
        ("diver", Style::Diver, "The tactician, taking the nearer stairs and no boon"),
        ("duellist", Style::Duellist, "The tactician with bait, noise and shoving switched off"),
    ];
    let names = PossibleValuesParser::new(BOTS.map(|(name, _, help)| PossibleValue::new(name).help(help)));
    names.map(|name| BOTS.iter().find(|bot| bot.0 == name).map_or_else(Style::default, |bot| bot.1))
}

pub(super) fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<u64>()) {
        [Ok(first), Ok(last)] if first > last => Err(format!("the range {first}..{last} is backwards")),
        [Ok(first), Ok(last)] if last - first >= MOST_RUNS => {
            Err(format!("that is more than {MOST_RUNS} runs"))
        }
        [Ok(first), Ok(last)] => Ok(first..=last),
        _ => Err("seeds are two whole numbers, such as 1..200".into()),
    }
}

impl Batch {
    /// With no seeds given, it plays the first `usual`.
    pub fn play<T: Send>(
        &self,
        common: &Common,
        usual: u64,
        play: impl Fn(u64) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let seeds = self.seeds.clone().or(common.seed.map(|seed| seed..=seed)).unwrap_or(1..=usual);
        in_parallel(seeds.collect(), "seeds", play).into_iter().collect()
    }
}

/// The results keep the order of the jobs. The bar shows only on a terminal.
pub(super) fn in_parallel<J: Send, T: Send>(
    jobs: Vec<J>,
    what: &str,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
    let progress = ProgressBar::new(jobs.len() as u64).with_style(style.expect("the template is sound"));
    progress.set_message(what.to_owned());
    let results = jobs.into_par_iter().with_max_len(1).map(&work).inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    results
}
