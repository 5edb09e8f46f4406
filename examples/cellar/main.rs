//! Goblins hunt, flee and loot on a tilemap. The arrows move you, and Space scares them. `cargo run --example cellar`

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;
use downhill::field::{Cell, Moves, Tile};
use downhill::steering::{overlay::OverlayPlugin, prelude::*};

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Gold;

fn main() {
    // In a project of your own, leave out this `set`, and keep the two files in `assets`.
    let assets = AssetPlugin { file_path: "examples/cellar/assets".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), TilemapPlugin, SteeringPlugin::new(FixedUpdate)))
        .add_plugins((RealTimePlugin, TilemapGridPlugin, PersonalityPlugin))
        .add_plugins(OverlayPlugin::new(32.0).showing::<Player>())
        .add_attractor::<Player>()
        .add_attractor::<Gold>()
        .add_world_condition("Shouting", |world, _, (): &()| {
            world.resource::<ButtonInput<KeyCode>>().pressed(KeyCode::Space)
        })
        .add_systems(Startup, spawn)
        .add_systems(Update, (walk, loot))
        .run();
}

fn spawn(assets: Res<AssetServer>, mut commands: Commands) {
    let (size, map) = (TilemapSize::new(36, 20), commands.spawn_empty().id());
    let mut storage = TileStorage::empty(size);
    for position in (0..size.y).flat_map(|y| (0..size.x).map(move |x| TilePos::new(x, y))) {
        let is_wall = position.x % 7 == 3 && (position.x + position.y) % 9 > 2;
        let (texture_index, tilemap_id) = (TileTextureIndex(is_wall.into()), TilemapId(map));
        storage.set(
            &position,
            commands.spawn(TileBundle { position, texture_index, tilemap_id, ..default() }).id(),
        );
    }
    let (tile_size, texture) =
        (TilemapTileSize::new(16.0, 16.0), TilemapTexture::Single(assets.load("tiles.png")));
    let (grid_size, anchor, transform) =
        (tile_size.into(), TilemapAnchor::Center, Transform::from_scale(Vec3::splat(2.0)));
    commands.entity(map).insert((
        TilemapBundle { size, storage, texture, tile_size, grid_size, anchor, transform, ..default() },
        TilemapGrid::new(Moves::Octile, |index| if index == Some(0) { Tile::FLOOR } else { Tile::WALL }),
    ));

    let figure = |x, y, colour: Srgba| {
        let sprite = Sprite::from_color(colour, Vec2::splat(24.0));
        (Position(Cell::new(x, y)), FollowPosition::default(), sprite, Transform::from_xyz(0.0, 0.0, 1.0))
    };
    commands.spawn((Camera2d, Msaa::Off));
    commands.spawn((Player, Solid, figure(1, 10, Srgba::WHITE)));
    for y in [2, 7, 12, 17] {
        commands.spawn((Gold, figure(y + 3 - y % 2, y, Srgba::rgb(1.0, 0.8, 0.1))));
        commands.spawn((
            PersonalityHandle(assets.load("goblin.ron")),
            Speed(4.0),
            figure(34, y, Srgba::GREEN),
        ));
    }
}

fn walk(keys: Res<ButtonInput<KeyCode>>, grids: Res<Grids>, mut player: Single<&mut Position, With<Player>>) {
    let way = |less, more| i32::from(keys.just_pressed(more)) - i32::from(keys.just_pressed(less));
    let to = player.0
        + Cell::new(way(KeyCode::ArrowLeft, KeyCode::ArrowRight), way(KeyCode::ArrowDown, KeyCode::ArrowUp));
    if grids.get(GridId::default()).exits(player.0).any(|exit| exit == to) {
        player.0 = to;
    }
}

fn loot(
    gold: Query<(Entity, &Position), With<Gold>>,
    goblins: Query<&Position, With<Agent>>,
    mut commands: Commands,
) {
    for (pile, _) in gold.iter().filter(|(_, at)| goblins.iter().any(|goblin| goblin == *at)) {
        commands.entity(pile).despawn();
    }
}
