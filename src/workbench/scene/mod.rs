//! Scenes: a level, what the player does, and what should come of it.

mod expectation;
mod fact;

use std::path::Path;

use expectation::Expectation;
use serde::Deserialize;

use crate::dungeon::Level;
use crate::files::{Error, Problem, parse_ron};
use crate::game::Game;
use crate::player::{Action, Refusal, check_actions};
use crate::populate::Setup;
use crate::rules::{Amount, Rules, SHIPPED};

const FOLDER: &str = "tests";
/// Enough for ties and blows to fall several ways.
pub(crate) const SEEDS: std::ops::RangeInclusive<u64> = 1..=8;
const USUAL_TURNS: u32 = 20;
const MOST_TURNS: u32 = 10_000;

/// The fields of a level's header that make it a scene.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Script {
    actions: Vec<Action>,
    repeat: bool,
    turns: Option<Amount>,
    pub invulnerable: bool,
    expect: Vec<Expectation>,
}

impl Script {
    /// `None` if the level is not a scene.
    pub fn of(level: &Level, rules: &Rules) -> Result<Option<Script>, Problem> {
        let Some(text) = &level.script else { return Ok(None) };
        let script: Script = parse_ron(&level.name, text)?;
        check_actions(&script.actions, &rules.0, &level.name, text)?;
        let problem = |needle: &str, cause: String| Problem::new(&level.name, cause).at_first(needle, text);
        let late = script.expect.iter().find(|it| it.last_turn() > script.turns());
        match late {
            _ if script.turns() > MOST_TURNS => {
                Err(problem("turns", format!("a scene has {MOST_TURNS} turns at most")))
            }
            Some(late) => {
                Err(problem("turns", format!("{late:?} looks past the last turn, {}", script.turns())))
            }
            None => Ok(Some(script)),
        }
    }

    pub fn turns(&self) -> u32 {
        let needed = self.expect.iter().map(Expectation::last_turn).chain([self.actions.len() as u32]);
        self.turns.map_or_else(|| needed.fold(USUAL_TURNS, u32::max), |turns| turns.0)
    }

    /// One for each turn.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let given =
            self.actions.iter().cycle().take(if self.repeat { usize::MAX } else { self.actions.len() });
        given.cloned().chain(std::iter::repeat(Action::Wait)).take(self.turns() as usize)
    }
}

pub(crate) struct Scene {
    pub name: String,
    /// What to call it on a command line.
    pub path: String,
    pub level: Result<Level, Error>,
}

/// The first expectation that did not hold.
pub(crate) struct Breach {
    pub seed: u64,
    pub turn: u32,
    pub expectation: String,
    /// How things stood instead.
    pub found: Vec<String>,
}

impl Scene {
    pub fn shipped() -> Vec<Scene> {
        let files = SHIPPED.get_dir(FOLDER).into_iter().flat_map(|folder| folder.files());
        let scenes = files.filter_map(|file| {
            let (name, text) = (name_of(file.path())?, file.contents_utf8()?);
            Some(Scene { level: Level::parse(&name, text), path: name.clone(), name })
        });
        sorted(scenes.collect())
    }

    pub fn under(folder: &Path) -> Result<Vec<Scene>, Problem> {
        let folder = folder.join(FOLDER);
        let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let entries = entries.map_err(|error| {
            Problem::new(folder.display(), format!("cannot be read as a folder of scenes: {error}"))
        })?;
        let scenes = entries.iter().map(|entry| entry.path()).filter_map(|path| {
            Some(Scene { name: name_of(&path)?, level: Level::open(&path), path: path.display().to_string() })
        });
        let scenes = sorted(scenes.collect());
        if scenes.is_empty() {
            Err(Problem::new(folder.display(), "holds no scene: no file there ends in .txt"))
        } else {
            Ok(scenes)
        }
    }

    /// An error is a fault in the scene itself.
    pub fn test(&self, rules: &Rules, seeds: impl IntoIterator<Item = u64>) -> Result<Option<Breach>, Error> {
        let level = self.level.as_ref().map_err(Error::clone)?;
        let script = Script::of(level, rules)?.filter(|script| !script.expect.is_empty());
        let script =
            script.ok_or_else(|| Problem::new(&level.name, "expects nothing: its header needs `expect`"))?;
        let mut spare = None;
        for seed in seeds {
            let setup = Setup::new(seed).level(level.clone()).invulnerable(script.invulnerable);
            let game = Game::restart(&mut spare, rules, setup)?;
            let faults =
                script.expect.iter().flat_map(Expectation::facts).filter_map(|fact| fact.check(game).err());
            let text = level.script.as_deref().unwrap_or_default();
            let faults: Vec<_> =
                faults.map(|(word, cause)| Problem::new(&level.name, cause).at_first(&word, text)).collect();
            if !faults.is_empty() {
                return Err(Error(faults));
            }
            if let Some(breach) = play(&script, game, seed) {
                return Ok(Some(breach));
            }
        }
        Ok(None)
    }
}

/// Editors keep backups and locks beside a file, under names such as `.#a.txt`.
fn name_of(path: &Path) -> Option<String> {
    path.extension().filter(|extension| extension.eq_ignore_ascii_case("txt"))?;
    Some(path.file_stem()?.to_string_lossy().into_owned()).filter(|name| !name.starts_with(['.', '#', '~']))
}

fn sorted(mut scenes: Vec<Scene>) -> Vec<Scene> {
    scenes.sort_by(|a, b| a.name.cmp(&b.name));
    scenes
}

/// A refused action is a turn of waiting, as it is to `sim`.
fn play(script: &Script, game: &mut Game, seed: u64) -> Option<Breach> {
    let (mut actions, mut tallies) = (script.actions(), vec![0; script.expect.len()]);
    let (mut refusal, mut first_refusal): (Option<Refusal>, Option<String>) = (None, None);
    loop {
        let last = game.is_over() || game.turn() >= script.turns();
        let moment = fact::Moment { game, refused: refusal.is_some() };
        let mut judged = script.expect.iter().zip(&mut tallies);
        if let Some((broken, _)) =
            judged.find_map(|(it, tally)| it.is_broken(moment, tally, last).then_some((it, ())))
        {
            let ended = game
                .is_over()
                .then(|| format!("the player has {}", if game.is_won() { "won" } else { "died" }));
            let found = broken.found(moment).into_iter().chain(ended).chain(first_refusal).collect();
            return Some(Breach { seed, turn: game.turn(), expectation: format!("{broken:?}"), found });
        }
        let action = actions.next().filter(|_| !last)?;
        refusal = game.act_or_wait(action.clone());
        let told = |refusal| {
            format!("on turn {} {action:?} was refused, and the player waited: {refusal}", game.turn())
        };
        first_refusal = first_refusal.or(refusal.as_ref().map(told));
    }
}
