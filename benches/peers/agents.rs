//! The row about the steering plugin, with no game round it.

use bevy::prelude::*;
use downhill::steering::prelude::*;

use crate::levels::Arena;
use crate::timing::{median, nanoseconds};
use crate::turns::each_added;

const ROUNDS: usize = 40;

#[derive(Component)]
struct Hero;
#[derive(Component)]
struct Gold;
#[derive(Component)]
struct Fire;

fn walk(mut agents: Query<(&mut Position, &NextStep)>) {
    for (mut at, next) in &mut agents {
        at.0 = next.0.unwrap_or(at.0);
    }
}

/// Nanoseconds a round, in which the hero moves and every agent takes its step.
fn time_rounds(arena: &Arena, agents: usize) -> f64 {
    let mut app = App::new();
    app.add_plugins(SteeringPlugin::new(Update)).insert_resource(Grids::new(arena.grid.clone()));
    app.add_attractor::<Hero>().add_attractor::<Gold>().add_attractor::<Fire>();
    app.add_systems(Update, walk.after(SteeringSystems::Resolve));
    let (spots, world) = (arena.spots(agents + 201), app.world_mut());
    let hero = world.spawn((Hero, Position(spots[0]))).id();
    world.spawn_batch(spots[1..101].iter().map(|&cell| (Gold, Position(cell))));
    world.spawn_batch(spots[101..201].iter().map(|&cell| (Fire, Position(cell))));
    let wants = [Want::of::<Hero>(1.0), Want::of::<Gold>(0.5).within(6), Want::of::<Fire>(-1.5).within(3)];
    let crowd = Vec::from_iter(
        world.spawn_batch(spots[201..].iter().map(|&cell| (Position(cell), Weights::new(wants)))),
    );
    let pace = [spots[0], arena.grid.exits(spots[0]).next().expect("the hero has room")];
    let times = (0..ROUNDS).map(|round| {
        app.world_mut().entity_mut(hero).insert(Position(pace[round % 2]));
        nanoseconds(|| app.update())
    });
    let time = median(times.collect());
    let moved = crowd
        .iter()
        .zip(&spots[201..])
        .filter(|&(&it, &start)| app.world().get(it) != Some(&Position(start)));
    assert!(moved.count() > agents / 2);
    time
}

pub fn added_agent(arena: &Arena) {
    let most = 100_000.min(arena.open.len() / 4);
    each_added("The bare plugin", arena, [100, most / 10, most], |agents| time_rounds(arena, agents));
}
