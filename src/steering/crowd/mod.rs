//! Agents among others: who stands where, and who gives way.

mod passing;

use bevy::prelude::*;

use crate::field::{Area, Cell};

/// Why one agent would give up its cell to another, best reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Passing {
    /// It is at the bottom of its lead, and the other has farther to go.
    Resting,
    /// Each wants the other's cell.
    HeadOn,
    /// It is stuck in a queue for something else.
    Queueing,
}

/// Who stands where. The plugin has its own, so this is only for a game that uses
/// [`Stepper`](super::Stepper).
pub trait Crowd {
    /// Whoever stands in `cell` now, agent or not.
    fn occupant(&self, cell: Cell) -> Option<Entity>;

    /// Whether nobody does.
    fn is_free(&self, cell: Cell) -> bool {
        self.occupant(cell).is_none()
    }

    /// A bit for each of [`Cell::STEPS`] that leads from `cell` to a free one.
    #[inline]
    fn free_round(&self, cell: Cell) -> u8 {
        let mut free = 0;
        for (place, step) in Cell::STEPS.into_iter().enumerate() {
            free |= u8::from(self.is_free(cell + step)) << place;
        }
        free
    }

    /// Adds to `found` the cells in `area` of the other agents of `agent`'s flock.
    fn find_flock(&self, _agent: Entity, _area: Area, _found: &mut Vec<Cell>) {}

    /// A quick first test of whoever is in `cell`. Saying no saves working out why it would give way.
    fn might_give_way(&self, _cell: Cell) -> bool {
        true
    }

    /// Whether `holder` may be made to trade places with `mover`. Say no for one that has moved.
    fn gives_way(&self, _holder: Entity, _mover: Entity, _why: Passing) -> bool {
        false
    }

    /// Which of these taken cells, if any, the game would clear for `mover` by means of its own.
    fn makes_room(&self, _mover: Entity, _cells: &[Cell]) -> Option<Cell> {
        None
    }
}

/// A [`Crowd`] with nobody in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoCrowd;

impl Crowd for NoCrowd {
    fn occupant(&self, _cell: Cell) -> Option<Entity> {
        None
    }
}
