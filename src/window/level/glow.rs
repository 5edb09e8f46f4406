//! The warm light that lava and flames throw on what is round them.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::level_changed;
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use crate::dungeon::{Terrain, in_line};
use crate::field::{Area, Cell};
use crate::rules::LayerId;
use crate::window::schedule::Frame;
use crate::window::sprites::texture;

/// In cells.
const REACH: u32 = 3;
const COLOUR: [u8; 3] = [255, 128, 40];
/// How opaque the glow is beside a large fire.
const STRONGEST: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_glow.run_if(level_changed()).in_set(Frame::Draw));
}

fn burns(shown: &ShownLevel, cell: Cell) -> bool {
    let (run, rules) = (shown.game.view(), shown.game.view().rule_set());
    let gives_light =
        |layer: LayerId| rules[layer].emits.0.iter().any(|(it, _)| rules.lights.contains(it.id));
    let Some(terrain) = shown.terrain_id(cell).filter(|_| shown.is_lit(cell)) else { return false };
    shown.terrain(cell) == Some(Terrain::Lava)
        || (rules[terrain].obstacle
            && rules[terrain].emits.0.iter().any(|(it, _)| rules.lights.contains(it.id)))
        || run.top_layer(cell).is_some_and(gives_light)
}

/// The picture has a pixel for each cell, which the renderer blends.
fn paint_glow(mut painter: Painter, shown: ShownLevel, mut images: ResMut<Assets<Image>>) {
    let area = painter.viewport.cells().intersection(shown.game.area());
    if painter.viewport.is_far() || !area.cells().any(|cell| burns(&shown, cell)) {
        return;
    }
    let mut warmth = vec![0.0; area.len()];
    for flame in area.cells().filter(|&cell| burns(&shown, cell)) {
        for cell in Area::around(flame, REACH).cells().filter(|&cell| shown.is_lit(cell)) {
            let distance = Vec2::new((cell.x - flame.x) as f32, (cell.y - flame.y) as f32).length();
            if let Some(place) = area.index(cell).filter(|_| in_line(shown.game.view().ground(), flame, cell))
            {
                warmth[place] += (1.0 - distance / (REACH + 1) as f32).max(0.0).powi(2);
            }
        }
    }
    let picture = RgbaImage::from_fn(area.width(), area.height(), |x, y| {
        let warmth: f32 = warmth[(y * area.width() + x) as usize];
        Rgba([COLOUR[0], COLOUR[1], COLOUR[2], (STRONGEST * warmth / (warmth + 1.0)) as u8])
    });
    painter.begin(Subject::Cursor);
    painter.spread(
        images.add(Image { sampler: ImageSampler::linear(), ..texture(picture) }),
        area,
        Layer::Glow,
    );
}
