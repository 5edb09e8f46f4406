//! The map to one place. It is filled if that takes few cells for each reader, and is otherwise searched.

use super::{EVERYWHERE, Map};
use crate::field::{Area, Cell, Goal, Scan};
use crate::steering::grids::Terrain;
use crate::steering::maps::requests::{Need, Request};
use crate::steering::maps::search::SharedSearch;
use crate::steering::maps::target::Target;

/// A fill spends a tenth as long on a cell as a search, but spreads in every direction, and keeps it all.
const CELLS_FOR_EACH_READER: usize = 64 * 64;

impl Map {
    pub(super) fn fill_to_place(&mut self, goal: Cell, request: &Request, terrain: &Terrain) {
        for range in [range_on_open_floor(goal, request, terrain), u32::MAX] {
            if let Some(reader) = reader_to_search_for(goal, range, request, terrain) {
                return self.search_with(SharedSearch::to_place(goal, reader, terrain));
            }
            self.spread(range, Scan::new(), |field, scan| {
                field.fill_with(&terrain.grid, [Goal::at(goal)], scan)
            });
            if request.needs.iter().all(|&need| self.reaches(need, terrain)) {
                // Each step costs one at least, so the fill has gone no farther than its range.
                self.looked_at = Some(Area::around(goal, range.min(EVERYWHERE) + 1));
                return;
            }
        }
    }
}

/// The place and its reader, if the request is sure to be met by a search.
pub(crate) fn far_reader(request: &Request, terrain: &Terrain) -> Option<(Cell, Cell)> {
    let (Target::Place(goal), None) = (request.key.target, request.key.flee) else { return None };
    let range = range_on_open_floor(goal, request, terrain);
    Some((goal, reader_to_search_for(goal, range, request, terrain)?))
}

fn range_on_open_floor(goal: Cell, request: &Request, terrain: &Terrain) -> u32 {
    let range_for = |need: &Need| match *need {
        Need::Near(cell, moves) => {
            let steps = cell.steps_to(goal).min(EVERYWHERE);
            // A place that stays put is worth filling farther, so as not to fill it every round.
            steps + steps / 4 + moves * terrain.dearest
        }
        Need::UpTo(steps) => steps,
    };
    request.needs.iter().map(range_for).fold(request.range(), u32::max)
}

/// `None` if a fill of this range is the better buy, or if the whole map is wanted.
fn reader_to_search_for(goal: Cell, range: u32, request: &Request, terrain: &Terrain) -> Option<Cell> {
    let cells = Area::around(goal, range.min(EVERYWHERE)).intersection(terrain.grid.area()).len();
    let is_too_dear =
        cells > CELLS_FOR_EACH_READER * request.needs.len() && request.needs.first() != Some(&Need::WHOLE);
    request.readers().next().filter(|_| is_too_dear)
}
