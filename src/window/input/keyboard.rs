//! Key events, in the order that they were typed.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{Bindings, Command};
use crate::window::autopilot::KeyRepeat;
use crate::window::pointing::Hover;
use crate::window::schedule::{AddStepMessage, InputQueue, Respond, Step};
use crate::window::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_step_message::<KeyPress>();
    app.add_systems(Respond, (lift_halt.in_set(Step::Notice), translate_key.in_set(Step::Translate)));
}

#[derive(Message)]
pub(crate) struct KeyPress {
    /// As `keys.ron` has it.
    pub name: String,
    pub shift: bool,
    pub repeat: bool,
}

pub(super) fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: Local<ButtonInput<KeyCode>>,
    mut queue: ResMut<InputQueue>,
) {
    if focus_lost.read().count() > 0 {
        held.reset_all();
    }
    let events: Vec<&KeyboardInput> = events.read().collect();
    for (place, event) in events.iter().enumerate() {
        if !event.state.is_pressed() {
            held.release(event.key_code);
            continue;
        }
        held.press(event.key_code);
        // Repeats pile up behind a slow frame. Only the last counts, and none once the key is up.
        let overtaken = events[place + 1..].iter().any(|later| later.key_code == event.key_code);
        let Some(name) = name_of(event).filter(|_| !(event.repeat && overtaken)) else { continue };
        // Windows reports AltGr as Control with Alt, and that types a character.
        let control = held.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight])
            && !held.pressed(KeyCode::AltRight);
        if !control && !held.any_pressed([KeyCode::SuperLeft, KeyCode::SuperRight]) {
            let shift = held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
            queue.push(KeyPress { name, shift, repeat: event.repeat });
        }
    }
}

/// The numpad goes by position, so that NumLock makes no difference. The rest go by what they type.
fn name_of(event: &KeyboardInput) -> Option<String> {
    let position = format!("{:?}", event.key_code);
    if position.strip_prefix("Numpad").is_some_and(|digit| digit.len() == 1) {
        return Some(position);
    }
    match &event.logical_key {
        Key::Character(typed) => Some(typed.to_string()),
        Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Dead(_) => None,
        named => Some(format!("{named:?}").trim_start_matches("Arrow").to_owned()),
    }
}

fn lift_halt(mut presses: MessageReader<KeyPress>, mut repeat: ResMut<KeyRepeat>) {
    presses.read().for_each(|press| repeat.halted &= press.repeat);
}

fn translate_key(
    mut presses: MessageReader<KeyPress>,
    bindings: Res<Bindings>,
    screen: Res<State<Screen>>,
    repeat: Res<KeyRepeat>,
    mut hover: ResMut<Hover>,
    mut commands: MessageWriter<Command>,
) {
    for press in presses.read() {
        let Some(command) = bindings.command(&press.name, press.shift) else { continue };
        let repeatable = match (screen.get(), command) {
            (Screen::Play, Command::Rewind | Command::ScrollUp | Command::ScrollDown) => true,
            (Screen::Play, Command::Move(_) | Command::Wait | Command::ZoomIn | Command::ZoomOut) => {
                !repeat.halted
            }
            (Screen::ConfirmStep(..) | Screen::Recap, _) => false,
            _ => matches!(command, Command::Move(_)),
        };
        if !press.repeat || repeatable {
            // Someone at the keyboard is not pointing at wherever the mouse was left.
            hover.set_if_neq(Hover(None));
            commands.write(command);
        }
    }
}
