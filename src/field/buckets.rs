//! The fill for octile moves: a ring of buckets, each one step wide.
//!
//! No move is shorter than a step, so no cell in a bucket can improve another in it. They are all
//! final when the bucket comes up, and need no sorting.

use super::Moves;
use super::workspace::{Job, UNREACHED};

const STEP: i32 = Moves::Octile.unit();
const DIAGONAL: i32 = Moves::Octile.diagonal();
/// More than the dearest move spans: 255 × √2 steps.
const RING: usize = 512;

#[derive(Default)]
pub(super) struct Buckets {
    ring: Vec<Vec<u32>>,
    current: Vec<u32>,
    /// Cells improved from the current bucket.
    improved: Vec<u32>,
    settled: Vec<bool>,
}

impl Buckets {
    /// Returns whether the limit cut it short.
    pub fn spread(&mut self, job: &Job, values: &mut [i32]) -> bool {
        self.ring.resize_with(RING, Vec::new);
        self.settled.clear();
        self.settled.resize(job.nodes.len(), false);
        let values = &mut values[..job.nodes.len()];
        let offsets = job.layout.offsets();
        let (mut seeds, mut pending, mut bucket) = (job.seeds, 0, 0);
        let mut cut_short = false;
        loop {
            if pending == 0 {
                let Some(seed) = seeds.first() else { break };
                bucket = seed.value().div_euclid(STEP);
            }
            let floor = bucket * STEP;
            self.current.clear();
            let slot = &mut self.ring[bucket as usize % RING];
            pending -= slot.len();
            // A cell that was improved into an earlier bucket has been dealt with.
            self.current.extend(slot.drain(..).filter(|&at| values[at as usize] >= floor));
            while let Some((seed, rest)) = seeds.split_first().filter(|(seed, _)| seed.value() < floor + STEP)
            {
                seeds = rest;
                if seed.value() < values[seed.at()] {
                    values[seed.at()] = seed.value();
                    self.current.push(seed.at() as u32);
                }
            }
            self.current.retain(|&at| {
                let done = &mut self.settled[at as usize];
                !std::mem::replace(done, true)
            });

            self.improved.resize(self.improved.len().max(8 * self.current.len() + 1), 0);
            let mut count = 0;
            for &at in &self.current {
                let (at, exits) = (at as usize, job.nodes[at as usize].exits);
                let value = values[at];
                if value > job.limit {
                    continue;
                }
                for (n, offset) in offsets.into_iter().enumerate() {
                    let near = at.wrapping_add(offset);
                    let cost = i32::from(job.nodes[near].cost);
                    let offer = value + cost * if n < 4 { STEP } else { DIAGONAL };
                    let held = values[near];
                    let better = (exits >> n & 1 == 1) & (cost > 0) & (offer < held);
                    values[near] = std::hint::select_unpredictable(better, offer, held);
                    self.improved[count] = near as u32;
                    count += usize::from(better);
                }
            }
            for &at in &self.improved[..count] {
                let ahead = (values[at as usize] - floor) as u32 / STEP as u32;
                self.ring[(bucket as usize).wrapping_add(ahead as usize) % RING].push(at);
            }
            pending += count;
            // A ranged fill's box may end before any cell is offered more than the limit.
            if floor + 2 * STEP > job.limit {
                cut_short |= self.current.iter().any(|&at| values[at as usize] + STEP > job.limit);
            }
            bucket += 1;
        }
        if cut_short {
            values.iter_mut().filter(|value| **value > job.limit).for_each(|value| *value = UNREACHED);
        }
        cut_short
    }
}
