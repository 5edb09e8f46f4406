//! Natural shapes: caves, and the lakes and floods that lie in them or in halls.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Room, Sites};
use crate::dungeon::{Ground, Stream, Terrain};
use crate::field::{Area, Cell};

/// Cells in 100 that start open. Smoothing turns a small lead into a large one.
pub(super) const WINDING: u32 = 52;
pub(super) const VAULTED: u32 = 60;
const FLOODED: u32 = 50;
const CHAMBER_RADIUS: u32 = 5;

/// Random cells, smoothed by letting each follow the majority within `radius`.
fn blotches(area: Area, share: u32, radius: u32, stream: &mut Stream) -> impl Fn(Cell) -> bool + use<> {
    let is_set = move |cells: &[bool], cell: Cell| area.index(cell).is_some_and(|index| cells[index]);
    let mut cells: Vec<bool> = area.cells().map(|_| stream.random_ratio(share, 100)).collect();
    for _ in 0..4 {
        let majority =
            |near: Area| 2 * near.cells().filter(|&cell| is_set(&cells, cell)).count() > near.len();
        cells = area.cells().map(|cell| majority(Area::around(cell, radius))).collect();
    }
    move |cell| is_set(&cells, cell)
}

/// Digs a cave with `share` cells in 100 open, and perhaps a `lake`, and returns its chambers. A cave
/// needs one to start in and one to go to, so it is dug again, more open, until it has two.
pub(super) fn dig(
    ground: &mut Ground,
    sites: &Sites,
    share: u32,
    lake: Option<Terrain>,
    stream: &mut Stream,
    shortfalls: &mut Vec<String>,
) -> Vec<Room> {
    let (rock, mut tried) = (ground.clone(), share);
    loop {
        erode(ground, sites, tried, stream);
        if let Some(lake) = lake {
            flood(ground, lake, stream);
        }
        let chambers = chambers(ground, stream);
        if chambers.len() < 2 && tried < 100 {
            (*ground, tried) = (rock.clone(), (tried + 3).min(100));
            continue;
        }
        if tried > share {
            shortfalls.push(format!("`open: {share}` left no cave, so it is dug with {tried}"));
        }
        return chambers;
    }
}

fn erode(ground: &mut Ground, sites: &Sites, share: u32, stream: &mut Stream) {
    let area = ground.area();
    let inside = |cell: Cell| Area::around(cell, 1).intersection(area).len() == 9;
    let open = blotches(area, share, 1, stream);
    for cell in area.cells().filter(|&cell| open(cell) && inside(cell) && !sites.hold(cell)) {
        ground.lay(cell, Terrain::Floor);
    }
}

pub(super) fn flood(ground: &mut Ground, terrain: Terrain, stream: &mut Stream) {
    let low = blotches(ground.area(), FLOODED, 2, stream);
    for cell in ground.area().cells().filter(|&cell| low(cell)) {
        if ground.at(cell) == Terrain::Floor {
            ground.lay(cell, terrain);
        }
    }
}

/// Roomy places, well apart, which stand in for rooms.
fn chambers(ground: &Ground, stream: &mut Stream) -> Vec<Room> {
    let is_floor = |cell: &Cell| ground.at(*cell) == Terrain::Floor;
    let mut roomy: Vec<Cell> =
        ground.cells_of(Terrain::Floor).filter(|cell| cell.neighbours().iter().all(is_floor)).collect();
    roomy.shuffle(stream);
    let mut chambers: Vec<Room> = Vec::new();
    for centre in roomy {
        if chambers.iter().all(|other| other.centre.steps_to(centre) > 2 * CHAMBER_RADIUS - 2) {
            let cells = Area::around(centre, CHAMBER_RADIUS).cells().filter(is_floor).collect();
            chambers.push(Room { cells, ..Room::cell(centre) });
        }
    }
    chambers
}
