//! A map that is filled only as it is read. This is Silver's reverse resumable A*.
//!
//! It spreads from the goals, first where a cell's value plus a guess at the walk on to the reader is least. It keeps its
//! frontier, and goes on from there when it is asked about a cell that is not yet certain. Every value equals a whole fill's.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::Arc;

use super::blocks::Blocks;
use super::guide::{Bearings, Guide, PARTS, least_between};
use super::map::{distance_of, stored};
use super::onward::Onward;
use super::workspace::{HORIZON, UNREACHED};
use super::{Cell, Distance, Goal, Grid, Moves};

/// The value of a cell that no way may lead through. No offer is lower, so nothing spreads into it.
const AVOIDED: i32 = i32::MIN;

#[derive(Clone, Copy)]
struct Reached {
    cell: Cell,
    value: i32,
    /// The place in [`Cell::STEPS`] of the step that led here.
    step: u8,
}

pub(crate) struct Search {
    /// The goals that it has yet to spread from, in order of [`least_value`].
    goals: Peekable<Box<dyn Iterator<Item = Goal> + Send>>,
    /// Whether a goal counts only on a cell that can be entered.
    pub needs_standing_room: bool,
    avoids_any: bool,
    values: Blocks,
    guess: Guess,
    /// The cells that have yet to be spread from, in buckets one step wide by value plus guess.
    frontier: VecDeque<Vec<Reached>>,
    first_bucket: i64,
    /// How many cells it has spread from.
    pub cells: usize,
}

/// How far a cell is from the reader, at the least.
struct Guess {
    reader: Cell,
    moves: Moves,
    guide: Option<(Arc<Guide>, Bearings)>,
}

impl Guess {
    #[inline]
    fn from(&self, cell: Cell) -> i64 {
        let (across, down) =
            (i64::from(cell.x.abs_diff(self.reader.x)), i64::from(cell.y.abs_diff(self.reader.y)));
        let unit = i64::from(self.moves.unit());
        let turn = if self.moves == Moves::Four { unit } else { i64::from(self.moves.diagonal()) - unit };
        let crow = across.max(down) * unit + across.min(down) * turn;
        let Some((guide, reader)) = &self.guide else { return crow };
        crow.max(i64::from(least_between(guide.bearings(cell), reader) * (self.moves.unit() / PARTS)))
    }

    #[inline]
    fn bucket(&self, total: i64) -> i64 {
        // Dividing by a constant is many times as fast.
        if self.moves == Moves::Octile {
            total.div_euclid(Moves::Octile.unit().into())
        } else {
            total.div_euclid(Moves::Eight.unit().into())
        }
    }
}

/// The least that this goal could give the reader's cell. A goal is left alone until the search has come so far.
pub(crate) fn least_value(goal: Goal, reader: Cell) -> Distance {
    goal.start + Distance::steps(goal.cell.steps_to(reader).min(i32::MAX as u32) as i32)
}

impl Search {
    /// It must always be given this same grid. Any cell may be asked about, but those on `reader`'s way down cost least.
    /// The goals must come in order of [`least_value`].
    pub fn new(grid: &Grid, goals: impl Iterator<Item = Goal> + Send + 'static, reader: Cell) -> Self {
        let goals: Box<dyn Iterator<Item = Goal> + Send> = Box::new(goals);
        Self {
            goals: goals.peekable(),
            needs_standing_room: false,
            avoids_any: false,
            values: Blocks::new(grid.area()),
            guess: Guess { reader, moves: grid.moves, guide: None },
            frontier: VecDeque::new(),
            first_bucket: 0,
            cells: 0,
        }
    }

    /// To one cell, with a guide if there is one that knows the way.
    pub fn to(grid: &Grid, goal: Cell, reader: Cell, guide: Option<Arc<Guide>>) -> Self {
        let mut search = Self::new(grid, std::iter::once(Goal::at(goal)), reader);
        let guide =
            guide.filter(|guide| grid.tile(reader).cost().is_some() && !guide.are_apart(goal, reader));
        search.guess.guide = guide.map(|guide| (guide.clone(), *guide.bearings(reader)));
        search
    }

    /// As [`Scan::avoid`](super::Scan::avoid), before anything is read.
    pub fn avoid(&mut self, grid: &Grid, cells: &[Cell]) {
        for &cell in cells.iter().filter(|&&cell| grid.area().contains(cell)) {
            (*self.values.get_mut(cell), self.avoids_any) = (AVOIDED, true);
        }
    }

    /// As [`Field::get`](super::Field::get), for a map that was filled up to `range`.
    #[inline]
    pub fn get(&mut self, grid: &Grid, cell: Cell, range: Option<Distance>) -> Option<Distance> {
        if !grid.area().contains(cell) {
            return None;
        }
        self.settle(grid, cell, range, usize::MAX);
        let value = Some(self.values.get(cell)).filter(|&value| value != UNREACHED && value != AVOIDED)?;
        Some(distance_of(value, grid.moves)).filter(|&value| range.is_none_or(|range| value <= range))
    }

    /// Spreads until the value at `cell` is certain or certainly out of range, or until it has passed `most` cells in all.
    /// Returns whether it is certain.
    #[inline]
    pub fn settle(&mut self, grid: &Grid, cell: Cell, range: Option<Distance>, most: usize) -> bool {
        if grid.tile(cell).cost().is_none() {
            // Such a cell has a value only if it is a goal.
            while self.goals.peek().is_some() {
                self.take_next_goal(grid);
            }
            return true;
        }
        // A better way would have a cell on the frontier with no higher a total than this one's, but for the guide's rounding.
        let guess = self.guess.from(cell) + i64::from(grid.moves.unit() / PARTS);
        let limit = range.map_or(i64::from(UNREACHED), |range| stored(range, grid.moves));
        loop {
            let last_bucket = self.guess.bucket(i64::from(self.values.get(cell)).min(limit) + guess);
            let of_frontier = if self.frontier.is_empty() { i64::MAX } else { self.first_bucket };
            let of_goal = self.bucket_of_next_goal();
            if of_frontier.min(of_goal) > last_bucket {
                return true;
            }
            if self.cells >= most {
                return false;
            }
            if of_goal <= of_frontier { self.take_next_goal(grid) } else { self.empty_first_bucket(grid) }
        }
    }

    /// Whether it can go on, although the tile at `cell` has changed and the grid's guide is now this one.
    pub fn outlasts(&self, grid: &Grid, cell: Cell, guide: Option<&Arc<Guide>>) -> bool {
        let has_same_guide =
            self.guess.guide.as_ref().is_none_or(|(own, _)| guide.is_some_and(|it| Arc::ptr_eq(own, it)));
        // A tile bears on its neighbours' exits, and those on which exits of the next cells are worth trying.
        let mut near = super::Area::around(cell, 2).intersection(grid.area()).cells();
        has_same_guide && !self.needs_standing_room && near.all(|it| self.values.get(it) == UNREACHED)
    }

    #[inline]
    fn bucket_of_next_goal(&mut self) -> i64 {
        let Some(&goal) = self.goals.peek() else { return i64::MAX };
        self.guess.bucket(stored(least_value(goal, self.guess.reader), self.guess.moves).max(-HORIZON))
    }

    #[inline(never)]
    fn take_next_goal(&mut self, grid: &Grid) {
        let Some(Goal { cell, start }) = self.goals.next() else { return };
        let value = stored(start, grid.moves).max(-HORIZON);
        let counts =
            grid.area().contains(cell) && !(self.needs_standing_room && grid.tile(cell).cost().is_none());
        if !counts || value > HORIZON || value >= i64::from(self.values.get(cell)) {
            return;
        }
        *self.values.get_mut(cell) = value as i32;
        if self.frontier.is_empty() {
            let least = grid.exits(cell).map(|near| self.guess.from(near)).min().unwrap_or(0);
            self.first_bucket = self.guess.bucket(value + least).min(self.bucket_of_next_goal());
        }
        self.spread(grid, cell, value as i32, grid.exit_mask(cell));
    }

    #[inline(never)]
    fn empty_first_bucket(&mut self, grid: &Grid) {
        let (onward, mut spare) = (Onward::of(grid.moves), Vec::new());
        // Spreading may add to the same bucket.
        while !self.frontier[0].is_empty() {
            std::mem::swap(&mut spare, &mut self.frontier[0]);
            for Reached { cell, value, step } in spare.drain(..) {
                if self.values.get(cell) == value {
                    let node = grid.nodes[grid.layout.index(cell).unwrap_or(0)];
                    let node = if node.is_floor() { node } else { node.with_cost(1) };
                    // The exits that are not worth trying are those that a neighbour tries, unless it is avoided.
                    let exits = if self.avoids_any { node.exits() } else { onward.exits(node, step.into()) };
                    self.spread(grid, cell, value, exits);
                    self.cells += 1;
                }
            }
        }
        self.frontier.pop_front();
        self.first_bucket += 1;
    }

    #[inline(always)]
    fn spread(&mut self, grid: &Grid, from: Cell, value: i32, mut exits: u8) {
        while exits != 0 {
            let step = exits.trailing_zeros() as usize;
            exits &= exits - 1;
            let cell = from + Cell::STEPS[step];
            let length = if step < 4 { grid.moves.unit() } else { grid.moves.diagonal() };
            let offer = value + length * i32::from(grid.nodes[grid.layout.index(cell).unwrap_or(0)].cost());
            let held = self.values.get_mut(cell);
            if offer < *held && i64::from(offer) <= HORIZON {
                *held = offer;
                let ahead = (self.guess.bucket(i64::from(offer) + self.guess.from(cell)) - self.first_bucket)
                    .max(0) as usize;
                if self.frontier.len() <= ahead {
                    self.frontier.resize_with(ahead + 1, Vec::new);
                }
                self.frontier[ahead].push(Reached { cell, value: offer, step: step as u8 });
            }
        }
    }
}

#[cfg(test)]
mod tests;
