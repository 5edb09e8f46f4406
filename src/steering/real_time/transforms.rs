//! Keeps an entity's cell and its `Transform` in step, in whichever direction it asks for.

use bevy::prelude::*;

use super::{GridSpace, Pace, Speed};
use crate::field::Cell;
use crate::steering::{Agent, Grids, Position};

/// One with no [`Speed`] takes this many seconds to glide to the next cell.
const GLIDE: f32 = 0.1;

/// The entity's [`Position`] is the cell that its `Transform` is in. It is for what the game moves, such as the player.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Position, Transform)]
pub struct FollowTransform;

/// The entity's `Transform` glides to its [`Position`], and keeps its height above the grid, which in 2D is its z.
/// It jumps there when it is spawned or goes through a link. [`Speed`] brings this with it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Position, Transform)]
pub struct FollowPosition {
    /// The cell that it is gliding to, and the seconds until it is there.
    #[reflect(ignore)]
    glide: Option<(Cell, f32)>,
}

pub(super) fn follow_transforms(
    space: Res<GridSpace>,
    mut entities: Query<(&Transform, &mut Position), With<FollowTransform>>,
) {
    for (transform, mut at) in &mut entities {
        at.set_if_neq(Position(space.cell_at(transform.translation)));
    }
}

pub(in crate::steering) fn follow_positions(
    time: Res<Time>,
    space: Res<GridSpace>,
    grids: Option<Res<Grids>>,
    mut entities: Query<(
        &Position,
        Option<&Agent>,
        Option<(&Speed, &Pace)>,
        &mut FollowPosition,
        &mut Transform,
    )>,
) {
    for (at, agent, speed, mut follower, mut transform) in &mut entities {
        let seconds = match follower.glide {
            _ if space.is_changed() => 0.0,
            Some((cell, left)) if cell == at.0 && left == 0.0 => continue,
            Some((cell, left)) if cell == at.0 => left,
            Some((cell, _)) if cell.steps_to(at.0) <= 1 => speed
                .map(|(speed, pace)| pace.left / (speed.0 * pace.haste))
                .filter(|it| it.is_finite())
                .unwrap_or(GLIDE),
            _ => 0.0,
        };
        let size = grids.as_ref().zip(agent).map_or(1, |(grids, agent)| grids.size(agent.grid));
        let (from, to) =
            (space.place_of(transform.translation), IVec2::from(at.0).as_vec2() + (size - 1) as f32 / 2.0);
        let share = if seconds > time.delta_secs() { time.delta_secs() / seconds } else { 1.0 };
        transform.translation += space.point_at(from.lerp(to, share)) - space.point_at(from);
        follower.glide = Some((at.0, (seconds - time.delta_secs()).max(0.0)));
    }
}
