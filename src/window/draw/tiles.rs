//! The terrain, as a tilemap that covers the viewport and not the level.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::shading::Shading;
use super::{Viewport, art, stale};
use crate::field::Cell;
use crate::window::Frame;

pub(super) fn plugin(app: &mut App) {
    let sheet = app.world_mut().resource_mut::<Assets<Image>>().add(art::sheet());
    app.add_plugins(TilemapPlugin).insert_resource(Sheet(sheet));
    app.add_systems(Update, (fit_tilemap, paint_tiles).chain().run_if(stale()).in_set(Frame::Draw));
}

#[derive(Resource)]
struct Sheet(Handle<Image>);

/// Makes a new tilemap when the window or the zoom changes how many cells show.
fn fit_tilemap(
    mut commands: Commands,
    viewport: Res<Viewport>,
    sheet: Res<Sheet>,
    old: Option<Single<(Entity, &TilemapSize)>>,
) {
    let size =
        (!viewport.is_far()).then(|| TilemapSize::new(viewport.cells().width(), viewport.cells().height()));
    if old.as_ref().map(|old| *old.1) == size {
        return;
    }
    if let Some(old) = old {
        commands.entity(old.0).despawn();
    }
    let Some(size) = size else { return };
    let map = commands.spawn_empty().id();
    let mut storage = TileStorage::empty(size);
    for position in (0..size.y).flat_map(|y| (0..size.x).map(move |x| TilePos { x, y })) {
        let tile =
            commands.spawn((TileBundle { position, tilemap_id: TilemapId(map), ..default() }, ChildOf(map)));
        storage.set(&position, tile.id());
    }
    let tile_size = TilemapTileSize::new(art::TILE_SIDE as f32, art::TILE_SIDE as f32);
    let texture = TilemapTexture::Single(sheet.0.clone());
    commands.entity(map).insert(TilemapBundle {
        grid_size: tile_size.into(),
        size,
        storage,
        texture,
        tile_size,
        ..default()
    });
}

fn paint_tiles(
    viewport: Res<Viewport>,
    shading: Shading,
    mut map: Single<&mut Transform, With<TileStorage>>,
    mut tiles: Query<(&TilePos, &mut TileTextureIndex, &mut TileColor, &mut TileVisible)>,
) {
    // Tile positions count up from the bottom left.
    let origin = viewport.cells().first() + Cell::new(0, viewport.cells().height() as i32 - 1);
    let scale = viewport.cell_size / art::TILE_SIDE as f32;
    **map = Transform::from_translation(viewport.centre_of(origin).extend(0.0))
        .with_scale(Vec3::new(scale, scale, 1.0));
    for (position, mut index, mut colour, mut visible) in &mut tiles {
        let look = shading.look(origin + Cell::new(position.x as i32, -(position.y as i32)));
        visible.0 = look.is_some();
        if let Some((tile, tint)) = look {
            (index.0, colour.0) = (tile as u32, tint.into());
        }
    }
}
