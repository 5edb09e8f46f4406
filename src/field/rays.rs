//! Spreading a wave over open ground, where most cells need only pass it straight on.
//!
//! A neighbour is queued unseen and checked when it comes up, so a cell may be queued twice.

use super::onward::{Arrival, Onward, Strides, tables};
use super::waves::{Spreader, Wave};
use super::workspace::{Job, UNREACHED};

pub(super) struct Rays {
    strides: Strides,
    plain: &'static Onward,
    rough: &'static Onward,
}

impl Rays {
    pub fn new(job: &Job) -> Self {
        let (plain, rough) = tables(job.moves);
        Self { strides: Strides::new(job.layout.offsets()), plain, rough }
    }

    #[inline(always)]
    fn queue(&self, at: usize, exits: u8, wave: &mut Wave) {
        let mut exits = u32::from(exits);
        while exits != 0 {
            wave.next[wave.count] = self.strides.take(at, &mut exits).0;
            wave.count += 1;
        }
    }

    /// Settles entries until a new one is not plain, and returns the rest from that one on. Most of
    /// a fill is spent here, so it is kept apart, with all that it needs in registers.
    #[inline(never)]
    fn cross_plain<'r>(&self, run: &'r [u32], wave: &mut Wave) -> &'r [u32] {
        let (nodes, value, next) = (wave.nodes, wave.value, &mut *wave.next);
        let (values, mut count, mut entries) = (&mut wave.values[..nodes.len()], wave.count, run.iter());
        let rest = loop {
            let rest = entries.as_slice();
            let Some(arrival) = entries.next().copied().map(Arrival) else { break rest };
            let (at, step) = (arrival.at(), arrival.step());
            if values[at] != UNREACHED {
                continue;
            }
            let node = nodes[at];
            if !node.is_plain() {
                break rest;
            }
            values[at] = value;
            let mut exits = u32::from(self.plain[step][usize::from(node.exits)]);
            while exits != 0 {
                next[count] = self.strides.take(at, &mut exits).0;
                count += 1;
            }
        };
        wave.count = count;
        rest
    }
}

impl Spreader for Rays {
    #[inline(always)]
    fn spread_from(&mut self, at: usize, wave: &mut Wave) {
        wave.values[at] = wave.values[at].min(wave.value);
        self.queue(at, wave.nodes[at].exits, wave);
    }

    #[inline(always)]
    fn settle(&mut self, mut run: &[u32], wave: &mut Wave) {
        while let [entry, rest @ ..] = self.cross_plain(run, wave) {
            let (at, step) = (Arrival(*entry).at(), Arrival(*entry).step());
            let node = wave.nodes[at];
            if node.is_floor() {
                wave.values[at] = wave.value;
                self.queue(at, self.rough[step][usize::from(node.exits)], wave);
            } else {
                wave.hold_back(at);
            }
            run = rest;
        }
    }
}
