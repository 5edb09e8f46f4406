//! Built rooms and halls.

use rand::RngExt;

use super::Sites;
use crate::dungeon::{Ground, Stream, Terrain};
use crate::field::{Area, Cell};

const FEWEST_TRIES: usize = 1000;

#[derive(Clone)]
pub(super) struct Room {
    pub centre: Cell,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// The room and its walls.
    pub outline: Area,
}

impl Room {
    pub fn cell(centre: Cell) -> Self {
        Self { centre, cells: vec![centre], outline: Area::around(centre, 1) }
    }
}

/// Digs out as many as fit. The first `halls` tries are for large ones.
pub(super) fn build(ground: &mut Ground, sites: &Sites, halls: usize, stream: &mut Stream) -> Vec<Room> {
    let area = ground.area();
    let mut rooms: Vec<Room> = Vec::new();
    // A small level has few places that fit, and they take finding.
    for attempt in 0..(area.len() / 10).max(FEWEST_TRIES) {
        let hall = attempt < halls && area.len() > 1500;
        let half = if hall {
            Cell::new(stream.random_range(6..=9), stream.random_range(4..=6))
        } else {
            Cell::new(stream.random_range(2..=6), stream.random_range(2..=3))
        };
        let centre = Cell::new(
            stream.random_range(half.x + 1..area.width() as i32 - half.x - 1),
            stream.random_range(half.y + 1..area.height() as i32 - half.y - 1),
        );
        let outline = Area::around(centre - half, 1).union(Area::around(centre + half, 1));
        let spaced = Area::around(centre - half, 2).union(Area::around(centre + half, 2));
        if sites.leave_free(spaced) && rooms.iter().all(|room| room.outline.intersection(spaced).is_empty()) {
            let shape = stream.random_range(0..6);
            let cells = outline.cells().filter(|&cell| in_shape(shape, cell - centre, half)).collect();
            rooms.push(Room { centre, cells, outline });
        }
    }
    for &cell in rooms.iter().flat_map(|room| &room.cells) {
        ground.lay(cell, Terrain::Floor);
    }
    // The player starts in the last and smallest.
    rooms.reverse();
    rooms
}

pub(super) fn in_shape(shape: u32, offset: Cell, half: Cell) -> bool {
    let (x, y) = (offset.x.abs(), offset.y.abs());
    let (wide, tall) = (2 * half.x + 1, 2 * half.y + 1);
    let round = (2 * x * tall).pow(2) + (2 * y * wide).pow(2) <= (wide * tall).pow(2);
    let cross = x <= half.x / 2 + 1 || y <= half.y / 2;
    let pillar = half.y > 2 && x % 4 == 2 && y == 2 && x < half.x;
    x <= half.x
        && y <= half.y
        && match shape {
            0 | 1 => round,
            2 => cross,
            3 | 4 => !pillar,
            _ => true,
        }
}
