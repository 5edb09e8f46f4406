//! A line of coloured text and pictures, which may be something to choose.

use bevy::prelude::*;

use super::bench::Widget;
use crate::window::icons::Icon;
use crate::window::input::MenuItem;
use crate::window::theme;
use crate::world::Health;

#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct Line {
    pub spans: Vec<(String, Color)>,
    /// Each stands after this many of the spans.
    pub inserts: Vec<(usize, Insert)>,
    pub item: Option<MenuItem>,
    pub background: Option<Color>,
    pub letter: Option<char>,
    pub lettering: Lettering,
    pub shape: Shape,
}

/// What stands between a line's words.
#[derive(Clone, PartialEq)]
pub(crate) enum Insert {
    /// With the interface's pixels to each of its own, and those that stand in front of it, each at its own place.
    Picture(Icon, f32, Vec<(Icon, Vec2)>),
    /// The words since the last insert take this much width, so that lines make columns.
    Tab(f32),
    /// The words since the last insert take all the spare width. In a tile, it parts two paragraphs.
    Break,
    /// With its width.
    Bar(Health, f32),
    /// The key that presses a tile, in its corner.
    Key(String),
    Widget(Widget),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Lettering {
    #[default]
    Plain,
    Heading,
    /// Small and monospaced, for a designer's figures.
    Table,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Shape {
    #[default]
    Row,
    Centred,
    /// A thin line between two entries.
    Rule,
    /// A column in this frame, no wider than this.
    Tile(&'static str, f32),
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
        Self::dim(" ").table()
    }

    pub fn rule() -> Self {
        Self::default().shaped(Shape::Rule)
    }

    /// A menu entry that its letter chooses too.
    pub fn entry(letter: char, text: impl ToString, item: MenuItem) -> Self {
        let line = Self::new(letter, theme::ACCENT).tab(14.0).then(text, theme::TEXT).on_click(item);
        Self { letter: Some(letter), ..line }
    }

    pub fn then(mut self, text: impl ToString, colour: Color) -> Self {
        self.spans.extend(Some((text.to_string(), colour)).filter(|(text, _)| !text.is_empty()));
        self
    }

    pub fn insert(mut self, insert: Insert) -> Self {
        self.inserts.push((self.spans.len(), insert));
        self
    }

    /// It stands before all the text.
    pub fn icon(mut self, icon: Icon) -> Self {
        self.inserts.insert(0, (0, Insert::Picture(icon, 2.0, Vec::new())));
        self
    }

    pub fn then_icon(self, icon: Icon) -> Self {
        self.picture(icon, 2.0)
    }

    pub fn picture(self, icon: Icon, zoom: f32) -> Self {
        self.insert(Insert::Picture(icon, zoom, Vec::new()))
    }

    pub fn tab(self, width: f32) -> Self {
        self.insert(Insert::Tab(width))
    }

    pub fn table(self) -> Self {
        Self { lettering: Lettering::Table, ..self }
    }

    pub fn heading(self) -> Self {
        Self { lettering: Lettering::Heading, ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn on_click(self, item: MenuItem) -> Self {
        Self { item: Some(item), ..self }
    }
}
