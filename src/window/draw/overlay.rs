//! The heatmap overlay: each cell's value and downhill arrow, and each monster's next step.

use bevy::prelude::*;

use super::Viewport;
use super::shading::Shading;
use crate::dungeon::Terrain;
use crate::field::{Cell, Distance};
use crate::heat_scale::HeatScale;
use crate::rules::Builtin;
use crate::run::{Forecast, Forecaster};
use crate::window::{Session, theme};
use crate::world::Crowd;

/// Pixels a cell, from which there is room for arrows, and for numbers too.
const ARROWS_FROM: f32 = 16.0;
const NUMBERS_FROM: f32 = 24.0;

#[derive(Resource, Default)]
pub(in crate::window) struct Overlay {
    forecast: Option<Forecast>,
    pub scale: HeatScale,
    /// Behind the title, the heatmap is scenery.
    dimmed: bool,
}

impl Overlay {
    pub fn value(&self, cell: Cell) -> Option<Distance> {
        self.forecast.as_ref()?.heat.as_ref()?.at(cell)
    }

    pub(super) fn colour(&self, cell: Cell) -> Option<Srgba> {
        let colour = theme::rgb(self.scale.colour(self.value(cell)?)).to_srgba();
        Some(if self.dimmed { colour.mix(&Srgba::BLACK, 0.35) } else { colour })
    }

    pub fn is_blank(&self) -> bool {
        self.scale.lowest > self.scale.highest
    }
}

pub(super) fn forecast(
    session: Res<Session>,
    mut overlay: ResMut<Overlay>,
    mut forecaster: Local<Forecaster>,
    mut shown: Local<Option<(u64, Option<usize>, bool, bool)>>,
) {
    let wanted = Some((session.revision, session.overlay, session.revealed, session.in_run()));
    if std::mem::replace(&mut *shown, wanted) == wanted {
        return;
    }
    let game = &session.game;
    let map = if session.in_run() {
        session.overlay.map(|place| session.overlay_maps()[place])
    } else {
        Some((Builtin::Player.id(), None))
    };
    *overlay = Overlay {
        forecast: map.map(|(map, flee)| forecaster.forecast(game, map, flee)),
        dimmed: !session.in_run(),
        ..default()
    };
    if map.is_some() {
        // The colours span what shows, or a small explored patch would be all one shade.
        let shows =
            |&cell: &Cell| session.revealed || !session.in_run() || game.knowledge().terrain(cell).is_some();
        let mut values = game.area().cells().filter(shows).filter_map(|cell| overlay.value(cell)).peekable();
        let blank = HeatScale { lowest: Distance::steps(1), highest: Distance::ZERO };
        overlay.scale = if values.peek().is_some() { HeatScale::over(values) } else { blank };
    }
}

pub(super) fn draw_gizmos(
    viewport: Res<Viewport>,
    shading: Shading,
    mut gizmos: Gizmos,
    mut fine: Gizmos<FineLines>,
) {
    let (game, size) = (&shading.session.game, viewport.cell_size);
    let Some(forecast) =
        shading.overlay.forecast.as_ref().filter(|_| shading.session.in_run() && !viewport.is_far())
    else {
        return;
    };
    let area = viewport.cells().intersection(game.area());
    for cell in area.cells().filter(|&cell| size >= ARROWS_FROM && shading.terrain(cell).is_some()) {
        let (Some(heat), Some(colour)) = (&forecast.heat, shading.overlay.colour(cell)) else { continue };
        let covered =
            shading.is_lit(cell) && (game.get::<Crowd>().at(cell).is_some() || !game.items(cell).is_empty());
        let (Some(value), false) = (heat.at(cell), covered) else { continue };
        let dark_tile = matches!(shading.terrain(cell), Some(Terrain::Trap | Terrain::Stairs));
        let ink = if colour.luminance() > 0.2 && !dark_tile { Color::BLACK } else { Color::WHITE };
        let mut middle = viewport.centre_of(cell);
        if size >= NUMBERS_FROM {
            let text = if value.to_steps().abs() < 10.0 {
                value.to_string()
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
        if let Some(next) = heat.downhill(cell) {
            let reach = (viewport.centre_of(next) - viewport.centre_of(cell)).normalize()
                * size
                * if size >= NUMBERS_FROM { 0.17 } else { 0.28 };
            fine.arrow_2d(middle - reach, middle + reach, ink.with_alpha(0.6)).with_tip_length(size * 0.15);
        }
    }
    for &(from, to) in forecast.steps.iter().filter(|(from, _)| area.contains(*from) && shading.is_lit(*from))
    {
        let (from, to) = (viewport.centre_of(from), viewport.centre_of(to));
        gizmos
            .arrow_2d(from + (to - from).normalize() * size * 0.4, to, Color::srgb(0.2, 1.0, 0.9))
            .with_tip_length(size * 0.3);
    }
}

/// The thin lines of numbers and downhill arrows.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
pub(super) struct FineLines;

pub(super) fn plugin(app: &mut App) {
    app.insert_gizmo_config(
        FineLines,
        GizmoConfig { line: GizmoLineConfig { width: 1.0, ..default() }, ..default() },
    );
    app.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<DefaultGizmoConfigGroup>().0.line.width =
        2.5;
}
