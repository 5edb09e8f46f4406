//! Filling a map only as far as its readers stand, and keeping only the part round them.

use super::{EVERYWHERE, Map};
use crate::field::{Area, Cell, Goal, Grid, Moves, Scan};
use crate::steering::Goals;
use crate::steering::grids::Terrain;
use crate::steering::maps::requests::Need;
use crate::steering::maps::target::Target;

/// A map to one place keeps no more cells than this, if its readers need fewer.
const LARGEST_UNCROPPED: usize = 64 * 64;
/// How far a reader may then walk before the map is filled again.
const CROP_SLACK: u32 = 20;
/// A ranged reader that is left out of its goals may move this far in a round, and look one more.
const LONGEST_STRIDE: u32 = 11;
/// A map is filled this far beyond its readers, who may then walk away a little, as may its goals.
const SPARE_STEPS: u32 = 12;

impl Map {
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

    /// A blocked reader also looks past the cell that it wants, one step beyond its moves.
    pub(super) fn keeps(&self, need: Need, grid: &Grid) -> bool {
        self.kept == grid.area()
            || self.kept.union(self.area_of(need, 1).intersection(grid.area())) == self.kept
    }

    fn area_of(&self, need: Need, slack: u32) -> Area {
        match (need, self.target()) {
            (Need::Near(cell, moves), _) => Area::around(cell, moves + slack),
            (Need::UpTo(steps), Target::Place(goal)) => Area::around(goal, steps.min(EVERYWHERE)),
            (Need::UpTo(_), Target::GoalsBut(_, reader)) if need != Need::WHOLE => {
                Area::around(reader, LONGEST_STRIDE)
            }
            (Need::UpTo(_), _) => Area::around(Cell::default(), EVERYWHERE),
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

    /// Starts with the range that open floor would need, and widens it until every reader is in.
    pub(super) fn fill_out_to_readers(&mut self, goal: Cell, needs: &[Need], range: u32, terrain: &Terrain) {
        let crow_flight = |need: &Need| match *need {
            Need::Near(cell, moves) => {
                let steps = cell.steps_to(goal).min(EVERYWHERE);
                // A place that stays put is worth filling farther, so as not to fill it every round.
                steps + steps / 4 + moves * terrain.dearest
            }
            Need::UpTo(steps) => steps,
        };
        let mut range = needs.iter().map(crow_flight).fold(range, u32::max);
        loop {
            self.spread(range, Scan::new(), |field, scan| {
                field.fill_with(&terrain.grid, [Goal::at(goal)], scan)
            });
            if needs.iter().all(|&need| self.reaches(need, terrain)) {
                break;
            }
            range = range.saturating_mul(2).max(4);
        }
        // Each step costs one at least, so the fill has gone no farther than its range.
        self.looked_at = Some(Area::around(goal, range.min(EVERYWHERE) + 1));
        self.crop_to_readers(needs, LARGEST_UNCROPPED);
    }

    pub(super) fn crop_to_readers(&mut self, needs: &[Need], largest: usize) {
        if self.field.area().len() > largest {
            let wanted =
                needs.iter().fold(Area::default(), |area, &need| area.union(self.area_of(need, CROP_SLACK)));
            self.kept = wanted.intersection(self.kept);
            self.field.crop(self.kept);
        }
    }

    /// Takes in the goals of a wider and wider box, until none outside it could be nearer.
    pub(super) fn fill_round_reader(
        &mut self,
        reader: Cell,
        goals: &Goals,
        needs: &[Need],
        mut range: u32,
        terrain: &Terrain,
    ) {
        let (grid, lowest) =
            (&terrain.grid, goals.goals.iter().map(|it| it.start.to_hundredths()).fold(0, i64::min));
        let asked = needs.iter().map(|&need| match need {
            Need::Near(cell, moves) => cell.steps_to(reader).min(EVERYWHERE) + moves + 1,
            Need::UpTo(_) => LONGEST_STRIDE,
        });
        let margin = asked.fold(0, u32::max);
        loop {
            let radius = u64::from(range) + u64::from(margin) + lowest.unsigned_abs().div_ceil(100);
            let area = Area::around(reader, radius.min(EVERYWHERE.into()) as u32).intersection(grid.area());
            if area == grid.area() || range >= EVERYWHERE {
                return self.fill_up_to(u32::MAX, grid, goals, Some(reader), None);
            }
            self.fill_up_to(range, grid, goals, Some(reader), Some(area));
            self.reach = range;
            if needs.iter().all(|&need| self.reaches(need, terrain)) {
                return self.kept = Area::around(reader, margin).intersection(area);
            }
            range = range.saturating_mul(2).max(4);
        }
    }
}
