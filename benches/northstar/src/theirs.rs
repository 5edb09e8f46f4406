//! The task, by bevy_northstar. Its caps on agents for each frame are lifted, and building its grid is not timed.

use bevy::prelude::*;
use bevy_northstar::prelude::*;
use downhill::field::{Cell, Tile};

use crate::{CATCH, Outcome, Task, time};

/// Its other modes give corners to walk between, and not a cell for each step.
pub const MODES: [PathfindMode; 3] = [PathfindMode::Refined, PathfindMode::Coarse, PathfindMode::AStar];

#[derive(Component)]
struct Destination(Cell);

#[derive(Resource)]
struct Quarry(Option<Cell>);

fn place(cell: Cell) -> UVec3 {
    UVec3::new(cell.x as u32, cell.y as u32, 0)
}

fn walk(
    mut agents: Query<(
        Entity,
        &mut AgentPos,
        Option<&NextPos>,
        &mut Destination,
        Has<PathfindingFailed>,
        Has<RerouteFailed>,
    )>,
    quarry: Res<Quarry>,
    mut commands: Commands,
) {
    for (entity, mut at, next, mut goal, has_no_path, has_no_reroute) in &mut agents {
        if let Some(next) = next {
            at.0 = next.0;
            commands.entity(entity).remove::<NextPos>();
        }
        let cell = Cell::new(at.0.x as i32, at.0.y as i32);
        if quarry.0.map_or(cell == goal.0, |quarry| quarry.steps_to(cell) <= CATCH) {
            commands.entity(entity).despawn();
            continue;
        }
        // It plans again only when the quarry has strayed by a quarter of the way that is left.
        let strayed = quarry.0.filter(|quarry| quarry.steps_to(goal.0) > cell.steps_to(goal.0) / 4);
        if strayed.is_some() || has_no_path || has_no_reroute {
            goal.0 = strayed.unwrap_or(goal.0);
            commands
                .entity(entity)
                .remove::<(PathfindingFailed, RerouteFailed)>()
                .insert(Pathfind::new(place(goal.0)));
        }
    }
}

pub fn run(task: &Task, mode: PathfindMode, collides: bool) -> Outcome {
    let area = task.grid.area();
    let settings = GridSettingsBuilder::new_2d(area.width(), area.height())
        .chunk_size(16)
        .add_neighbor_filter(filter::NoCornerCuttingFlat);
    let mut grid = Grid::<OrdinalNeighborhood>::new(
        &if collides { settings.enable_collision() } else { settings }.build(),
    );
    for cell in area.cells().filter(|&cell| task.grid.tile(cell) == Tile::WALL) {
        grid.set_nav(place(cell), Nav::Impassable);
    }
    grid.build();

    let mut app = App::new();
    app.add_plugins(NorthstarPlugin::<OrdinalNeighborhood>::default())
        .add_systems(Update, walk.after(PathingSet));
    app.edit_schedule(Update, |schedule| {
        _ = schedule.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new())
    });
    let mut settings = app.world_mut().resource_mut::<NorthstarPluginSettings>();
    (settings.max_pathfinding_agents_per_frame, settings.max_collision_avoidance_agents_per_frame) =
        (usize::MAX, usize::MAX);
    settings.pathfind_settings.default_mode = mode;
    app.world_mut().spawn(grid);
    for (&start, &goal) in task.starts.iter().zip(&task.goals) {
        let goal = task.quarry.first().copied().unwrap_or(goal);
        let mut agent =
            app.world_mut().spawn((AgentPos(place(start)), Destination(goal), Pathfind::new(place(goal))));
        if collides {
            agent.insert(Blocking);
        }
    }
    let mut agents = app.world_mut().query::<&Destination>();
    time(|round| {
        app.insert_resource(Quarry(task.quarry.get(round).copied()));
        app.update();
        agents.iter(app.world()).len()
    })
}
