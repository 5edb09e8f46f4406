//! Filling a map a part at a time, under a [`FillBudget`](crate::steering::FillBudget).

use super::{Map, Source};
use crate::field::Distance;
use crate::steering::Target;
use crate::steering::maps::requests::{Need, Request};
use crate::steering::maps::search::SharedSearch;

impl Map {
    /// Does up to about `budget` cells of the work that the request needs, and returns how many it did and whether it filled.
    pub fn fill_within(
        &mut self,
        budget: usize,
        request: &Request,
        source: &Source,
        round: u64,
    ) -> (usize, bool) {
        self.outlast_far_changes(request.key, source);
        let was_put_off = std::mem::take(&mut self.is_put_off);
        if !was_put_off && self.serves_all(request, source) {
            return (0, false);
        }
        if budget == 0 {
            if !self.is_from(request.key, source) {
                *self = Self { key: Some(request.key), ..Self::default() };
            }
            self.is_put_off = true;
            return (0, false);
        }
        let before = if self.key == Some(request.key) { self.cells() } else { 0 };
        let has_filled = self.fill_if_stale(request, source, round);
        if let Some(mut search) = self.search.as_ref().map(SharedSearch::lock) {
            let (grid, most) = (&source.terrain.grid, search.cells.saturating_add(budget));
            for need in &request.needs {
                let (cell, range) = match (*need, request.key.target) {
                    (Need::Near(cell, _), _) => (cell, None),
                    (Need::UpTo(steps), Target::GoalsBut(_, reader)) => {
                        (reader, Some(Distance::steps(steps as i32)))
                    }
                    (Need::UpTo(_), _) => continue,
                };
                self.is_put_off |=
                    !grid.exits(cell).chain([cell]).all(|near| search.settle(grid, near, range, most));
            }
        }
        ((self.cells() - before) as usize, has_filled)
    }
}
