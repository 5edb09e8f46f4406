//! Input. Keys and clicks become commands, and the screen that is up decides what each means.

mod aiming;
mod bindings;
mod keyboard;
mod menus;
mod playing;
mod pointer;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::prelude::*;
pub(super) use bindings::{Bindings, Command};
pub(super) use menus::Choice;

use super::screen::Screen;
use super::{Frame, Session};
use crate::inspect::Tone;

const STEP_TIME: Duration = Duration::from_millis(30);
/// Slow enough to follow.
const ROLLING_TIME: Duration = Duration::from_millis(150);
/// A slow frame makes up this many steps at most, so that a key can still stop them.
const MOST_STEPS_A_FRAME: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    let input = (keyboard::read_keys, pointer::read_pointer, walk_on, quit_if_asked);
    app.add_systems(Update, input.chain().in_set(Frame::Input));
}

fn walk_on(
    time: Res<Time<Real>>,
    window: Single<&Window>,
    mut owed: Local<Duration>,
    mut session: ResMut<Session>,
) {
    // Out of focus, only the frames that come of waking up count, so it plays on at a crawl.
    if window.focused || time.delta() > ROLLING_TIME {
        *owed = (*owed + time.delta()).min(session.step_time().max(STEP_TIME * MOST_STEPS_A_FRAME));
    }
    while session.is_moving() && *owed >= session.step_time() {
        *owed -= session.step_time();
        match (&session.journey, &session.bot) {
            (Some(_), _) => session.continue_journey(),
            (_, Some(_)) => session.let_bot_play(),
            (None, None) => session.obey_clock(),
        }
    }
    if !session.is_moving() {
        *owed = Duration::ZERO;
    }
}

fn quit_if_asked(session: Res<Session>, mut exit: MessageWriter<AppExit>) {
    if session.quitting {
        exit.write(AppExit::Success);
    }
}

impl Session {
    fn step_time(&self) -> Duration {
        match (&self.journey, &self.bot) {
            (Some(journey), _) if journey.is_rest() => STEP_TIME / 8,
            (None, None) => {
                self.replay().map_or(ROLLING_TIME, |replay| Duration::from_secs(1) / replay.speed())
            }
            _ => STEP_TIME,
        }
    }

    /// Any command ends a journey. All but Escape then go on to do what they do.
    pub(in crate::window) fn obey(&mut self, command: Command) {
        match command {
            Command::ZoomIn => return self.zoom += 1,
            Command::ZoomOut => return self.zoom -= 1,
            _ if self.bot.take().is_some() => return self.say("You take over.", Tone::Plain),
            _ if self.journey.take().is_some() && command == Command::Back => return,
            _ => {}
        }
        match self.screen().clone() {
            Screen::Play => self.play(command),
            Screen::Aim(purpose, cursor) => self.aim(command, purpose, cursor),
            Screen::Ask(direction, _) => self.answer(command, direction),
            Screen::WhichWay(push) => self.choose_way(command, push),
            _ => self.browse(command),
        }
    }
}
