//! A sparse map, stored in square blocks that are made as they are first written.

use super::workspace::UNREACHED;
use super::{Area, Cell};

const SIDE: usize = 16;

pub(super) struct Blocks {
    first: Cell,
    across: usize,
    /// For each row of blocks, the place in `blocks` of each. A row is empty until it is written, and 0 stands for no block.
    rows: Vec<Vec<u32>>,
    /// The first is never written, so that a missing block reads as unreached.
    blocks: Vec<Box<[i32]>>,
}

impl Blocks {
    pub fn new(area: Area) -> Self {
        let rows = vec![Vec::new(); (area.height() as usize).div_ceil(SIDE)];
        Self {
            first: area.first(),
            across: (area.width() as usize).div_ceil(SIDE),
            rows,
            blocks: vec![Box::new([UNREACHED; SIDE * SIDE])],
        }
    }

    /// The cell must be in the area.
    #[inline]
    pub fn get(&self, cell: Cell) -> i32 {
        let (x, y) = self.offset(cell);
        let place = self.rows[y / SIDE].get(x / SIDE).copied().unwrap_or(0);
        self.blocks[place as usize][y % SIDE * SIDE + x % SIDE]
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> &mut i32 {
        let (x, y) = self.offset(cell);
        let place = match self.rows[y / SIDE].get(x / SIDE) {
            Some(&place @ 1..) => place,
            _ => self.add_block(x / SIDE, y / SIDE),
        };
        &mut self.blocks[place as usize][y % SIDE * SIDE + x % SIDE]
    }

    #[cold]
    fn add_block(&mut self, column: usize, row: usize) -> u32 {
        self.rows[row].resize(self.across, 0);
        self.rows[row][column] = self.blocks.len() as u32;
        self.blocks.push(Box::new([UNREACHED; SIDE * SIDE]));
        self.rows[row][column]
    }

    #[inline]
    fn offset(&self, cell: Cell) -> (usize, usize) {
        ((cell.x - self.first.x) as usize, (cell.y - self.first.y) as usize)
    }
}
