//! Steering with no window: three goblins hunt a hero, and the greedy one turns aside for gold.
//!
//! `cargo run --example goblins --no-default-features --features steering`

use bevy::prelude::*;
use downhill::field::{Cell, Grid, Moves, Tile};
use downhill::steering::prelude::*;

const LEVEL: [&str; 5] =
    ["@.....#.......g", "......#.####...", "........#$....G", "......#.####...", "......#.......g"];

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Gold;

fn main() {
    let glyph = |cell: Cell| LEVEL[cell.y as usize].as_bytes()[cell.x as usize];
    let grid =
        Grid::from_fn(15, 5, Moves::Eight, |cell| if glyph(cell) == b'#' { Tile::WALL } else { Tile::FLOOR });
    let mut app = App::new();
    for cell in grid.area().cells() {
        let (world, at, hunt) = (app.world_mut(), Position(cell), Want::of::<Hero>(1.0));
        match glyph(cell) {
            b'@' => _ = world.spawn((at, Hero, Solid)),
            b'$' => _ = world.spawn((at, Gold)),
            b'g' => _ = world.spawn((at, Weights::new([hunt]))),
            b'G' => _ = world.spawn((at, Weights::new([hunt, Want::of::<Gold>(3.0).within(6)]))),
            _ => {}
        }
    }
    app.add_plugins(SteeringPlugin::new(Update))
        .add_attractor::<Hero>()
        .add_attractor::<Gold>()
        .insert_resource(Grids::new(grid))
        .add_systems(Update, (walk, loot).chain().after(SteeringSystems::Resolve));
    for _ in 0..30 {
        app.update();
    }

    let world = app.world_mut();
    for (at, _) in world.query::<(&Position, &Weights)>().iter(world) {
        println!("A goblin ends at {}", at.0);
    }
    println!("The hero's map was filled {} time", world.resource::<Attractor<Hero>>().fills());
    assert_eq!(world.query::<&Gold>().iter(world).count(), 0, "the gold is still there");
}

fn walk(mut agents: Query<(&mut Position, &NextStep)>) {
    for (mut at, next) in &mut agents {
        at.set_if_neq(Position(next.0.unwrap_or(at.0)));
    }
}

fn loot(
    goblins: Query<&Position, With<Weights>>,
    gold: Query<(Entity, &Position), With<Gold>>,
    mut commands: Commands,
) {
    for (pile, at) in gold.iter().filter(|(_, at)| goblins.iter().any(|goblin| goblin == *at)) {
        println!("The gold at {} is taken", at.0);
        commands.entity(pile).despawn();
    }
}
