//! The heatmap overlay: each cell's value and downhill arrow, goals, false minima, and steps to come.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::shading::Shading;
use super::shown::ShownLevel;
use super::{Derived, Viewport, level_changed};
use crate::attractors::{Landmark, Listing};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell, Distance};
use crate::heat_scale::HeatScale;
use crate::inspect::{Forecast, Forecaster, chart_map, list_maps};
use crate::window::aids::{HeatmapSource, find_map};
use crate::window::schedule::Frame;
use crate::window::theme;

/// Pixels a cell, from which there is room for arrows, and for numbers too.
const ARROWS_FROM: f32 = 16.0;
const NUMBERS_FROM: f32 = 24.0;

/// A level of no more cells than this is charted whole, so that its colours hold still as it scrolls.
const CHARTED_WHOLE: usize = 128 * 128;
const PATH: Color = Color::srgb(0.2, 1.0, 0.9);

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
    pub scale: Option<HeatScale>,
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
    mut overlay: ResMut<Overlay>,
    mut forecaster: Local<Forecaster>,
    mut shown: Local<Option<(Option<HeatmapSource>, bool, Area)>>,
) {
    let game = &level.game;
    let area = if game.area().len() <= CHARTED_WHOLE {
        game.area()
    } else {
        viewport.cells().intersection(game.area())
    };
    let (lens, revealed) = (level.aids.heatmap.clone().filter(|_| level.in_run()), level.aids.revealed);
    let wanted = Some((lens.clone(), revealed, area));
    if std::mem::replace(&mut *shown, wanted.clone()) == wanted && !game.is_changed() {
        return;
    }

    *overlay = Overlay::default();
    match lens {
        None => return,
        Some(HeatmapSource::Mind(id)) => overlay.forecast = forecaster.monster(game, id, area),
        Some(HeatmapSource::Map(label)) => {
            let mut maps = list_maps(game);
            let Some(listing) = find_map(&maps, &label).map(|place| maps.swap_remove(place)) else {
                return;
            };
            let (copy, started) = (forecaster.copy(game), Instant::now());
            overlay.forecast.heat = chart_map(copy, &listing, area);
            overlay.map = Some((listing, started.elapsed()));
            if !viewport.is_far() {
                overlay.forecast.steps = forecaster.steps(game, area);
            }
        }
    }
    // The colours span what shows, or a small explored patch would be all one shade.
    let shows = |&cell: &Cell| revealed || game.view().knowledge().terrain(cell).is_some();
    overlay.scale = HeatScale::over(area.cells().filter(shows).filter_map(|cell| overlay.value(cell)));
}

fn draw_gizmos(viewport: Res<Viewport>, shading: Shading, mut gizmos: Gizmos, mut fine: Gizmos<FineLines>) {
    let (game, size) = (&shading.shown.game, viewport.cell_size);
    let forecast = &shading.overlay.forecast;
    if shading.overlay.scale.is_none() && forecast.steps.is_empty() || viewport.is_far() {
        return;
    }
    let area = viewport.cells().intersection(game.area());
    for cell in area.cells().filter(|&cell| size >= ARROWS_FROM && shading.shown.terrain(cell).is_some()) {
        let (Some(spot), Some(colour)) = (forecast.heat.at(cell), shading.overlay.colour(cell)) else {
            continue;
        };
        let covered =
            shading.shown.is_lit(cell) && (game.view().is_occupied(cell) || !game.items(cell).is_empty());

        let dark_tile = shading.shown.terrain(cell) != Some(Terrain::Floor);
        let ink = if colour.luminance() > 0.2 && !dark_tile { Color::BLACK } else { Color::WHITE };
        let mut middle = viewport.centre_of(cell);
        match spot.landmark {
            Some(Landmark::Goal) => drop(fine.circle_2d(middle, size * 0.48, ink)),
            Some(Landmark::FalseMinimum) => {
                gizmos.cross_2d(
                    Isometry2d::new(middle, Rot2::FRAC_PI_4),
                    size * 0.65,
                    theme::DANGER.darker(0.15),
                );
            }
            None => {}
        }
        if covered {
            continue;
        }
        let value = spot.value;
        if size >= NUMBERS_FROM {
            let text = if value.to_steps().abs() < 10.0 {
                format!("{}", (value.to_steps() * 10.0).round() / 10.0)
            } else {
                format!("{:.0}", value.to_steps())
            };
            fine.text_2d(
                middle + Vec2::Y * size * 0.2,
                &text,
                size * if text.len() > 3 { 0.22 } else { 0.3 },
                Vec2::ZERO,
                ink,
            );
            middle.y -= size * 0.22;
        }
        if let Some(next) = spot.downhill {
            let reach = (viewport.centre_of(next) - viewport.centre_of(cell)).normalize()
                * size
                * if size >= NUMBERS_FROM { 0.17 } else { 0.28 };
            fine.arrow_2d(middle - reach, middle + reach, ink.with_alpha(0.6)).with_tip_length(size * 0.15);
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
