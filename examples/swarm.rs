//! Steering in real time: three thousand agents chase the pointer, turn aside for loot, and find
//! their way round the walls that you draw. `cargo run --example swarm`

use bevy::input::common_conditions::input_just_pressed;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use downhill::field::{Cell, Grid, Moves, Tile};
use downhill::steering::overlay::{Overlay, OverlayPlugin, Subject};
use downhill::steering::prelude::*;

const SIZE: (u32, u32) = (160, 90);
const CELL: f32 = 8.0;
const HELP: &str = "Left button: walls.  Right button: loot.  F: flee or chase.  O: heatmaps.";

#[derive(Component)]
struct Pointer;

#[derive(Component)]
struct Loot;

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            SteeringPlugin::new(FixedUpdate),
            RealTimePlugin,
            OverlayPlugin::new(CELL),
        ))
        .insert_resource(GridSpace::rows_down(CELL))
        .add_attractor::<Pointer>()
        .add_attractor::<Loot>()
        .insert_resource(Grids::new(Grid::new(SIZE.0, SIZE.1, Moves::Octile)))
        .insert_resource(Time::<Fixed>::from_hz(20.0))
        .insert_resource(ClearColor(Color::srgb(0.04, 0.04, 0.07)))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, take_loot.after(SteeringSystems::Move))
        .add_systems(Update, point)
        .add_systems(Update, turn_about.run_if(input_just_pressed(KeyCode::KeyF)))
        .add_systems(Update, next_heatmap.run_if(input_just_pressed(KeyCode::KeyO)))
        .run();
}

fn square(colour: Color, size: f32, at: Cell) -> impl Bundle {
    (Position(at), FollowPosition::default(), Sprite::from_color(colour, Vec2::splat(size)))
}

fn spawn(space: Res<GridSpace>, grids: Res<Grids>, mut fonts: ResMut<Assets<Font>>, mut commands: Commands) {
    let middle = Cell::new(SIZE.0 as i32 / 2, SIZE.1 as i32 / 2);
    commands.spawn((Camera2d, Msaa::Off, Transform::from_translation(space.centre_of(middle))));
    let font = fonts.add(Font::from_bytes(dejavu::sans_mono::regular().to_vec()));
    commands.spawn((Text::new(HELP), TextFont::from(font), BackgroundColor(Color::BLACK)));
    commands.spawn((Pointer, Solid, Position(middle)));
    let cells = grids.get(GridId::default()).area().cells().filter(|cell| (cell.x * 7 + cell.y * 3) % 19 < 4);
    for (number, at) in cells.filter(|&cell| cell != middle).take(3000).enumerate() {
        // The greedy, in green, turn for loot from farther off.
        let (range, colour) =
            if number % 3 == 0 { (30, Color::srgb(0.4, 0.9, 0.4)) } else { (6, Color::srgb(0.9, 0.4, 0.35)) };
        let weights = Weights::new([Want::of::<Pointer>(1.0), Want::of::<Loot>(2.5).within(range)]);
        commands.spawn((weights, Speed(10.0), square(colour, CELL * 0.7, at)));
    }
}

fn point(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    buttons: Res<ButtonInput<MouseButton>>,
    space: Res<GridSpace>,
    mut pointer: Single<&mut Position, With<Pointer>>,
    mut grids: ResMut<Grids>,
    mut commands: Commands,
) {
    let point = window.cursor_position().and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok());
    let Some(cell) = point.map(|point| space.cell_at(point.extend(0.0))) else { return };
    if buttons.pressed(MouseButton::Right) {
        commands.spawn((Loot, square(Color::srgb(1.0, 0.85, 0.2), CELL, cell)));
    }
    // A quick hand skips cells, and a wall must have no gaps.
    let mut at = pointer.0;
    while buttons.pressed(MouseButton::Left) && at != cell {
        grids.set_tile(GridId::default(), at, Tile::WALL);
        commands.spawn(square(Color::srgb(0.6, 0.62, 0.7), CELL, at));
        at = at + Cell::new((cell.x - at.x).signum(), (cell.y - at.y).signum());
    }
    pointer.set_if_neq(Position(cell));
}

fn take_loot(
    agents: Query<&Position, With<Weights>>,
    loot: Query<(Entity, &Position), With<Loot>>,
    mut commands: Commands,
) {
    let taken: HashSet<Cell> = agents.iter().map(|at| at.0).collect();
    for (pile, _) in loot.iter().filter(|(_, at)| taken.contains(&at.0)) {
        commands.entity(pile).despawn();
    }
}

fn turn_about(mut agents: Query<&mut Weights>) {
    for mut weights in &mut agents {
        weights[0] = weights[0].weighing(-weights[0].weight());
    }
}

fn next_heatmap(agents: Query<Entity, With<Weights>>, mut overlay: ResMut<Overlay>) {
    overlay.subject = match overlay.subject {
        None => Some(Subject::attractor::<Pointer>()),
        Some(Subject::Map(..)) => agents.iter().next().map(Subject::Agent),
        Some(_) => None,
    };
}
