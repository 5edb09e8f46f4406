//! The level from far off, as one texture with a pixel for each cell: the far zooms, and the minimap.

use bevy::prelude::*;
use image::{Rgba, RgbaImage};

use super::shown::ShownLevel;
use super::{Derived, Overlay, Viewport, level_changed};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell};
use crate::player::{sighting, stairs};
use crate::window::schedule::Frame;
use crate::window::sprites::texture;

/// The most room that the minimap takes in the side panel.
const MINIMAP: Vec2 = Vec2::new(272.0, 120.0);

#[derive(Component)]
struct FarView;

/// Its picture and size, when the level does not fit on screen.
#[derive(Resource, Default)]
pub(crate) struct Minimap(pub Option<(Handle<Image>, Vec2)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Minimap>().world_mut().spawn((FarView, Sprite::default(), Visibility::Hidden));
    app.add_systems(Update, paint_minimap.run_if(level_changed()).in_set(Derived::Contents));
    app.add_systems(Update, paint_far_view.run_if(level_changed()).in_set(Frame::Draw));
}

fn dot(shown: &ShownLevel, cell: Cell) -> Rgba<u8> {
    let (run, rules) = (shown.game.view(), shown.game.view().rule_set());
    let layer = || shown.is_lit(cell).then(|| run.top_layer(cell)).flatten();
    let [red, green, blue] = match shown.terrain(cell) {
        Some(Terrain::Floor) if let Some(layer) = layer() => rules[layer].colour.0,
        _ if let Some(id) = shown.terrain_id(cell).filter(|id| id.builtin().is_none()) => {
            rules[id].colour.0.map(|it| it / 2)
        }
        Some(Terrain::Wall) if cell.neighbours().into_iter().any(|near| shown.is_open(near)) => [92, 97, 120],
        None | Some(Terrain::Wall) => [9, 9, 14],
        Some(Terrain::Floor) => [37, 38, 51],
        Some(Terrain::ClosedDoor | Terrain::OpenDoor) => [181, 132, 78],
        Some(Terrain::Lava) => [170, 56, 26],
        Some(Terrain::Water) => [30, 80, 138],
        Some(Terrain::Trap) => [224, 76, 80],
        Some(Terrain::Stairs) => [255, 216, 74],
    };
    Rgba([red, green, blue, 255])
}

/// A pixel for every `stride` cells of `area`, with the monsters that show.
fn picture(shown: &ShownLevel, area: Area, stride: u32, colour: impl Fn(Cell) -> Rgba<u8>) -> RgbaImage {
    let (width, height) = (area.width().div_ceil(stride), area.height().div_ceil(stride));
    let cell = |x: u32, y: u32| area.first() + Cell::new((x * stride) as i32, (y * stride) as i32);
    let mut picture = RgbaImage::from_fn(width, height, |x, y| colour(cell(x, y)));
    for seen in sighting::sightings_in(shown.game.view(), area, shown.aids.revealed) {
        let (at, [red, green, blue]) = (seen.at - area.first(), seen.guise.colour.0);
        picture.put_pixel(at.x as u32 / stride, at.y as u32 / stride, Rgba([red, green, blue, 255]));
    }
    picture
}

fn paint_far_view(
    viewport: Res<Viewport>,
    shown: ShownLevel,
    overlay: Res<Overlay>,
    mut images: ResMut<Assets<Image>>,
    view: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<FarView>>,
) {
    let (mut sprite, mut transform, mut visibility) = view.into_inner();
    let area = viewport.cells().intersection(shown.game.area());
    *visibility =
        if viewport.is_far() && !area.is_empty() { Visibility::Visible } else { Visibility::Hidden };
    if *visibility == Visibility::Hidden {
        return;
    }
    let heat = |cell: Cell| shown.terrain(cell).and(overlay.colour(cell));
    let colour =
        |cell: Cell| heat(cell).map_or_else(|| dot(&shown, cell), |heat| Rgba(heat.to_srgba().to_u8_array()));
    let size = Vec2::new(area.width() as f32, area.height() as f32) * viewport.cell_size;
    *sprite = Sprite {
        custom_size: Some(size),
        ..Sprite::from_image(images.add(texture(picture(&shown, area, 1, colour))))
    };
    let from_first_cell = (size - viewport.cell_size) / Vec2::new(2.0, -2.0);
    transform.translation = (viewport.centre_of(area.first()) + from_first_cell).extend(0.0);
}

fn paint_minimap(
    viewport: Res<Viewport>,
    shown: ShownLevel,
    mut images: ResMut<Assets<Image>>,
    mut minimap: ResMut<Minimap>,
) {
    let (level, scale, on_screen) = (shown.game.area(), viewport.canvas.scale, viewport.cells());
    minimap.0 = (shown.in_run() && !viewport.shows_all_of(level)).then(|| {
        let zoom = (MINIMAP * scale / Vec2::new(level.width() as f32, level.height() as f32)).min_element();
        let stride = (1.0 / zoom).ceil() as u32;
        let colour = |cell: Cell| {
            Rgba(dot(&shown, cell).0.map(|it| it.saturating_add(18 * u8::from(on_screen.contains(cell)))))
        };
        let mut picture = picture(&shown, level, stride, colour);

        // Shapes, so that neither is told by its colour alone.
        let (cross, wedge) = ([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)], [(0, 0), (-1, -1), (-1, 1)]);
        let stairs =
            stairs::known_stairs(shown.game.view()).map(|stairs| (stairs, &wedge[..], [255, 216, 74, 255]));
        for (at, shape, colour) in
            stairs.into_iter().chain([(shown.game.view().player_at(), &cross[..], [255; 4])])
        {
            let pixels = shape
                .iter()
                .map(|&(x, y)| ((at.x / stride as i32 + x) as u32, (at.y / stride as i32 + y) as u32));
            for (x, y) in pixels {
                if let Some(it) = picture.get_pixel_mut_checked(x, y) {
                    *it = Rgba(colour);
                }
            }
        }
        let size = UVec2::from(picture.dimensions()).as_vec2() * zoom.floor().max(1.0) / scale;
        (images.add(texture(picture)), size)
    });
}
