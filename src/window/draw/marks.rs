//! What is marked on the level: a route, a line of fire and what it would do, and the cells that a
//! monster watches. Each has a shape of its own as well as a colour.

use bevy::prelude::*;

use super::pen::{Layer, Pen};
use super::{Overlay, Viewport};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell};
use crate::inspect::{Previewer, watched_cells};
use crate::window::lens::Lens;
use crate::window::screen::{Purpose, Screen};
use crate::window::{Session, theme};

#[derive(Resource, Default)]
pub(super) struct Marks {
    route: Vec<Cell>,
    watched: Vec<Cell>,
    earshot: Vec<Cell>,
    line_of_fire: Vec<Cell>,
    cursor: Option<Cell>,
    /// The monster that is being explained.
    subject: Option<Cell>,
    /// What a throw would do to the monster in each of these cells.
    verdicts: Vec<(Cell, &'static str, Color)>,
}

pub(super) fn find_marks(session: Res<Session>, mut marks: ResMut<Marks>, mut previewer: Local<Previewer>) {
    let game = &session.game;
    *marks = Marks { cursor: session.pointed_at(), ..default() };
    marks.route.extend(session.journey.iter().flat_map(|journey| &journey.path));
    if let Some(Lens::Mind(id)) = session.lens {
        marks.subject = game.view().sighting(id).map(|subject| subject.at).filter(|_| session.in_run());
    }
    match (session.screen(), session.pointed_at()) {
        (Screen::Ask(direction, _), _) => marks.cursor = Some(game.view().player_at() + direction.step()),
        (Screen::Aim(purpose @ (Purpose::Throw(_) | Purpose::Shoot), _), Some(cursor)) => {
            marks.line_of_fire = session.line_of_fire(purpose, cursor);
            if let Purpose::Throw(name) = purpose
                && let Ok(item) = game.view().rule_set().item_named(name)
            {
                let preview = previewer.throw(game, item, cursor);
                for (ids, verdict, colour) in
                    [(preview.drawn, "turns", theme::GOOD), (preview.woken, "wakes", theme::DANGER)]
                {
                    marks.verdicts.extend(
                        ids.into_iter()
                            .filter_map(|id| Some((game.view().sighting(id)?.at, verdict, colour))),
                    );
                }
                marks.earshot = preview.earshot;
            }
        }
        (_, Some(cell)) if session.lens.is_none() => {
            match game.view().sightings_in(Area::around(cell, 0), session.revealed).first() {
                Some(seen) => marks.watched = watched_cells(game.view(), seen),
                None => marks.route = game.view().route_to(cell).unwrap_or_default(),
            }
        }
        _ => {}
    }
}

pub(super) fn place_marks(mut pen: Pen, marks: Res<Marks>, session: Res<Session>, overlay: Res<Overlay>) {
    let (on_screen, far) = (pen.viewport.cells(), pen.viewport.is_far());
    // The heatmap replaces plain floor, and is only laid over the rest, which must still be told apart.
    for cell in on_screen.cells().take_while(|_| !far && overlay.scale.is_some()) {
        if let Some(heat) = overlay
            .colour(cell)
            .filter(|_| session.shown_terrain(cell).is_some_and(|it| it != Terrain::Floor))
        {
            pen.tint(cell, heat.with_alpha(0.3));
        }
    }
    let patterns = [
        (&marks.watched, "watched", theme::DANGER.with_alpha(0.3)),
        (&marks.earshot, "earshot", theme::COOL.with_alpha(0.45)),
        (&marks.route, "route", theme::COOL),
    ];
    for (cells, name, colour) in patterns {
        for &cell in cells.iter().filter(|&&cell| on_screen.contains(cell)) {
            if far { pen.tint(cell, colour) } else { pen.mark(name, colour, pen.at(cell), Layer::Mark) }
        }
    }
    marks.line_of_fire.iter().for_each(|&cell| pen.tint(cell, theme::ACCENT.with_alpha(0.08)));
    marks.line_of_fire.last().into_iter().for_each(|&cell| pen.tint(cell, theme::ACCENT.with_alpha(0.25)));
    marks.cursor.into_iter().for_each(|cell| pen.mark("cursor", theme::ACCENT, pen.at(cell), Layer::Effect));
    for &(cell, verdict, colour) in &marks.verdicts {
        let above = pen.at(cell).shifted(pen.pixels(0.0, 14.0));
        pen.block(Vec2::new(22.0, 8.0), theme::VOID, above, Layer::Backing);
        pen.text(verdict, 0.52, colour, above, Layer::Label);
    }
}

pub(super) fn draw_gizmos(
    marks: Res<Marks>,
    session: Res<Session>,
    viewport: Res<Viewport>,
    mut gizmos: Gizmos,
) {
    if let Some(&end) = marks.line_of_fire.last() {
        let (from, to) = (viewport.centre_of(session.game.view().player_at()), viewport.centre_of(end));
        let clear = (to - from).normalize_or_zero() * viewport.cell_size * 0.45;
        gizmos.line_2d(from + clear, to - clear, theme::ACCENT);
    }
    let rings = marks.verdicts.iter().map(|&(cell, _, colour)| (cell, colour));
    for (cell, colour) in rings.chain(marks.subject.map(|cell| (cell, Color::WHITE))) {
        gizmos.circle_2d(viewport.centre_of(cell), viewport.cell_size.max(8.0) * 0.7, colour);
    }
}
