//! Declared terrain and layers, which are drawn over the tiles.

use std::time::Duration;

use bevy::prelude::*;

use super::hill::Hill;
use super::level_changed;
use super::painter::{Layer, Painter, Subject};
use super::shading::Shading;
use crate::art::{SIDE, STRIP};
use crate::field::Cell;
use crate::window::icons::Icon;
use crate::window::schedule::Frame;

pub(crate) const FLICKER_FRAME: Duration = Duration::from_millis(140);
/// Of a layer that is too thin to count.
const FAINT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    let place_ground = place_ground.run_if(level_changed().or_eager(resource_changed::<Hill>));
    let systems = (place_ground, place_layers.run_if(level_changed()), flicker);
    app.add_systems(Update, systems.chain().in_set(Frame::Draw));
}

/// A sprite that shows each frame of its strip in turn, from this one.
#[derive(Component)]
pub(crate) struct Flicker(pub u32);

impl Flicker {
    pub fn rect(&self, frame: u32) -> Rect {
        let left = ((self.0 + frame) % STRIP * SIDE) as f32;
        Rect::new(left, 0.0, left + SIDE as f32, SIDE as f32)
    }
}

fn place_ground(mut painter: Painter, shading: Shading, hill: Res<Hill>) {
    let (shown, far) = (&shading.shown, painter.viewport.is_far());
    let rules = shown.game.view().rule_set();
    if !far {
        for cell in painter.viewport.cells().cells() {
            let Some(id) = shown.terrain_id(cell).filter(|id| id.builtin().is_none()) else { continue };
            let terrain = &rules[id];
            let is_top = shown.terrain_id(cell - Cell::new(0, 1)).is_some_and(|above| above != id);
            let top = is_top.then(|| Icon::ground(&format!("{}_top", terrain.name), terrain));
            let icon = top
                .filter(|top| painter.has_picture(top))
                .unwrap_or_else(|| Icon::ground(&terrain.name, terrain));
            painter.begin(Subject::Fixed("ground", cell));
            let under_heat = shading.overlay.colour(cell).is_some() || hill.covers(cell);
            painter.cover(
                &icon,
                cell,
                shading.light(cell).with_alpha(if under_heat { 0.6 } else { 1.0 }),
                Layer::Ground,
                !under_heat,
            );
        }
    }
}

/// One to a cell, so that each can be told by its shape.
fn place_layers(mut painter: Painter, shading: Shading) {
    let (shown, far) = (&shading.shown, painter.viewport.is_far());
    let (run, rules) = (shown.game.view(), shown.game.view().rule_set());
    if !far {
        for cell in painter.viewport.cells().cells().filter(|&cell| shown.is_lit(cell)) {
            let thin =
                || rules.layers().find(|&(id, it)| it.glyph.is_some() && run.layers().amount(id, cell) > 0);
            let thick = run.top_layer(cell).map(|id| &rules[id]);
            let Some(layer) = thick.or_else(|| thin().map(|(_, layer)| layer)) else { continue };
            let Some(icon) = Icon::layer(layer) else { continue };
            let glows = layer.emits.0.iter().any(|(it, _)| rules.lights.contains(it.id));
            let shade = if glows { Color::WHITE } else { shading.light(cell) };
            let height = if layer.left_by.is_empty() { Layer::Air } else { Layer::Stain };
            painter.begin(Subject::Fixed("layer", cell));
            let opaque = thick.is_some() && height == Layer::Air;
            if opaque && painter.has_picture(&icon) {
                let is_alike = |step: &Cell| {
                    shown.is_lit(cell + *step) && run.top_layer(cell + *step) == run.top_layer(cell)
                };
                let joins = Vec::from_iter([Cell::new(1, 0), Cell::new(0, 1)].into_iter().filter(is_alike));
                painter.billow(&icon, cell, shade, &joins);
                continue;
            }
            painter.cover(
                &icon,
                cell,
                shade.with_alpha(if thick.is_some() { 1.0 } else { FAINT }),
                height,
                opaque,
            );
        }
    }
}

fn flicker(time: Res<Time<Real>>, mut sprites: Query<(&Flicker, &mut Sprite)>) {
    let frame = (time.elapsed().as_millis() / FLICKER_FRAME.as_millis() % u128::from(STRIP)) as u32;
    for (flicker, sprite) in &mut sprites {
        sprite.map_unchanged(|sprite| &mut sprite.rect).set_if_neq(Some(flicker.rect(frame)));
    }
}
