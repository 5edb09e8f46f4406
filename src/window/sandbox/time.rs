//! Stepping and rewinding the sandbox.

use bevy::prelude::*;

use super::Sandbox;
use crate::window::autopilot::Autopilot;
use crate::window::input::{Command, Tick};
use crate::window::log::Log;
use crate::window::run::{CurrentGame, TurnPlayed, TurnShown};
use crate::window::schedule::{Claims, Respond, Step};
use crate::window::screen::{Mode, Screen};
use crate::window::storage::RulesReloaded;

const FAR_BACK: usize = 25;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        steer.run_if(in_state(Screen::Play)).in_set(Step::ModeKeys),
        step_forward.run_if(on_message::<Tick>).in_set(Step::Play),
        extend_timeline.in_set(Step::Record),
    );
    // Each asks for itself, because the mode can change between them.
    app.add_systems(Respond, systems.distributive_run_if(in_state(Mode::Sandbox)));
}

fn steer(
    mut commands: Claims<Command>,
    mut sandbox: ResMut<Sandbox>,
    mut game: ResMut<CurrentGame>,
    mut autopilot: ResMut<Autopilot>,
    mut log: ResMut<Log>,
    mut ticks: MessageWriter<Tick>,
) {
    let mut rewind = |steps: usize| {
        sandbox.timeline.rewind(&mut game, steps);
        log.0.retain(|entry| entry.turn <= game.turn());
    };
    commands.claim(|command| {
        match command {
            Command::Wait => _ = ticks.write(Tick),
            Command::Rewind => rewind(1),
            Command::RewindFar => rewind(FAR_BACK),
            _ => return false,
        }
        autopilot.rolling = false;
        true
    });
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
    mut reloaded: MessageReader<RulesReloaded>,
    game: Res<CurrentGame>,
    mut sandbox: ResMut<Sandbox>,
) {
    played.read().for_each(|_| sandbox.timeline.note_turn(&game));
    reloaded.read().for_each(|_| sandbox.timeline.mark(&game));
}
