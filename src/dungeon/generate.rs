//! Seeded dungeons: rooms, corridors with loops, doors and stairs.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::Deserialize;

use super::{Ground, Level, Marker, Placement, Span, Stream, Terrain, hazards};
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Tile};

/// What open floor costs a corridor, where plain rock costs 3. A short cut that found floor cheap
/// would follow the long way round, and make no loop.
const REUSING_FLOOR: u8 = 2;
const SHUNNING_FLOOR: u8 = 4;
/// A corridor that saves less does not count as a loop.
const LEAST_SHORT_CUT: Distance = Distance::steps(8);

/// What a generated level is made of.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blueprint {
    pub width: Span,
    pub height: Span,
    /// Corridors beyond those that join the rooms up.
    pub loops: Span,
    /// Out of 100 doorways.
    pub doors: u32,
    pub lava_pools: Span,
    pub water_pools: Span,
    pub traps: Span,
}

impl Blueprint {
    /// Room for two rooms, and small enough to make in a moment.
    pub const SIDES: Span = Span::new(24, 256);
}

pub(super) struct Room {
    pub centre: Cell,
    pub cells: Vec<Cell>,
    /// The room and its walls.
    outline: Area,
}

/// Every open cell can be reached on dry land, round the traps.
pub(crate) fn generate(blueprint: &Blueprint, stream: &mut Stream) -> Level {
    let mut ground = Ground::solid(blueprint.width.roll(stream), blueprint.height.roll(stream));
    let rooms = place_rooms(ground.area(), stream);
    rooms.iter().flat_map(|room| &room.cells).for_each(|&cell| ground.lay(cell, Terrain::Floor));
    join_rooms(&mut ground, &rooms, blueprint.loops.roll(stream), stream);
    hang_doors(&mut ground, &rooms, blueprint.doors, stream);

    let start = rooms[0].centre;
    let walk = walk_from(&ground, start);
    let far_end = rooms.iter().flat_map(|room| &room.cells).max_by_key(|&&cell| walk.get(cell));
    far_end.into_iter().for_each(|&cell| ground.lay(cell, Terrain::Stairs));
    hazards::add(&mut ground, &rooms[1..], start, blueprint, stream);
    Level { ground, markers: vec![(start, Marker::Player(Placement::default()))], ..Level::default() }
}

pub(super) fn is_dry_and_safe(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Floor | Terrain::ClosedDoor | Terrain::OpenDoor | Terrain::Stairs)
}

/// By straight steps, so that no way hangs on a diagonal that is hard to see.
pub(super) fn walk_from(ground: &Ground, start: Cell) -> Field {
    let grid =
        ground.grid(Moves::Four, |terrain| if is_dry_and_safe(terrain) { Tile::FLOOR } else { Tile::WALL });
    let mut walk = Field::new();
    walk.fill(&grid, [Goal::at(start)]);
    walk
}

fn place_rooms(area: Area, stream: &mut Stream) -> Vec<Room> {
    let mut rooms: Vec<Room> = Vec::new();
    for attempt in 0..area.len() / 10 {
        // Halls first, while there is space for them.
        let hall = attempt < 4 && area.len() > 1500;
        let half = match hall {
            true => Cell::new(stream.random_range(6..=9), stream.random_range(4..=6)),
            false => Cell::new(stream.random_range(2..=6), stream.random_range(2..=3)),
        };
        let centre = Cell::new(
            stream.random_range(half.x + 1..area.width() as i32 - half.x - 1),
            stream.random_range(half.y + 1..area.height() as i32 - half.y - 1),
        );
        let outline = Area::around(centre - half, 1).union(Area::around(centre + half, 1));
        let spaced = Area::around(centre - half, 2).union(Area::around(centre + half, 2));
        if rooms.iter().all(|room| room.outline.intersection(spaced).is_empty()) {
            let shape = stream.random_range(0..6);
            let cells = outline.cells().filter(|&cell| in_shape(shape, cell - centre, half)).collect();
            rooms.push(Room { centre, cells, outline });
        }
    }
    // The player starts in the last and smallest.
    rooms.reverse();
    rooms
}

fn in_shape(shape: u32, offset: Cell, half: Cell) -> bool {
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

/// Joins each room to the nearest that is already joined, then adds the best short cuts.
fn join_rooms(ground: &mut Ground, rooms: &[Room], loops: u32, stream: &mut Stream) {
    let apart = |a: Cell, b: Cell| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
    let mut joined = vec![rooms[0].centre];
    let mut waiting: Vec<Cell> = rooms[1..].iter().map(|room| room.centre).collect();
    while let Some((from, next)) = (joined.iter())
        .flat_map(|&from| (0..waiting.len()).map(move |next| (from, next)))
        .min_by_key(|&(from, next)| apart(from, waiting[next]))
    {
        let to = waiting.swap_remove(next);
        dig(ground, rooms, from, to, REUSING_FLOOR);
        joined.push(to);
    }
    let mut loops = loops.min(rooms.len() as u32);
    for _ in 0..loops * 10 {
        let Some(&from) = joined.choose(stream).filter(|_| loops > 0) else { return };
        let walk = walk_from(ground, from);
        let detour =
            |&to: &Cell| walk.get(to).map_or(0, |far| far.to_hundredths()) / i64::from(apart(from, to) + 1);
        let near = joined.iter().copied().filter(|&to| apart(from, to) < 32);
        if let Some(to) = near.max_by_key(detour).filter(|to| detour(to) >= 150) {
            dig(ground, rooms, from, to, SHUNNING_FLOOR);
            let saved = walk.get(to).zip(walk_from(ground, from).get(to)).map(|(old, new)| old - new);
            loops -= u32::from(saved >= Some(LEAST_SHORT_CUT));
        }
    }
}

/// The corridor is itself a walk downhill. Rock beside open floor is dear, so it meets a room
/// square on, and does not shave its walls.
fn dig(ground: &mut Ground, rooms: &[Room], from: Cell, to: Cell, floor_cost: u8) {
    let area = ground.area();
    let grid = Grid::from_fn(area.width(), area.height(), Moves::Four, |cell| {
        let near = cell.neighbours();
        if !near.iter().all(|&near| area.contains(near)) {
            Tile::WALL
        } else if ground.at(cell) != Terrain::Wall {
            Tile::costing(floor_cost)
        } else if rooms.iter().any(|room| room.outline.contains(cell)) {
            Tile::costing(12)
        } else if near.iter().any(|&near| ground.at(near) != Terrain::Wall) {
            Tile::costing(7)
        } else {
            Tile::costing(3)
        }
    });
    let mut field = Field::new();
    field.fill(&grid, [Goal::at(to)]);
    for cell in std::iter::successors(Some(from), |&at| field.downhill(&grid, at)) {
        ground.lay(cell, Terrain::Floor);
    }
}

fn hang_doors(ground: &mut Ground, rooms: &[Room], share: u32, stream: &mut Stream) {
    for room in rooms {
        for cell in room.outline.cells().filter(|cell| room.cells.binary_search(cell).is_err()) {
            let sides = &cell.neighbours()[..4];
            let walls = [0, 1, 2, 3].map(|side| ground.at(sides[side]) == Terrain::Wall);
            let doorway = ground.at(cell) == Terrain::Floor
                && matches!(walls, [true, false, false, true] | [false, true, true, false])
                && sides.iter().any(|side| room.cells.binary_search(side).is_ok())
                && Area::around(cell, 2).cells().all(|near| ground.at(near) != Terrain::ClosedDoor);
            if doorway && stream.random_range(0..100) < share {
                ground.lay(cell, Terrain::ClosedDoor);
            }
        }
    }
}
