//! Speeds, and transforms that follow cells or lead them.

use std::time::Duration;

use bevy::time::{TimePlugin, TimeUpdateStrategy};

use super::*;

/// Each update is a hundredth of a second.
fn in_real_time(grid: Grid, space: GridSpace) -> App {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SteeringPlugin::new(FixedUpdate), RealTimePlugin)).add_attractor::<Hero>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(10)));
    app.insert_resource(Grids::new(grid)).insert_resource(space);
    app
}

fn hunter(x: i32, y: i32, speed: f32) -> impl Bundle {
    (Position(Cell::new(x, y)), Speed(speed), Weights::new([Want::of::<Hero>(1.0)]))
}

#[test]
fn a_speed_is_cells_of_floor_in_a_second() {
    let cases = [
        (5.0, 1, 0, 15),
        (7.0, 1, 0, 21),
        (6.0, 3, 0, 6),
        (5.0, 1, 39, 11),
        (0.0, 1, 0, 0),
        (f32::NAN, 1, 0, 0),
        (-3.0, 1, 0, 0),
    ];
    for (speed, cost, goal_y, cells) in cases {
        let mut app = in_real_time(Grid::from_fn(40, 40, Moves::Octile, |_| Tile::costing(cost)), default());
        app.world_mut().spawn((Hero, Position(Cell::new(39, goal_y))));
        let agent = app.world_mut().spawn(hunter(0, 0, speed)).id();
        for _ in 0..297 {
            app.update();
        }
        assert_eq!(app.world().get::<Position>(agent).unwrap().0.x, cells, "at {speed}");
    }
}

#[test]
fn a_transform_glides_evenly_to_a_goal_that_is_placed_by_its_own_and_keeps_its_height() {
    let isometric = GridSpace {
        origin: Vec3::new(5.0, 9.0, 0.0),
        x_axis: Vec3::new(16.0, -8.0, 0.0),
        y_axis: Vec3::new(16.0, 8.0, 0.0),
    };
    for (space, height) in
        [(GridSpace::rows_up(16.0), Vec3::Z), (GridSpace::on_the_ground(2.0), Vec3::Y), (isometric, Vec3::Z)]
    {
        let mut app = in_real_time(Grid::new(9, 3, Moves::Four), space);
        let goal = space.centre_of(Cell::new(8, 1));
        app.world_mut().spawn((
            Hero,
            FollowTransform,
            Transform::from_translation(goal + 0.3 * space.x_axis),
        ));
        let agent = app.world_mut().spawn((hunter(0, 1, 4.0), Transform::from_translation(height))).id();
        let path = Vec::from_iter((0..230).map(|_| {
            app.update();
            app.world().get::<Transform>(agent).unwrap().translation - height
        }));
        let usual = 0.04 * space.x_axis.length();
        assert!(
            path[5..190].windows(2).all(|pair| (0.3..1.5).contains(&(pair[0].distance(pair[1]) / usual))),
            "{path:?}"
        );
        assert!(path[0].distance(space.centre_of(Cell::new(0, 1))) < 0.01 && path[229].distance(goal) < 0.01);
    }
}

#[test]
fn every_component_can_be_found_by_reflection() {
    let mut app = in_real_time(Grid::new(9, 3, Moves::Four), default());
    let agent = app.world_mut().spawn(hunter(0, 0, 1.0)).id();
    let (world, mut found) = (app.world(), 0);
    let registry = world.resource::<AppTypeRegistry>().read();
    for component in world.inspect_entity(agent).unwrap() {
        let reflected = registry.get_type_data::<ReflectComponent>(component.type_id().unwrap());
        found += usize::from(
            reflected
                .and_then(|it| it.reflect(world.entity(agent)))
                .is_some_and(|it| it.reflect_type_path().starts_with("downhill")),
        );
    }
    // Position, Weights, Agent, Commitment, Survey, NextStep, Speed, Pace and FollowPosition.
    assert_eq!(found, 9);
}
