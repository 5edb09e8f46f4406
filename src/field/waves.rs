//! The fill for 4-way and 8-way moves, with plain queues.
//!
//! A cell's cost is its own, whichever way it is entered, so the first neighbour to find it is its
//! lowest, and no cell is ever improved. One queue for each cost keeps the cells in order, and the
//! seeds are merged in as their values come up.

use std::collections::VecDeque;
use std::hint::select_unpredictable;
use std::ops::Range;

use super::Moves;
use super::fans::{FAN, Fans};
use super::node::Node;
use super::onward::{Arrival, Onward};
#[cfg(feature = "steering")]
use super::prefetch::{AHEAD, prefetch_item};
use super::workspace::{Job, UNREACHED};

const STEP: i32 = Moves::Eight.unit();
/// A map of so many cells outgrows the cache by enough for prefetching to pay.
const LARGE: usize = 500_000;

/// The cells that are not floor wait here until their own values come up.
#[derive(Default)]
struct Dear {
    /// One for each cost from 2 up.
    queues: Vec<VecDeque<(i32, Arrival)>>,
    in_use: usize,
    waiting: usize,
    /// The lowest value that is waiting.
    soonest: i32,
}

impl Dear {
    /// `value` is what the cell would hold as floor.
    #[inline]
    fn hold(&mut self, job: &Job, values: &mut [i32], arrival: Arrival, value: i32) {
        let at = arrival.at();
        let Some(place) = usize::from(job.nodes[at].cost()).checked_sub(2) else { return };
        let value = value + (place as i32 + 1) * STEP;
        values[at] = if value > job.limit { UNREACHED } else { value };
        if self.in_use <= place {
            self.in_use = place + 1;
            self.queues.resize_with(self.queues.len().max(self.in_use), VecDeque::new);
        }
        self.queues[place].push_back((value, arrival));
        (self.waiting, self.soonest) = (self.waiting + 1, self.soonest.min(value));
    }

    #[inline]
    fn release(&mut self, value: i32, mut spread_from: impl FnMut(Arrival)) {
        self.soonest = UNREACHED;
        for queue in &mut self.queues[..self.in_use] {
            while let Some((_, arrival)) = queue.pop_front_if(|cell| cell.0 == value) {
                self.waiting -= 1;
                spread_from(arrival);
            }
            self.soonest = self.soonest.min(queue.front().map_or(UNREACHED, |cell| cell.0));
        }
    }
}

/// The spreading of all the cells that hold one value, and of the next ones while nothing else is due.
struct Wave<'a> {
    nodes: &'a [Node],
    values: &'a mut [i32],
    onward: &'a Onward,
    fans: &'a Fans,
    queue: &'a mut [u32],
    /// The arrivals that are left of this value.
    arrivals: Range<usize>,
    /// Those of the next value.
    next: Range<usize>,
    value: i32,
}

impl Wave<'_> {
    /// Settles arrivals until one is the first at a cell that is not floor, and returns that. It goes on to
    /// no value from `until` up. Most of a fill is spent here, so it is kept apart, with all that it needs in registers.
    #[inline(never)]
    fn cross_floor<const IS_LARGE: bool>(&mut self, until: i32) -> Option<Arrival> {
        let Self { nodes, onward, fans, mut value, .. } = *self;
        let values = &mut self.values[..nodes.len()];
        loop {
            let (queued, next) = self.queue.split_at_mut(self.next.start);
            let (mut arrivals, mut count) =
                (queued[self.arrivals.clone()].iter(), (self.next.end - self.next.start) as u32);
            while let Some(arrival) = arrivals.next().copied().map(Arrival) {
                #[cfg(feature = "steering")]
                if IS_LARGE && let Some(&later) = arrivals.as_slice().get(2 * AHEAD) {
                    prefetch_item(nodes, Arrival(later).at());
                    prefetch_item(values, Arrival(later).at());
                }
                let (node, held) = (nodes[arrival.at()], values[arrival.at()]);
                if !node.is_floor() {
                    std::hint::cold_path();
                    if held != UNREACHED {
                        continue;
                    }
                    self.arrivals.start = self.arrivals.end - arrivals.len();
                    self.next.end = self.next.start + count as usize;
                    return Some(arrival);
                }
                values[arrival.at()] = select_unpredictable(held == UNREACHED, value, held);
                let written = fans.write_few(arrival, onward.exits(node, arrival.step()), next, count);
                count += select_unpredictable(held == UNREACHED, written, 0);
            }
            let (count, room) = (count as usize, next.len());
            self.next.end = self.next.start + count;
            if count == 0 || value + STEP >= until || room < (FAN + 1) * count {
                return None;
            }
            value += STEP;
            (self.arrivals, self.next, self.value) = (self.next.clone(), self.next.end..self.next.end, value);
        }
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

/// So many spent arrivals may lie before the live ones.
const KEPT_IN_CACHE: usize = 1024;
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
            if head > KEPT_IN_CACHE && head > tail - head {
                queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            let room = tail + FAN * (length + due.len() + dear.waiting);
            if queue.len() < room {
                queue.resize(room.max(2 * KEPT_IN_CACHE), 0);
            }

            let (next, mut count) = (&mut queue[tail..], 0);
            for at in due.iter().map(|seed| seed.at()) {
                values[at] = values[at].min(value);
                count += fans.write(Arrival::anyhow(at), nodes[at].exits(), next, count);
            }
            if dear.soonest == value {
                dear.release(value, |arrival| {
                    let exits = onward.exits(nodes[arrival.at()].with_cost(1), arrival.step());
                    count += fans.write(arrival, exits, next, count);
                });
            }
            let (arrivals, next) = (head..head + length, tail..tail + count as usize);
            let mut wave = Wave { nodes, values, onward, fans, queue, arrivals, next, value };
            let next_seed = seeds.first().map_or(UNREACHED, |seed| seed.value());
            let cross_floor =
                if nodes.len() < LARGE { Wave::cross_floor::<false> } else { Wave::cross_floor::<true> };
            let until = if run == NO_RUN { next_seed.min(job.limit + 1) } else { value };
            while let Some(arrival) = cross_floor(&mut wave, until.min(dear.soonest)) {
                dear.hold(job, wave.values, arrival, wave.value);
            }

            (head, tail) = (wave.arrivals.end, wave.next.end);
            match (wave.next.len(), run) {
                (0, _) => {}
                (count, NO_RUN) => run = (wave.value + STEP, count),
                (count, _) => later_runs.push_back((wave.value + STEP, count)),
            }
        }
    }
}
