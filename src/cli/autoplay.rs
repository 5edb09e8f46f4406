//! `downhill autoplay`: a bot plays whole runs, on all cores.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use chrono::{Datelike, NaiveDate};
use clap::Args;
use serde::Serialize;

use super::batch::Batch;
use super::{Common, Failure};
use crate::bot::{Bot, Ending};
use crate::files::packed::write_line;
use crate::game::Game;
use crate::history::Recorder;
use crate::player::{Career, career};
use crate::populate::Setup;

const USUAL_SEEDS: u64 = 20;

#[derive(Args)]
pub(super) struct Autoplay {
    #[command(flatten)]
    batch: Batch,
    /// Who the player is [default: the seed chooses, unless a level is given]
    #[arg(long, value_name = "NAME")]
    calling: Option<String>,
    /// The rung of the ladder to play on [default: 0, the ordinary game]
    #[arg(long, value_name = "N")]
    rung: Option<u32>,
    /// Play that day's run, such as 2027-03-01
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    #[arg(conflicts_with_all = ["seed", "seeds", "level", "calling", "rung"])]
    daily: Option<NaiveDate>,
    /// A family of trick that the bot must do without
    #[arg(long, value_name = "TRICK")]
    without: Option<String>,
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
    calling: Option<String>,
    #[serde(skip_serializing_if = "num_traits::Zero::is_zero")]
    rung: u32,
    met: Vec<String>,
    tricks: BTreeMap<String, u32>,
    contact: f64,
}

fn parse_date(text: &str) -> Result<NaiveDate, String> {
    let date = text.trim().parse::<NaiveDate>().ok().filter(|date| (1000..=9999).contains(&date.year()));
    date.ok_or_else(|| "a date is a year, a month and a day of the calendar, such as 2027-03-01".into())
}

pub(super) fn run(args: Autoplay, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let (rules, level) = (common.rules()?, common.level()?);
    if let Some(name) = &args.calling {
        rules.0.calling_named(name).map_err(Failure::Usage)?;
    }
    let without =
        args.without.as_ref().map(|name| rules.0.trick_named(name)).transpose().map_err(Failure::Usage)?;
    rules.0.check_rung(args.rung.unwrap_or(0)).map_err(Failure::Usage)?;
    let daily = args.daily.map(|date| Setup::daily(&rules, date)).transpose().map_err(Failure::Usage)?;
    let play = |seed: u64| {
        let setup = args.calling.iter().fold(Setup::usual(&rules, seed, level.clone()), Setup::calling);
        let setup = daily.clone().unwrap_or(args.rung.into_iter().fold(setup, Setup::rung));
        let (mut game, mut bot) = (Game::new(&rules, setup)?, Bot::new(args.batch.bot).without(without));
        let seed = game.view().clock().seed;
        let name = format!("seed-{seed}-{:?}.replay", args.batch.bot).to_lowercase();
        let mut recorder =
            args.record.as_ref().map(|it| Recorder::create(it.join(name), &game)).transpose()?;
        let mut written = Ok(());
        let ending = bot.play_out(&mut game, |game| {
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
        Ok(Run {
            seed,
            outcome,
            depth: career::depth_reached(game.view()),
            rung: game.view().get::<Career>().rung,
            turns: game.turn(),
            hash: format!("{:016x}", game.hash()),
            killer,
            calling: career::calling(game.view()).map(|calling| calling.name.clone()),
            met: bot.tally.met.iter().map(|&kind| rules.0[kind].name.clone()).collect(),
            tricks: rules
                .0
                .tricks
                .iter()
                .map(|(trick, _)| (trick.name(), bot.tally.tricks.get(trick).copied().unwrap_or(0)))
                .collect(),
            contact: f64::from(bot.tally.turns_in_contact) / f64::from(game.turn().max(1)),
        })
    };
    let runs = args.batch.play(common, if daily.is_some() { 1 } else { USUAL_SEEDS }, play);
    if !args.json {
        let runs = runs?;
        if level.is_some() {
            // A run goes on below the level, so its end says little of that.
            let passed = runs.iter().filter(|run| run.depth > 1 || run.outcome == "won").count();
            writeln!(
                out,
                "Got past the level in {passed} of {} runs. The rest is of the whole runs.",
                runs.len()
            )?;
        }
        return Ok(summarise(&runs, rules.monsters().count(), out)?);
    }
    for run in runs? {
        write_line(out, &run)?;
    }
    Ok(())
}

fn summarise(runs: &[Run], kinds: usize, out: &mut impl Write) -> io::Result<()> {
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
        let met = with("won").map(|run| run.met.len()).sum();
        writeln!(out, "A win met {:.1}% of the kinds, on average", share(met, won * kinds))?;
    }
    let in_contact: f64 = runs.iter().map(|run| run.contact * f64::from(run.turns)).sum();
    let turns: f64 = runs.iter().map(|run| f64::from(run.turns)).sum();
    writeln!(out, "An awake foe was within 3 cells on {:.1}% of turns", 100.0 * in_contact / turns.max(1.0))?;
    for calling in runs.iter().filter_map(|run| run.calling.as_ref()).collect::<BTreeSet<_>>() {
        let is_own = |run: &&Run| run.calling.as_ref() == Some(calling);
        let (won, all) = (with("won").filter(is_own).count(), runs.iter().filter(is_own).count());
        writeln!(out, "The {calling} won {won} of {all} ({:.1}%)", share(won, all))?;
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
    let mut tricks = BTreeMap::new();
    for (trick, &uses) in runs.iter().flat_map(|run| &run.tricks) {
        *tricks.entry(trick.clone()).or_insert(0) += uses as usize;
    }
    for (title, rows) in
        [("Died on depth", depths), ("Killed by", killers), ("Tricks", Vec::from_iter(tricks))]
    {
        let all = rows.iter().map(|(_, count)| count).sum();
        if all > 0 {
            writeln!(out, "\n{title}")?;
            for (label, count) in rows {
                writeln!(out, "  {label:<20}{count:>5} {:>5.1}%", share(count, all))?;
            }
        }
    }
    Ok(())
}
