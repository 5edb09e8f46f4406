//! The terrain, as a tilemap that covers the viewport and not the level.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::shading::Shading;
use super::{Viewport, level_changed};
use crate::art::SIDE;
use crate::art::tiles::usual_sheet;
use crate::field::Cell;
use crate::player::{RunView, stairs};
use crate::window::run::CurrentGame;
use crate::window::schedule::Frame;
use crate::window::sprites::Sprites;
use crate::window::storage::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(TilemapPlugin);
    app.add_systems(Update, (fit_tilemap, paint_tiles).chain().run_if(level_changed()).in_set(Frame::Draw));
}

fn sheet<'a>(run: &'a RunView, settings: &Settings, sprites: &Sprites) -> &'a str {
    let own =
        stairs::look(run).and_then(|look| look.tiles.as_ref()).filter(|name| sprites.has("terrain", name));
    if settings.glyphs { "glyphs" } else { own.map_or(usual_sheet(run.layout()), String::as_str) }
}

/// Makes a new tilemap when the window or the zoom changes how many cells show, or the art changes.
fn fit_tilemap(
    mut commands: Commands,
    viewport: Res<Viewport>,
    game: Res<CurrentGame>,
    settings: Res<Settings>,
    sprites: Res<Sprites>,
    old: Option<Single<(Entity, &TilemapSize, &TilemapTexture)>>,
) {
    let size =
        (!viewport.is_far()).then(|| TilemapSize::new(viewport.cells().width(), viewport.cells().height()));
    let texture = TilemapTexture::Single(sprites.named("terrain", sheet(game.view(), &settings, &sprites)));
    if old.as_ref().map(|old| (*old.1, old.2)) == size.map(|size| (size, &texture)) {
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
    let tile_size = TilemapTileSize::new(SIDE as f32, SIDE as f32);

    commands.entity(map).insert(TilemapBundle {
        // It is no larger than the view, so it is drawn whole, as one chunk.
        render_settings: TilemapRenderSettings { render_chunk_size: size.into(), ..default() },
        frustum_culling: bevy_ecs_tilemap::FrustumCulling(false),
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
    let scale = viewport.cell_size / SIDE as f32;
    **map = Transform::from_translation(viewport.centre_of(origin).extend(0.0))
        .with_scale(Vec3::new(scale, scale, 1.0));
    for (position, mut index, mut colour, mut visible) in &mut tiles {
        let look = shading.look(origin + Cell::new(position.x as i32, -(position.y as i32)));
        visible.0 = look.is_some();
        if let Some((tile, tint)) = look {
            (index.0, colour.0) = (tile, tint);
        }
    }
}
