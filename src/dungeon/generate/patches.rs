//! Patches of terrain, such as pools, traps and grass, laid where they cut nothing off.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;

use super::{Blueprint, Room, walk_from};
use crate::dungeon::{Ground, Span, Stream, Terrain, TerrainId};
use crate::field::{Area, Cell};

const TRIES: u32 = 12;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patch {
    pub terrain: String,
    pub count: Span,
    /// In cells. Left out, it is a sixth to a third of its room.
    pub size: Option<Span>,
    /// A terrain to lay in a straight line across it.
    pub crossed_by: Option<String>,
    /// What the two names stand for.
    #[serde(skip)]
    pub ids: (TerrainId, Option<TerrainId>),
}

/// Returns a sentence for each sort of patch of which fewer fit than the least that was asked.
pub(super) fn add(
    ground: &mut Ground,
    rooms: &[Room],
    start: Cell,
    blueprint: &Blueprint,
    stream: &mut Stream,
) -> Vec<String> {
    let builtin = [
        (Terrain::Lava, blueprint.lava_pools, None),
        (Terrain::Water, blueprint.water_pools, None),
        (Terrain::Trap, blueprint.traps, Some(Span::new(1, 1))),
    ];
    let builtin = builtin.map(|(terrain, count, size)| Patch {
        count,
        size,
        ids: (terrain.into(), None),
        terrain: terrain.name().into(),
        crossed_by: None,
    });
    let mut shortfalls = Vec::new();
    for patch in builtin.iter().chain(&blueprint.patches) {
        let mut laid = 0;
        for _ in 0..patch.count.roll(stream).min(4 * rooms.len() as u32) {
            laid += u32::from((0..TRIES).any(|_| try_to_lay(ground, rooms, start, patch, stream)));
        }
        if laid < patch.count.least {
            let (least, terrain) = (patch.count.least, &patch.terrain);
            shortfalls.push(format!("there is room for only {laid} of {least} patches of {terrain}"));
        }
    }
    shortfalls
}

fn try_to_lay(ground: &mut Ground, rooms: &[Room], start: Cell, patch: &Patch, stream: &mut Stream) -> bool {
    let Ok(room) = rooms.choose_weighted(stream, |room| room.cells.len().pow(2) as u32) else { return false };
    let size = match patch.size {
        Some(Span { least, most }) if least == most => least,
        Some(size) => size.roll(stream),
        None => stream.random_range(room.cells.len() as u32 / 6..=room.cells.len() as u32 / 3),
    };
    let cells = grow(ground, room, size as usize, stream);
    if cells.is_empty() || !lay_if_harmless(ground, &cells, patch.ids.0, start) {
        return false;
    }
    if let Some(crossing) = patch.ids.1 {
        cross(ground, &cells, crossing);
    }
    true
}

/// From firm ground to firm ground, through as many of its cells as any straight line can.
fn cross(ground: &mut Ground, patch: &[Cell], terrain: TerrainId) {
    let line = |(&first, step): (&Cell, Cell)| {
        let cells: Vec<Cell> = std::iter::successors(Some(first), |&cell| Some(cell + step))
            .take_while(|cell| patch.contains(cell))
            .collect();
        (ground.is_firm(first - step) && ground.is_firm(*cells.last()? + step)).then_some(cells)
    };
    let starts = patch.iter().flat_map(|cell| [Cell::new(1, 0), Cell::new(0, 1)].map(|step| (cell, step)));
    let longest = starts
        .filter(|(cell, step)| !patch.contains(&(**cell - *step)))
        .filter_map(line)
        .max_by_key(Vec::len);
    for cell in longest.into_iter().flatten() {
        ground.lay(cell, terrain);
    }
}

/// A rounded blob of plain floor, clear of doorways and of other patches.
fn grow(ground: &Ground, room: &Room, size: usize, stream: &mut Stream) -> Vec<Cell> {
    let fits = |cell: Cell| {
        let near = |near: Cell| {
            ground.at(near) == Terrain::Wall || ground.id(near) == TerrainId::FLOOR && inside(room, near)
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

fn lay_if_harmless(ground: &mut Ground, patch: &[Cell], terrain: TerrainId, start: Cell) -> bool {
    for &cell in patch.iter() {
        ground.lay(cell, terrain);
    }
    let walk = walk_from(ground, start);
    let connected = ground.area().cells().all(|cell| !ground.is_firm(cell) || walk.get(cell).is_some());
    if !connected {
        for &cell in patch.iter() {
            ground.lay(cell, Terrain::Floor);
        }
    }
    connected
}
