//! What the window opens on, and all that must be read from disk before it does.

use std::path::PathBuf;

use bevy::prelude::*;

use super::input::{Bindings, MenuItem, Tick};
use super::log::Warning;
use super::puzzle::OpenPuzzle;
use super::replay::OpenedRecording;
use super::run::{CurrentGame, NewGameSetup, random_seed, scenery};
use super::sandbox::OpenSandbox;
use super::schedule::InputQueue;
use super::screen::Screen;
use super::storage::{Autosave, DataDir, FindSaves, Mods, Records, Scene, Settings, Trace, Watched};
use super::waker::Waker;
use crate::files::Error;
use crate::game::Game;
use crate::populate::{FloorRequest, Setup};
use crate::puzzle::Puzzle;
use crate::{Level, Rules};

#[derive(Default)]
pub(crate) struct Options {
    pub sandbox: bool,
    /// At which the sandbox opens.
    pub turn: u32,
    /// The generated floor that the sandbox opens.
    pub floor: FloorRequest,
    pub replay: Option<PathBuf>,
    pub seed: Option<u64>,
    pub level: Option<Level>,
    pub assets: Vec<PathBuf>,
    pub trace: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
}

/// Options that have been checked.
pub(super) struct Launch {
    scenery: Game,
    setup: NewGameSetup,
    trace: Trace,
    data_dir: Option<PathBuf>,
    opening: InputQueue,
    mods: Mods,
    pub watched: Watched,
}

impl Launch {
    /// `checkout` is a copy of the shipped assets to watch, if nothing else is laid over them.
    pub fn prepare(options: Options, checkout: Option<PathBuf>) -> Result<Self, Error> {
        let Options { sandbox, turn, floor, replay, seed, level, assets, trace, data_dir } = options;
        let (mods, mod_notes) = Mods::open(data_dir.clone().filter(|_| assets.is_empty()));
        let own_rules = !assets.is_empty() || !mods.in_force.is_empty();
        let folders = if own_rules { assets } else { Vec::from_iter(checkout) };
        let rules = if folders.is_empty() { mods.rules.clone() } else { Rules::load_all(&folders)? };
        let clashes = crate::mods::clashes(&folders);
        let watched =
            Watched::new(mods.in_force.clone(), folders, level.as_ref().and_then(|level| level.path.clone()));

        let is_chosen = seed.is_some() || level.is_some() || floor != FloorRequest::default();
        let seed = seed.unwrap_or_else(random_seed);
        if floor != FloorRequest::default() {
            Game::new(&rules, Setup::new(seed).floor(floor.clone()))?;
        }
        let puzzle = level.clone().filter(|level| level.is_puzzle);
        if let Some(level) = &puzzle {
            Puzzle::open(level, &rules)?;
        }
        let first_level = level.clone().filter(|level| !level.is_puzzle);
        let scenery = scenery(&rules, seed, first_level.clone())?;
        let trace = Trace::create(trace)?;

        let mut opening = InputQueue::default();
        match (sandbox, is_chosen) {
            _ if let Some(recording) = &replay => opening.push(OpenedRecording::open(recording)?),
            (false, _) if let Some(level) = puzzle => opening.push(OpenPuzzle(level)),
            (false, false) => opening.push(FindSaves),
            (false, true) => opening.push(MenuItem::Start(Some(seed))),
            (true, true) => {
                opening.push(OpenSandbox { level, floor, seed });
                for _ in 0..turn {
                    opening.push(Tick);
                }
            }
            (true, false) => {
                opening.push(MenuItem::Scene(Scene::all(None, &[]).into_iter().next()));
                opening.push(MenuItem::Open(Screen::Gallery));
            }
        }
        for note in mod_notes.into_iter().chain(clashes) {
            opening.push(Warning(note));
        }
        let setup = NewGameSetup { rules, level: first_level, own_rules };
        Ok(Self { scenery, setup, trace, data_dir, opening, mods, watched })
    }

    pub fn install(self, world: &mut World) {
        let Self { scenery, setup, trace, data_dir, mut opening, mods, watched } = self;
        let (bindings, key_trouble) = Bindings::load(data_dir.as_deref());
        let waker = world.resource::<Waker>().clone();
        let records = Records::open(data_dir.clone());
        let (settings, notes) = Settings::load(data_dir.as_deref());
        // These come last, because beginning a game empties the log.
        let warnings = records.trouble.iter().map(ToString::to_string).chain(notes).chain(key_trouble);
        for warning in warnings {
            opening.push(Warning(warning));
        }

        world.insert_resource(CurrentGame(scenery));
        world.insert_resource(setup);
        world.insert_resource(mods);
        world.insert_resource(watched);
        world.insert_resource(bindings);
        world.insert_resource(trace);
        world.insert_resource(records);
        world.insert_resource(settings);
        world.insert_resource(Autosave::under(data_dir.clone(), waker));
        world.insert_resource(DataDir(data_dir));
        world.insert_resource(opening);
    }
}
