//! A grid that follows a tilemap.

use bevy_ecs_tilemap::prelude::*;

use super::*;

#[test]
fn the_grid_and_the_space_follow_the_layer() {
    let mut yard = Yard::new("a...$", &[&[Want::of::<Gold>(1.0)]]);
    yard.app.add_plugins(TilemapGridPlugin).insert_resource(Grids::default());
    let (world, size) = (yard.app.world_mut(), TilemapSize::new(5, 1));
    let (map, mut storage) = (world.spawn_empty().id(), TileStorage::empty(size));
    let tiles = Vec::from_iter((0..5).map(|x| {
        let tile = TileBundle {
            position: TilePos::new(x, 0),
            tilemap_id: TilemapId(map),
            texture_index: TileTextureIndex((x == 2).into()),
            ..default()
        };
        let entity = world.spawn(tile).id();
        storage.set(&tile.position, entity);
        entity
    }));
    let layer =
        TilemapGrid::new(Moves::Four, |index| if index == Some(0) { Tile::FLOOR } else { Tile::WALL });
    let layout = (
        TilemapGridSize::new(16.0, 16.0),
        TilemapTileSize::new(16.0, 16.0),
        TilemapType::Square,
        TilemapAnchor::Center,
    );
    world.entity_mut(map).insert((layer, storage, size, layout, Transform::from_xyz(0.0, 100.0, 0.0)));

    assert_eq!(yard.play(3).at(0), (0, 0));
    let space = yard.app.world().resource::<GridSpace>();
    assert_eq!(space.centre_of(Cell::new(0, 1)), Vec3::new(-32.0, 116.0, 0.0));
    yard.app.world_mut().entity_mut(tiles[2]).insert(TileTextureIndex(0));
    assert_eq!(yard.play(1).at(0), (1, 0));
    yard.app.world_mut().despawn(tiles[3]);
    assert_eq!((yard.play(5).at(0), yard.fills::<Gold>()), ((1, 0), 3));
}
