//! `downhill sim`: plays a level with no window.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Common, Failure};
use crate::dungeon::Level;
use crate::field::{Area, Cell};
use crate::files::packed::write_line;
use crate::files::{one_line, parse_ron, read_text, warn};
use crate::game::{Game, Report};
use crate::inspect::{Account, act_measured, messages};
use crate::player::{Action, check_actions};
use crate::populate::Setup;
use crate::workbench::{Bout, Script, walled_in};
use crate::world::{CreatureId, Crowd, Floor};

const DEFAULT_TURNS: usize = 20;
/// A person is shown this much of a large level, round the player.
const SHOWN: Cell = Cell::new(100, 50);
const MOST_LISTED: usize = 30;

#[derive(Args)]
pub(super) struct Sim {
    /// A level file, a scene or a Moving AI map [default: a generated level]
    file: Option<PathBuf>,
    /// The depth to generate, or to stock a level for
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    depth: u32,
    /// How many turns to play [default: 20, or as many as there are keys or actions if that is more]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// What the player does, before waiting: hjklyubn move, . waits, x explores, > descends
    #[arg(long, conflicts_with = "actions")]
    keys: Option<String>,
    /// A RON list of actions, such as [Move(East), Throw("gold", (5, 2))]
    #[arg(long, value_name = "FILE")]
    actions: Option<PathBuf>,
    /// Who the player is [default: as game.ron says]
    #[arg(long, value_name = "NAME")]
    calling: Option<String>,
    /// How many monsters, awake, a generated or stocked level gets
    #[arg(long, value_name = "N", group = "cast")]
    monsters: Option<u32>,
    /// Make them all of this kind
    #[arg(long, value_name = "NAME", requires = "cast")]
    kind: Option<String>,
    /// Play a loop of moves against one of that kind, as `check` prints it
    #[arg(long, value_name = "BOUT", group = "cast", requires = "kind", conflicts_with_all = ["file", "level", "keys", "actions", "seed"])]
    bout: Option<String>,
    /// Monsters start with a quarter of their health
    #[arg(long)]
    wounded: bool,
    /// Put beside that kind what its wants need, such as hurt friends for a healer
    #[arg(long, requires = "kind")]
    company: bool,
    /// Say why the monster with this id did what it did
    #[arg(long, value_name = "ID")]
    explain: Option<u32>,
    /// The player loses no health
    #[arg(long)]
    invulnerable: bool,
    /// Print only the final turn
    #[arg(long)]
    last: bool,
    /// Print a line of JSON for each turn
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Sim, common: &Common, out: &mut impl Write) -> Result<(), Failure> {
    let mut rules = common.rules()?;
    let (mut actions, mut usual_turns) = (actions(&args, &rules)?, DEFAULT_TURNS);
    let mut setup = Setup::new(common.seed.unwrap_or(1)).depth(args.depth).invulnerable(args.invulnerable);
    setup = setup.kind(args.kind.clone()).wounded(args.wounded).company(args.company);
    setup = args.calling.iter().fold(setup, Setup::calling);
    if let Some(file) = common.level_file(args.file)? {
        let level = Level::open(&file)?;
        rules = crate::puzzle::rules_for(&level, &rules)?;
        if args.monsters.is_some() && level.player().is_some() {
            warn(format_args!("{} has a player, so --monsters adds nothing to it", file.display()));
        }
        if let Some(problem) = walled_in(&level, &rules) {
            warn(&problem);
        }
        if let Some(script) = Script::of(&level, &rules)?
            && args.keys.is_none()
            && args.actions.is_none()
        {
            (actions, usual_turns) = (script.actions().collect(), 0);
            setup = setup.invulnerable(args.invulnerable || script.invulnerable);
        }
        setup = setup.level(level);
    }
    if let Some((bout, kind)) = args.bout.as_ref().zip(args.kind.as_ref()) {
        let bout =
            Bout::parse(bout, kind, &rules.0).map_err(|cause| Failure::Usage(format!("--bout: {cause}")))?;
        (setup, actions, usual_turns) = (bout.setup(&rules.0), bout.actions(&rules), 0);
    }
    let mut game = Game::new(&rules, args.monsters.into_iter().fold(setup, Setup::monsters))?;

    let turns = args.turns.map_or(actions.len().max(usual_turns), |turns| turns as usize);
    let mut actions = actions.into_iter();
    let subject = args.explain.map(CreatureId);
    if let Some(id) = subject.filter(|&id| game.view().get::<Crowd>().kind(id).is_none()) {
        let count = game.view().get::<Crowd>().monsters().count();
        return Err(Failure::Usage(format!(
            "--explain: there is no monster {}; the level has {count}, from 0",
            id.0
        )));
    }
    let (mut refusal, mut explain, mut depth) = (None, None, None);
    loop {
        if depth.replace(game.depth()) != Some(game.depth()) && !common.assets.is_empty() {
            game.shortfalls().iter().for_each(warn);
        }
        let finished = game.turn() as usize >= turns || game.is_over();
        match (args.last && !finished, args.json) {
            (true, _) => {}
            (false, true) => write_line(out, &Line { report: game.report(), explain })?,
            (false, false) => {
                tell(&game, refusal, finished || game.turn() == 0, out)?;
                explain
                    .iter()
                    .flat_map(Account::lines)
                    .try_for_each(|line| writeln!(out, "  {}", one_line(line.text)))?;
            }
        }
        if finished {
            return Ok(());
        }
        let mut play = |action| act_measured(&mut game, action, subject, None).map_err(|it| it.to_string());
        let played = play(actions.next().unwrap_or(Action::Wait));
        refusal = played.as_ref().err().cloned();
        let explanation = played.or_else(|_| play(Action::Wait)).map_err(Failure::Usage)?;
        explain = subject.zip(explanation).and_then(|(id, it)| Account::of(id, &it, game.view().rule_set()));
    }
}

#[derive(serde::Serialize)]
struct Line {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    explain: Option<Account>,
}

fn actions(args: &Sim, rules: &crate::Rules) -> Result<Vec<Action>, Failure> {
    let Some(path) = &args.actions else {
        let keys = args.keys.iter().flat_map(|keys| keys.chars()).filter(|key| !key.is_whitespace());
        let unknown = |key| Failure::Usage(format!("--keys: {key:?} is not one of h j k l y u b n . x >"));
        return keys.map(|key| Action::from_key(key).ok_or_else(|| unknown(key))).collect();
    };
    let (name, text) = (path.display().to_string(), read_text(path)?);
    let actions: Vec<Action> = parse_ron(&name, &text)?;
    check_actions(&actions, &rules.0, &name, &text)?;
    Ok(actions)
}

/// A turn for a person to read. The first and the last show the level.
fn tell(game: &Game, refusal: Option<String>, with_picture: bool, out: &mut impl Write) -> io::Result<()> {
    let mut report = game.report();
    write!(out, "Turn {}", report.turn)?;
    if game.view().has_player() {
        write!(out, ": player at {}, health {}", report.player.at, report.player.health)?;
    }
    match report.rebuilt.len() {
        0 => writeln!(out)?,
        1..=12 => writeln!(out, "; rebuilt {}", one_line(report.rebuilt.join(" ")))?,
        count => writeln!(out, "; rebuilt {count} maps")?,
    }
    for line in refusal
        .into_iter()
        .chain(messages(game.view()).into_iter().map(|message| message.text))
        .take(MOST_LISTED)
    {
        writeln!(out, "  {}", one_line(line))?;
    }
    report.monsters.retain(|monster| with_picture || monster.action != "wait");
    for monster in report.monsters.iter().take(MOST_LISTED) {
        writeln!(
            out,
            "  {:>3} {} ({}): {} {}",
            monster.id,
            one_line(&monster.kind),
            one_line(&monster.state),
            monster.action,
            monster.at
        )?;
    }
    if report.monsters.len() > MOST_LISTED {
        writeln!(out, "  and {} more", report.monsters.len() - MOST_LISTED)?;
    }
    if with_picture { picture(game, out) } else { Ok(()) }
}

fn picture(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let (rules, crowd, player, area) =
        (game.view().rule_set(), game.view().get::<Crowd>(), game.view().player_at(), game.area());
    let corner = |at: i32, shown: i32, length: u32| (at - shown / 2).min(length as i32 - shown).max(0);
    let first = Cell::new(corner(player.x, SHOWN.x, area.width()), corner(player.y, SHOWN.y, area.height()));
    let shown =
        Area::around(first, 0).union(Area::around(first + SHOWN - Cell::new(1, 1), 0)).intersection(area);
    for cell in shown.cells() {
        let creature = crowd.at(cell).map(|id| crowd.kind(id).map_or('@', |kind| rules[kind].glyph));
        let item = || game.view().get::<Floor>().top(cell, rules).map(|item| rules[item].glyph);
        let end = if cell.x + 1 == first.x + shown.width() as i32 { "\n" } else { "" };
        let layer = || game.view().top_layer(cell).and_then(|layer| rules[layer].glyph);
        write!(
            out,
            "{}{end}",
            creature.or_else(item).or_else(layer).unwrap_or(rules[game.view().ground().id(cell)].glyph())
        )?;
    }
    Ok(())
}
