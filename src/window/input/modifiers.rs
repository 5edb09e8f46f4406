//! Which modifiers are held. They go by what the system says a key is, wherever it lies.

use std::time::Duration;

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::winit::RawWinitWindowEvent;
use winit::event::WindowEvent;
use winit::keyboard::ModifiersState;

use super::layout::is_numpad;

/// With Num Lock on, Windows says that Shift was let go just before it reports a numpad key.
const FALSE_RELEASE: Duration = Duration::from_millis(40);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, relay_system_modifiers);
}

/// What the system takes to be held, once for each key that goes down. With Sticky Keys, only this knows.
#[derive(Message)]
pub(super) struct SystemModifiers(pub ModifiersState);

fn relay_system_modifiers(
    mut events: MessageReader<RawWinitWindowEvent>,
    mut state: Local<ModifiersState>,
    mut relayed: MessageWriter<SystemModifiers>,
) {
    for raw in events.read() {
        match &raw.event {
            WindowEvent::ModifiersChanged(modifiers) => *state = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                relayed.write(SystemModifiers(*state));
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Modifiers {
    /// As the system said at the last key press.
    pub system: ModifiersState,
    held: Vec<(KeyCode, Key)>,
    /// When Shift came up, if that was the last event.
    shift_released: Option<Duration>,
    /// The numpad key that is down with Shift, whatever Windows says.
    shifted: Option<KeyCode>,
}

impl Modifiers {
    pub fn note(&mut self, event: &KeyboardInput, now: Duration) {
        let (code, had_shift) = (event.key_code, self.holds(Key::Shift));
        let just_released = self.shift_released.take().is_some_and(|then| now - then <= FALSE_RELEASE);
        self.held.retain(|(other, _)| *other != code);
        if !event.state.is_pressed() {
            self.shifted.take_if(|shifted| *shifted == code);
            self.shift_released = (had_shift && !self.holds(Key::Shift)).then_some(now);
            return;
        }
        self.held.push((code, event.logical_key.clone()));
        if just_released && is_numpad(code) && !matches!(event.logical_key, Key::Character(_)) {
            self.shifted = Some(code);
        }
    }

    fn holds(&self, key: Key) -> bool {
        self.held.iter().any(|(_, held)| *held == key)
    }

    pub fn shifts(&self, code: KeyCode) -> bool {
        self.holds(Key::Shift) || self.system.shift_key() || self.shifted == Some(code)
    }

    /// Whether `key` is part of a shortcut of the desktop's, and so not meant for the game.
    pub fn make_shortcut(&self, key: &Key) -> bool {
        // Windows reports AltGr with Control, and Option is how a Mac types `[`.
        let control = (self.holds(Key::Control) || self.system.control_key()) && !self.holds(Key::AltGraph);
        let alt = self.holds(Key::Alt) || (self.system.alt_key() && !self.holds(Key::AltGraph));
        let types = cfg!(target_os = "macos") && matches!(key, Key::Character(typed) if typed.is_ascii());
        control
            || (alt && !types)
            || self.system.super_key()
            || self.holds(Key::Meta)
            || self.holds(Key::Super)
    }
}
