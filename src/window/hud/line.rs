//! A line of coloured text, which may be something to choose.

use bevy::prelude::*;

use super::bench::Widget;
use crate::window::input::MenuItem;
use crate::window::sprites::Icon;
use crate::window::theme;
use crate::world::Health;

#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct Line {
    pub spans: Vec<(String, Color)>,
    pub item: Option<MenuItem>,
    pub background: Option<Color>,
    pub letter: Option<char>,
    pub small: bool,
    pub icons: Vec<Icon>,
    /// It stands after the text.
    pub widget: Option<Widget>,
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
    pub fn entry(letter: char, text: impl ToString, item: MenuItem) -> Self {
        Self {
            letter: Some(letter),
            ..Self::new(format!("{letter}  "), theme::ACCENT).then(text, theme::TEXT).on_click(item)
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

    pub fn on_click(self, item: MenuItem) -> Self {
        Self { item: Some(item), ..self }
    }

    pub fn health_bar(self, health: Health, width: u32) -> Self {
        let filled = (health.now * width).div_ceil(health.full) as usize;
        let colour = if health.is_low() { theme::DANGER } else { theme::GOOD };
        self.then("■".repeat(filled), colour).then("□".repeat(width as usize - filled), theme::RAISED)
    }
}
