//! Pause, speed and seek.

use bevy::prelude::*;

use super::{Replay, SPEEDS};
use crate::player::Direction;
use crate::window::aids::Aids;
use crate::window::autopilot::Autopilot;
use crate::window::input::{Command, Tick};
use crate::window::log::Log;
use crate::window::run::{CurrentGame, TurnShown};
use crate::window::schedule::{AddInputMessage, Claims, InputPhase, Respond};
use crate::window::screen::{Mode, Screen, ScreenStack};

const STRIDE: isize = 100;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        steer.run_if(in_state(Screen::Play)).in_set(InputPhase::ModeKeys),
        (show_next_turn.run_if(on_message::<Tick>), seek).in_set(InputPhase::Play),
    );
    // Each asks for itself, because the mode can change between them.
    app.add_input_message::<Seek>().add_systems(Respond, systems.distributive_run_if(in_state(Mode::Replay)));
}

/// By this many turns.
#[derive(Message)]
struct Seek(isize);

/// It takes every command, because nobody plays in a recording.
fn steer(
    mut commands: Claims<Command>,
    mut replay: ResMut<Replay>,
    mut autopilot: ResMut<Autopilot>,
    mut screens: ResMut<ScreenStack>,
    mut ticks: MessageWriter<Tick>,
    mut seeks: MessageWriter<Seek>,
) {
    let mut seek = |turns: isize| _ = seeks.write(Seek(turns));
    commands.claim(|command| {
        match command {
            Command::Back => screens.open(Screen::Pause),
            Command::Wait => _ = ticks.write(Tick),
            Command::Rewind => seek(-1),
            Command::RewindFar | Command::Move(Direction::West) => seek(-STRIDE),
            Command::Move(Direction::East) => seek(STRIDE),
            Command::Move(Direction::NorthWest) => seek(isize::MIN),
            Command::Move(Direction::SouthWest) => seek(isize::MAX),
            Command::Move(Direction::North) => replay.gear = (replay.gear + 1).min(SPEEDS.len() - 1),
            Command::Move(Direction::South) => replay.gear = replay.gear.saturating_sub(1),
            _ => {}
        }
        autopilot.rolling &= !matches!(command, Command::Wait | Command::Rewind);
        autopilot.interval = Some(replay.interval());
        true
    });
}

fn show_next_turn(
    mut replay: ResMut<Replay>,
    mut game: ResMut<CurrentGame>,
    mut autopilot: ResMut<Autopilot>,
    mut shown: MessageWriter<TurnShown>,
) {
    if replay.playback.step(game.bypass_change_detection()) {
        game.set_changed();
        shown.write(TurnShown);
    } else {
        autopilot.rolling = false
    }
}

fn seek(
    mut seeks: MessageReader<Seek>,
    mut replay: ResMut<Replay>,
    mut game: ResMut<CurrentGame>,
    mut aids: ResMut<Aids>,
    mut log: ResMut<Log>,
    mut shown: MessageWriter<TurnShown>,
) {
    for &Seek(turns) in seeks.read() {
        let (depth, to) = (game.depth(), replay.playback.now.saturating_add_signed(turns));
        replay.playback.seek(&mut game, to);
        if game.depth() != depth {
            aids.forget_monster();
        }
        log.0.clear();
        shown.write(TurnShown);
    }
}
