//! How fast turns pass without keys, and what stops them.

use std::time::Duration;

use bevy::prelude::*;

use super::bindings::Command;
use super::turns::TurnRequest;
use crate::inspect::Tone;
use crate::player::Action;
use crate::window::autopilot::Autopilot;
use crate::window::level::Zoom;
use crate::window::log::Log;
use crate::window::run::CurrentGame;
use crate::window::schedule::{AddInputMessage, Claims, InputPhase, Respond, respond_to};
use crate::window::screen::{Mode, Screen};

const STEP_TIME: Duration = Duration::from_millis(30);
/// Slow enough to follow.
const ROLLING_TIME: Duration = Duration::from_millis(150);
/// A slow frame makes up this many steps at most, so that a key can still stop them.
const MOST_STEPS_A_FRAME: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<Tick>();
    app.add_systems(Respond, interrupt.in_set(InputPhase::Interrupt));
    app.add_systems(Respond, wait_a_turn.run_if(on_message::<Tick>).in_set(InputPhase::ScreenKeys));
}

/// One turn is to pass by itself. Each mode has its own way.
#[derive(Message)]
pub(crate) struct Tick;

fn step_time(world: &World) -> Duration {
    let autopilot = world.resource::<Autopilot>();
    match (&autopilot.journey, &autopilot.bot) {
        (Some(journey), _) if journey.is_rest() => STEP_TIME / 8,
        (None, None) => autopilot.interval.unwrap_or(ROLLING_TIME),
        _ => STEP_TIME,
    }
}

pub(super) fn play_on(world: &mut World, windows: &mut QueryState<&Window>, mut owed: Local<Duration>) {
    let is_moving =
        |world: &World| world.resource::<Autopilot>().is_moving(world.resource::<State<Screen>>());
    let passed = world.resource::<Time<Real>>().delta();
    // Out of focus, only the frames that come of waking up count, so it plays on at a crawl.
    if windows.iter(world).any(|window| window.focused) || passed > ROLLING_TIME {
        *owed = (*owed + passed).min(step_time(world).max(STEP_TIME * MOST_STEPS_A_FRAME));
    }
    while is_moving(world) && *owed >= step_time(world) {
        *owed -= step_time(world);
        match world.resource::<Autopilot>() {
            Autopilot { journey: Some(_), .. } => respond_to(world, TurnRequest::ContinueJourney),
            Autopilot { bot: Some(_), .. } => respond_to(world, TurnRequest::LetBotPlay),
            _ => respond_to(world, Tick),
        }
    }
    if !is_moving(world) {
        *owed = Duration::ZERO;
    }
}

fn wait_a_turn(mode: Res<State<Mode>>, mut turns: MessageWriter<TurnRequest>) {
    if mode.is_scored() {
        turns.write(TurnRequest::Act(Action::Wait));
    }
}

/// Any command but zooming ends a journey. All but Escape then go on to do what they do.
fn interrupt(
    mut commands: Claims<Command>,
    game: Res<CurrentGame>,
    mut autopilot: ResMut<Autopilot>,
    mut zoom: ResMut<Zoom>,
    mut log: ResMut<Log>,
) {
    commands.claim(|&command| {
        match command {
            Command::ZoomIn => zoom.0 += 1,
            Command::ZoomOut => zoom.0 -= 1,
            _ if autopilot.bot.take().is_some() => log.add("You take over.", Tone::Plain, game.turn()),
            _ => return autopilot.journey.take().is_some() && command == Command::Back,
        }
        true
    });
}
