//! A line of coloured text, which may be something to choose.

use bevy::prelude::Color;

use crate::window::control::Choice;
use crate::window::sprites::Icon;
use crate::window::theme;
use crate::world::Health;

#[derive(Clone, Default)]
pub(super) struct Line {
    pub spans: Vec<(String, Color)>,
    pub choice: Option<Choice>,
    pub letter: Option<char>,
    pub small: bool,
    pub icons: Vec<Icon>,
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

    /// It stands before the text.
    pub fn icon(mut self, icon: Icon) -> Self {
        self.icons.push(icon);
        self
    }

    /// About how tall it is once wrapped to this width.
    pub fn height(&self, width: f32) -> f32 {
        let (size, height) = self.type_size();
        let text: String = self.spans.iter().map(|(span, _)| span.as_str()).collect();
        let room = width - 8.0 - self.icons.len() as f32 * (theme::ICON_SIZE + 6.0);
        let rows = textwrap::wrap(&text, (room / (size * 0.603)).max(1.0) as usize).len() as f32;
        let icon = if self.icons.is_empty() { 0.0 } else { theme::ICON_SIZE + 3.0 };
        (rows * height).max(icon) + 2.0 * f32::from(self.choice.is_some())
    }

    /// Its font size and line height.
    pub fn type_size(&self) -> (f32, f32) {
        if self.small {
            (theme::SMALL_FONT_SIZE, theme::SMALL_LINE_HEIGHT)
        } else {
            (theme::FONT_SIZE, theme::LINE_HEIGHT)
        }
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
        self.then("■".repeat(filled), colour).then("□".repeat(width as usize - filled), theme::RAISED)
    }
}
