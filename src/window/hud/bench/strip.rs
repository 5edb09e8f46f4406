//! The states that a monster has been in, a cell for each step. A click goes there.

use bevy::prelude::*;

use super::{WIDTH, colour_of, label, placed};
use crate::history::Timeline;
use crate::rules::Kind;
use crate::window::input::MenuItem;
use crate::window::theme;
use crate::world::CreatureId;

const CELLS: usize = 44;
/// Of those, how many may lie ahead before the past is cut.
const AHEAD: usize = 10;
const CELL: Vec2 = Vec2::new(WIDTH / CELLS as f32, 16.0);

#[derive(Clone, PartialEq)]
pub(crate) struct Strip {
    first: usize,
    now: usize,
    /// `None` for a step that has yet to be played, or that came before the monster did.
    states: Vec<Option<(String, Color)>>,
}

impl Strip {
    pub fn of(timeline: &Timeline, id: CreatureId, kind: &Kind) -> Self {
        let (span, now) = (timeline.span(), timeline.now());
        let first = (now + AHEAD).min(*span.end()).saturating_sub(CELLS - 1).max(*span.start());
        let state =
            |step| timeline.spells.state_at(id, step).map(|name| (name.into(), colour_of(kind, name)));
        Self { first, now, states: (first..=*span.end()).take(CELLS).map(state).collect() }
    }

    pub fn spawn(&self, row: &mut ChildSpawnerCommands) {
        let corner = |cell: usize| Vec2::X * CELL * cell as f32;
        let node = Node { width: px(WIDTH), height: px(CELL.y), flex_shrink: 0.0, ..default() };
        row.spawn((node, BackgroundColor(theme::VOID))).with_children(|strip| {
            for (cell, state) in self.states.iter().enumerate() {
                let (step, colour) = (self.first + cell, state.as_ref().map_or(theme::RAISED, |it| it.1));
                let fill = BackgroundColor(colour.with_alpha(if step > self.now { 0.35 } else { 1.0 }));
                strip.spawn((Button, MenuItem::Seek(step), placed(corner(cell), CELL), fill));
            }
            let mut cell = 0;
            for spell in self.states.chunk_by(|a, b| a == b) {
                let node = Node {
                    overflow: Overflow::clip(),
                    ..placed(corner(cell), CELL * Vec2::new(spell.len() as f32, 1.0))
                };
                strip.spawn((node, children![label(spell[0].as_ref().map_or("", |it| &it.0), theme::TEXT)]));
                cell += spell.len();
            }
            let needle = placed(corner(self.now - self.first) + Vec2::Y * CELL.y, Vec2::new(CELL.x, 2.0));
            strip.spawn((needle, BackgroundColor(theme::ACCENT)));
        });
    }
}
