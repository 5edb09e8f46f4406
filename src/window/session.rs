//! All that the window knows: the run, which screen is up, and what has been said.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use bevy::prelude::Resource;

use super::Options;
use super::control::Bindings;
use super::log::Log;
use super::records::{Records, Score};
use super::screen::Screen;
use crate::field::{Cell, Coefficient};
use crate::files::{Error, Problem};
use crate::rules::{Builtin, MapId};
use crate::run::{Bot, Game, Journey, Setup, Tone};
use crate::world::{Clock, Event, Happening, Who};
use crate::{Level, Rules};

/// Pixels a cell.
pub(super) const ZOOMS: [u32; 9] = [1, 2, 4, 8, 12, 16, 24, 32, 48];
const POINTS_A_DEPTH: u64 = 100;
const POINTS_FOR_WINNING: u64 = 2000;

/// What has built up in one run.
#[derive(Default)]
pub(super) struct Tally {
    pub log: Log,
    pub kills: u32,
    pub aided: bool,
    pub score: Option<Score>,
}

#[derive(Resource)]
pub(super) struct Session {
    /// Behind the title there is a run that nobody has played.
    pub game: Game,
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
    pub zoom: usize,
    pub revealed: bool,
    /// A place in [`Session::overlay_maps`].
    pub overlay: Option<usize>,
    pub broken_rules: Option<Error>,
    pub bindings: Bindings,
    pub records: Records,
    pub data_dir: Option<PathBuf>,
    pub quitting: bool,
    level: Option<Level>,
    own_rules: bool,
    trace: Option<(PathBuf, BufWriter<File>)>,
}

impl Session {
    pub fn new(rules: Rules, options: Options) -> Result<Self, Error> {
        let data_dir = options.data_dir;
        let create = |path: PathBuf| match File::create(&path) {
            Ok(file) => Ok((path, BufWriter::new(file))),
            Err(error) => Err(Problem::new(path.display(), format!("cannot be written: {error}"))),
        };
        let seed = options.seed.unwrap_or_else(random_seed);
        let mut session = Self {
            game: Game::new(&rules, options.level.iter().cloned().fold(Setup::new(seed), Setup::level))?,
            revision: 0,
            tally: Tally::default(),
            screens: vec![(Screen::Title, 0)],
            journey: None,
            bot: None,
            halted: false,
            hover: None,
            zoom: 6,
            revealed: false,
            overlay: None,
            broken_rules: None,
            bindings: Bindings::load(data_dir.as_deref())?,
            records: Records::open(data_dir.clone()),
            data_dir,
            quitting: false,
            level: options.level,
            own_rules: options.assets.is_some(),
            trace: options.trace.map(create).transpose()?,
        };
        if options.seed.is_some() || session.level.is_some() {
            session.begin_play();
        }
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
        self.game.get::<Clock>().seed
    }

    /// Whether turns are being played without keys.
    pub fn is_moving(&self) -> bool {
        self.journey.is_some() || self.bot.is_some()
    }

    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        self.tally.log.add(text.to_string(), tone, self.game.turn());
    }

    pub fn start_run(&mut self, seed: Option<u64>) {
        let setup =
            self.level.iter().cloned().fold(Setup::new(seed.unwrap_or_else(random_seed)), Setup::level);
        match Game::new(self.game.rules(), setup) {
            Ok(game) => {
                (self.game, self.revealed, self.overlay) = (game, false, None);
                self.begin_play();
            }
            Err(error) => self.broken_rules = Some(error),
        }
    }

    fn begin_play(&mut self) {
        self.tally = Tally { aided: self.own_rules || self.level.is_some(), ..Tally::default() };
        self.screens = vec![(Screen::Play, 0)];
        let caption =
            self.level.as_ref().map(|level| level.caption().to_owned()).filter(|caption| !caption.is_empty());
        self.say(
            caption.unwrap_or_else(|| "The prize lies at the bottom. Down you go.".into()),
            Tone::Notice,
        );
        self.after_turn();
    }

    /// Runs `play` on the game, and takes in the turn if it played one.
    pub fn with_game<T>(&mut self, play: impl FnOnce(&mut Game) -> T) -> T {
        let turn = self.game.turn();
        let result = play(&mut self.game);
        if self.game.turn() != turn {
            self.after_turn();
        }
        result
    }

    fn after_turn(&mut self) {
        self.revision += 1;
        for message in self.game.messages() {
            let is_hint = message.tone == Tone::Hint;
            self.say(
                if is_hint { self.bindings.spell_out(&message.text) } else { message.text },
                message.tone,
            );
        }
        if let Some(warning) = self.game.shore_warning() {
            self.say(warning, Tone::Danger);
            self.halted = true;
        }
        let met = self
            .game
            .sightings(false)
            .iter()
            .map(|seen| self.records.meet(&seen.kind.name))
            .fold(Ok(()), Result::and);
        self.report_write(met);
        if let Some((path, file)) = &mut self.trace
            && let Err(error) = self.game.write_trace(file).and_then(|()| file.flush())
        {
            let complaint = format!("{} cannot be written: {error}", path.display());
            self.trace = None;
            self.say(complaint, Tone::Danger);
        }
        // Terrain kills only those whom the player has led or pushed there.
        let is_kill = |event: &&Event| {
            matches!(event.what, Happening::Died(cause) if cause.culprit().is_none_or(|who| who == Who::PLAYER))
                && event.who != Who::PLAYER
        };
        self.tally.kills += self.game.events().iter().filter(is_kill).count() as u32;
        match self.game.killer() {
            Some(killer) => self.end_run(format!("Killed by {killer}")),
            None if self.game.is_won() => self.end_run("Won".into()),
            None => {}
        }
    }

    pub fn end_run(&mut self, fate: String) {
        if self.tally.score.is_none() {
            let (depth, turns) = (self.game.depth(), self.game.turn());
            let prize = POINTS_FOR_WINNING * u64::from(self.game.is_won());
            let points = u64::from(self.game.gold()) + POINTS_A_DEPTH * u64::from(depth - 1) + prize;
            let score = Score { points, seed: self.seed(), depth, turns, fate, aided: self.tally.aided };
            self.tally.score = Some(score.clone());
            let written = self.records.add_score(score);
            self.report_write(written);
        }
        self.bot = None;
        (self.screens, self.journey, self.halted) = (vec![(Screen::Play, 0), (Screen::Recap, 0)], None, true);
    }

    fn report_write(&mut self, result: std::io::Result<()>) {
        if let Err(error) = result {
            self.say(format!("Your records cannot be saved: {error}"), Tone::Danger);
        }
    }

    pub fn reload(&mut self, rules: Result<Rules, Error>) {
        self.broken_rules = rules.and_then(|rules| self.game.reload(&rules)).err();
        if self.broken_rules.is_none() {
            (self.revision, self.tally.aided, self.journey) = (self.revision + 1, true, None);
            self.overlay = self.overlay.filter(|&place| place < self.overlay_maps().len());
            self.say("The rules were reloaded.", Tone::Notice);
        }
    }

    /// What the overlay cycles through. `kin` has no map to show.
    pub fn overlay_maps(&self) -> Vec<(MapId, Option<Coefficient>)> {
        let plain =
            self.game.book().maps().map(|(id, _)| (id, None)).filter(|(id, _)| *id != Builtin::Kin.id());
        let mut maps: Vec<_> = plain.collect();
        maps.insert(1, (Builtin::Player.id(), Some(Coefficient::default())));
        maps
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

/// Short enough to read out to a friend.
fn random_seed() -> u64 {
    rand::random_range(1..1_000_000)
}
