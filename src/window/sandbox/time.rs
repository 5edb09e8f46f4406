//! Stepping and rewinding the sandbox.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Sandbox;
use crate::game::Game;
use crate::history::Timeline;
use crate::inspect::Tone;
use crate::window::autopilot::Autopilot;
use crate::window::input::{Bindings, Command, MenuItem, Tick};
use crate::window::log::Log;
use crate::window::run::{CurrentGame, TurnPlayed, TurnShown};
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Mode, Screen};

const FAR_BACK: usize = 25;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        steer.run_if(in_state(Screen::Play)).in_set(InputPhase::ModeKeys),
        seek.in_set(InputPhase::Choose),
        step_forward.run_if(on_message::<Tick>).in_set(InputPhase::Play),
        extend_timeline.in_set(InputPhase::Record),
    );
    // Each asks for itself, because the mode can change between them.
    app.add_systems(Respond, systems.distributive_run_if(in_state(Mode::Sandbox)));
}

#[derive(SystemParam)]
struct TimeTravel<'w> {
    sandbox: ResMut<'w, Sandbox>,
    game: ResMut<'w, CurrentGame>,
    autopilot: ResMut<'w, Autopilot>,
    log: ResMut<'w, Log>,
}

impl TimeTravel<'_> {
    fn go<T>(&mut self, journey: impl FnOnce(&mut Timeline, &mut Game) -> T) -> T {
        let result = journey(&mut self.sandbox.timeline, &mut self.game);
        self.log.0.retain(|entry| entry.turn <= self.game.turn());
        self.autopilot.rolling = false;
        result
    }
}

fn steer(mut commands: Claims<Command>, mut time: TimeTravel, mut ticks: MessageWriter<Tick>) {
    commands.claim(|command| {
        match command {
            Command::Wait => {
                ticks.write(Tick);
                time.autopilot.rolling = false;
            }
            Command::Rewind => time.go(|timeline, game| timeline.rewind(game, 1)),
            Command::RewindFar => time.go(|timeline, game| timeline.rewind(game, FAR_BACK)),
            Command::OtherFuture => {
                let text = if time.go(Timeline::swap_future) {
                    "You are where the two parted, and the other future lies ahead."
                } else {
                    "No other future has been set aside."
                };
                time.log.add(text, Tone::Plain, time.game.turn());
            }
            _ => return false,
        }
        true
    });
}

fn seek(mut chosen: MessageReader<MenuItem>, mut time: TimeTravel) {
    if let Some(&MenuItem::Seek(step)) = chosen.read().last() {
        time.go(|timeline, game| timeline.seek(game, step));
    }
}

fn step_forward(
    mut sandbox: ResMut<Sandbox>,
    mut game: ResMut<CurrentGame>,
    mut autopilot: ResMut<Autopilot>,
    mut shown: MessageWriter<TurnShown>,
) {
    autopilot.rolling &= !game.is_over();
    sandbox.timeline.forward(&mut game);
    shown.write(TurnShown);
}

fn extend_timeline(
    mut played: MessageReader<TurnPlayed>,
    game: Res<CurrentGame>,
    bindings: Res<Bindings>,
    mut sandbox: ResMut<Sandbox>,
    mut log: ResMut<Log>,
) {
    for _ in played.read() {
        sandbox.timeline.note_turn(&game);
    }
    if let Some(steps) = sandbox.bypass_change_detection().timeline.displaced.take() {
        let key = bindings.key(Command::OtherFuture);
        log.add(
            format!("What lay ahead (steps: {steps}) is set aside. {key} goes back to it."),
            Tone::Hint,
            game.turn(),
        );
    }
}
