//! The fill for 4-way and 8-way moves, with plain queues.
//!
//! A cell's cost is its own, whichever way it is entered, so the first neighbour to find it is its
//! lowest, and no cell is ever improved. One queue for each cost keeps the cells in order, and the
//! seeds are merged in as their values come up. How neighbours are found is up to a [`Spreader`].

use std::collections::VecDeque;

use super::Moves;
use super::grid::Node;
use super::workspace::{Job, Seed, UNREACHED};

const STEP: i32 = Moves::Eight.unit();

pub(super) trait Spreader {
    /// Queues the neighbours of a seed, or of a dear cell whose value has come up.
    fn spread_from(&mut self, at: usize, wave: &mut Wave);

    /// Gives the wave's value to the floor among these entries of its own, and queues their
    /// neighbours. The rest it holds back.
    fn settle(&mut self, run: &[u32], wave: &mut Wave);
}

/// The spreading of all the cells that hold one value.
pub(super) struct Wave<'a> {
    pub nodes: &'a [Node],
    pub values: &'a mut [i32],
    /// With room for eight entries from each cell.
    pub next: &'a mut [u32],
    pub count: usize,
    pub value: i32,
    dear: &'a mut Dear,
}

impl Wave<'_> {
    /// A dear cell waits until its own value comes up. Any other is left alone.
    #[inline(always)]
    pub fn hold_back(&mut self, at: usize) {
        if let Some(place) = usize::from(self.nodes[at].cost()).checked_sub(2) {
            let value = self.value + (place as i32 + 1) * STEP;
            self.values[at] = if value > self.dear.limit { UNREACHED } else { value };
            self.dear.hold(place, Seed::new(value.into(), at));
        }
    }
}

/// A queue for each cost from 2 up.
#[derive(Default)]
struct Dear {
    queues: Vec<VecDeque<Seed>>,
    in_use: usize,
    waiting: usize,
    limit: i32,
}

impl Dear {
    #[inline]
    fn hold(&mut self, place: usize, cell: Seed) {
        if self.in_use <= place {
            self.in_use = place + 1;
            self.queues.resize_with(self.queues.len().max(self.in_use), VecDeque::new);
        }
        self.queues[place].push_back(cell);
        self.waiting += 1;
    }
}

#[derive(Default)]
pub(super) struct Waves {
    /// Found cells, in order of the value that they would have as floor.
    queue: Vec<u32>,
    /// Each such value, and how many entries have it.
    runs: VecDeque<(i32, usize)>,
    dear: Dear,
}

impl Waves {
    /// Returns whether the limit cut it short.
    #[inline(never)]
    pub fn spread(&mut self, job: &Job, values: &mut [i32], mut spreader: impl Spreader) -> bool {
        let Self { queue, runs, dear } = self;
        runs.clear();
        dear.queues.iter_mut().for_each(VecDeque::clear);
        (dear.in_use, dear.waiting, dear.limit) = (0, 0, job.limit);
        let values = &mut values[..job.nodes.len()];
        let (mut head, mut tail, mut seeds) = (0, 0, job.seeds);
        let cut_short = loop {
            let in_use = if dear.waiting > 0 { dear.in_use } else { 0 };
            let others = dear.queues[..in_use].iter().filter_map(VecDeque::front).chain(seeds.first());
            let value = others
                .fold(runs.front().map_or(UNREACHED, |run| run.0), |value, next| value.min(next.value()));
            if value > job.limit {
                break value != UNREACHED;
            }

            let run = runs.pop_front_if(|run| run.0 == value).map_or(0, |run| run.1);
            let due;
            (due, seeds) = seeds.split_at(seeds.iter().take_while(|seed| seed.value() == value).count());
            // Sliding the live part back keeps the queue in the first-level cache.
            if head > 1024 && head > tail - head {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            let room = tail + 8 * (run + due.len() + dear.waiting);
            if queue.len() < room {
                queue.resize(room, 0);
            }
            let (queued, next) = queue.split_at_mut(tail);
            let mut wave = Wave { nodes: job.nodes, values, next, count: 0, value, dear };
            due.iter().for_each(|seed| spreader.spread_from(seed.at(), &mut wave));
            for place in 0..in_use {
                while let Some(cell) = wave.dear.queues[place].pop_front_if(|cell| cell.value() == value) {
                    wave.dear.waiting -= 1;
                    spreader.spread_from(cell.at(), &mut wave);
                }
            }
            spreader.settle(&queued[head..head + run], &mut wave);
            (head, tail) = (head + run, tail + wave.count);
            if wave.count > 0 {
                runs.push_back((value + STEP, wave.count));
            }
        };
        // A seed may have been found from a neighbour too, at more than its own value.
        for seed in &job.seeds[..job.seeds.len() - seeds.len()] {
            values[seed.at()] = values[seed.at()].min(seed.value());
        }
        cut_short
    }
}
