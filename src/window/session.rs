//! All that the window knows: the run, which screen is up, and what has been said.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::Resource;

use super::Options;
use super::control::Bindings;
use super::gallery::Scene;
use super::lens::Lens;
use super::log::Log;
use super::records::{Records, Score};
use super::replay::Replay;
use super::runs::random_seed;
use super::sandbox::Sandbox;
use super::saves::{Keeping, Summary};
use super::screen::Screen;
use super::settings::Settings;
use crate::bot::Bot;
use crate::errands::Journey;
use crate::field::Cell;
use crate::files::{Error, Problem};
use crate::game::Game;
use crate::inspect::Tone;
use crate::populate::Setup;
use crate::world::Clock;
use crate::{Level, Rules};

/// Shown behind the title: it has lava, and a set piece.
const SCENIC_DEPTH: u32 = 4;

pub(super) enum Mode {
    Run,
    Sandbox(Sandbox),
    Horde,
    Replay(Replay),
}

/// What has built up in one run.
#[derive(Default)]
pub(super) struct Tally {
    pub log: Log,
    pub kills: u32,
    pub aided: bool,
    pub score: Option<Score>,
    /// Once the run is over.
    pub recording: Option<PathBuf>,
}

#[derive(Resource)]
pub(super) struct Session {
    /// Behind the title there is a run that nobody has played.
    pub game: Game,
    pub mode: Mode,
    /// What the next game starts under.
    pub rules: Rules,
    /// Goes up whenever the game changes.
    pub revision: u64,
    pub tally: Tally,
    /// Never empty. Escape pops it. Each screen has its chosen row or its scroll.
    pub screens: Vec<(Screen, usize)>,
    pub journey: Option<Journey>,
    /// It plays until any key is pressed.
    pub bot: Option<Bot>,
    /// Something happened that a held key must not run on through.
    pub halted: bool,
    pub hover: Option<Cell>,
    /// Steps from the usual zoom.
    pub zoom: i32,
    pub settings: Settings,
    /// How long the last turn took to play.
    pub turn_time: Duration,
    pub revealed: bool,
    pub lens: Option<Lens>,
    /// The lines of the side panel that are scrolled away.
    pub scroll: usize,
    /// Whether turns pass by themselves.
    pub rolling: bool,
    pub broken_rules: Option<Error>,
    pub bindings: Bindings,
    pub records: Records,
    pub keeping: Keeping,
    /// The runs that the title screen offers.
    pub saved: Vec<Summary>,
    pub data_dir: Option<PathBuf>,
    pub quitting: bool,
    pub level: Option<Level>,
    pub own_rules: bool,
    trace: Option<(PathBuf, BufWriter<File>)>,
}

impl Session {
    pub fn new(rules: Rules, options: Options) -> Result<Self, Error> {
        let data_dir = options.data_dir;
        let create = |path: PathBuf| match File::create(&path) {
            Ok(file) => Ok((path, BufWriter::new(file))),
            Err(error) => Err(Problem::unwritten(&path, &error)),
        };
        let seed = options.seed.unwrap_or_else(random_seed);
        let mut session = Self {
            game: Game::new(
                &rules,
                options.level.iter().cloned().fold(Setup::new(seed).depth(SCENIC_DEPTH), Setup::level),
            )?,
            revision: 0,
            tally: Tally::default(),
            screens: vec![(Screen::Title, 0)],
            journey: None,
            bot: None,
            halted: false,
            hover: None,
            zoom: 0,
            settings: Settings::default(),
            turn_time: Duration::ZERO,
            revealed: false,
            lens: None,
            scroll: 0,
            rolling: false,
            mode: Mode::Run,
            rules,
            broken_rules: None,
            bindings: Bindings::load(data_dir.as_deref())?,
            records: Records::open(data_dir.clone()),
            keeping: Keeping::default(),
            saved: Vec::new(),
            data_dir,
            quitting: false,
            level: options.level,
            own_rules: options.assets.is_some(),
            trace: options.trace.map(create).transpose()?,
        };
        match (options.sandbox, options.seed.is_some() || session.level.is_some()) {
            _ if let Some(recording) = &options.replay => session.watch(recording)?,
            (false, false) => session.find_saves(),
            (false, true) => session.start_run(Some(seed)),
            (true, true) => {
                session.open_sandbox(session.level.clone(), seed);
                (0..options.turn).for_each(|_| session.step_forward());
            }
            (true, false) => {
                session.open_scene(&Scene::all(None)[0]);
                session.open(Screen::Gallery);
            }
        }
        session.records.trouble.clone().into_iter().for_each(|problem| session.say(problem, Tone::Danger));
        session.load_settings();
        Ok(session)
    }

    pub fn screen(&self) -> &Screen {
        self.screens.last().map_or(&Screen::Title, |(screen, _)| screen)
    }

    pub fn in_run(&self) -> bool {
        self.screens.first().is_some_and(|(screen, _)| *screen == Screen::Play)
    }

    pub fn open(&mut self, screen: Screen) {
        self.screens.push((screen, 0));
    }

    pub fn seed(&self) -> u64 {
        self.game.view().get::<Clock>().seed
    }

    /// Whether turns are being played without keys.
    pub fn is_moving(&self) -> bool {
        self.journey.is_some() || self.bot.is_some() || (self.rolling && *self.screen() == Screen::Play)
    }

    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        self.tally.log.add(text.to_string(), tone, self.game.turn());
    }

    pub fn reload(&mut self, rules: Result<Rules, Error>) {
        // A recording is shown under its own rules.
        let apply = |rules: Rules| {
            if self.replay().is_none() {
                self.game.reload(&rules)?;
            }
            self.rules = rules;
            Ok(())
        };
        self.broken_rules = rules.and_then(apply).err();
        if self.broken_rules.is_none() {
            (self.revision, self.tally.aided, self.journey) = (self.revision + 1, true, None);
            if let Mode::Sandbox(sandbox) = &mut self.mode {
                sandbox.timeline.mark(&self.game);
            }
            self.keep_rules();
            self.say("The rules were reloaded.", Tone::Notice);
        }
    }

    /// Puts `game` on screen, in place of whatever was there.
    pub fn begin(&mut self, game: Game, mode: Mode) {
        self.keeping = Keeping::default();
        (self.game, self.revealed, self.lens) = (game, !matches!(mode, Mode::Run), None);
        (self.mode, self.tally, self.screens) = (mode, Tally::default(), vec![(Screen::Play, 0)]);
        (self.journey, self.bot, self.rolling, self.zoom) = (None, None, false, 0);
        self.revision += 1;
    }

    pub fn go_to_title(&mut self) {
        if let Ok(scenery) = Game::new(&self.rules, Setup::new(random_seed()).depth(SCENIC_DEPTH)) {
            self.begin(scenery, Mode::Run);
        }
        (self.screens, self.keeping) = (vec![(Screen::Title, 0)], Keeping::default());
        self.find_saves();
    }

    pub fn write_trace(&mut self) {
        if let Some((path, file)) = &mut self.trace
            && let Err(error) = self.game.write_trace(file).and_then(|()| file.flush())
        {
            let complaint = Problem::unwritten(path, &error);
            self.trace = None;
            self.say(complaint, Tone::Danger);
        }
    }

    /// The cell that the player is pointing at, by cursor or by mouse.
    pub fn pointed_at(&self) -> Option<Cell> {
        match self.screen() {
            Screen::Aim(_, cursor) => Some(*cursor),
            Screen::Play => self.hover.filter(|_| !self.is_moving()),
            _ => None,
        }
    }
}
