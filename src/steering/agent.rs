//! The components of whatever stands on the grid.

use bevy::prelude::*;

use super::GridId;
use crate::field::Cell;

/// The cell that a goal, an agent or an obstacle is in. The plugin reads it, and never writes it.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "game", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(pub Cell);

/// Keeps agents out of this entity's cell, as a player's body would. An agent needs none.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Solid;

/// The neighbouring cell that an agent should move to, or `None` to stay. If every agent takes its
/// step, no two come to share a cell.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NextStep(pub Option<Cell>);

/// How an agent moves. [`Weights`](super::Weights) brings the default with it.
///
/// ```
/// use downhill::steering::{Agent, GridId};
///
/// let bat = Agent::default().on(GridId(1)).in_flock(7);
/// assert_eq!((bat.grid, bat.flock, bat.steps), (GridId(1), 7, 1));
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Agent {
    /// Whose costs it moves by.
    pub grid: GridId,
    /// At 0 it sits this round out, which is how to make it slow. More than 1 is only for your own
    /// use of [`Stepper`](super::Stepper), and has its maps filled for that many steps.
    pub steps: u32,
    /// Whom it means by [`Want::flock`](super::Want::flock).
    pub flock: u32,
    /// Of two that are as near to their leads, the lower goes first. After that, `Entity` decides.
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
