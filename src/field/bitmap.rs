//! Spreading a wave through rooms, corridors and rough ground, with no branch per neighbour.
//!
//! One bit says whether a cell has been found. Expanding a cell reads the 3×3 bits round it, looks
//! up the offsets of the new ones, writes all eight slots to the queue and keeps as many as were new.

use super::Cell;
use super::layout::Layout;
use super::waves::{Spreader, Wave};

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
pub(super) struct Bitmap {
    found: Vec<u8>,
    tables: Vec<(usize, Box<OffsetTable>)>,
}

impl Bitmap {
    pub fn finder(&mut self, layout: Layout) -> Finder<'_> {
        self.found.clear();
        self.found.resize(layout.len() / 8 + 1, 0);
        Finder {
            found: &mut self.found,
            row_bytes: layout.stride as u32 / 8,
            offsets: offset_table(&mut self.tables, layout),
        }
    }
}

pub(super) struct Finder<'a> {
    found: &'a mut [u8],
    row_bytes: u32,
    offsets: &'a OffsetTable,
}

impl Spreader for Finder<'_> {
    #[inline(always)]
    fn spread_from(&mut self, at: usize, wave: &mut Wave) {
        self.found[at / 8] |= 1 << (at % 8);
        wave.count = self.expand(at, wave.nodes[at].exits, wave.next, wave.count);
    }

    #[inline(never)]
    fn settle(&mut self, run: &[u32], wave: &mut Wave) {
        let (nodes, value, mut count) = (wave.nodes, wave.value, wave.count);
        let (values, next) = (&mut wave.values[..nodes.len()], &mut *wave.next);
        let mut finder = Finder { found: &mut *self.found, ..*self };
        let mut all_floor = true;
        for at in run.iter().map(|&at| at as usize) {
            let node = nodes[at];
            if node.is_floor() {
                values[at] = value;
                count = finder.expand(at, node.exits, next, count);
            } else {
                all_floor = false;
            }
        }
        wave.count = count;
        if !all_floor {
            run.iter().for_each(|&at| wave.hold_back(at as usize));
        }
    }
}

impl Finder<'_> {
    /// Appends the exits of `at` that nothing has found yet to `next[..count]`, and returns the
    /// new count.
    #[inline(always)]
    fn expand(&mut self, at: usize, exits: u8, next: &mut [u32], count: usize) -> usize {
        let (byte, shift) = ((at - 1) / 8, (at - 1) % 8);
        let wanted = EXIT_BITS[shift][usize::from(exits)];
        let row_bytes = self.row_bytes as usize;
        let rows =
            &mut self.found[(byte as u32).wrapping_sub(self.row_bytes) as usize..][..2 * row_bytes + 2];
        let mut before = 0;
        for row in 0..3 {
            let pair = &mut rows[row * row_bytes..][..2];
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
