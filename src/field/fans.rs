//! Queueing a cell's neighbours with no branch for each.
//!
//! A table holds the offsets for every set of exits. All eight slots are written, and as many are
//! kept as were wanted. Nothing is looked at until it comes up, so a cell may be queued twice.

use super::layout::PaddedRows;
use super::onward::{Arrival, Strides};

/// The room that queueing one cell's neighbours needs.
pub(super) const FAN: usize = 8;

/// For each set of exits, what to add to a shifted index to make each arrival.
pub(super) struct Fans {
    offsets: [[u32; FAN]; 256],
    /// `count_ones` is a dozen instructions on a processor that we may not assume has `popcnt`.
    counts: [u8; 256],
    stride: usize,
}

impl Fans {
    fn new(layout: PaddedRows) -> Self {
        let strides = Strides::new(layout.offsets());
        let mut offsets = [[0; FAN]; 256];
        for (mut exits, fan) in (0..).zip(&mut offsets) {
            for offset in &mut fan[..u32::count_ones(exits) as usize] {
                *offset = strides.take(0, &mut exits).0;
            }
        }
        Self { offsets, counts: std::array::from_fn(|exits| exits.count_ones() as u8), stride: layout.stride }
    }

    /// Writes the arrivals by these exits at `next[count..]`, and returns how many there are.
    #[inline(always)]
    pub fn write(&self, from: Arrival, exits: u8, next: &mut [u32], count: u32) -> u32 {
        let arrivals = self.offsets[usize::from(exits)].map(|offset| offset.wrapping_add(from.0 & !7));
        next[count as usize..count as usize + FAN].copy_from_slice(&arrivals);
        self.counts[usize::from(exits)].into()
    }

    /// The same, but faster where there are seldom more than four.
    #[inline(always)]
    pub fn write_few(&self, from: Arrival, exits: u8, next: &mut [u32], count: u32) -> u32 {
        let (offsets, length) = (&self.offsets[usize::from(exits)], self.counts[usize::from(exits)]);
        if length > 4 {
            std::hint::cold_path();
            return self.write(from, exits, next, count);
        }
        let arrivals: [u32; 4] = std::array::from_fn(|n| offsets[n].wrapping_add(from.0 & !7));
        next[count as usize..count as usize + 4].copy_from_slice(&arrivals);
        length.into()
    }
}

/// A table takes longer to make than a small fill, so one is kept for each of a few strides.
#[derive(Default)]
pub(super) struct FanShelf(Vec<Fans>);

impl FanShelf {
    const KEPT: usize = 48;

    pub fn fans(&mut self, layout: PaddedRows) -> &Fans {
        let place = self.0.iter().position(|fans| fans.stride == layout.stride).unwrap_or_else(|| {
            self.0.truncate(Self::KEPT - 1);
            self.0.push(Fans::new(layout));
            self.0.len() - 1
        });
        &self.0[place]
    }
}
