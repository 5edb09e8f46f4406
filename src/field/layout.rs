//! Where a box of cells lies in a flat buffer.

use super::{Area, Cell};

/// Rows of an area with a spare ring round them, so that no neighbour is out of bounds. The
/// stride is a multiple of 8, so a cell's index is also its bit in a bitmap with whole-byte rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct PaddedRows {
    pub area: Area,
    pub stride: usize,
}

impl PaddedRows {
    pub fn new(area: Area) -> Self {
        let stride = (area.width() as usize + 2).next_multiple_of(8);
        Self { area, stride }
    }

    pub fn len(self) -> usize {
        self.stride * (self.area.height() as usize + 2)
    }

    /// Makes `buffer` this long and all `value`. One that is too short is let go first, for growing would copy it and double it.
    pub fn blank<T: Copy>(self, buffer: &mut Vec<T>, value: T) {
        if buffer.capacity() < self.len() {
            *buffer = Vec::new();
        }
        buffer.clear();
        buffer.resize(self.len(), value);
    }

    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        let offset = cell - self.area.first();
        self.area.contains(cell).then(|| (offset.y as usize + 1) * self.stride + offset.x as usize + 1)
    }

    /// The reverse of [`PaddedRows::index`].
    #[inline]
    pub fn cell(self, at: usize) -> Cell {
        self.area.first() + Cell::new((at % self.stride) as i32 - 1, (at / self.stride) as i32 - 1)
    }

    /// What to add to an index, wrapping, for each of [`Cell::STEPS`].
    #[inline]
    pub fn offsets(self) -> [usize; 8] {
        Cell::STEPS.map(|step| (step.y as isize * self.stride as isize + step.x as isize) as usize)
    }

    /// Copies the cells that `self` and `target` share from `source` into `into`.
    pub fn copy<T: Copy>(self, source: &[T], target: PaddedRows, into: &mut [T]) {
        let shared = self.area.intersection(target.area);
        let (Some(from), Some(to)) = (self.index(shared.first()), target.index(shared.first())) else {
            return;
        };
        let width = shared.width() as usize;
        for row in 0..shared.height() as usize {
            into[to + row * target.stride..][..width]
                .copy_from_slice(&source[from + row * self.stride..][..width]);
        }
    }
}
