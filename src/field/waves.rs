//! The fill for 4-way and 8-way moves, with plain queues.
//!
//! A cell's cost is its own, whichever way it is entered, so the first neighbour to find it is its
//! lowest, and no cell is ever improved. One queue for each cost keeps the cells in order, and the
//! seeds are merged in as their values come up.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::Moves;
use super::fans::{FAN, Fans};
use super::node::Node;
use super::onward::{Arrival, Onward};
use super::workspace::{Job, Seed, UNREACHED};

const STEP: i32 = Moves::Eight.unit();

/// The cells that are not floor wait here until their own values come up.
#[derive(Default)]
struct Dear {
    /// One for each cost from 2 up.
    queues: Vec<VecDeque<Seed>>,
    in_use: usize,
    waiting: usize,
    /// The lowest value that is waiting.
    soonest: i32,
}

impl Dear {
    /// `value` is what the cell would hold as floor.
    #[inline]
    fn hold(&mut self, job: &Job, values: &mut [i32], at: usize, value: i32) {
        let place = usize::from(job.nodes[at].cost()).checked_sub(2);
        let Some(place) = place.filter(|_| values[at] == UNREACHED) else { return };
        let value = value + (place as i32 + 1) * STEP;
        values[at] = if value > job.limit { UNREACHED } else { value };
        if self.in_use <= place {
            self.in_use = place + 1;
            self.queues.resize_with(self.queues.len().max(self.in_use), VecDeque::new);
        }
        self.queues[place].push_back(Seed::new(value.into(), at));
        (self.waiting, self.soonest) = (self.waiting + 1, self.soonest.min(value));
    }

    #[inline]
    fn release(&mut self, value: i32, mut spread_from: impl FnMut(usize)) {
        self.soonest = UNREACHED;
        for queue in &mut self.queues[..self.in_use] {
            while let Some(cell) = queue.pop_front_if(|cell| cell.value() == value) {
                self.waiting -= 1;
                spread_from(cell.at());
            }
            self.soonest = self.soonest.min(queue.front().map_or(UNREACHED, |cell| cell.value()));
        }
    }
}

/// The spreading of all the cells that hold one value.
struct Wave<'a> {
    nodes: &'a [Node],
    values: &'a mut [i32],
    onward: &'a Onward,
    fans: &'a Fans,
    next: &'a mut [u32],
    count: u32,
    value: i32,
}

impl Wave<'_> {
    /// Settles arrivals until one is not on floor, and returns the rest from that one on. Most of a
    /// fill is spent here, so it is kept apart, with all that it needs in registers.
    #[inline(never)]
    fn cross_floor<'r>(&mut self, mut arrivals: &'r [u32]) -> &'r [u32] {
        let Self { nodes, onward, fans, mut count, value, .. } = *self;
        let (values, next) = (&mut self.values[..nodes.len()], &mut *self.next);
        while let [arrival, rest @ ..] = arrivals {
            let arrival = Arrival(*arrival);
            let (node, held) = (nodes[arrival.at()], values[arrival.at()]);
            if !node.is_floor() {
                break;
            }
            values[arrival.at()] = held.min(value);
            let written = fans.write_few(arrival, onward.exits(node, arrival.step()), next, count);
            count += select_unpredictable(held == UNREACHED, written, 0);
            arrivals = rest;
        }
        self.count = count;
        arrivals
    }
}

#[derive(Default)]
pub(super) struct Waves {
    /// Arrivals, in order of the value that they would have as floor.
    queue: Vec<u32>,
    /// Each such value and how many arrivals have it, but for the lowest.
    later_runs: VecDeque<(i32, usize)>,
    dear: Dear,
}

const NO_RUN: (i32, usize) = (UNREACHED, 0);

impl Waves {
    /// Returns whether the limit cut it short.
    #[inline(never)]
    pub fn spread(&mut self, job: &Job, values: &mut [i32], fans: &Fans) -> bool {
        let Self { queue, later_runs, dear } = self;
        later_runs.clear();
        dear.queues.iter_mut().for_each(VecDeque::clear);
        (dear.in_use, dear.waiting, dear.soonest) = (0, 0, UNREACHED);
        let (nodes, values, onward) = (job.nodes, &mut values[..job.nodes.len()], Onward::of(job.moves));
        let (mut head, mut tail, mut run, mut seeds) = (0, 0, NO_RUN, job.seeds);
        loop {
            let next_seed = seeds.first().map_or(UNREACHED, |seed| seed.value());
            let value = run.0.min(next_seed).min(dear.soonest);
            if value > job.limit {
                break value != UNREACHED;
            }
            let length = if run.0 == value {
                std::mem::replace(&mut run, later_runs.pop_front().unwrap_or(NO_RUN)).1
            } else {
                0
            };
            let due;
            (due, seeds) = seeds.split_at(seeds.iter().take_while(|seed| seed.value() == value).count());
            // Sliding the live part back keeps the queue in the first-level cache.
            if head > 1024 && head > tail - head {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            let room = tail + FAN * (length + due.len() + dear.waiting);
            if queue.len() < room {
                queue.resize(room, 0);
            }

            let ((queued, next), mut count) = (queue.split_at_mut(tail), 0);
            let mut spread_from = |at: usize| {
                values[at] = values[at].min(value);
                count += fans.write(Arrival::anyhow(at), nodes[at].exits(), next, count);
            };
            due.iter().for_each(|seed| spread_from(seed.at()));
            if dear.soonest == value {
                dear.release(value, spread_from);
            }
            let mut wave = Wave { nodes, values, onward, fans, next, count, value };
            let mut rest = &queued[head..head + length];
            while let [arrival, after @ ..] = wave.cross_floor(rest) {
                dear.hold(job, wave.values, Arrival(*arrival).at(), value);
                rest = after;
            }

            let count = wave.count;
            (head, tail) = (head + length, tail + count as usize);
            match (count, run) {
                (0, _) => {}
                (_, NO_RUN) => run = (value + STEP, count as usize),
                _ => later_runs.push_back((value + STEP, count as usize)),
            }
        }
    }
}
