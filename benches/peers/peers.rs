//! The peers. All read the same precomputed exits. The textbook fills reuse all their buffers.
//! bracket-pathfinding reuses its map, but it and A* allocate their own queues on each call.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use downhill::field::{Area, Cell, Grid, Moves};

pub const FAR: i32 = i32::MAX;

pub struct Exits {
    area: Area,
    masks: Vec<u8>,
    costs: Vec<u8>,
    offsets: [isize; 8],
    /// Each step's length, in units of which the first is one step.
    pub lengths: [i32; 8],
}

impl Exits {
    pub fn new(grid: &Grid) -> Self {
        let area = grid.area();
        let mask = |cell: Cell| {
            grid.exits(cell)
                .map(|to| 1 << Cell::STEPS.iter().position(|&step| cell + step == to).unwrap_or(0))
                .sum::<u8>()
        };
        Self {
            area,
            masks: area.cells().map(mask).collect(),
            costs: area.cells().map(|cell| grid.tile(cell).cost().unwrap_or(0)).collect(),
            offsets: Cell::STEPS.map(|step| (step.y * area.width() as i32 + step.x) as isize),
            lengths: if grid.moves() == Moves::Octile {
                [408, 408, 408, 408, 577, 577, 577, 577]
            } else {
                [10; 8]
            },
        }
    }

    pub fn index(&self, cell: Cell) -> usize {
        self.area.index(cell).expect("the cell is on the level")
    }

    /// Each exit's direction and index.
    #[inline]
    fn of(&self, at: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut mask = self.masks[at];
        std::iter::from_fn(move || {
            let direction = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some((direction, at.wrapping_add_signed(self.offsets[direction])))
        })
    }

    pub fn bracket_map(&self) -> DijkstraMap {
        DijkstraMap::new_empty(self.area.width(), self.area.height(), 1e9)
    }

    pub fn bracket(&self, map: &mut DijkstraMap, goal: Cell) {
        DijkstraMap::clear(map);
        DijkstraMap::build(map, &[self.index(goal)], self);
    }

    /// The length of the way from one cell to another, by the `pathfinding` crate's A*.
    pub fn a_star(&self, from: Cell, to: Cell) -> Option<u32> {
        let (width, end) = (self.area.width() as usize, self.index(to));
        let estimate = |&at: &usize| Cell::new((at % width) as i32, (at / width) as i32).steps_to(to);
        let exits = |&at: &usize| self.of(at).map(|(_, next)| (next, 1));
        pathfinding::prelude::astar(&self.index(from), exits, estimate, |&at| at == end)
            .map(|(_, length)| length)
    }
}

impl BaseMap for Exits {
    fn get_available_exits(&self, at: usize) -> SmallVec<[(usize, f32); 10]> {
        // Quicker than `collect`, which checks for room at each exit.
        let (mut exits, mut count) = ([(0, 0.0); 10], 0);
        for (_, next) in self.of(at) {
            exits[count] = (next, f32::from(self.costs[next]));
            count += 1;
        }
        SmallVec::from_buf_and_len(exits, count)
    }
}

/// The textbook fills.
#[derive(Default)]
pub struct Textbook {
    pub values: Vec<i32>,
    queue: VecDeque<u32>,
    heap: BinaryHeap<Reverse<(i32, u32)>>,
}

impl Textbook {
    fn reset(&mut self, exits: &Exits, goal: Cell) -> u32 {
        self.values.clear();
        self.values.resize(exits.masks.len(), FAR);
        self.values[exits.index(goal)] = 0;
        exits.index(goal) as u32
    }

    pub fn queue(&mut self, exits: &Exits, goal: Cell) {
        let goal = self.reset(exits, goal);
        self.queue.push_back(goal);
        while let Some(at) = self.queue.pop_front() {
            let value = self.values[at as usize] + exits.lengths[0];
            for (_, next) in exits.of(at as usize) {
                if self.values[next] == FAR {
                    self.values[next] = value;
                    self.queue.push_back(next as u32);
                }
            }
        }
    }

    pub fn heap(&mut self, exits: &Exits, goal: Cell) {
        let goal = self.reset(exits, goal);
        self.heap.push(Reverse((0, goal)));
        self.drain(exits);
    }

    /// `source` times -1.2, rescanned.
    pub fn flee(&mut self, exits: &Exits, source: &[i32]) {
        self.values.clear();
        self.values.extend(source.iter().map(|&value| if value == FAR { FAR } else { value / 5 * -6 }));
        self.heap.extend(
            self.values
                .iter()
                .zip(0..)
                .filter(|(value, _)| **value != FAR)
                .map(|(&value, at)| Reverse((value, at))),
        );
        self.drain(exits);
    }

    fn drain(&mut self, exits: &Exits) {
        while let Some(Reverse((value, at))) = self.heap.pop() {
            if value > self.values[at as usize] {
                continue;
            }
            for (direction, next) in exits.of(at as usize) {
                let offer = value + exits.lengths[direction] * i32::from(exits.costs[next]);
                if offer < self.values[next] {
                    self.values[next] = offer;
                    self.heap.push(Reverse((offer, next as u32)));
                }
            }
        }
    }
}
