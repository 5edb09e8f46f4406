//! Words and numbers on the level. Each goes beside what it is about, where it covers no creature.

use bevy::prelude::*;

use super::motion::{Tween, TweenKind};
use super::painter::Painter;
use super::shown::ShownLevel;
use crate::field::Cell;

const SIDES: [(i32, i32); 8] = [(0, 1), (1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1), (1, 1), (-1, 1)];

/// The cells that this painting's labels have taken.
#[derive(Default)]
pub(super) struct Labels(Vec<Cell>);

impl Labels {
    /// With no cell free it is left to the panels, which say it too.
    pub fn put(
        &mut self,
        painter: &mut Painter,
        shown: &ShownLevel,
        about: Cell,
        text: &str,
        colour: Color,
        kind: TweenKind,
    ) {
        let is_free = |cell: &Cell| {
            let holds_creature = if shown.is_lit(*cell) {
                shown.game.view().is_occupied(*cell)
            } else {
                shown.game.view().knowledge().glimpses.iter().any(|glimpse| glimpse.at == *cell)
            };
            // A word is wider than a cell, so two may not stand side by side.
            let is_taken =
                |other: &Cell| other.y == cell.y && other.x.abs_diff(cell.x) <= u32::from(text.len() > 3);
            !holds_creature && !self.0.iter().any(is_taken)
        };
        let Some(cell) = SIDES.into_iter().map(|(x, y)| about + Cell::new(x, y)).find(is_free) else {
            return;
        };
        self.0.push(cell);

        // Up against its subject.
        let towards = Vec2::new(0.0, (cell.y - about.y) as f32);
        let centre = painter.viewport.centre_of(cell) + (towards * painter.size() / 4.0).round();
        painter.words(text, colour, Tween { from: centre, to: centre, kind });
    }
}
