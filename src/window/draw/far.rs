//! The level from far off: one texture, with a pixel for each cell on screen.

use bevy::prelude::*;

use super::shading::Shading;
use super::{Viewport, art, stale};
use crate::window::{Frame, theme};

#[derive(Component)]
struct FarView;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((FarView, Sprite::default(), Visibility::Hidden));
    app.add_systems(Update, paint_far_view.run_if(stale()).in_set(Frame::Draw));
}

fn paint_far_view(
    viewport: Res<Viewport>,
    shading: Shading,
    mut images: ResMut<Assets<Image>>,
    view: Single<(&mut Sprite, &mut Transform, &mut Visibility), With<FarView>>,
) {
    let (mut sprite, mut transform, mut visibility) = view.into_inner();
    let game = &shading.session.game;
    let area = viewport.cells().intersection(game.area());
    *visibility =
        if viewport.is_far() && !area.is_empty() { Visibility::Visible } else { Visibility::Hidden };
    if *visibility == Visibility::Hidden {
        return;
    }
    let mut pixels: Vec<[u8; 4]> = area
        .cells()
        .map(|cell| shading.look(cell).map_or([0; 4], |(_, colour)| colour.to_u8_array()))
        .collect();
    for seen in game.sightings_in(area, shading.session.revealed) {
        if let Some(index) = area.index(seen.at) {
            pixels[index] = theme::rgb(seen.kind.colour.0).to_srgba().to_u8_array();
        }
    }
    let size = Vec2::new(area.width() as f32, area.height() as f32) * viewport.cell_size;
    *sprite = Sprite {
        custom_size: Some(size),
        ..Sprite::from_image(images.add(art::image(area.width(), area.height(), pixels.into_flattened())))
    };
    let from_first_cell = (size - viewport.cell_size) / Vec2::new(2.0, -2.0);
    transform.translation = (viewport.centre_of(area.first()) + from_first_cell).extend(0.0);
}
