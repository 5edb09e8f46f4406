//! `downhill solve`: searches for a way through a level.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::batch::parse_seeds;
use super::{Common, Failure};
use crate::dungeon::{Level, Terrain};
use crate::files::Problem;
use crate::game::Game;
use crate::player::{Action, trick_in};
use crate::populate::Setup;
use crate::rules::Trick;
use crate::solver::{self, Aim, Solver};

const MOST_SEEDS: usize = 16;
/// The search copies the whole level at every step.
const MOST_CELLS: usize = 256 * 256;
const MOST_MONSTERS: usize = 500;

#[derive(Args)]
pub(super) struct Solve {
    /// A level file, an encounter or a puzzle
    #[arg(value_name = "LEVEL")]
    file: Option<PathBuf>,
    /// Who the player is [default: as game.ron says]
    #[arg(long, value_name = "NAME")]
    calling: Option<String>,
    /// A family of trick that may not be used. May be repeated
    #[arg(long, value_name = "TRICK")]
    without: Vec<String>,
    /// Find one answer that works on all of these, such as 1..3
    #[arg(long, value_name = "A..B", value_parser = parse_seeds, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// Give up after playing this many turns
    #[arg(long, value_name = "TURNS", default_value_t = 200_000, value_parser = clap::value_parser!(u32).range(1..=2_000_000))]
    budget: u32,
    /// For a puzzle: print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Solve, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let rules = common.rules()?;
    let file = common.level_file(args.file)?.ok_or_else(|| Failure::Usage("solve needs a level".into()))?;
    let level = Level::open(&file)?;
    if level.is_puzzle {
        if args.calling.is_some() || !args.without.is_empty() || args.seeds.is_some() || common.seed.is_some()
        {
            return Err(Failure::Usage("a puzzle takes no --calling, --without, --seed or --seeds".into()));
        }
        return super::par::run(&level, &rules, args.json, out);
    }
    if args.json {
        return Err(Failure::Usage(format!(
            "--json is for a puzzle, and {} has no `puzzle`",
            file.display()
        )));
    }
    let without: Result<Vec<Trick>, String> =
        args.without.iter().map(|name| rules.0.trick_named(name)).collect();
    let without = without.map_err(Failure::Usage)?;
    let seed = common.seed.unwrap_or(1);
    let seeds = args.seeds.unwrap_or(seed..=seed);
    if seeds.clone().nth(MOST_SEEDS).is_some() {
        return Err(Failure::Usage(format!("--seeds: one answer is sought for {MOST_SEEDS} seeds at most")));
    }
    let start = |seed| {
        Game::new(&rules, args.calling.iter().fold(Setup::new(seed).level(level.clone()), Setup::calling))
    };
    let mut games = seeds.map(start).collect::<Result<Vec<Game>, _>>()?;
    let refuse = |cause: String| Failure::from(Problem::new(file.display(), cause));
    check_scope(&games[0]).map_err(refuse)?;

    let mut starts = Vec::from_iter(games.iter().map(Game::snapshot));
    for start in &mut starts {
        start.knowledge.learn_plan(&start.ground);
    }
    let enough_health = starts[0].player.health.now;
    let goals = starts[0].ground.cells_of(Terrain::Stairs).collect();
    let answer = Solver::default().solve(&solver::Problem {
        rules: &rules,
        starts,
        aim: Aim { goals, only_past_foes: false },
        without: &without,
        budget: args.budget,
        polish: args.budget / 20,
        guess: Vec::new(),
        enough_health,
    });
    let (mut actions, mut tricks) = (answer.actions, BTreeSet::new());
    // The search knew the whole plan of the level, so its answer is tried on the game as it really begins.
    let mut least_health = u32::MAX;
    let mut holds = answer.is_whole;
    for game in &mut games {
        for action in &actions {
            tricks.extend(trick_in(game.view(), action).map(Trick::name));
            game.act_or_wait(action.clone());
        }
        least_health = least_health.min(game.view().me().health.now);
        holds &= game.is_won() || game.act(Action::Descend).is_ok();
    }
    if !holds {
        return Err(refuse(format!(
            "no answer was found in {} turns of search. --budget allows more",
            answer.turns_tried
        )));
    }
    if !games[0].is_won() {
        actions.push(Action::Descend);
    }
    let tricks = if tricks.is_empty() { "none".into() } else { Vec::from_iter(tricks).join(", ") };
    writeln!(
        out,
        "// Tricks: {tricks}. Health left: {least_health}. Turns of search: {}.\n[",
        answer.turns_tried
    )?;
    for action in &actions {
        writeln!(out, "    {},", ron::to_string(action).expect("an action is plain data"))?;
    }
    Ok(writeln!(out, "]")?)
}

fn check_scope(game: &Game) -> Result<(), String> {
    let (run, start) = (game.view(), game.snapshot());
    let rules = run.rule_set();
    let has_prize =
        start.floor.0.keys().flat_map(|&cell| start.floor.at(cell)).any(|stack| rules[stack.item].prize)
            || start.monsters.iter().any(|it| it.creature.carried.has_prize(rules));
    if !run.has_player() {
        Err("has no player to find actions for".into())
    } else if game.area().len() > MOST_CELLS || run.monster_count() > MOST_MONSTERS {
        Err(format!("is too large to search: the limits are {MOST_CELLS} cells and {MOST_MONSTERS} monsters"))
    } else if !has_prize && run.ground().cells_of(Terrain::Stairs).next().is_none() {
        Err("has neither stairs nor a prize to reach".into())
    } else {
        Ok(())
    }
}
