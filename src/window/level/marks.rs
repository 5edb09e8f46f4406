//! What is marked on the level: a route, a line of fire and what it would do, and the cells that a
//! monster watches. Each has a shape of its own as well as a colour.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::labels::Labels;
use super::motion::TweenKind;
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use super::{Derived, Overlay, Viewport, level_changed};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell};
use crate::inspect::{Impact, Lookahead, cost_of, preview_throw, watched_cells};
use crate::player::{Action, Career, Mood, deeds, route, sighting};
use crate::rules::Faculty;
use crate::window::aids::HeatmapSource;
use crate::window::autopilot::Autopilot;
use crate::window::icons::Icon;
use crate::window::pointing::{Pointing, line_of_fire, pointing_changed};
use crate::window::schedule::Frame;
use crate::window::screen::{AimPurpose, Screen};
use crate::window::theme;
use crate::world::CreatureId;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marks>().init_resource::<AimOutlook>();
    app.add_systems(
        Update,
        find_marks.run_if(level_changed().or_eager(pointing_changed())).in_set(Derived::Contents),
    );
    let place = (tint_heat.run_if(level_changed()), place_marks.run_if(resource_changed::<Marks>));
    app.add_systems(Update, place.in_set(Frame::Draw));
}

pub(super) fn gizmo_plugin(app: &mut App) {
    app.add_systems(Update, draw_gizmos.in_set(Frame::Draw));
}

#[derive(Resource, Default)]
pub(crate) struct Marks {
    route: Vec<Cell>,
    /// The border of what a monster watches: each cell within it, and the step that leads out.
    pub watched: Vec<(Cell, Cell)>,
    /// What a throw would set alight, fill with a harmful gas, and only cloud.
    catches: Vec<Cell>,
    fumes: Vec<Cell>,
    clouds: Vec<Cell>,
    /// An ability is winding up to strike these.
    threatened: Vec<Cell>,
    pub line_of_fire: Vec<Cell>,
    /// What is being thrown, to be shown where it would land.
    missile: Option<Icon>,
    cursor: Option<Cell>,
    /// The monster that is being explained.
    subject: Option<Cell>,
    /// The monsters that a throw would draw, and the cells of those that it would wake.
    pub drawn: Vec<CreatureId>,
    woken: Vec<Cell>,
}

/// What the missile being aimed would do, or what a dangerous step would cost, in words.
#[derive(Resource, Default, Deref)]
pub(crate) struct AimOutlook(String);

pub(super) fn find_marks(
    shown: ShownLevel,
    pointing: Pointing,
    autopilot: Res<Autopilot>,
    mut marks: ResMut<Marks>,
    mut outlook: ResMut<AimOutlook>,
    mut lookahead: Local<Lookahead>,
    mut marked: Local<Vec<Cell>>,
) {
    let game = &shown.game;
    // It takes a pass over every monster, which moving the pointer should not.
    if game.is_changed() {
        *marked = game.view().marked_cells();
    }
    *marks = Marks { cursor: pointing.cell(), ..default() };
    marks.threatened.extend(marked.iter().filter(|&&cell| shown.is_lit(cell)));
    marks.route.extend(autopilot.journey.iter().flat_map(|journey| &journey.path));
    if shown.in_run()
        && let Some(HeatmapSource::Mind(id)) = shown.aids.heatmap
    {
        marks.subject = sighting::sighting(game.view(), id).map(|subject| subject.at);
    }
    match (pointing.screen(), pointing.cell()) {
        (Screen::ConfirmStep(direction, _), _) => {
            marks.cursor = Some(game.view().player_at() + direction.step());
            let (cost, health) =
                (cost_of(&mut lookahead, game, Action::Plunge(*direction)), game.view().health().now);
            let run = game.view();
            let is_no_way_down = run.me().is_kept_from(Faculty::Falling)
                && run.rule_set()[run.ground().id(run.player_at() + direction.step())].gap;
            outlook.0 = match cost {
                _ if cost.most == 0 => String::new(),
                _ if cost.least >= health => format!("It would cost {cost} health, and kill you."),
                _ if cost.most >= health => format!("It would cost {cost} health, and may kill you."),
                _ if is_no_way_down => {
                    format!("It would cost {cost} health, and you would only scramble out.")
                }
                _ => format!("It would cost {cost} health."),
            };
        }
        (Screen::Aim(purpose @ (AimPurpose::Throw(_) | AimPurpose::Shoot), _), Some(cursor)) => {
            marks.line_of_fire = line_of_fire(game.view(), purpose, cursor);
            let action = match purpose {
                AimPurpose::Throw(name) => Action::Throw(name.clone(), cursor),
                _ => Action::Shoot(cursor),
            };
            let mut words: Vec<String> = match deeds::objection(game.view(), action.clone()) {
                Some(refusal) => vec![refusal.to_string()],
                None => Impact::of(&mut lookahead, game, action)
                    .iter()
                    .flat_map(|it| it.in_words(game.view()))
                    .collect(),
            };
            if let AimPurpose::Throw(name) = purpose
                && let Ok(item) = game.view().rule_set().item_named(name)
            {
                let preview = preview_throw(&mut lookahead, game, item, cursor);
                words.extend(preview.in_words(game.view()));
                let stirred = preview
                    .woken
                    .iter()
                    .chain(&preview.drawn)
                    .filter_map(|&id| sighting::sighting(game.view(), id));
                marks.woken = stirred.filter(|seen| seen.state.is_asleep()).map(|seen| seen.at).collect();
                marks.drawn = preview.drawn;
                marks.missile = Some(Icon::item(&game.view().rule_set()[item]));
                for (cell, layer) in preview.catches {
                    let rules = game.view().rule_set();
                    let burns =
                        rules[layer].emits.0.iter().any(|(given_off, _)| rules.lights.contains(given_off.id));
                    match (rules[layer].is_harmful(), burns) {
                        (true, true) => marks.catches.push(cell),
                        (true, false) => marks.fumes.push(cell),
                        (false, _) => marks.clouds.push(cell),
                    }
                }
            }
            if words.is_empty() {
                words.push("Nothing in sight would turn for it.".into());
            }
            let (seen, career) = (sighting::sightings(game.view(), false), game.view().get::<Career>());
            if let Some(odd) = seen.iter().find(|it| career.is_puzzled_by(it.effects)) {
                words.push(format!("The {} may surprise you.", odd.guise.name));
            }
            outlook.0 = words.join(" ");
        }
        (_, Some(cell)) if shown.aids.heatmap.is_none() && game.view().has_player() => {
            match sighting::sightings_in(game.view(), Area::around(cell, 0), shown.aids.revealed).first() {
                Some(seen) if seen.is_ally || sighting::mood(game.view(), seen) == Mood::Hostile => {}
                Some(seen) => marks.watched = edges(&shown, &watched_cells(game.view(), seen)),
                None => marks.route = route::route_to(game.view(), cell).unwrap_or_default(),
            }
        }
        _ => {}
    }
}

/// The heatmap replaces plain floor, and is only laid over the rest, which must still be told apart.
fn tint_heat(mut painter: Painter, shown: ShownLevel, overlay: Res<Overlay>) {
    let (on_screen, far) = (painter.viewport.cells(), painter.viewport.is_far());
    if !far && overlay.scale.is_some() {
        for cell in on_screen.cells() {
            if let Some(heat) = overlay.colour(cell)
                && shown.terrain(cell).is_some_and(|it| it != Terrain::Floor)
            {
                painter.begin(Subject::Fixed("heat", cell));
                painter.tint(cell, heat.with_alpha(0.3));
            }
        }
    }
}

fn place_marks(mut painter: Painter, shown: ShownLevel, marks: Res<Marks>) {
    let (on_screen, far) = (painter.viewport.cells(), painter.viewport.is_far());
    let patterns = [
        (&marks.catches, "catches", theme::ACCENT),
        (&marks.fumes, "watched", theme::ACCENT),
        (&marks.clouds, "watched", theme::TEXT.with_alpha(0.45)),
        (&marks.route, "route", theme::COOL),
        (&marks.threatened, "threatened", theme::DANGER),
    ];
    for (cells, name, colour) in patterns {
        for &cell in cells.iter().filter(|&&cell| on_screen.contains(cell)) {
            painter.begin(Subject::Fixed(name, cell));
            if far {
                painter.tint(cell, colour)
            } else {
                painter.mark(name, colour, painter.at(cell), Layer::Mark)
            }
        }
    }
    if !far {
        outline(&mut painter, &marks.watched, theme::DANGER);
    }

    painter.begin(Subject::Cursor);
    if let Some(&cell) = marks.line_of_fire.last() {
        match &marks.missile {
            Some(icon) if !shown.game.view().is_occupied(cell) => {
                painter.icon(icon, Color::WHITE, false, painter.at(cell), Layer::Fallen)
            }
            _ => painter.tint(cell, theme::ACCENT.with_alpha(0.25)),
        }
    }
    if let Some(cell) = marks.cursor {
        // Its shadow shows it on the light floor of a hill.
        let shadow = painter.at(cell).shifted(painter.pixels(0.5, -0.5).round());
        painter.mark("cursor", theme::VOID, shadow, Layer::Gauge);
        painter.mark("cursor", theme::ACCENT, painter.at(cell), Layer::Effect);
    }
    let mut labels = Labels::default();
    if !far {
        for &cell in &marks.woken {
            painter.begin(Subject::Fixed("woken", cell));
            labels.put(&mut painter, &shown, cell, "wakes", theme::ACCENT, TweenKind::Glide);
        }
    }
}

/// The sides of these cells that have other floor beyond them.
fn edges(shown: &ShownLevel, cells: &[Cell]) -> Vec<(Cell, Cell)> {
    let (inside, mut edges) = (BTreeSet::from_iter(cells), Vec::new());
    for &cell in cells.iter().filter(|&&cell| shown.is_open(cell)) {
        for &step in &Cell::STEPS[..4] {
            if !inside.contains(&(cell + step)) && shown.is_open(cell + step) {
                edges.push((cell, step));
            }
        }
    }
    edges
}

/// A dashed line, which leaves the hill in view.
fn outline(painter: &mut Painter, edges: &[(Cell, Cell)], colour: Color) {
    painter.begin(Subject::Fixed("outline", Cell::new(0, 0)));
    for &(cell, step) in edges {
        let way = Vec2::new(step.x as f32, -step.y as f32);
        let edge = painter.at(cell).shifted(way * painter.size() / 2.0);
        painter.block(Vec2::ONE + 7.0 * way.perp().abs(), colour, edge, Layer::Mark);
    }
}

fn draw_gizmos(marks: Res<Marks>, shown: ShownLevel, viewport: Res<Viewport>, mut gizmos: Gizmos) {
    if let Some(&end) = marks.line_of_fire.last() {
        let (from, to) = (viewport.centre_of(shown.game.view().player_at()), viewport.centre_of(end));
        let clear = (to - from).normalize_or_zero() * viewport.cell_size * 0.45;
        let arc = |share: f32| {
            (from + clear).lerp(to - clear, share) + Vec2::Y * from.distance(to) * 0.4 * share * (1.0 - share)
        };
        gizmos.linestrip_2d((0..=16).map(|step| arc(step as f32 / 16.0)), theme::ACCENT);
    }
    if let Some(cell) = marks.subject {
        gizmos.circle_2d(viewport.centre_of(cell), viewport.cell_size.max(8.0) * 0.7, Color::WHITE);
    }
}
