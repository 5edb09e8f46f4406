//! The command line. Each subcommand has a file.

mod autoplay;
mod batch;
mod check;
mod compare;
mod floors;
mod init;
mod map;
mod par;
mod play;
mod replay;
mod sim;
mod solve;
mod test;
mod tune;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::files::{Error, Problem, Terminal, tell, warn};
use crate::mods;
use crate::rules::Rules;

const EXAMPLES: &str = "\
Examples:
  downhill                              play
  downhill --seed 7 --assets my-rules   play one seed under your own rules
  downhill map cave.txt --flee 1.2      print a flee map
  downhill sim cave.txt --keys lll      watch the monsters, with no window
  downhill solve cave.txt               search for a way to the stairs
  downhill autoplay --seeds 1..50       see how often a bot wins
  downhill init my-rules                write the rules out for editing
  downhill sandbox --assets my-rules    watch them work, and change them as they do
  downhill floors --depth 5             draw some floors as a picture
  downhill check my-rules               look for faults in them
  downhill test my-rules                run their scenes
  downhill tune my-rules --kind imp     find numbers that make them pass
  downhill replay run.replay            watch a recorded run";

/// A roguelike whose monsters never plan a route.
#[derive(Parser)]
#[command(name = "downhill", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Args)]
struct Common {
    /// Decides the dungeon and every roll [default: random in the window, otherwise 1]
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// A level file or a Moving AI map
    #[arg(long, global = true, value_name = "FILE")]
    level: Option<PathBuf>,
    /// A folder or a zip of rules to lay over the built-in ones. May be repeated, and the later ones win
    #[arg(long, global = true, value_name = "DIR")]
    assets: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Print a walker's Dijkstra map of a level
    Map(map::Map),
    /// Play a level with no window, and print each turn
    Sim(sim::Sim),
    /// Search for actions that reach the stairs or the prize alive, or prove a puzzle's par
    Solve(solve::Solve),
    /// Let a bot play whole runs, and sum them up
    Autoplay(autoplay::Autoplay),
    /// Open a level in the window to paint, rewind and see why monsters step
    Sandbox(play::Sandbox),
    /// Draw generated floors as a sheet of pictures
    Floors(floors::Floors),
    /// Run the scenes in a folder of rules, and say which expectations broke
    Test(test::Test),
    /// Find the smallest change to a kind's numbers that makes its scenes pass
    Tune(tune::Tune),
    /// Write the built-in rules to a folder, for editing
    Init(init::Init),
    /// Look for faults in the rules, by reading them and by running them
    Check(check::Check),
    /// Let a bot play the same seeds under two sets of rules, and print what changed
    Compare(compare::Compare),
    /// Watch a recording, or verify it
    Replay(replay::Replay),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    #[error("{0}")]
    Usage(String),
    /// The window was interrupted, or the command has said why it failed.
    #[error("")]
    Ended(u8),
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem.into())
    }
}

impl Common {
    fn rules(&self) -> Result<Rules, Error> {
        load_rules(&self.assets)
    }

    /// The folders of `--assets`, and over them one that a command takes as its argument.
    fn folders_under(&self, argument: Option<PathBuf>) -> Vec<PathBuf> {
        self.assets.iter().cloned().chain(argument).collect()
    }

    fn level(&self) -> Result<Option<crate::Level>, Error> {
        self.level.as_ref().map(crate::Level::open).transpose()
    }

    /// The level, given either as an argument or with `--level`.
    fn level_file(&self, argument: Option<PathBuf>) -> Result<Option<PathBuf>, Failure> {
        match (argument, &self.level) {
            (Some(one), Some(other)) => Err(Failure::Usage(format!(
                "two levels are given: {} and {}",
                one.display(),
                other.display()
            ))),
            (argument, flag) => Ok(argument.or(flag.clone())),
        }
    }
}

/// Warns of what the rules alone would not show: a folder of mods that was taken for a mod, and which folder won.
fn load_rules(folders: &[PathBuf]) -> Result<Rules, Error> {
    let rules = Rules::load_all(folders)?;
    for folder in folders.iter().filter(|folder| !mods::mods_within(folder).is_empty()) {
        if let Some(problem) = mods::emptiness(folder) {
            warn(problem);
        }
    }
    for folder in folders {
        mods::About::read(folder)?;
    }
    for clash in mods::clashes(folders) {
        warn(clash);
    }
    Ok(rules)
}

/// What to add to a printed command so that it runs under the same rules.
fn assets_flags(folders: &[PathBuf]) -> String {
    folders.iter().map(|it| format!(" --assets {}", path_argument(&it.to_string_lossy()))).collect()
}

/// A flag may stand before the subcommand and after it, and clap keeps only those of one place.
fn every_assets_flag(parsed: Vec<PathBuf>) -> Vec<PathBuf> {
    let arguments = Vec::from_iter(std::env::args_os());
    for end in 1..arguments.len() {
        // The shortest beginning of the line that has a subcommand has only the flags that come before that.
        let before = Cli::command().ignore_errors(true).try_get_matches_from(&arguments[..=end]);
        let Some(before) = before.ok().filter(|it| it.subcommand().is_some()) else { continue };
        let before = Vec::from_iter(before.get_many::<PathBuf>("assets").into_iter().flatten().cloned());
        return if before == parsed { parsed } else { [before, parsed].concat() };
    }
    parsed
}

/// For a printed command, where a path that begins with a dash would be taken for a flag.
fn path_argument(path: &str) -> String {
    shell_escape::escape(format!("{}{path}", if path.starts_with('-') { "./" } else { "" }).into()).into()
}

fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

/// Runs the `downhill` binary.
pub fn main() -> ExitCode {
    let mut cli = Cli::parse();
    cli.common.assets = every_assets_flag(cli.common.assets);
    let outlasts_reader =
        !matches!(cli.command, Some(Command::Map(_) | Command::Sim(_) | Command::Autoplay(_)));
    let mut out = Terminal { inner: BufWriter::new(io::stdout()), outlasts_reader };
    let result = match cli.command {
        None => play::run(cli.play, &cli.common, play::Opening::Game),
        Some(Command::Sandbox(sandbox)) => play::run(cli.play, &cli.common, play::Opening::Sandbox(sandbox)),
        Some(Command::Replay(replay)) if replay.is_watched() => {
            play::run(cli.play, &cli.common, play::Opening::Replay(replay.file))
        }
        Some(_) if cli.play.is_given() => {
            Err(Failure::Usage("--trace and --data-dir are for the window only".into()))
        }
        Some(Command::Map(map)) => map::run(map, &cli.common, &mut out),
        Some(Command::Sim(sim)) => sim::run(sim, &cli.common, &mut out),
        Some(Command::Solve(solve)) => solve::run(solve, &cli.common, &mut out),
        Some(Command::Autoplay(autoplay)) => autoplay::run(autoplay, &cli.common, &mut out),
        Some(Command::Replay(replay)) => replay::verify(replay, &mut out),
        Some(Command::Test(test)) => test::run(test, &cli.common, &mut out),
        Some(Command::Tune(tune)) => tune::run(tune, &cli.common, &mut out),
        Some(Command::Floors(floors)) => floors::run(floors, &cli.common, &mut out),
        Some(Command::Init(init)) => init::run(init, &mut out),
        Some(Command::Check(check)) => check::run(check, &cli.common, &mut out),
        Some(Command::Compare(compare)) => compare::run(compare, &cli.common, &mut out),
    };
    match result.and_then(|()| Ok(out.flush()?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Ended(status)) => ExitCode::from(status),
        Err(failure) => {
            _ = out.flush();
            for line in failure.to_string().lines() {
                tell(format_args!("error: {line}"));
            }
            ExitCode::from(if let Failure::Usage(_) = failure { 2 } else { 1 })
        }
    }
}
