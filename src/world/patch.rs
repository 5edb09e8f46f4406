//! Part of a layer, laid out in square blocks while it is worked out afresh.

use bevy::platform::collections::HashMap;

use super::layers::Amounts;
use crate::field::{Area, Cell};

const SIDE: i32 = 8;

pub(super) struct Patch {
    /// Each with its first cell.
    blocks: Vec<(Cell, [[u32; SIDE as usize]; SIDE as usize])>,
    places: HashMap<Cell, usize>,
}

#[inline]
fn corner_of(cell: Cell) -> Cell {
    Cell::new(cell.x & -SIDE, cell.y & -SIDE)
}

impl Patch {
    /// It covers the boxes and a little more, and holds 0 everywhere.
    pub fn over(boxes: impl Iterator<Item = Area>) -> Self {
        let (mut blocks, mut places) = (Vec::new(), HashMap::default());
        for area in boxes.filter(|area| !area.is_empty()) {
            let span =
                |first: i32, length: u32| (first & -SIDE..first + length as i32).step_by(SIDE as usize);
            for y in span(area.first().y, area.height()) {
                for corner in span(area.first().x, area.width()).map(|x| Cell::new(x, y)) {
                    places.entry(corner).or_insert_with(|| {
                        blocks.push((corner, Default::default()));
                        blocks.len() - 1
                    });
                }
            }
        }
        Self { blocks, places }
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> Option<&mut u32> {
        let (corner, rows) = &mut self.blocks[*self.places.get(&corner_of(cell))?];
        Some(&mut rows[(cell.y - corner.y) as usize][(cell.x - corner.x) as usize])
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.blocks.iter().flat_map(|&(corner, _)| block(corner).cells())
    }

    /// The cells that touch it from outside. Some come more than once.
    pub fn rim(&self) -> impl Iterator<Item = Cell> {
        self.blocks.iter().flat_map(move |&(corner, _)| {
            let halo = Area::around(corner, 1).union(Area::around(corner + Cell::new(SIDE - 1, SIDE - 1), 1));
            let beside = Cell::STEPS.into_iter().map(move |it| corner + Cell::new(it.x * SIDE, it.y * SIDE));
            let outside = beside.filter(|other| !self.places.contains_key(other));
            outside.flat_map(move |other| block(other).intersection(halo).cells())
        })
    }

    /// Copies the patch into `amounts`, writing only the cells that differ.
    pub fn write_over(self, amounts: &mut Amounts) {
        for (corner, rows) in self.blocks {
            for (row, first) in rows.into_iter().zip((0..).map(|y| corner + Cell::new(0, y))) {
                let mut old = [0; SIDE as usize];
                for (cell, &amount) in amounts.range(first..first + Cell::new(SIDE, 0)) {
                    old[(cell.x - first.x) as usize] = amount;
                }
                for x in (0..row.len()).filter(|&x| row[x] != old[x]) {
                    let cell = first + Cell::new(x as i32, 0);
                    if row[x] == 0 {
                        amounts.remove(&cell);
                    } else {
                        amounts.insert(cell, row[x]);
                    }
                }
            }
        }
    }
}

#[inline]
fn block(corner: Cell) -> Area {
    Area::around(corner, 0).union(Area::around(corner + Cell::new(SIDE - 1, SIDE - 1), 0))
}
