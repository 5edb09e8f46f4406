//! A rough outline of some boxes, small enough to stay in the cache when the level does not.

use super::{Area, Cell};

/// A block is this many cells across, as a power of two.
const SHIFT: u32 = 3;

/// It holds every cell of the boxes, and some that are near them.
#[derive(Clone, Default)]
pub(crate) struct Vicinity {
    blocks: Area,
    held: Vec<bool>,
}

impl Vicinity {
    /// Only the cells of `level` count.
    pub fn new(level: Area, boxes: impl IntoIterator<Item = Area>) -> Self {
        let blocks = blocks_of(level);
        let mut held = vec![false; blocks.len()];
        for area in boxes.into_iter().map(|area| blocks_of(area.intersection(level))) {
            let Some(first) = blocks.index(area.first()) else { continue };
            for row in held[first..].chunks_mut(blocks.width() as usize).take(area.height() as usize) {
                row[..area.width() as usize].fill(true);
            }
        }
        Self { blocks, held }
    }

    #[inline]
    pub fn may_hold(&self, cell: Cell) -> bool {
        self.blocks.index(block_of(cell)).is_some_and(|index| self.held[index])
    }
}

#[inline]
fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SHIFT, cell.y >> SHIFT)
}

fn blocks_of(area: Area) -> Area {
    let last = area.first() + Cell::new(area.width() as i32 - 1, area.height() as i32 - 1);
    let [first, last] = [area.first(), last].map(|corner| Area::around(block_of(corner), 0));
    if area.is_empty() { area } else { first.union(last) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_each_cell_of_its_boxes_and_none_that_is_far_from_them() {
        let level = Area::around(Cell::new(40, 33), 30);
        for (centre, radius) in level.cells().step_by(97).chain([Cell::new(-50, 3)]).zip((0..20).cycle()) {
            let vicinity = Vicinity::new(level, [Area::around(centre, radius)]);
            for cell in level.cells() {
                let steps = cell.steps_to(centre);
                assert!(if vicinity.may_hold(cell) { steps < radius + 8 } else { steps > radius });
            }
        }
    }
}
