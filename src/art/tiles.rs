//! Which tile of which terrain sheet a cell is drawn with.

use super::SHEET;
use crate::dungeon::{Layout, Terrain};
use crate::field::Cell;

/// The rows of a terrain sheet, which `docs/formats.md` lays out.
const WALLS: u32 = 0;
const FLOORS: u32 = SHEET[0];
const LAVA: u32 = 2 * SHEET[0];
const WATER: u32 = 3 * SHEET[0];
const DEPTHS: u32 = 4 * SHEET[0];
const SOUTH_ONLY: u32 = 8;

/// The sheet of a level whose look names none.
pub(crate) fn usual_sheet(layout: Layout) -> &'static str {
    match layout {
        Layout::Rooms => "rooms",
        Layout::Caves => "caves",
        Layout::LavaLakes => "lava_lakes",
        Layout::FloodedHalls => "flooded_halls",
    }
}

/// `known` gives the terrain of each cell that is shown. Solid rock has no tile.
pub(crate) fn tile(cell: Cell, terrain: Terrain, known: impl Fn(Cell) -> Option<Terrain>) -> Option<u32> {
    let is_open = |near: Cell| known(near).is_some_and(|it| it != Terrain::Wall);
    let sides = |test: &dyn Fn(Cell) -> bool| {
        (0..4).map(|n| u32::from(test(cell + Cell::STEPS[n])) << n).sum::<u32>()
    };
    let banks = || sides(&|near| known(near).is_some_and(|other| other != terrain));
    let chance = chance_of(cell);
    let upright = || 2 * u32::from(is_open(cell + Cell::new(1, 0)) || is_open(cell - Cell::new(1, 0)));
    Some(match terrain {
        Terrain::Wall if !cell.neighbours().into_iter().any(is_open) => return None,
        Terrain::Wall => match sides(&is_open) {
            SOUTH_ONLY if chance < 8 => FLOORS + 14 + chance % 2,
            open => WALLS + open,
        },
        Terrain::Floor if chance < 3 => FLOORS + 5 + chance,
        Terrain::Floor => FLOORS + chance % 5,
        Terrain::ClosedDoor => FLOORS + 8 + upright(),
        Terrain::OpenDoor => FLOORS + 9 + upright(),
        Terrain::Trap => FLOORS + 12,
        Terrain::Stairs => FLOORS + 13,
        Terrain::Lava if banks() == 0 && chance < 40 => DEPTHS + chance % 4,
        Terrain::Lava => LAVA + banks(),
        Terrain::Water if banks() == 0 && chance < 40 => DEPTHS + 4 + chance % 4,
        Terrain::Water => WATER + banks(),
    })
}

/// Below 60. Looks go by place, and never draw on the game's streams.
pub(crate) fn chance_of(cell: Cell) -> u32 {
    (xxhash_rust::xxh3::xxh3_64(&[cell.x, cell.y].map(i32::to_le_bytes).concat()) % 60) as u32
}
