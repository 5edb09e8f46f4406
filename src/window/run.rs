//! The game on screen, what has built up in it, and putting another in its place.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::aids::Aids;
use super::autopilot::Autopilot;
use super::letters::Letters;
use super::log::Log;
use super::schedule::AddInputMessage;
use super::screen::{Mode, Screen, ScreenStack};
use super::story::Story;
use crate::files::Error;
use crate::game::Game;
use crate::inspect::Tone;
use crate::player::Feats;
use crate::populate::Setup;
use crate::{Level, Rules};

const TITLE_SCENE: &str = include_str!("../../assets/window/title.txt");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RunStats>();
    app.add_input_message::<GameBegan>().add_input_message::<TurnShown>().add_input_message::<TurnPlayed>();
}

/// Whatever is derived from the game is made again when this is marked as changed.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct CurrentGame(pub Game);

/// What the next game starts under.
#[derive(Resource)]
pub(crate) struct NewGameSetup {
    pub rules: Rules,
    pub level: Option<Level>,
    pub own_rules: bool,
}

#[derive(Resource, Clone, Default)]
pub(crate) struct RunStats {
    pub kills: u32,
    pub aided: bool,
    pub letters: Letters,
    pub story: Story,
    pub feats: Feats,
    /// Once the run is over.
    pub score: Option<Score>,
    /// Once the run is over.
    pub recording: Option<PathBuf>,
    /// The file that tells the run, once it is over.
    pub tale: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    pub points: u64,
    pub seed: u64,
    pub depth: u32,
    pub turns: u32,
    pub fate: String,
    /// A debugging aid, changed rules or a level file had a part in it.
    pub aided: bool,
    /// The first two releases noted none of these.
    #[serde(default)]
    pub calling: Option<String>,
    #[serde(default)]
    pub rung: u32,
    #[serde(default)]
    pub daily: Option<String>,
}

impl Score {
    pub const WON: &str = "Won";

    /// Such as "warden, rung 2".
    pub fn who(&self) -> String {
        let rung = (self.rung > 0).then(|| format!("rung {}", self.rung));
        let parts = Vec::from_iter(self.calling.clone().into_iter().chain(rung).chain(self.daily.clone()));
        if parts.is_empty() { "adventurer".into() } else { parts.join(", ") }
    }
}

#[derive(Message)]
pub(crate) struct GameBegan;

/// The game has come to a turn whose events are yet to be told: by play, a replay or a fresh start.
#[derive(Message)]
pub(crate) struct TurnShown;

/// The player has taken a turn, which is yet to be recorded.
#[derive(Message)]
pub(crate) struct TurnPlayed;

/// All that starts afresh with a game.
#[derive(SystemParam)]
pub(crate) struct GameSwitch<'w> {
    pub game: ResMut<'w, CurrentGame>,
    pub log: ResMut<'w, Log>,
    pub stats: ResMut<'w, RunStats>,
    pub aids: ResMut<'w, Aids>,
    pub autopilot: ResMut<'w, Autopilot>,
    pub screens: ResMut<'w, ScreenStack>,
    mode: ResMut<'w, NextState<Mode>>,
    began: MessageWriter<'w, GameBegan>,
}

impl GameSwitch<'_> {
    /// Puts `game` on screen, in place of whatever was there.
    pub fn begin(&mut self, game: Game, mode: Mode) {
        self.game.0 = game;
        self.enter(mode);
    }

    pub fn enter(&mut self, mode: Mode) {
        (*self.log, *self.stats, *self.autopilot) = default();
        *self.aids =
            Aids { revealed: matches!(mode, Mode::Sandbox | Mode::Horde | Mode::Puzzle), ..default() };
        *self.screens = ScreenStack::of(if mode == Mode::Title { Screen::Title } else { Screen::Play });
        self.mode.set(mode);
        self.began.write(GameBegan);
    }

    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        self.log.add(text, tone, self.game.turn());
    }
}

pub(crate) fn scenery(rules: &Rules, seed: u64, level: Option<Level>) -> Result<Game, Error> {
    let level = level.map_or_else(|| Level::parse("the title's scene", TITLE_SCENE), Ok)?;
    Game::new(rules, Setup::new(seed).level(level))
}

/// In UTC, so that the daily run turns over for everyone at once.
pub(crate) fn today() -> chrono::NaiveDate {
    chrono::Utc::now().date_naive()
}

/// Short enough to read out to a friend.
pub(crate) fn random_seed() -> u64 {
    rand::random_range(1..1_000_000)
}
