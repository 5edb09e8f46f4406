//! The map to one place. Near readers get a quick fill, and a far one gets a search that goes on as it is read.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::requests::{Need, Request};
use super::target::Target;
use crate::field::{Cell, Grid, Search};
use crate::steering::grids::Terrain;

/// A reader this near is served sooner by a fill of all round the place.
const NEAR: u32 = 24;
/// A search is aimed at one reader. More than this many needs are served sooner by one fill for all.
const MOST_NEEDS: usize = 3;

/// Readers on several threads may ask it to go on.
#[derive(Clone)]
pub(super) struct SharedSearch(Arc<Mutex<Search>>);

impl SharedSearch {
    pub fn new(goal: Cell, reader: Cell, terrain: &Terrain) -> Self {
        Self(Arc::new(Mutex::new(Search::new(&terrain.grid, goal, reader, terrain.guide()))))
    }

    #[inline]
    pub fn lock(&self) -> MutexGuard<'_, Search> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The place and its reader, if the request is for a search.
pub(super) fn far_reader(request: &Request, grid: &Grid) -> Option<(Cell, Cell)> {
    let (Target::Place(goal), Some(&Need::Near(reader, _))) = (request.key.target, request.needs.first())
    else {
        return None;
    };
    let are_few =
        request.needs.len() <= MOST_NEEDS && request.needs.iter().all(|need| matches!(need, Need::Near(..)));
    let is_far = request.key.must_stay_small(grid) && reader.steps_to(goal) > NEAR;
    (are_few && is_far && request.key.flee.is_none()).then_some((goal, reader))
}
