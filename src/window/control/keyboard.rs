//! Key events, in the order that they were typed.

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::Command;
use crate::window::Session;
use crate::window::screen::Screen;

pub(super) fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut held: Local<ButtonInput<KeyCode>>,
    mut session: ResMut<Session>,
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
            session.press(&name, held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]), event.repeat);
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

impl Session {
    fn press(&mut self, key: &str, shift: bool, repeat: bool) {
        self.halted &= repeat;
        if self.type_seed(key) || (!repeat && self.choose_by_letter(key)) {
            return;
        }
        let Some(command) = self.bindings.command(key, shift) else { return };
        let repeatable = match self.screen() {
            Screen::Play if matches!(command, Command::Rewind | Command::ScrollUp | Command::ScrollDown) => {
                true
            }
            Screen::Play => {
                !self.halted
                    && matches!(
                        command,
                        Command::Move(_) | Command::Wait | Command::ZoomIn | Command::ZoomOut
                    )
            }
            Screen::Ask(..) | Screen::Recap => false,
            _ => matches!(command, Command::Move(_)),
        };
        if !repeat || repeatable {
            // Someone at the keyboard is not pointing at wherever the mouse was left.
            self.hover = None;
            self.obey(command);
        }
    }
}
