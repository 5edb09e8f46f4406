//! Events as devices send them, through the real input systems.

mod career;
mod fighting;
mod keys;
mod letters;
mod mouse;
mod pad;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::window::Options;
use crate::window::autopilot::Autopilot;
use crate::window::testing::TestWindow;

const ROOM: &str = ".....\n.....\n..@..\n.....\n....>";

struct Keyboard(TestWindow);

impl Keyboard {
    fn with(options: Options) -> Self {
        Self(TestWindow::open(options))
    }

    fn playing(level: &str) -> Self {
        Self(TestWindow::playing(level))
    }

    fn send(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState, repeat: bool) -> &mut Self {
        self.0.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat,
            window: Entity::PLACEHOLDER,
        });
        self
    }

    fn down(&mut self, code: KeyCode, key: Key) -> &mut Self {
        self.send(code, key, ButtonState::Pressed, false)
    }

    fn up(&mut self, code: KeyCode, key: Key) -> &mut Self {
        self.send(code, key, ButtonState::Released, false)
    }

    fn repeat_right(&mut self) -> &mut Self {
        self.send(KeyCode::ArrowRight, Key::ArrowRight, ButtonState::Pressed, true)
    }

    fn tap(&mut self, code: KeyCode, key: Key) -> &mut Self {
        self.down(code, key.clone()).up(code, key)
    }

    /// Where a letter lies makes no difference, so they all come from one key.
    fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let shift = if letter.is_uppercase() { ButtonState::Pressed } else { ButtonState::Released };
            self.send(KeyCode::ShiftRight, Key::Shift, shift, false).tap(KeyCode::KeyQ, typed(letter));
            self.up(KeyCode::ShiftRight, Key::Shift);
        }
        self
    }

    fn enter(&mut self) -> &mut Self {
        self.tap(KeyCode::Enter, Key::Enter)
    }

    fn escape(&mut self) -> &mut Self {
        self.tap(KeyCode::Escape, Key::Escape)
    }

    fn says(&mut self, text: &str) -> bool {
        self.0.says(text)
    }

    fn frame(&mut self) -> &TestWindow {
        self.0.update();
        &self.0
    }

    fn is_travelling(&mut self) -> bool {
        self.frame().get::<Autopilot>().journey.is_some()
    }

    fn at(&mut self) -> (i32, i32) {
        self.frame().game().view().player_at().into()
    }
}

fn typed(letter: char) -> Key {
    Key::Character(letter.to_string().into())
}
