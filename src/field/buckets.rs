//! The fill for octile moves: a ring of buckets, each one step wide.
//!
//! No move is shorter than a step, so no cell in a bucket can improve another in it. They are all
//! final when the bucket comes up, and need no sorting. A cell that was improved is left where it
//! was first queued too: spreading from it again finds nothing.

use super::Moves;
use super::onward::{Arrival, Onward, Strides};
use super::workspace::Job;

const STEP: i32 = Moves::Octile.unit();
const LENGTHS: [i32; 2] = [STEP, Moves::Octile.diagonal()];
/// More than the dearest move spans: 254 × √2 steps.
const RING: usize = 512;

#[derive(Default)]
pub(super) struct Buckets {
    ring: Vec<Vec<Arrival>>,
    current: Vec<Arrival>,
    /// What a bucket's plain cells add to the next bucket and to the one after.
    ahead: [Vec<Arrival>; 2],
}

impl Buckets {
    /// Returns whether the limit cut it short.
    pub fn spread(&mut self, job: &Job, values: &mut [i32]) -> bool {
        let Self { ring, current, ahead } = self;
        ring.resize_with(RING, Vec::new);
        let (nodes, values) = (job.nodes, &mut values[..job.nodes.len()]);
        let (strides, onward) = (Strides::new(job.layout.offsets()), Onward::of(Moves::Octile));
        let (mut seeds, mut pending, mut bucket, mut cut_short) = (job.seeds, 0, 0, false);
        loop {
            if pending == 0 {
                let Some(seed) = seeds.first().filter(|seed| seed.value() <= job.limit) else {
                    return cut_short || !seeds.is_empty();
                };
                bucket = seed.value().div_euclid(STEP);
            }
            let (floor, slot) = (bucket * STEP, |ahead: usize| (bucket as usize).wrapping_add(ahead) % RING);
            current.clear();
            current.append(&mut ring[slot(0)]);
            pending -= current.len();
            let near_limit = floor + 3 * STEP > job.limit;
            // A ranged fill's box may end before any cell is offered more than the limit.
            cut_short |= near_limit;

            let mut try_rough = |values: &mut [i32], at: usize, exits: u8| {
                let mut exits = u32::from(exits);
                while exits != 0 {
                    let near = strides.take(at, &mut exits);
                    let cost = i32::from(nodes[near.at()].cost());
                    let offer = values[at] + cost * LENGTHS[near.step() / 4];
                    cut_short |= offer > job.limit;
                    if offer < values[near.at()] && cost > 0 && offer <= job.limit {
                        values[near.at()] = offer;
                        ring[slot(((offer - floor) / STEP) as usize)].push(near);
                        pending += 1;
                    }
                }
            };
            let due;
            (due, seeds) = seeds.split_at(
                seeds.iter().take_while(|seed| seed.value() <= job.limit.min(floor + STEP - 1)).count(),
            );
            for seed in due.iter() {
                values[seed.at()] = values[seed.at()].min(seed.value());
            }
            for seed in due.iter() {
                try_rough(values, seed.at(), nodes[seed.at()].exits());
            }

            let room = ahead[0].len().max(5 * current.len() + 1);
            let [next, after] = ahead.each_mut().map(|list| {
                list.resize(room, Arrival::default());
                &mut list[..room]
            });
            let (mut in_next, mut in_after) = (0, 0);
            for &arrival in current.iter() {
                let (at, node) = (arrival.at(), nodes[arrival.at()]);
                if near_limit || job.boxed || !node.is_plain() {
                    try_rough(values, at, onward.exits(node.with_cost(1), arrival.step()));
                    continue;
                }
                let (value, mut exits) = (values[at], u32::from(onward.exits(node, arrival.step())));
                while exits != 0 {
                    let near = strides.take(at, &mut exits);
                    let (offer, held) = (value + LENGTHS[near.step() / 4], values[near.at()]);
                    values[near.at()] = held.min(offer);
                    let (better, later) = (offer < held, offer >= floor + 2 * STEP);
                    (next[in_next], after[in_after]) = (near, near);
                    in_next += usize::from(better & !later);
                    in_after += usize::from(better & later);
                }
            }
            ring[slot(1)].extend_from_slice(&next[..in_next]);
            ring[slot(2)].extend_from_slice(&after[..in_after]);
            pending += in_next + in_after;
            bucket += 1;
        }
    }
}
