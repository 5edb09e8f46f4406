//! The components of whatever stands on the grid.

use bevy::prelude::*;

use super::GridId;
use crate::field::Cell;

/// The cell that a goal, an agent or an obstacle is in. [`SteeringPlugin`](super::SteeringPlugin) reads it, and never writes it.
/// For a [large](super::Grids::insert_large) agent it is the corner with the lowest x and y.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub Cell);

/// Keeps agents out of this entity's cell, as a player's body would. An agent needs none.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solid;

/// A way from this entity's [`Position`] to any other cell, in one step: a teleporter, a stair or a drop.
/// It leads one way, so a teleporter is two of them. It holds on every grid where both cells can be entered.
///
/// ```
/// # use bevy::prelude::*;
/// # use downhill::field::Cell;
/// # use downhill::steering::prelude::*;
/// World::new().spawn_batch(Link::both_ways(Cell::new(1, 1), Cell::new(30, 8)));
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(Position)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Link(pub Cell);

impl Link {
    /// The two entities of a teleporter.
    pub fn both_ways(one: Cell, other: Cell) -> [(Position, Link); 2] {
        [(Position(one), Link(other)), (Position(other), Link(one))]
    }
}

/// The cell that an agent should move to, or `None` to stay. It is a neighbour, or at the far end of a [`Link`].
/// If every agent takes its step, no two come to share a cell. To refuse a step safely, set this to `None` in
/// [`SteeringSystems::Refuse`](super::SteeringSystems::Refuse).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NextStep(pub Option<Cell>);

/// How an agent moves. [`Weights`](super::Weights) brings the default with it.
///
/// ```
/// use downhill::steering::{Agent, GridId};
///
/// let bat = Agent::default().on(GridId(1)).in_flock(7);
/// assert_eq!((bat.grid, bat.flock, bat.steps), (GridId(1), 7, 1));
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Agent {
    /// Whose costs it moves by.
    pub grid: GridId,
    /// At 0 it sits this round out, which is how to make it slow. If it could not use its last step, it keeps that
    /// one in hand, and may spend it out of turn to let another by. More than 1 is only for your own
    /// use of [`Stepper`](super::Stepper), and has its maps filled for that many steps.
    pub steps: u32,
    /// Whom it means by [`Want::flock`](super::Want::flock), and whom it [lets by](super::MayPass).
    pub flock: u32,
    /// Of two that are as near to their leads, the lower goes first. After that, the first in reading order does.
    pub order: u32,
}

impl Default for Agent {
    fn default() -> Self {
        Self { grid: GridId::default(), steps: 1, flock: 0, order: 0 }
    }
}

impl Agent {
    /// With [`Agent::grid`] set.
    #[must_use]
    pub fn on(self, grid: GridId) -> Self {
        Self { grid, ..self }
    }

    /// With [`Agent::flock`] set.
    #[must_use]
    pub fn in_flock(self, flock: u32) -> Self {
        Self { flock, ..self }
    }
}
