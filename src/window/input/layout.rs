//! What a key is called in `keys.ron`, on any layout.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::bindings::Bindings;

/// Greek, Cyrillic and every other script come after the Latin letters and their accents.
const END_OF_LATIN: char = '\u{370}';
/// What the keys other than letters type on a US keyboard, without Shift and with it.
const PUNCTUATION: [(KeyCode, [char; 2]); 8] = [
    (KeyCode::Period, ['.', '>']),
    (KeyCode::Comma, [',', '<']),
    (KeyCode::Semicolon, [';', ':']),
    (KeyCode::Slash, ['/', '?']),
    (KeyCode::BracketLeft, ['[', '{']),
    (KeyCode::BracketRight, [']', '}']),
    (KeyCode::Minus, ['-', '_']),
    (KeyCode::Equal, ['=', '+']),
];

#[derive(Default)]
pub(super) struct KeyboardLayout {
    /// The last letter typed was not Latin.
    is_other_script: bool,
}

pub(super) fn is_numpad(code: KeyCode) -> bool {
    format!("{code:?}").strip_prefix("Numpad").is_some_and(|digit| digit.len() == 1)
}

impl KeyboardLayout {
    /// The numpad goes by position, so that Num Lock makes no difference. The rest go by what they type.
    pub fn name_of(&mut self, event: &KeyboardInput, shift: bool, bindings: &Bindings) -> Option<String> {
        match &event.logical_key {
            _ if is_numpad(event.key_code) => Some(format!("{:?}", event.key_code)),
            Key::Character(typed) => Some(self.name_of_typed(typed, event.key_code, shift, bindings)),
            Key::Shift | Key::Control | Key::Alt | Key::AltGraph | Key::Super | Key::Meta | Key::Dead(_) => {
                None
            }
            named => Some(format!("{named:?}").trim_start_matches("Arrow").to_owned()),
        }
    }

    /// A letter's case is Shift's to say, and not Caps Lock's. A letter of another script stands
    /// for what a US keyboard has in its place, unless the player has bound it.
    fn name_of_typed(&mut self, typed: &str, code: KeyCode, shift: bool, bindings: &Bindings) -> String {
        let cased = |text: &str| if shift { text.to_uppercase() } else { text.to_lowercase() };
        let is_foreign = typed.chars().any(|it| it >= END_OF_LATIN);
        if typed.chars().any(char::is_alphabetic) {
            self.is_other_script = is_foreign;
        }
        let letter = format!("{code:?}").strip_prefix("Key").map(cased);
        let sign = PUNCTUATION.iter().find(|(other, _)| *other == code).map(|it| it.1[usize::from(shift)]);
        let in_its_place = if is_foreign && !bindings.names(&cased(typed)) {
            letter.or(sign.map(String::from))
        } else if !is_foreign && self.is_other_script {
            // Greek has `;` where `q` would be.
            letter
        } else {
            None
        };
        in_its_place.unwrap_or_else(|| cased(typed))
    }
}
