//! The task, by the steering plugin.

use bevy::prelude::*;
use downhill::field::Cell;
use downhill::steering::FillBudget;
use downhill::steering::prelude::*;

use crate::{CATCH, Outcome, Task, time};

#[derive(Component)]
struct Quarry;

#[derive(Component)]
struct Destination(Cell);

fn walk(
    mut agents: Query<(Entity, &mut Position, &NextStep, &Destination)>,
    quarry: Query<&Position, (With<Quarry>, Without<Destination>)>,
    mut commands: Commands,
) {
    let quarry = quarry.single().ok();
    for (entity, mut at, next, goal) in &mut agents {
        at.0 = next.0.unwrap_or(at.0);
        if quarry.map_or(at.0 == goal.0, |quarry| quarry.0.steps_to(at.0) <= CATCH) {
            commands.entity(entity).despawn();
        }
    }
}

pub fn run(task: &Task, budget: Option<usize>) -> Outcome {
    let mut app = App::new();
    app.add_plugins(SteeringPlugin::new(Update))
        .add_attractor::<Quarry>()
        .insert_resource(Grids::new(task.grid.clone()));
    app.add_systems(Update, walk.in_set(SteeringSystems::Move));
    app.edit_schedule(Update, |schedule| {
        _ = schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new())
    });
    if let Some(cells) = budget {
        app.insert_resource(FillBudget(cells));
    }
    let quarry = task.quarry.first().map(|&at| app.world_mut().spawn((Quarry, Position(at))).id());
    for (&start, &goal) in task.starts.iter().zip(&task.goals) {
        let want = Want::of::<Quarry>(1.0);
        let want = if quarry.is_some() { want } else { want.to(Target::Place(goal)) };
        app.world_mut().spawn((Position(start), Destination(goal), Weights::new([want])));
    }
    let mut agents = app.world_mut().query::<&Destination>();
    time(|round| {
        if let Some(quarry) = quarry {
            app.world_mut().entity_mut(quarry).insert(Position(task.quarry[round]));
        }
        app.update();
        agents.iter(app.world()).len()
    })
}
