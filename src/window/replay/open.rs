//! Opening a recording.

use std::path::Path;

use bevy::prelude::*;

use super::Replay;
use crate::files::Error;
use crate::game::Game;
use crate::history::Playback;
use crate::inspect::Tone;
use crate::window::input::MenuItem;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, GameSwitch, TurnShown};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::Mode;

const OTHER_VERSION: &str =
    "Another version made this. The turns are as recorded, but the overlay can only guess at reasons.";

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<OpenedRecording>();
    app.add_systems(Respond, (read_recording.in_set(InputPhase::Choose), watch.in_set(InputPhase::Begin)));
}

#[derive(Message)]
pub(crate) struct OpenedRecording(Playback, Game);

impl OpenedRecording {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Playback::open(path).map(|(playback, game)| Self(playback, game))
    }
}

fn read_recording(
    mut chosen: MessageReader<MenuItem>,
    game: Res<CurrentGame>,
    mut log: ResMut<Log>,
    mut opened: MessageWriter<OpenedRecording>,
) {
    let Some(MenuItem::Watch(path)) = chosen.read().last() else { return };
    match OpenedRecording::open(path) {
        Ok(recording) => _ = opened.write(recording),
        Err(error) => log.add(error, Tone::Danger, game.turn()),
    }
}

fn watch(
    mut opened: ResMut<Messages<OpenedRecording>>,
    mut switch: GameSwitch,
    mut commands: Commands,
    mut shown: MessageWriter<TurnShown>,
) {
    let Some(OpenedRecording(playback, game)) = opened.drain().last() else { return };
    switch.begin(game, Mode::Replay);
    if let Some(problem) = &playback.damage {
        switch.say(format!("{problem}. The turns before that can be watched."), Tone::Danger);
    }
    if !playback.is_same_logic() {
        switch.say(OTHER_VERSION, Tone::Notice);
    }
    let replay = Replay { playback, gear: 2 };
    (switch.autopilot.rolling, switch.autopilot.interval) = (true, Some(replay.interval()));
    commands.insert_resource(replay);
    shown.write(TurnShown);
}
