//! How far a map must be filled to reach its readers.

use super::Map;
use crate::field::Moves;
use crate::steering::grids::Terrain;
use crate::steering::maps::requests::Need;
use crate::steering::maps::target::Target;

/// A map is filled this far beyond its readers, who may then walk away a little, as may its goals.
const SPARE_STEPS: u32 = 12;

impl Map {
    #[inline]
    pub(super) fn reaches(&self, need: Need, terrain: &Terrain) -> bool {
        match need {
            _ if self.reach == u32::MAX => true,
            Need::UpTo(steps) => steps <= self.reach,
            // A reader that cannot stand where it is has no value, however far the fill goes.
            Need::Near(cell, moves) => match self.field.get(cell) {
                Some(value) => {
                    let longest_step = if terrain.grid.moves() == Moves::Octile { 142 } else { 100 };
                    value.to_hundredths() + i64::from(moves * terrain.dearest) * longest_step
                        <= i64::from(self.reach) * 100
                }
                None => terrain.grid.tile(cell).cost().is_none() && self.target() != Target::Place(cell),
            },
        }
    }

    /// The range that would serve these readers now, with some to spare. `None` if one has no value.
    pub(super) fn farthest_reader(&self, needs: &[Need], terrain: &Terrain) -> Option<u32> {
        let mut farthest = 0;
        for need in needs.iter().filter(|_| self.search.is_none()) {
            if let &Need::Near(cell, moves) = need
                && terrain.grid.tile(cell).cost().is_some()
            {
                let steps = self.field.get(cell)?.to_hundredths().clamp(0, i32::MAX.into()) as u32 / 100;
                farthest =
                    farthest.max(steps + steps / 8 + 2 * moves.saturating_mul(terrain.dearest) + SPARE_STEPS);
            }
        }
        Some(farthest)
    }
}
