//! The maps of few readers, which are searched as they are read.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::field::{Cell, Distance, Goal, Grid, Search, least_value};
use crate::steering::Goals;
use crate::steering::grids::Terrain;

/// Readers on several threads may ask it to go on.
#[derive(Clone)]
pub(super) struct SharedSearch(Arc<Mutex<Search>>);

impl SharedSearch {
    pub fn to_place(goal: Cell, reader: Cell, terrain: &Terrain) -> Self {
        Self(Arc::new(Mutex::new(Search::to(&terrain.grid, goal, reader, terrain.guide()))))
    }

    /// To all the goals but the reader's own.
    pub fn to_others(goals: &Arc<Goals>, reader: Cell, grid: &Grid) -> Self {
        let row = goals.goals.partition_point(|goal| goal.cell.y < reader.y);
        let nearest =
            NearestFirst { goals: goals.clone(), reader, taken: row..row, in_hand: BinaryHeap::new() };
        let mut search = Search::new(grid, nearest, reader);
        search.avoid(grid, &goals.avoided);
        search.needs_standing_room = goals.standing_room;
        Self(Arc::new(Mutex::new(search)))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Search> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The other goals, in the order that a search wants them. They are listed by row, so it looks only at the rows
/// that could hold the next, and a reader in a crowd of thousands pays for those near it.
struct NearestFirst {
    goals: Arc<Goals>,
    reader: Cell,
    /// The places in the list that it has looked at.
    taken: std::ops::Range<usize>,
    in_hand: BinaryHeap<Reverse<(Distance, usize)>>,
}

impl Iterator for NearestFirst {
    type Item = Goal;

    fn next(&mut self) -> Option<Goal> {
        let (all, reader) = (&self.goals.goals, self.reader);
        loop {
            let either_side =
                [self.taken.start.checked_sub(1), Some(self.taken.end).filter(|&it| it < all.len())];
            let Some(place) =
                either_side.into_iter().flatten().min_by_key(|&it| all[it].cell.y.abs_diff(reader.y))
            else {
                break;
            };
            // No goal in that row or beyond it could give less than this.
            let least =
                least_value(Goal::new(Cell::new(reader.x, all[place].cell.y), self.goals.lowest), reader);
            if self.in_hand.peek().is_some_and(|Reverse((best, _))| *best <= least) {
                break;
            }
            self.taken = self.taken.start.min(place)..self.taken.end.max(place + 1);
            if all[place].cell != reader || self.goals.is_fixture(all[place]) {
                self.in_hand.push(Reverse((least_value(all[place], reader), place)));
            }
        }
        self.in_hand.pop().map(|Reverse((_, place))| all[place])
    }
}
