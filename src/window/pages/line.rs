//! A line of coloured text, which may be something to choose.

use bevy::prelude::Color;

use crate::window::control::Choice;
use crate::window::theme;
use crate::world::Health;

#[derive(Clone, Default)]
pub(super) struct Line {
    pub spans: Vec<(String, Color)>,
    pub choice: Option<Choice>,
    pub letter: Option<char>,
    pub small: bool,
}

impl Line {
    pub fn new(text: impl ToString, colour: Color) -> Self {
        Self::default().then(text, colour)
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(text, theme::TEXT)
    }

    pub fn dim(text: impl ToString) -> Self {
        Self::new(text, theme::DIM)
    }

    pub fn blank() -> Self {
        Self::dim(" ")
    }

    /// A menu entry that its letter chooses too.
    pub fn entry(letter: char, text: impl ToString, choice: Choice) -> Self {
        Self {
            letter: Some(letter),
            ..Self::new(format!("{letter}  "), theme::ACCENT).then(text, theme::TEXT).choosing(choice)
        }
    }

    pub fn then(mut self, text: impl ToString, colour: Color) -> Self {
        self.spans.push((text.to_string(), colour));
        self
    }

    pub fn small(self) -> Self {
        Self { small: true, ..self }
    }

    pub fn choosing(self, choice: Choice) -> Self {
        Self { choice: Some(choice), ..self }
    }

    pub fn health_bar(self, health: Health, width: u32) -> Self {
        let filled = (health.now * width).div_ceil(health.full) as usize;
        let colour = if health.now * 3 <= health.full { theme::DANGER } else { theme::GOOD };
        self.then("■".repeat(filled), colour).then("■".repeat(width as usize - filled), theme::RAISED)
    }
}
