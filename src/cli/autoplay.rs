//! `downhill autoplay`: a bot plays whole runs, on all cores.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::batch::Batch;
use super::{Common, Failure};
use crate::bot::{Bot, Ending};
use crate::files::packed::write_line;
use crate::game::Game;
use crate::history::Recorder;
use crate::populate::Setup;

const USUAL_SEEDS: u64 = 20;

#[derive(Args)]
pub(super) struct Autoplay {
    #[command(flatten)]
    batch: Batch,
    /// Write a recording of each run to this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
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

pub(super) fn run(args: Autoplay, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let (rules, level) = (common.rules()?, common.level()?);
    let play = |seed: u64| {
        let mut game = Game::new(&rules, level.iter().cloned().fold(Setup::new(seed), Setup::level))?;
        let name = format!("seed-{seed}-{:?}.replay", args.batch.bot).to_lowercase();
        let mut recorder =
            args.record.as_ref().map(|it| Recorder::create(it.join(name), &game, None)).transpose()?;
        let mut written = Ok(());
        let ending = Bot::new(args.batch.bot).play_out(&mut game, |game| {
            if let (Some(recorder), Ok(())) = (&mut recorder, &written) {
                written = recorder.note_turn(game);
            }
        });
        written.and_then(|()| recorder.map(|mut recorder| recorder.seal(&game)).transpose())?;
        let (outcome, killer) = match ending {
            Ending::Won => ("won", None),
            Ending::Died(killer) => ("died", Some(killer)),
            Ending::Stuck => ("stuck", None),
        };

        let hash = format!("{:016x}", game.hash());
        Ok(Run { seed, outcome, depth: game.depth(), turns: game.turn(), hash, killer })
    };
    let runs = args.batch.play(common, USUAL_SEEDS, play);
    if !args.json {
        return Ok(summarise(&runs?, out)?);
    }
    Ok(runs?.iter().try_for_each(|run| write_line(out, run))?)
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
