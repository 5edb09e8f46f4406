//! The fill for ground where much is not floor: a ring with a bucket for each value.
//!
//! It treats all costs alike, so it never has to guess whether a cell is dear.

use super::Moves;
use super::fans::{FAN, Fans};
use super::onward::{Arrival, Onward};
use super::workspace::{Job, UNREACHED};

const STEP: i32 = Moves::Eight.unit();
/// More than the dearest cell costs.
const RING: usize = 256;

#[derive(Default)]
pub(super) struct Ring {
    buckets: Vec<Vec<Arrival>>,
    found: Vec<u32>,
}

impl Ring {
    /// A bucket holds one value only if all seeds are a whole number of steps apart.
    pub fn suits(job: &Job) -> bool {
        job.seeds.windows(2).all(|pair| pair[0].value().rem_euclid(STEP) == pair[1].value().rem_euclid(STEP))
    }

    /// Returns whether the limit cut it short.
    #[inline(never)]
    pub fn spread(&mut self, job: &Job, values: &mut [i32], fans: &Fans) -> bool {
        self.buckets.resize_with(RING, Vec::new);
        let (buckets, onward) = (&mut self.buckets[..RING], Onward::of(job.moves));
        let (nodes, values) = (job.nodes, &mut values[..job.nodes.len()]);
        let (mut seeds, mut pending, mut value, mut slot, mut cut_short) = (job.seeds, 0, 0, 0, false);
        loop {
            if pending == 0 {
                let Some(seed) = seeds.first().filter(|seed| seed.value() <= job.limit) else {
                    return cut_short || !seeds.is_empty();
                };
                value = seed.value();
            }
            let (bucket, due) =
                (&mut buckets[slot % RING], seeds.iter().take_while(|it| it.value() == value).count());
            pending -= bucket.len();
            self.found.resize(self.found.len().max(FAN * (bucket.len() + due)), 0);
            let (found, mut count) = (&mut self.found[..], 0);
            for at in seeds.split_off(..due).into_iter().flatten().map(|seed| seed.at()) {
                values[at] = values[at].min(value);
                count += fans.write(Arrival::anyhow(at), nodes[at].exits(), found, count);
            }
            for arrival in bucket.drain(..) {
                count += fans.write(
                    arrival,
                    onward.exits(nodes[arrival.at()].with_cost(1), arrival.step()),
                    found,
                    count,
                );
            }

            // Keeps the first arrival at each cell, and marks the cell until its value is known.
            let mut new = 0;
            for place in 0..count as usize {
                let arrival = Arrival(found[place]);
                let held = values[arrival.at()];
                (values[arrival.at()], found[new]) = (held.min(UNREACHED - 1), arrival.0);
                new += usize::from(held == UNREACHED);
            }
            for arrival in found[..new].iter().copied().map(Arrival) {
                let cost = nodes[arrival.at()].cost();
                let offer = value + i32::from(cost) * STEP;
                if cost > 0 && offer <= job.limit {
                    values[arrival.at()] = offer;
                    buckets[(slot + usize::from(cost)) % RING].push(arrival);
                    pending += 1;
                } else {
                    values[arrival.at()] = UNREACHED;
                    cut_short |= value + STEP > job.limit || offer > job.limit;
                }
            }
            (slot, value) = (slot + 1, value + STEP);
        }
    }
}
