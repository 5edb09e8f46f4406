//! The heatmap overlay: each cell's value and downhill arrow, goals, false minima, and steps to come.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::shading::Shading;
use super::shown::ShownLevel;
use super::{Derived, Viewport, level_changed};
use crate::attractors::Listing;
use crate::dungeon::Terrain;
use crate::field::{Area, Cell, Distance};
use crate::inspect::{Forecast, Lookahead, Scope, list_maps, next_steps, path_under, sum_in_state};
use crate::steering::Palette;
use crate::steering::overlay::{draw_landmark, draw_spot};
use crate::window::aids::{HeatmapSource, find_map};
use crate::window::run::NewGameSetup;
use crate::window::schedule::Frame;
use crate::window::screen::Mode;
use crate::window::theme;

/// Pixels a cell, below which the colours alone show.
const DETAIL_FROM: f32 = 16.0;

/// A level of no more cells than this is charted whole, so that its colours hold still as it scrolls.
const CHARTED_WHOLE: usize = 128 * 128;
const PATH: Color = Color::srgb(0.2, 1.0, 0.9);
const GHOST: Color = Color::srgba(1.0, 1.0, 1.0, 0.55);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Overlay>();
    app.add_systems(Update, forecast.run_if(level_changed()).in_set(Derived::Contents));
}

pub(super) fn gizmo_plugin(app: &mut App) {
    app.init_gizmo_group::<FineLines>();
    app.add_systems(
        Update,
        (fit_lines.run_if(resource_changed::<Viewport>), draw_gizmos).in_set(Frame::Draw),
    );
}

#[derive(Resource, Default)]
pub(crate) struct Overlay {
    pub forecast: Forecast,
    /// The map that shows, and how long it took to fill and copy out.
    pub map: Option<(Listing, Duration)>,
    /// `None` if no cell has a value.
    pub scale: Option<Palette>,
}

impl Overlay {
    pub fn value(&self, cell: Cell) -> Option<Distance> {
        self.forecast.heat.at(cell).map(|spot| spot.value)
    }

    pub(super) fn colour(&self, cell: Cell) -> Option<Color> {
        Some(theme::rgb(self.scale?.colour(self.value(cell)?)))
    }
}

fn forecast(
    level: ShownLevel,
    viewport: Res<Viewport>,
    setup: Res<NewGameSetup>,
    mode: Res<State<Mode>>,
    mut overlay: ResMut<Overlay>,
    mut lookahead: Local<Lookahead>,
    mut shown: Local<Option<(Option<HeatmapSource>, Option<String>, bool, Area)>>,
) {
    let game = &level.game;
    let area = if game.area().len() <= CHARTED_WHOLE {
        game.area()
    } else {
        viewport.cells().intersection(game.area())
    };
    let (lens, revealed) =
        (if level.in_run() { level.aids.heatmap.clone() } else { None }, level.aids.revealed);
    let wanted = Some((lens.clone(), level.aids.state.clone(), revealed, area));
    if std::mem::replace(&mut *shown, wanted.clone()) == wanted && !game.is_changed() {
        return;
    }

    *overlay = Overlay::default();
    match lens {
        None => return,
        Some(HeatmapSource::Mind(id)) => {
            overlay.forecast = Forecast::of(&mut lookahead, game, id, area);
            if let Some(state) = &level.aids.state {
                overlay.forecast.heat =
                    sum_in_state(&mut lookahead, game, id, state, area).unwrap_or_default();
            }
            // The sandbox's rules are other than the files' only once a slider has moved.
            if *mode == Mode::Sandbox && !Arc::ptr_eq(&setup.rules.0, &game.rules().0) {
                overlay.forecast.ghost = path_under(&mut lookahead, &setup.rules, game, id, area);
            }
        }
        Some(HeatmapSource::Map(label)) => {
            let mut maps = list_maps(game);
            let Some(listing) = find_map(&maps, &label).map(|place| maps.swap_remove(place)) else {
                return;
            };
            let (copy, started) = (lookahead.fork(game, Scope::Around(area, None)), Instant::now());
            overlay.forecast.heat = copy.chart(&listing, area);
            overlay.map = Some((listing, started.elapsed()));
            if !viewport.is_far() {
                overlay.forecast.steps = next_steps(&mut lookahead, game, area);
            }
        }
    }
    // The colours span what shows, or a small explored patch would be all one shade.
    let shows = |&cell: &Cell| revealed || game.view().knowledge().terrain(cell).is_some();
    overlay.scale = Palette::over(area.cells().filter(shows).filter_map(|cell| overlay.value(cell)));
}

fn draw_gizmos(viewport: Res<Viewport>, shading: Shading, mut gizmos: Gizmos, mut fine: Gizmos<FineLines>) {
    let (game, size) = (&shading.shown.game, viewport.cell_size);
    let forecast = &shading.overlay.forecast;
    if shading.overlay.scale.is_none() && forecast.steps.is_empty() || viewport.is_far() {
        return;
    }
    let area = viewport.cells().intersection(game.area());
    for cell in area.cells().filter(|&cell| size >= DETAIL_FROM && shading.shown.terrain(cell).is_some()) {
        let (Some(spot), Some(colour)) = (forecast.heat.at(cell), shading.overlay.colour(cell)) else {
            continue;
        };
        let covered =
            shading.shown.is_lit(cell) && (game.view().is_occupied(cell) || !game.items(cell).is_empty());

        let dark_tile = shading.shown.terrain(cell) != Some(Terrain::Floor);
        let ink = if colour.luminance() > 0.2 && !dark_tile { Color::BLACK } else { Color::WHITE };
        if covered {
            draw_landmark(&mut fine, spot, viewport.centre_of(cell), size, ink)
        } else {
            draw_spot(&mut fine, cell, spot, viewport.centre_of(cell), size, ink)
        }
    }
    for &(from, to) in forecast.ghost.iter().filter(|step| !forecast.steps.contains(step)) {
        let (from, to) = (viewport.centre_of(from), viewport.centre_of(to));
        for dot in 1..=4 {
            gizmos.circle_2d(from.lerp(to, dot as f32 / 4.0), size * 0.04, GHOST).resolution(6);
        }
    }
    for &(from, to) in
        forecast.steps.iter().filter(|(from, _)| area.contains(*from) && shading.shown.is_lit(*from))
    {
        let (from, to) = (viewport.centre_of(from), viewport.centre_of(to));
        gizmos.arrow_2d(from + (to - from).normalize() * size * 0.4, to, PATH).with_tip_length(size * 0.3);
    }
}

/// The thin lines of numbers and downhill arrows.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct FineLines;

fn fit_lines(viewport: Res<Viewport>, mut configs: ResMut<GizmoConfigStore>) {
    let fine = (viewport.cell_size / 30.0).max(1.0);
    configs.config_mut::<FineLines>().0.line.width = fine;
    configs.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 2.5 * fine;
}
