//! Steering in real time: speeds, and the way between cells and `Transform`.

mod space;
mod transforms;

use bevy::prelude::*;

pub use self::space::GridSpace;
pub(super) use self::transforms::follow_positions;
pub use self::transforms::{FollowPosition, FollowTransform};
use super::{Agent, Grids, NextStep, Position, RoundSchedule, SteeringSystems};
use crate::field::Moves;

/// Moves each agent that has a [`Speed`], and keeps cells and transforms in step through the [`GridSpace`].
/// Add it after a [`SteeringPlugin`](super::SteeringPlugin) whose schedule is `FixedUpdate`.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::field::Cell;
/// use downhill::steering::prelude::*;
///
/// #[derive(Component)]
/// struct Player;
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, SteeringPlugin::new(FixedUpdate), RealTimePlugin))
///     .add_attractor::<Player>()
///     .insert_resource(GridSpace::rows_down(16.0));
/// // The game moves the player's transform, and the plugin moves the goblin's.
/// app.world_mut().spawn((Player, Solid, FollowTransform));
/// app.world_mut().spawn((Position(Cell::new(9, 3)), Speed(4.0), Weights::new([Want::of::<Player>(1.0)])));
/// app.update();
/// ```
pub struct RealTimePlugin;

impl Plugin for RealTimePlugin {
    fn build(&self, app: &mut App) {
        let schedule = RoundSchedule::of(app, "RealTimePlugin");
        app.init_resource::<GridSpace>()
            .register_type::<(Speed, Pace, GridSpace, FollowPosition, FollowTransform)>();
        let prepare = (transforms::follow_transforms, grant_steps).in_set(super::Prepare::Agents);
        app.add_systems(schedule, (prepare, take_steps.in_set(SteeringSystems::Move)));
        app.add_systems(PostUpdate, follow_positions.before(TransformSystems::Propagate));
    }
}

/// Cells of floor in a second. A dearer cell takes longer in proportion, and so does a diagonal under [`Moves::Octile`].
/// The plugin sets [`Agent::steps`] and [`Position`] for an agent that has this. It takes one step in a round at most, and none at 0.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(Pace, FollowPosition)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Speed(pub f32);

/// How far an agent is through its step. [`Speed`] brings it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pace {
    /// The cells of floor that it could cross in what is left of the step.
    left: f32,
    /// What its state multiplies its speed by.
    pub(crate) haste: f32,
}

impl Pace {
    /// The cells of floor that it could cross before its next step. Its [`Position`] is already the cell that its sprite is gliding to,
    /// so wait for this to be small before it strikes.
    pub fn left(&self) -> f32 {
        self.left.max(0.0)
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self { left: 0.0, haste: 1.0 }
    }
}

/// One that stays put looks again after this much of a step. It soon follows a queue, and costs little while it waits.
const PAUSE: f32 = 0.5;

fn grant_steps(time: Res<Time>, mut agents: Query<(&Speed, &mut Pace, &mut Agent)>) {
    for (speed, mut pace, agent) in &mut agents {
        let gone = (speed.0 * pace.haste * time.delta_secs()).clamp(0.0, 1.0);
        if gone > 0.0 {
            // What is over is carried into the next step, so that the length of a round does not change the speed.
            pace.left = pace.left.max(-1.0) - gone;
        }
        agent.map_unchanged(|agent| &mut agent.steps).set_if_neq(u32::from(gone > 0.0 && pace.left <= 0.0));
    }
}

fn take_steps(
    grids: Res<Grids>,
    mut agents: Query<(&mut Position, &mut Pace, &Agent, &NextStep), With<Speed>>,
) {
    for (mut at, mut pace, agent, next) in &mut agents {
        let Some(to) = next.0 else {
            if agent.steps > 0 {
                pace.left = PAUSE;
            }
            continue;
        };
        let grid = grids.get(agent.grid);
        let is_long =
            grid.moves() == Moves::Octile && to.x.abs_diff(at.0.x) == 1 && to.y.abs_diff(at.0.y) == 1;
        let length = if is_long { std::f32::consts::SQRT_2 } else { 1.0 };
        pace.left = pace.left.min(0.0) + length * f32::from(grid.tile(to).cost().unwrap_or(1));
        at.0 = to;
    }
}
