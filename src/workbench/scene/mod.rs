//! Scenes: a level, what the player does, and what should come of it.

mod expectation;
mod fact;
mod finding;
#[cfg(feature = "window")]
mod wish;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use expectation::Expectation;
use serde::Deserialize;
#[cfg(feature = "window")]
pub(crate) use wish::{Wish, Wished, caption_of, script_of};

use crate::dungeon::{Level, Span};
use crate::files::{Error, Folder, Problem, parse_ron};
use crate::game::Game;
use crate::inspect::Lookahead;
use crate::player::{Action, Feats, Refusal, check_actions};
use crate::populate::Setup;
use crate::rules::{Amount, Rules, SHIPPED};

/// Their folder, within one of rules.
pub(crate) const SCENES: &str = "tests";
/// Enough for ties and blows to fall several ways.
pub(crate) const SEEDS: RangeInclusive<u64> = 1..=8;
const USUAL_TURNS: u32 = 20;
const MOST_TURNS: u32 = 10_000;
const MOST_SEEDS: u32 = 100;

/// The fields of a level's header that make it a scene.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Script {
    actions: Vec<Action>,
    repeat: bool,
    /// In place of the usual ones.
    seeds: Option<Span>,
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
            _ if script.seeds.is_some_and(|seeds| seeds.most - seeds.least >= MOST_SEEDS) => {
                Err(problem("seeds", format!("a scene has {MOST_SEEDS} seeds at most")))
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

    /// Finds the faults that only show against the level as it begins, such as a monster that is not there.
    pub fn check(&self, level: &Level, start: &Game) -> Result<(), Error> {
        if self.expect.is_empty() {
            return Err(Problem::new(&level.name, "expects nothing: its header needs `expect`").into());
        }
        let faults =
            self.expect.iter().flat_map(Expectation::facts).filter_map(|fact| fact.check(start).err());
        let text = level.script.as_deref().unwrap_or_default();
        let faults: Vec<_> =
            faults.map(|(word, cause)| Problem::new(&level.name, cause).at_first(&word, text)).collect();
        if faults.is_empty() { Ok(()) } else { Err(Error(faults)) }
    }

    /// Plays only until one expectation breaks, or all that is awaited has come about. `game` is left on that turn.
    pub fn comes_true(&self, game: &mut Game) -> bool {
        judge(self, game, Stop::OnceDecided, |_| {}).is_empty()
    }

    /// The cells that a monster should come to.
    #[cfg(feature = "window")]
    pub fn places(&self) -> Vec<crate::field::Cell> {
        let awaited = self.expect.iter().filter(|it| !matches!(it, Expectation::Never(_)));
        awaited.flat_map(Expectation::facts).flat_map(fact::Fact::places).collect()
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

/// An expectation that did not hold.
#[derive(Clone)]
pub(crate) struct Breach {
    pub seed: u64,
    pub turn: u32,
    pub expectation: String,
    /// How things stood instead.
    pub found: Vec<String>,
}

impl Scene {
    pub fn shipped() -> Vec<Scene> {
        let files = SHIPPED.get_dir(SCENES).into_iter().flat_map(|folder| folder.files());
        let scenes = files.filter_map(|file| {
            let (name, text) = (name_of(file.path())?, file.contents_utf8()?);
            Some(Scene { level: Level::parse(&name, text), path: name.clone(), name })
        });
        sorted(scenes.collect())
    }

    /// Those of all these folders, of which one at least must have some.
    pub fn under(folders: &[PathBuf]) -> Result<Vec<Scene>, Problem> {
        let mut scenes = Vec::new();
        for path in folders {
            let mut folder = Folder::open(path)?;
            for file in folder.list(SCENES)? {
                let (Some(name), inner) = (name_of(Path::new(&file)), format!("{SCENES}/{file}")) else {
                    continue;
                };
                let path = folder.path_of(&inner).display().to_string();
                let text = folder.text(&inner, crate::files::LARGEST_FILE);
                let level = text.map_err(Error::from).and_then(|text| Level::parse(&path, &text));
                scenes.push(Scene { name, level, path });
            }
        }
        match folders.last() {
            Some(last) if scenes.is_empty() && last.is_dir() && !last.join(SCENES).exists() => {
                Err(Problem::new(
                    last.join(SCENES).display(),
                    "cannot be read as a folder of scenes: it is not there",
                ))
            }
            Some(last) if scenes.is_empty() => {
                Err(Problem::new(last.join(SCENES).display(), "holds no scene: no file there ends in .txt"))
            }
            _ => Ok(sorted(scenes)),
        }
    }

    /// Those that its header gives, or else the usual ones.
    pub fn seeds(&self, rules: &Rules) -> RangeInclusive<u64> {
        let script = self.level.as_ref().ok().and_then(|level| Script::of(level, rules).ok()?);
        script.and_then(|it| it.seeds).map_or(SEEDS, |seeds| seeds.least.into()..=seeds.most.into())
    }

    /// The first breach, on the first seed that has one. An error is a fault in the scene itself.
    pub fn test(&self, rules: &Rules, seeds: impl IntoIterator<Item = u64>) -> Result<Option<Breach>, Error> {
        let mut spare = Lookahead::default();
        let first =
            |seed| self.play(rules, seed, &mut spare, |_| {}).map(|all| all.into_iter().next()).transpose();
        seeds.into_iter().find_map(first).transpose()
    }

    /// Every breach on one seed, the earliest first. `watch` sees each turn.
    pub fn play(
        &self,
        rules: &Rules,
        seed: u64,
        spare: &mut Lookahead,
        watch: impl FnMut(&Game),
    ) -> Result<Vec<Breach>, Error> {
        let level = self.level.as_ref().map_err(Error::clone)?;
        let script = Script::of(level, rules)?.unwrap_or_default();
        // One that names its seeds is played on no others.
        let own = script
            .seeds
            .map(|it| u64::from(it.least)..u64::from(it.most) + 1)
            .filter(|own| !own.contains(&seed));
        let seed = own.map_or(seed, |own| own.start + seed % (own.end - own.start));
        let setup = Setup::new(seed).level(level.clone()).invulnerable(script.invulnerable);
        let game = spare.start(rules, setup)?;
        script.check(level, game)?;
        Ok(judge(&script, game, Stop::AtTheEnd, watch))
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

#[derive(PartialEq)]
enum Stop {
    AtTheEnd,
    OnceDecided,
}

/// A refused action is a turn of waiting, as it is to `sim`.
fn judge(script: &Script, game: &mut Game, stop: Stop, mut watch: impl FnMut(&Game)) -> Vec<Breach> {
    let (mut actions, mut breaches, seed) = (script.actions(), Vec::new(), game.view().clock().seed);
    let mut unbroken: Vec<_> = script.expect.iter().map(|it| (it, 0)).collect();
    let (mut refusal, mut first_refusal): (Option<Refusal>, Option<String>) = (None, None);
    let counts_feats = script.expect.iter().flat_map(Expectation::facts).any(|fact| fact.speaks_of_feats());
    let mut feats = Feats::default();
    loop {
        let last = game.is_over() || game.turn() >= script.turns();
        let moment = fact::Moment { game, refused: refusal.is_some(), feats: &feats };
        watch(game);
        for (broken, tally) in unbroken.extract_if(.., |(it, tally)| it.is_broken(moment, tally, last)) {
            let ended = game
                .is_over()
                .then(|| format!("the player has {}", if game.is_won() { "won" } else { "died" }));
            let found =
                broken.found(moment, tally).into_iter().chain(ended).chain(first_refusal.clone()).collect();
            breaches.push(Breach { seed, turn: game.turn(), expectation: format!("{broken:?}"), found });
        }
        let all_met =
            unbroken.iter().filter_map(|(it, tally)| it.is_met(game.turn(), *tally)).reduce(|a, b| a && b);
        let is_decided = !breaches.is_empty() || all_met == Some(true);
        if last || unbroken.is_empty() || (stop == Stop::OnceDecided && is_decided) {
            return breaches;
        }
        let Some(action) = actions.next() else { return breaches };
        refusal = game.act_or_wait(action.clone());
        if counts_feats {
            feats.add_turn(game.view());
        }
        let told = |refusal| {
            let action = ron::to_string(&action).unwrap_or_default();
            format!("on turn {} {action} was refused, and the player waited: {refusal}", game.turn())
        };
        first_refusal = first_refusal.or(refusal.as_ref().map(told));
    }
}
