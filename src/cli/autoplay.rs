//! `downhill autoplay`: a bot plays whole runs, on all cores.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;

use super::{Common, Failure};
use crate::run::{Bot, Ending, Game, Setup, Style};
use crate::{Error, Level};

const MOST_RUNS: u64 = 1_000_000;
const USUAL_SEEDS: RangeInclusive<u64> = 1..=20;

#[derive(Args)]
pub(super) struct Autoplay {
    /// The seeds to play, both ends included [default: --seed, or 1..20]
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Who plays
    #[arg(long, value_enum, value_name = "NAME", default_value = "tactician")]
    bot: Style,
    /// Print a line of JSON for each run, in place of the summary
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Run {
    seed: u64,
    outcome: &'static str,
    depth: u32,
    turns: u32,
    /// In hexadecimal, because many readers of JSON round large numbers.
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    killer: Option<String>,
}

fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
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

pub(super) fn run(args: Autoplay, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let (rules, level) = (common.rules()?, common.level.as_ref().map(Level::open).transpose()?);
    let seeds: Vec<u64> = args.seeds.or(common.seed.map(|seed| seed..=seed)).unwrap_or(USUAL_SEEDS).collect();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
    let progress = ProgressBar::new(seeds.len() as u64).with_style(style.expect("the template is sound"));
    let play = |&seed: &u64| {
        let mut game = Game::new(&rules, level.iter().cloned().fold(Setup::new(seed), Setup::level))?;
        let (outcome, killer) = match Bot::new(args.bot).play_out(&mut game) {
            Ending::Won => ("won", None),
            Ending::Died(killer) => ("died", Some(killer)),
            Ending::Stuck => ("stuck", None),
        };
        progress.inc(1);
        let hash = format!("{:016x}", game.hash());
        Ok(Run { seed, outcome, depth: game.depth(), turns: game.turn(), hash, killer })
    };
    let runs = seeds.par_iter().with_max_len(1).map(play).collect::<Result<Vec<Run>, Error>>();
    progress.finish_and_clear();
    if !args.json {
        return Ok(summarise(&runs?, out)?);
    }
    for run in runs? {
        serde_json::to_writer(&mut *out, &run).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(())
}

fn summarise(runs: &[Run], out: &mut impl Write) -> io::Result<()> {
    let with = |outcome: &'static str| runs.iter().filter(move |run| run.outcome == outcome);
    let [won, died, stuck] = ["won", "died", "stuck"].map(|outcome| with(outcome).count());
    let share = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    writeln!(
        out,
        "Won {won} of {} ({:.1}%), died {died}, stuck {stuck}",
        runs.len(),
        share(won, runs.len())
    )?;
    let mut lengths: Vec<u32> = with("won").map(|run| run.turns).collect();
    lengths.sort_unstable();
    if let Some(median) = lengths.get(won / 2) {
        writeln!(out, "The median win took {median} turns")?;
    }
    for run in with("stuck") {
        writeln!(out, "Seed {} is stuck on depth {}", run.seed, run.depth)?;
    }

    let (mut depths, mut killers) = (BTreeMap::new(), BTreeMap::new());
    for (run, killer) in runs.iter().filter_map(|run| Some((run, run.killer.as_ref()?))) {
        *depths.entry(run.depth).or_insert(0) += 1;
        *killers.entry(killer).or_insert(0) += 1;
    }
    let mut killers: Vec<_> = killers.into_iter().map(|(killer, deaths)| (killer.clone(), deaths)).collect();
    killers.sort_by_key(|&(_, deaths)| std::cmp::Reverse(deaths));
    let depths = depths.into_iter().map(|(depth, deaths)| (depth.to_string(), deaths)).collect();
    for (title, rows) in [("Died on depth", depths), ("Killed by", killers)].into_iter().filter(|_| died > 0)
    {
        writeln!(out, "\n{title}")?;
        for (label, deaths) in rows {
            writeln!(out, "  {label:<20}{deaths:>5} {:>5.1}%", share(deaths, died))?;
        }
    }
    Ok(())
}
