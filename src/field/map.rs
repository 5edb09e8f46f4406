//! The map itself: filling it and reading it.

use super::layout::PaddedRows;
use super::workspace::{Seed, UNREACHED, Workspace};
use super::{Area, Cell, Coefficient, Distance, Goal, Grid, Moves, Scan, clearing, flee};

/// Every cell's distance to the nearest goal. A new one is unreachable everywhere.
///
/// Values span ±20 million steps, or ±1 million with octile moves. A start value below that is
/// raised to it, and a cell above it is unreachable, as if out of [range](Scan::range).
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub(super) layout: PaddedRows,
    pub(super) values: Vec<i32>,
    pub(super) moves: Moves,
    pub(super) cut_short: bool,
    /// Whether it was filled from goals, with no cell avoided or tolled.
    pub(super) is_plain: bool,
    /// Whether cells that the grid connects were left out, by a range or by [`Scan::avoid`].
    pub(super) partial: bool,
}

impl Field {
    /// An empty field, which allocates on its first fill.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the map with the distances to `goals`.
    pub fn fill(&mut self, grid: &Grid, goals: impl IntoIterator<Item = Goal>) {
        self.fill_with(grid, goals, Scan::new());
    }

    /// As [`Field::fill`], with a range or passing obstacles.
    pub fn fill_with(&mut self, grid: &Grid, goals: impl IntoIterator<Item = Goal>, scan: Scan) {
        Workspace::with(|workspace| {
            let bounds = scan.within.map_or(grid.area(), |area| area.intersection(grid.area()));
            workspace.goals.clear();
            workspace.goals.extend(goals.into_iter().filter(|goal| bounds.contains(goal.cell)));
            let area = match scan.range {
                Some(range) => reachable_box(&workspace.goals, range).intersection(bounds),
                None => bounds,
            };
            self.prepare(grid, area);
            self.is_plain = scan.avoided.is_empty() && scan.tolled.is_empty();
            if let ([goal], Some(range), [], []) =
                (&workspace.goals[..], scan.range, scan.avoided, scan.tolled)
                && clearing::fill(grid, *goal, range, self)
            {
                return;
            }
            workspace.seeds.clear();
            for goal in &workspace.goals {
                if let Some(at) = self.layout.index(goal.cell) {
                    workspace.seeds.push(Seed::new(stored(goal.start, grid.moves), at));
                }
            }
            workspace.spread(grid, scan, None, self);
        });
    }

    /// Replaces the map with one that leads away from the goals of `source`, round them if that
    /// ends farther away: `source` times minus `coefficient`, rescanned.
    ///
    /// `source` must have been filled on `grid`. What is unreachable there is unreachable here.
    pub fn flee(&mut self, grid: &Grid, source: &Field, coefficient: Coefficient) {
        self.flee_with(grid, source, coefficient, Scan::new());
    }

    /// As [`Field::flee`]. To flee a creature, [avoid](Scan::avoid) its cell, so that no way out
    /// leads through it, and put a [toll](Scan::toll) on the cells that it can strike.
    pub fn flee_with(&mut self, grid: &Grid, source: &Field, coefficient: Coefficient, scan: Scan) {
        Workspace::with(|workspace| {
            let bounds = source.layout.area.intersection(grid.area());
            self.prepare(grid, scan.within.map_or(bounds, |area| area.intersection(bounds)));
            // Until the rescan, our own values can hold a copy of the source in our layout.
            let heights = if source.layout == self.layout {
                &source.values
            } else {
                source.layout.copy(&source.values, self.layout, &mut self.values);
                &self.values
            };
            flee::seed(workspace, grid, self.layout, heights, coefficient, scan);
            if source.layout != self.layout {
                self.values.fill(UNREACHED);
            }
            workspace.spread(grid, scan, Some(source), self);
            self.cut_short |= source.cut_short;
        });
    }

    /// The value at `cell`, or `None` if it is unreachable or off the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Distance> {
        let value = self.values[self.layout.index(cell)?];
        (value != UNREACHED).then(|| distance_of(value, self.moves))
    }

    /// The values round `centre` in the order of [`Cell::STEPS`], then its own, with one bounds
    /// check, and `i32::MAX` where there is none. `None` outside [`Field::area`], and for octile
    /// moves, which are stored in other units.
    #[cfg(feature = "steering")]
    #[inline(always)]
    pub(crate) fn hundredths_around(&self, centre: Cell) -> Option<[i32; 9]> {
        if self.moves == Moves::Octile {
            return None;
        }
        let (at, stride) = (self.layout.index(centre)?, self.layout.stride);
        let row = |middle: usize| self.values.get(middle - 1..)?.first_chunk::<3>();
        let (above, level, below) = (row(at - stride)?, row(at)?, row(at + stride)?);
        Some([above[1], level[0], level[2], below[1], above[0], above[2], below[0], below[2], level[1]])
    }

    /// The next cell on a shortest way down from `cell`, or `None` at the bottom and where the map
    /// is unreachable. Straight steps win ties.
    pub fn downhill(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let here = self.get(cell)?;
        let cost = grid.tile(cell).cost().unwrap_or(1);
        let surcharge = i64::from(self.moves.diagonal() - self.moves.unit()) * ticks(self.moves);
        grid.exits(cell)
            .filter_map(|next| Some((next, self.get(next).filter(|&value| value < here)?)))
            .min_by_key(|&(next, value)| {
                let diagonal = next.x != cell.x && next.y != cell.y;
                value.0 + if diagonal { surcharge * i64::from(cost) } else { 0 }
            })
            .map(|(next, _)| next)
    }

    /// The cells after `from` on a shortest way down to the bottom. There are none if `from` is
    /// at the bottom, or unreachable. It ends on the goal even if that is in a wall. `grid` must be as it
    /// was for the fill.
    ///
    /// ```
    /// use downhill::field::{Cell, Field, Goal, Grid, Moves};
    ///
    /// let (grid, mut field) = (Grid::new(9, 1, Moves::Eight), Field::new());
    /// field.fill(&grid, [Goal::at(Cell::new(0, 0)), Goal::at(Cell::new(8, 0))]);
    /// assert_eq!(field.path(&grid, Cell::new(6, 0)).collect::<Vec<_>>(), [Cell::new(7, 0), Cell::new(8, 0)]);
    /// assert_eq!(field.goal_of(&grid, Cell::new(3, 0)), Some(Cell::new(0, 0)));
    /// ```
    pub fn path<'a>(&'a self, grid: &'a Grid, from: Cell) -> impl Iterator<Item = Cell> + 'a {
        std::iter::successors(Some(from), |&cell| self.next_on_path(grid, cell)).skip(1)
    }

    /// The goal that gives `cell` its value, or `None` if it is unreachable. On a flee map, it is
    /// the refuge. It costs a walk down the [path](Field::path).
    pub fn goal_of(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        self.get(cell).map(|_| self.path(grid, cell).last().unwrap_or(cell))
    }

    /// Unlike a mover, a path also ends on a goal that cannot be entered, and stops at a goal whose
    /// own start value is less than the way on.
    fn next_on_path(&self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let (here, cost) = (self.get(cell)?, i64::from(grid.tile(cell).cost()?));
        let offer = |next: Cell| {
            let length =
                if next.x != cell.x && next.y != cell.y { self.moves.diagonal() } else { self.moves.unit() };
            Some(self.get(next)?.0 + cost * i64::from(length) * ticks(self.moves))
        };
        let offers = cell.neighbours().into_iter().filter(|&next| grid.joins(cell, next));
        let (best, next) =
            offers.filter_map(|next| Some((offer(next)?, next))).min_by_key(|&(offer, _)| offer)?;
        (best <= here.0).then_some(next)
    }

    /// The box outside which every cell is unreachable.
    pub fn area(&self) -> Area {
        self.layout.area
    }

    /// Whether the last fill ran out of cells, and not of range. If so, more range adds nothing.
    pub fn is_complete(&self) -> bool {
        !self.cut_short
    }

    /// Forgets the cells outside `area`, and frees their memory.
    pub fn crop(&mut self, area: Area) {
        let layout = PaddedRows::new(area.intersection(self.layout.area));
        let mut values = vec![UNREACHED; layout.len()];
        self.layout.copy(&self.values, layout, &mut values);
        self.cut_short |= layout != self.layout;
        (self.layout, self.values) = (layout, values);
    }

    /// Frees what a larger fill has left spare, here and in this thread's buffers.
    #[cfg(feature = "steering")]
    pub(crate) fn shrink(&mut self) {
        Workspace::with(Workspace::shrink);
        if self.values.capacity() > 2 * self.values.len().max(512) {
            self.values.shrink_to_fit();
        }
    }

    /// Gives each goal's cell its start value, and no other cell any.
    #[cfg(feature = "steering")]
    pub(crate) fn assign(&mut self, grid: &Grid, goals: &[Goal]) {
        let goals = goals.iter().filter(|goal| grid.area().contains(goal.cell));
        let area = goals.clone().fold(Area::default(), |area, goal| area.union(Area::around(goal.cell, 1)));
        self.prepare(grid, area.intersection(grid.area()));
        (self.cut_short, self.partial) = (false, true);
        for goal in goals {
            if let Some(at) = self.layout.index(goal.cell) {
                self.values[at] =
                    self.values[at].min(stored(goal.start, grid.moves).clamp(-1 << 24, 1 << 24) as i32);
            }
        }
    }

    pub(super) fn prepare(&mut self, grid: &Grid, area: Area) {
        self.layout = PaddedRows::new(area);
        (self.moves, self.is_plain) = (grid.moves, false);
        self.layout.blank(&mut self.values, UNREACHED);
    }
}

/// No step costs less than one, so a goal reaches no farther than its start value leaves it.
fn reachable_box(goals: &[Goal], range: Distance) -> Area {
    goals.iter().fold(Area::default(), |area, goal| {
        let radius = ((range - goal.start).0 / Distance::TICKS_PER_STEP).clamp(0, i32::MAX.into());
        area.union(Area::around(goal.cell, radius as u32))
    })
}

#[inline]
fn ticks(moves: Moves) -> i64 {
    match moves {
        Moves::Octile => Distance::TICKS_PER_STEP / Moves::Octile.unit() as i64,
        _ => Distance::TICKS_PER_STEP / Moves::Eight.unit() as i64,
    }
}

/// The reverse of [`stored`].
#[inline]
pub(super) fn distance_of(value: i32, moves: Moves) -> Distance {
    Distance(i64::from(value) * ticks(moves))
}

/// `distance` in the units that a field stores.
pub(super) fn stored(distance: Distance, moves: Moves) -> i64 {
    distance.0.div_euclid(ticks(moves))
}
