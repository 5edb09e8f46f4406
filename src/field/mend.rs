//! Bringing a whole map up to date, at a cost that follows the cells whose values change.
//!
//! First every value that has lost its way down is withdrawn. What is left can all be reached, so
//! a search from the edge of the hole, and from the changes, finds every value that is too high.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::map::stored;
use super::workspace::{HORIZON, Seed, UNREACHED, Workspace};
use super::{Cell, Field, Goal, Grid};

/// A mended cell costs about as much as this many filled ones, so beyond that share a fill is quicker.
const FILLED_CELLS_EACH: usize = 32;
/// So that a small map is mended by the same code as a large one.
const LEAST_BUDGET: usize = 256;
/// For each of [`Cell::STEPS`], the step back.
const BACK: [usize; 8] = [3, 2, 1, 0, 7, 6, 5, 4];

impl Field {
    /// Gives what [`Field::fill`] would, after a few tiles or goals have changed. `goals` are all the goals
    /// as they are now. `changed` must have each cell whose tile has changed since the last fill or mending,
    /// and each that has gained or lost a goal, or whose goal has another start value.
    ///
    /// It fills afresh if the last fill was not a plain one of the whole grid, or if so many values change
    /// that filling is quicker. It returns the number of cells that it worked on.
    ///
    /// ```
    /// use downhill::field::{Cell, Distance, Field, Goal, Grid, Moves, Tile};
    ///
    /// let (mut grid, mut field) = (Grid::new(500, 500, Moves::Eight), Field::new());
    /// let (goals, corner) = ([Goal::at(Cell::new(0, 0))], Cell::new(499, 499));
    /// field.fill(&grid, goals);
    /// grid.set(corner, Tile::costing(3));
    /// assert!(field.mend(&grid, goals, &[corner]) < 10);
    /// assert_eq!(field.get(corner), Some(Distance::steps(501)));
    /// ```
    pub fn mend(&mut self, grid: &Grid, goals: impl IntoIterator<Item = Goal>, changed: &[Cell]) -> usize {
        let (mut worked, mut given_up) = (None, Vec::new());
        Workspace::with(|workspace| {
            let Workspace { goals: all, mending, .. } = workspace;
            all.clear();
            all.extend(goals);
            if self.is_plain && !self.cut_short && self.layout == grid.layout && self.moves == grid.moves {
                all.sort_unstable_by_key(|goal| goal.cell);
                let patch =
                    Patch { grid, goals: all, offsets: grid.layout.offsets(), values: &mut self.values };
                worked = mending.mend(patch, changed);
            }
            if worked.is_none() {
                given_up = std::mem::take(&mut mending.spare_goals);
                given_up.clone_from(all);
            }
        });
        worked.unwrap_or_else(|| {
            self.fill(grid, given_up.iter().copied());
            Workspace::with(|workspace| workspace.mending.spare_goals = given_up);
            self.area().len()
        })
    }
}

/// A map, and what it should agree with.
struct Patch<'a> {
    grid: &'a Grid,
    /// By cell.
    goals: &'a [Goal],
    offsets: [usize; 8],
    values: &'a mut [i32],
}

impl Patch<'_> {
    /// What it costs to enter the cell `at` by this one of [`Cell::STEPS`].
    #[inline]
    fn toll(&self, at: usize, step: usize) -> i64 {
        let length = if step < 4 { self.grid.moves.unit() } else { self.grid.moves.diagonal() };
        i64::from(self.grid.nodes[at].cost()) * i64::from(length)
    }

    /// What the cell would hold by way of each neighbour that leads to it.
    #[inline]
    fn offers(&self, at: usize) -> impl Iterator<Item = i64> {
        (0..8).filter_map(move |step| {
            let near = at.wrapping_add(self.offsets[step]);
            let leads_here =
                self.values[near] != UNREACHED && self.grid.nodes[near].exits() >> BACK[step] & 1 == 1;
            leads_here.then(|| i64::from(self.values[near]) + self.toll(at, step))
        })
    }

    /// The start values of the goals on it.
    fn starts(&self, at: usize) -> impl Iterator<Item = i64> {
        let cell = self.grid.layout.cell(at);
        let here = self.goals[self.goals.partition_point(|goal| goal.cell < cell)..].iter();
        let starts = here.take_while(move |goal| goal.cell == cell).map(|goal| goal.start);
        starts.map(|start| stored(start, self.grid.moves).max(-HORIZON))
    }

    /// Each neighbour that it leads to, and what that would hold if this cell held `value`.
    #[inline]
    fn onward(&self, at: usize, value: i32) -> impl Iterator<Item = (usize, i64)> {
        let exits = self.grid.nodes[at].exits();
        (0..8).filter(move |step| exits >> step & 1 == 1).map(move |step| {
            let near = at.wrapping_add(self.offsets[step]);
            (near, i64::from(value) + self.toll(near, step))
        })
    }
}

#[derive(Default)]
pub(super) struct Mending {
    suspects: Vec<usize>,
    /// The cells that may hold too much.
    unsettled: Vec<usize>,
    open: BinaryHeap<Reverse<Seed>>,
    spare_goals: Vec<Goal>,
}

impl Mending {
    /// The number of cells worked on. `None` if it gave up, and has spoilt the map.
    fn mend(&mut self, patch: Patch, changed: &[Cell]) -> Option<usize> {
        let Self { suspects, unsettled, open, .. } = self;
        let (layout, budget) =
            (patch.grid.layout, (patch.values.len() / FILLED_CELLS_EACH).max(LEAST_BUDGET));
        // A wall also decides which diagonals join its neighbours.
        let touched = changed.iter().filter(|&&cell| layout.area.contains(cell));
        let touched = touched.flat_map(|&cell| cell.neighbours().into_iter().chain([cell]));
        unsettled.clear();
        unsettled.extend(touched.filter_map(|cell| layout.index(cell)));
        suspects.clone_from(unsettled);
        open.clear();

        while let Some(at) = suspects.pop() {
            let value = patch.values[at];
            let bears_out = |offer: i64| offer <= value.into();
            if value == UNREACHED || patch.offers(at).any(bears_out) || patch.starts(at).any(bears_out) {
                continue;
            }
            patch.values[at] = UNREACHED;
            let leaning = patch.onward(at, value).filter(|&(near, offer)| offer <= patch.values[near].into());
            suspects.extend(leaning.map(|(near, _)| near));
            unsettled.push(at);
            (2 * unsettled.len() <= budget).then_some(())?;
        }

        for &at in unsettled.iter() {
            if let Some(offer) = patch.offers(at).chain(patch.starts(at)).min() {
                lower(patch.values, open, at, offer)?;
            }
        }
        let mut worked = unsettled.len();
        while let Some(Reverse(cell)) = open.pop() {
            let (at, exits) = (cell.at(), patch.grid.nodes[cell.at()].exits());
            if cell.value() != patch.values[at] {
                continue;
            }
            for step in (0..8).filter(|step| exits >> step & 1 == 1) {
                let near = at.wrapping_add(patch.offsets[step]);
                let offer = i64::from(cell.value()) + patch.toll(near, step);
                lower(patch.values, open, near, offer)?;
            }
            worked += 1;
            (worked <= budget).then_some(())?;
        }
        Some(worked)
    }
}

/// `None` at the horizon, which only a fill keeps account of.
#[inline]
fn lower(values: &mut [i32], open: &mut BinaryHeap<Reverse<Seed>>, at: usize, offer: i64) -> Option<()> {
    if offer < values[at].into() && offer <= HORIZON {
        values[at] = offer as i32;
        open.push(Reverse(Seed::new(offer, at)));
    }
    (offer <= HORIZON).then_some(())
}
