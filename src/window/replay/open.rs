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

const FINAL_TURNS: usize = 16;
const SLOWEST_GEAR: usize = 0;
const USUAL_GEAR: usize = 2;

const OTHER_VERSION: &str =
    "Another version made this. The turns are as recorded, but the overlay can only guess at reasons.";

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<OpenedRecording>();
    app.add_systems(Respond, (read_recording.in_set(InputPhase::Choose), watch.in_set(InputPhase::Begin)));
}

/// With the gear that it starts in.
#[derive(Message)]
pub(crate) struct OpenedRecording(Playback, Game, usize);

impl OpenedRecording {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Playback::open(path).map(|(playback, game)| Self(playback, game, USUAL_GEAR))
    }
}

fn read_recording(
    mut chosen: MessageReader<MenuItem>,
    game: Res<CurrentGame>,
    mut log: ResMut<Log>,
    mut opened: MessageWriter<OpenedRecording>,
) {
    let Some(item @ (MenuItem::Watch(path) | MenuItem::WatchEnd(path))) = chosen.read().last() else {
        return;
    };
    match OpenedRecording::open(path) {
        Ok(OpenedRecording(mut playback, mut shown, _)) if matches!(item, MenuItem::WatchEnd(_)) => {
            playback.seek(&mut shown, playback.length().saturating_sub(FINAL_TURNS));
            opened.write(OpenedRecording(playback, shown, SLOWEST_GEAR));
        }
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
    let Some(OpenedRecording(playback, game, gear)) = opened.drain().last() else { return };
    switch.begin(game, Mode::Replay);
    if let Some(problem) = &playback.damage {
        switch.say(format!("{problem}. The turns before that can be watched."), Tone::Danger);
    }
    if !playback.is_same_logic() {
        switch.say(OTHER_VERSION, Tone::Notice);
    }
    let replay = Replay { playback, gear };
    (switch.autopilot.rolling, switch.autopilot.interval) = (true, Some(replay.interval()));
    commands.insert_resource(replay);
    shown.write(TurnShown);
}
