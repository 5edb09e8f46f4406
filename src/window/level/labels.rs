//! Words and numbers on the level. Each goes beside what it is about, where it covers no creature.

use bevy::prelude::*;

use super::motion::{Tween, TweenKind};
use super::painter::{Layer, Painter};
use super::shown::ShownLevel;
use crate::field::Cell;
use crate::window::theme;

const SIDES: [(i32, i32); 8] = [(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)];
/// A monospaced letter is about this wide for its height.
const LETTER_WIDTH: f32 = 0.61;
const LARGEST: f32 = 0.55;

/// The cells that this painting's labels have taken.
#[derive(Default)]
pub(super) struct Labels(Vec<Cell>);

impl Labels {
    /// It fits in one cell. With none free it is left to the panels, which say it too.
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
                shown.game.view().knowledge().sleepers.iter().any(|sleeper| sleeper.at == *cell)
            };
            !holds_creature && !self.0.contains(cell)
        };
        let Some(cell) = SIDES.into_iter().map(|(x, y)| about + Cell::new(x, y)).find(is_free) else {
            return;
        };
        self.0.push(cell);

        let letters = text.chars().count() as f32;
        let size = LARGEST.min(1.0 / (letters * LETTER_WIDTH));
        let extent = Vec2::new(letters * LETTER_WIDTH, 1.0) * size;
        // Up against its subject.
        let towards = Vec2::new((about.x - cell.x) as f32, (cell.y - about.y) as f32);
        let centre =
            painter.viewport.centre_of(cell) + (towards * (1.0 - extent) / 2.0 * painter.size()).round();
        let place = Tween { from: centre, to: centre, kind };
        painter.block(extent * crate::art::SIDE as f32, theme::VOID, place, Layer::Backing);
        painter.text(text, size, colour, place, Layer::Label);
    }
}
