//! Which of an attractor's maps is meant.

use crate::field::{Cell, Coefficient, Grid};
use crate::steering::{GridId, Want};

/// On a grid of no more cells than this, any map may as well be whole.
const LARGEST_PRIVATE: usize = 100 * 100;

/// Whether it pays to fill less than all of a map.
#[inline]
pub(super) fn is_large(grid: &Grid) -> bool {
    grid.area().len() > LARGEST_PRIVATE
}

/// Which of an attractor's maps a want reads.
#[derive(bevy::reflect::Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Target {
    /// None, so the want is left out.
    Nothing,
    /// The attractor's goals of this [group](crate::steering::Attractor::set_group). The default is group 0.
    Goals(u32),
    /// This one cell, whatever the attractor's goals are. All who want it share a map, which is
    /// filled only out to them, so there may be thousands of places. A flight from it, or from
    /// [`Target::GoalsBut`], costs two whole fills, so give such a want a range if many agents have one each.
    Place(Cell),
    /// That group without the goal at this cell, for an agent that is itself one of the goals.
    GoalsBut(u32, Cell),
    /// See [`Want::flock`].
    Flock,
}

/// All that tells one of an attractor's maps from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub target: Target,
    pub grid: GridId,
    pub flee: Option<Coefficient>,
    pub or_nearest: bool,
}

impl Key {
    /// `None` for a want that reads no stored map.
    #[inline]
    pub fn of(want: &Want, grid: GridId) -> Option<Key> {
        let is_stored = !matches!(want.target(), Target::Nothing | Target::Flock) && !want.is_weightless();
        let or_nearest = want.or_nearest && want.attracts() && want.range().is_none();
        is_stored.then_some(Key { target: want.target(), grid, flee: want.flight(), or_nearest })
    }

    pub fn group(self) -> Option<u32> {
        if let Target::Goals(group) | Target::GoalsBut(group, _) = self.target { Some(group) } else { None }
    }

    /// Whether all who want the attractor's goals read this one map.
    #[inline]
    pub fn is_shared(self) -> bool {
        matches!(self.target, Target::Goals(_))
    }

    /// Whether each of thousands of readers could have its own, on a grid too large for so many whole ones.
    #[inline]
    pub fn must_stay_small(self, grid: &Grid) -> bool {
        !self.is_shared() && is_large(grid)
    }
}
