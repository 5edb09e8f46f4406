//! Lava, water and traps, laid where they cut nothing off.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Blueprint, Room, is_dry_and_safe, walk_from};
use crate::dungeon::{Ground, Stream, Terrain};
use crate::field::{Area, Cell};

const TRIES: u32 = 12;

pub(super) fn add(
    ground: &mut Ground,
    rooms: &[Room],
    start: Cell,
    blueprint: &Blueprint,
    stream: &mut Stream,
) {
    let orders = [
        (Terrain::Lava, blueprint.lava_pools),
        (Terrain::Water, blueprint.water_pools),
        (Terrain::Trap, blueprint.traps),
    ];
    for (terrain, count) in orders {
        for _ in 0..count.roll(stream).min(4 * rooms.len() as u32) {
            for _ in 0..TRIES {
                let Ok(room) = rooms.choose_weighted(stream, |room| room.cells.len().pow(2) as u32) else {
                    return;
                };
                let size = match terrain {
                    Terrain::Trap => 1,
                    _ => stream.random_range(room.cells.len() as u32 / 6..=room.cells.len() as u32 / 3),
                };
                let patch = grow(ground, room, size as usize, stream);
                if !patch.is_empty() && lay_if_harmless(ground, &patch, terrain, start) {
                    break;
                }
            }
        }
    }
}

/// A rounded blob of plain floor, clear of doorways and of other hazards.
fn grow(ground: &Ground, room: &Room, size: usize, stream: &mut Stream) -> Vec<Cell> {
    let fits = |cell: Cell| {
        let near = |near: Cell| {
            ground.at(near) == Terrain::Wall || ground.at(near) == Terrain::Floor && inside(room, near)
        };
        inside(room, cell) && Area::around(cell, 1).cells().all(near)
    };
    let mut patch: Vec<Cell> =
        room.cells.choose(stream).copied().filter(|&cell| fits(cell)).into_iter().collect();
    while patch.len() < size {
        let mut shore: Vec<Cell> =
            patch.iter().flat_map(|cell| cell.neighbours().into_iter().take(4)).collect();
        shore.retain(|cell| !patch.contains(cell) && fits(*cell));
        let touching =
            |cell: &Cell| cell.neighbours().iter().filter(|near| patch.contains(near)).count().pow(4) as u32;
        let Ok(&next) = shore.choose_weighted(stream, touching) else { break };
        patch.push(next);
    }
    if patch.len() * 2 < size { Vec::new() } else { patch }
}

fn inside(room: &Room, cell: Cell) -> bool {
    room.cells.binary_search(&cell).is_ok()
}

fn lay_if_harmless(ground: &mut Ground, patch: &[Cell], terrain: Terrain, start: Cell) -> bool {
    patch.iter().for_each(|&cell| ground.lay(cell, terrain));
    let walk = walk_from(ground, start);
    let connected =
        ground.area().cells().all(|cell| !is_dry_and_safe(ground.at(cell)) || walk.get(cell).is_some());
    if !connected {
        patch.iter().for_each(|&cell| ground.lay(cell, Terrain::Floor));
    }
    connected
}
