//! The dark that lies over the ground: at the foot of walls, over what is only remembered, and where the
//! known level ends. It is one picture with the art's own pixels, so sight fades out and has no hard edge.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::level_changed;
use super::painter::{Layer, Painter, Subject};
use super::shading::Shading;
use crate::art::SIDE;
use crate::field::{Area, Cell};
use crate::window::schedule::Frame;
use crate::window::sprites::texture;
use crate::window::storage::Settings;
use crate::window::theme;

/// How dark each is, from 0 to 1.
const UNKNOWN: f32 = 1.0;
const REMEMBERED: f32 = 0.7;
const FOOT_OF_A_WALL: f32 = 0.45;
/// How many pixels the dark of a cell reaches into the next, and that of a wall over the floor.
const FADE: f32 = 8.0;
const WALL_SHADOW: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_shadows.run_if(level_changed()).in_set(Frame::Draw));
}

fn paint_shadows(
    mut painter: Painter,
    shading: Shading,
    settings: Res<Settings>,
    mut images: ResMut<Assets<Image>>,
) {
    let (shown, area) = (&shading.shown, painter.viewport.cells());
    // A glyph or a heatmap's colour must be read whole.
    if painter.viewport.is_far() || settings.glyphs || shading.overlay.scale.is_some() {
        return;
    }
    let darkness = Vec::from_iter(area.cells().map(|cell| match shading.look(cell) {
        None => UNKNOWN,
        Some(_) if shown.is_lit(cell) => 0.0,
        Some(_) => REMEMBERED,
    }));
    let is_under_wall = |cell: Cell| {
        let above = cell - Cell::new(0, 1);
        shown.is_open(cell) && shown.terrain(above).is_some() && !shown.is_open(above)
    };
    let picture = shadows(area, |cell| Some(darkness[area.index(cell)?]), is_under_wall);
    painter.begin(Subject::Cursor);
    painter.spread(images.add(texture(picture)), area, Layer::Shadow);
}

fn shadows(
    area: Area,
    darkness: impl Fn(Cell) -> Option<f32>,
    is_under_wall: impl Fn(Cell) -> bool,
) -> RgbaImage {
    let mut picture = RgbaImage::new(area.width() * SIDE, area.height() * SIDE);
    let [red, green, blue, _] = theme::VOID.to_srgba().to_u8_array();
    for cell in area.cells() {
        let Some(own) = darkness(cell).filter(|&own| own < UNKNOWN) else { continue };
        let beside = Cell::STEPS.into_iter().filter_map(|step| Some((step, darkness(cell + step)?)));
        let darker = Vec::from_iter(beside.filter(|&(_, other)| other > own));
        let (corner, is_under_wall) = (cell - area.first(), is_under_wall(cell));
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let mut dark = own;
            for &(step, other) in &darker {
                let distance = pixels_to_edge(x, step.x).hypot(pixels_to_edge(y, step.y));
                dark = dark.max(own.lerp(other, 1.0 - (distance / FADE).min(1.0).powi(2)));
            }
            if is_under_wall && y < WALL_SHADOW {
                dark = dark.lerp(UNKNOWN, FOOT_OF_A_WALL);
            }
            let place = (corner.x as u32 * SIDE + x, corner.y as u32 * SIDE + y);
            picture[place] = Rgba([red, green, blue, (255.0 * dark) as u8]);
        }
    }
    picture
}

/// Along one axis, from a pixel of a cell to the side of it that `step` points at.
fn pixels_to_edge(pixel: u32, step: i32) -> f32 {
    match step {
        ..0 => pixel as f32 + 1.0,
        0 => 0.0,
        1.. => (SIDE - pixel) as f32,
    }
}

#[test]
fn sight_fades_towards_the_unknown_and_is_clear_away_from_it() {
    let area = Area::around(Cell::new(1, 1), 1);
    let picture = shadows(area, |cell| Some(if cell.x == 2 { UNKNOWN } else { 0.0 }), |_| false);
    let row = Vec::from_iter((0..2 * SIDE).map(|x| picture[(x, SIDE)][3]));
    assert!(row.is_sorted() && row[SIDE as usize] == 0 && row[2 * SIDE as usize - 1] > 240, "{row:?}");
}
