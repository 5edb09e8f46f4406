//! What is marked on the level: a route, a line of fire and what it would do, the cells that a monster watches, and
//! the last turn's blows and missiles.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::Viewport;
use crate::field::{Area, Cell};
use crate::run::{Preview, Previewer};
use crate::window::lens::Lens;
use crate::window::screen::{Purpose, Screen};
use crate::window::{Session, theme};
use crate::world::{Happening, Sight};

#[derive(Resource, Default)]
pub(super) struct Marks {
    /// The alpha is how strongly each shows.
    tints: BTreeMap<Cell, Srgba>,
    lines: Vec<(Cell, Cell, Color)>,
    cursor: Option<Cell>,
    /// The monster that is being explained.
    subject: Option<Cell>,
    /// What a throw would do to the monster in each of these cells.
    pub verdicts: Vec<(Cell, &'static str, Color)>,
}

impl Marks {
    pub fn tint(&self, cell: Cell) -> Option<Srgba> {
        self.tints.get(&cell).copied()
    }

    fn add(&mut self, cells: impl IntoIterator<Item = Cell>, colour: Color, strength: f32) {
        self.tints.extend(cells.into_iter().map(|cell| (cell, colour.to_srgba().with_alpha(strength))));
    }

    fn foretell(&mut self, preview: Preview, session: &Session) {
        self.add(preview.earshot, theme::COOL, 0.22);
        for seen in session.game.sightings(false) {
            if preview.drawn.contains(&seen.id) {
                self.verdicts.push((seen.at, "turns", theme::GOOD));
            } else if preview.woken.contains(&seen.id) {
                self.verdicts.push((seen.at, "wakes", theme::DANGER));
            }
        }
    }
}

pub(super) fn find_marks(session: Res<Session>, mut marks: ResMut<Marks>, mut previewer: Local<Previewer>) {
    *marks = Marks { cursor: session.pointed_at(), ..default() };
    let game = &session.game;
    for event in
        game.events().iter().filter(|event| session.in_run() && game.get::<Sight>().player_sees(event.at))
    {
        match event.what {
            Happening::Suffered { damage: 1.., .. } => marks.add([event.at], theme::DANGER, 0.35),
            Happening::Loosed { to, .. } => marks.lines.push((event.at, to, theme::TEXT.with_alpha(0.5))),
            _ => {}
        }
    }
    marks.add(session.journey.iter().flat_map(|journey| journey.path.iter().copied()), theme::COOL, 0.3);
    if let Some(Lens::Mind(id)) = session.lens {
        marks.subject = game.sighting(id).map(|subject| subject.at);
    }
    match (session.screen(), session.pointed_at()) {
        (Screen::Ask(direction, _), _) => marks.cursor = Some(game.player_at() + direction.step()),
        (Screen::Aim(purpose @ (Purpose::Throw(_) | Purpose::Shoot), _), Some(cursor)) => {
            if let Purpose::Throw(name) = purpose
                && let Ok(item) = game.book().item_named(name)
            {
                marks.foretell(previewer.throw(game, item, cursor), &session);
            }
            let line = session.line_of_fire(purpose, cursor);
            marks.add(line.iter().copied(), theme::ACCENT, 0.25);
            marks.add(line.last().copied(), theme::ACCENT, 0.5);
            marks.lines.extend(line.last().map(|&end| (game.player_at(), end, theme::ACCENT)));
        }
        _ if session.lens.is_some() => {}
        (_, Some(cell)) => match game.sightings_in(Area::around(cell, 0), session.revealed).first() {
            Some(seen) => marks.add(game.watched_cells(seen), theme::DANGER, 0.2),
            None => marks.add(game.route_to(cell).unwrap_or_default(), theme::COOL, 0.3),
        },
        (_, None) => {}
    }
}

pub(super) fn draw_gizmos(marks: Res<Marks>, viewport: Res<Viewport>, mut gizmos: Gizmos) {
    for &(from, to, colour) in &marks.lines {
        let (from, to) = (viewport.centre_of(from), viewport.centre_of(to));
        let clear = (to - from).normalize_or_zero() * viewport.cell_size * 0.45;
        gizmos.line_2d(from + clear, to - clear, colour);
    }
    for &(cell, _, colour) in &marks.verdicts {
        gizmos.circle_2d(viewport.centre_of(cell), viewport.cell_size * 0.62, colour);
    }
    if let Some(subject) = marks.subject {
        gizmos.circle_2d(viewport.centre_of(subject), viewport.cell_size * 0.7, Color::WHITE);
    }
    if let Some(cursor) = marks.cursor {
        gizmos.rect_2d(viewport.centre_of(cursor), Vec2::splat(viewport.cell_size), theme::ACCENT);
    }
}
