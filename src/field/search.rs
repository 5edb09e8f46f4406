//! A map to one cell that is filled only as it is read. This is Silver's reverse resumable A*.
//!
//! It spreads from the goal, first where a cell's value plus a guess at the walk on to the reader is least. It keeps its
//! frontier, and goes on from there when it is asked about a cell that is not yet certain. Every value equals a whole fill's.

use std::collections::VecDeque;
use std::sync::Arc;

use super::blocks::Blocks;
use super::guide::{Bearings, Guide, PARTS, least_between};
use super::map::distance_of;
use super::onward::Onward;
use super::workspace::{HORIZON, UNREACHED};
use super::{Cell, Distance, Grid, Moves};

#[derive(Clone, Copy)]
struct Reached {
    cell: Cell,
    value: i32,
    /// The place in [`Cell::STEPS`] of the step that led here.
    step: u8,
}

pub(crate) struct Search {
    goal: Cell,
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
            total / i64::from(Moves::Octile.unit())
        } else {
            total / i64::from(Moves::Eight.unit())
        }
    }
}

impl Search {
    /// It must always be given this same grid. Any cell may be asked about, but those between the goal and `reader` cost least.
    pub fn new(grid: &Grid, goal: Cell, reader: Cell, guide: Option<Arc<Guide>>) -> Self {
        let guide =
            guide.filter(|guide| grid.tile(reader).cost().is_some() && !guide.are_apart(goal, reader));
        let guide = guide.map(|guide| (guide.clone(), *guide.bearings(reader)));
        let guess = Guess { reader, moves: grid.moves, guide };
        let mut search = Self {
            goal,
            values: Blocks::new(grid.area()),
            guess,
            frontier: VecDeque::new(),
            first_bucket: 0,
            cells: 0,
        };
        if grid.area().contains(goal) {
            *search.values.get_mut(goal) = 0;
            let least = grid.exits(goal).map(|near| search.guess.from(near)).min();
            search.first_bucket = search.guess.bucket(least.unwrap_or(0));
            search.spread(grid, goal, 0, grid.exit_mask(goal));
        }
        search
    }

    /// As [`Field::get`](super::Field::get).
    #[inline]
    pub fn get(&mut self, grid: &Grid, cell: Cell) -> Option<Distance> {
        if cell != self.goal && grid.tile(cell).cost().is_none() || !grid.area().contains(cell) {
            return None;
        }
        self.settle(grid, cell, usize::MAX);
        Some(self.values.get(cell))
            .filter(|&value| value != UNREACHED)
            .map(|value| distance_of(value, grid.moves))
    }

    /// Spreads until the value at `cell` is certain, or until it has passed `most` cells in all. Returns whether it is certain.
    #[inline]
    pub fn settle(&mut self, grid: &Grid, cell: Cell, most: usize) -> bool {
        if cell == self.goal || grid.tile(cell).cost().is_none() {
            return true;
        }
        // A better way would have a cell on the frontier with no higher a total than this one's, but for the guide's rounding.
        let guess = self.guess.from(cell) + i64::from(grid.moves.unit() / PARTS);
        while !self.frontier.is_empty()
            && self.guess.bucket(i64::from(self.values.get(cell)) + guess) >= self.first_bucket
        {
            if self.cells >= most {
                return false;
            }
            self.empty_first_bucket(grid);
        }
        true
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
                    self.spread(grid, cell, value, onward.exits(node, step.into()));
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
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::field::{Field, Goal, Tile};

    #[test]
    fn every_value_equals_a_whole_fills_in_whatever_order_they_are_read() {
        let mut dice = StdRng::seed_from_u64(1);
        for round in 0..3000 {
            let moves = [Moves::Four, Moves::Eight, Moves::Octile][round % 3];
            let (walls, dear) = (dice.random_range(0..35), dice.random_range(0..3) * 20);
            let grid = Grid::from_fn(41, 35, moves, |_| match dice.random_range(0..100) {
                roll if roll < walls => [Tile::WALL, Tile::WALL, Tile::GAP][roll % 3],
                roll if roll >= 100 - dear => Tile::costing(dice.random_range(2..9)),
                _ => Tile::FLOOR,
            });
            let mut grid = if round % 7 == 0 { grid.cutting_corners() } else { grid };
            let mut any = || Cell::new(dice.random_range(-1..42), dice.random_range(-1..36));
            let guide = (round % 2 == 0).then(|| Arc::new(Guide::new(&grid, any())));
            grid.set(any(), Tile::WALL);
            let (goal, reader, mut field) = (any(), any(), Field::new());
            field.fill(&grid, [Goal::at(goal)]);
            let mut search = Search::new(&grid, goal, reader, guide);
            let path = Vec::from_iter(field.path(&grid, reader).flat_map(Cell::neighbours));
            for cell in [reader].into_iter().chain(path).chain((0..20).map(|_| any())) {
                assert_eq!(search.get(&grid, cell), field.get(cell), "round {round}, at {cell}");
            }
        }
    }
}
