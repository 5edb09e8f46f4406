//! The fill for 4-way and 8-way moves: plain queues, and no branch per neighbour.
//!
//! A cell's cost is its own, whichever way it is entered, so the first neighbour to find it is its
//! lowest. A cell is therefore queued once and never improved, and one bit says whether it has
//! been found. Expanding a cell reads the 3×3 bits round it, looks up the offsets of the new ones,
//! writes all eight slots to the queue and keeps as many as were new.

use std::collections::VecDeque;

use super::layout::Layout;
use super::workspace::{Job, Seed};
use super::{Cell, Moves};

const STEP: i32 = Moves::Eight.unit();

/// For each pattern of 3×3 bits, what to add to an index to reach each set bit.
type OffsetTable = [[u32; 8]; 512];

/// For each bit position and set of exits: those exits, in three 16-bit rows of the bitmap.
static EXIT_BITS: [[u64; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 * 8 {
        let (shift, exits, n) = (entry >> 11, entry >> 3 & 255, entry & 7);
        let step = Cell::STEPS[n];
        if exits >> n & 1 == 1 {
            table[shift][exits] |= 1 << ((step.y + 1) * 16 + step.x + 1 + shift as i32);
        }
        entry += 1;
    }
    table
};

/// For each bit position, a multiplier that packs those three rows into the top nine bits.
static PACKERS: [u64; 8] = {
    let mut table = [1 << 55 | 1 << 42 | 1 << 29; 8];
    let mut shift = 0;
    while shift < 8 {
        table[shift] >>= shift;
        shift += 1;
    }
    table
};

/// `count_ones` is a dozen instructions on a processor that we may not assume has `popcnt`.
static BIT_COUNTS: [u8; 512] = {
    let mut table = [0; 512];
    let mut pattern = 0;
    while pattern < 512 {
        table[pattern] = pattern.count_ones() as u8;
        pattern += 1;
    }
    table
};

#[derive(Default)]
pub(super) struct Waves {
    found: Vec<u8>,
    /// Found cells, in order of the value that they would have as floor.
    queue: Vec<u32>,
    /// Each such value, and how many cells of the queue have it.
    runs: VecDeque<(i32, usize)>,
    /// Dearer cells waiting for their value to come up. One queue per cost keeps each in order.
    dear: Vec<VecDeque<Seed>>,
    tables: Vec<(usize, Box<OffsetTable>)>,
}

impl Waves {
    /// Returns whether the limit cut it short.
    pub fn spread(&mut self, job: &Job, values: &mut [i32]) -> bool {
        self.found.clear();
        self.found.resize(job.layout.len() / 8 + 1, 0);
        self.runs.clear();
        self.dear.iter_mut().for_each(VecDeque::clear);
        let mut finder = Finder {
            found: &mut self.found,
            row_bytes: job.layout.stride / 8,
            offsets: offset_table(&mut self.tables, job.layout),
        };
        let values = &mut values[..job.nodes.len()];
        let (mut head, mut tail, mut seeds) = (0, 0, job.seeds);
        let mut dearest = 0;

        let cut_short = loop {
            let mut value = self.runs.front().map_or(i32::MAX, |run| run.0);
            let mut waiting = 0;
            for queue in &self.dear[..dearest] {
                value = queue.front().map_or(value, |seed| value.min(seed.value()));
                waiting += queue.len();
            }
            value = seeds.first().map_or(value, |seed| value.min(seed.value()));
            if value > job.limit {
                break value != i32::MAX;
            }

            let run = self.runs.pop_front_if(|run| run.0 == value).map_or(0, |run| run.1);
            let due = seeds.iter().take_while(|seed| seed.value() == value).count();
            // Sliding the live part back keeps the queue in the first-level cache.
            if head > 1024 && head > tail - head {
                self.queue.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
            }
            let room = tail + (8 * (run + due + waiting)).min(job.nodes.len()) + 8;
            if self.queue.len() < room {
                self.queue.resize(room, 0);
            }
            let (queued, next) = self.queue.split_at_mut(tail);
            let mut count = 0;

            for seed in &seeds[..due] {
                finder.mark(seed.at());
            }
            for seed in &seeds[..due] {
                count = finder.expand(seed.at(), job.nodes[seed.at()].exits, next, count);
            }
            seeds = &seeds[due..];
            for queue in &mut self.dear[..dearest] {
                while let Some(seed) = queue.pop_front_if(|seed| seed.value() == value) {
                    values[seed.at()] = value;
                    count = finder.expand(seed.at(), job.nodes[seed.at()].exits, next, count);
                }
            }
            for &at in &queued[head..head + run] {
                let node = job.nodes[at as usize];
                if node.cost == 1 {
                    values[at as usize] = value;
                    count = finder.expand(at as usize, node.exits, next, count);
                } else if node.cost > 1 {
                    dearest = dearest.max(hold_back(&mut self.dear, at, node.cost, value));
                }
            }
            head += run;
            tail += count;
            if count > 0 {
                self.runs.push_back((value + STEP, count));
            }
        };
        // A seed may have been found from a neighbour first, at more than its own value.
        for seed in &job.seeds[..job.seeds.len() - seeds.len()] {
            values[seed.at()] = values[seed.at()].min(seed.value());
        }
        cut_short
    }
}

/// Queues a dear cell that would have had `value` as floor. Returns how many queues that needs.
#[inline(never)]
fn hold_back(dear: &mut Vec<VecDeque<Seed>>, at: u32, cost: u8, value: i32) -> usize {
    let extra = usize::from(cost - 1);
    if dear.len() < extra {
        dear.resize_with(extra, VecDeque::new);
    }
    dear[extra - 1].push_back(Seed::new(i64::from(value + extra as i32 * STEP), at as usize));
    extra
}

struct Finder<'a> {
    found: &'a mut [u8],
    row_bytes: usize,
    offsets: &'a OffsetTable,
}

impl Finder<'_> {
    fn mark(&mut self, at: usize) {
        self.found[at / 8] |= 1 << (at % 8);
    }

    /// Appends the exits of `at` that nothing has found yet to `next[..count]`, and returns the
    /// new count.
    #[inline(always)]
    fn expand(&mut self, at: usize, exits: u8, next: &mut [u32], count: usize) -> usize {
        let (byte, shift) = ((at - 1) / 8, (at - 1) % 8);
        let wanted = EXIT_BITS[shift][usize::from(exits)];
        let mut before = 0;
        for (row, start) in [byte - self.row_bytes, byte, byte + self.row_bytes].into_iter().enumerate() {
            let pair = &mut self.found[start..start + 2];
            let bits = u16::from_le_bytes([pair[0], pair[1]]);
            pair.copy_from_slice(&(bits | (wanted >> (16 * row)) as u16).to_le_bytes());
            before |= u64::from(bits) << (16 * row);
        }
        let pattern = ((wanted & !before).wrapping_mul(PACKERS[shift]) >> 55) as usize;
        let cells = self.offsets[pattern].map(|offset| offset.wrapping_add(at as u32));
        next[count..count + 8].copy_from_slice(&cells);
        count + usize::from(BIT_COUNTS[pattern])
    }
}

/// The table for this stride. It takes longer to make than a small fill, so a few are kept.
fn offset_table(tables: &mut Vec<(usize, Box<OffsetTable>)>, layout: Layout) -> &OffsetTable {
    const KEPT: usize = 48;
    let known = tables.iter().position(|(stride, _)| *stride == layout.stride);
    let place = known.unwrap_or_else(|| {
        let mut table = Box::new([[0; 8]; 512]);
        for (pattern, offsets) in table.iter_mut().enumerate() {
            let bits = (0..9).filter(|bit| pattern >> bit & 1 == 1);
            for (offset, bit) in offsets.iter_mut().zip(bits) {
                *offset = ((bit / 3 - 1) * layout.stride as i32 + bit % 3 - 1) as u32;
            }
        }
        tables.truncate(KEPT - 1);
        tables.push((layout.stride, table));
        tables.len() - 1
    });
    &tables[place].1
}
