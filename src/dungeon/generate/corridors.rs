//! Corridors through rock, causeways over lava and water, and the doors on them.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Room, Sites, walk_from};
use crate::dungeon::{Ground, Stream, Terrain};
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Tile};

/// What open floor costs a corridor, where plain rock costs 3. A short cut that found floor cheap
/// would follow the long way round, and make no loop.
const REUSING_FLOOR: u8 = 2;
const SHUNNING_FLOOR: u8 = 4;
/// A corridor that saves less does not count as a loop.
const LEAST_SHORT_CUT: Distance = Distance::steps(8);
/// Rooms farther apart are joined only if there would be no loop otherwise.
const NEARBY: u32 = 32;

/// Joins each room to the nearest that is already joined, then adds the best short cuts.
pub(super) fn join(ground: &mut Ground, rooms: &[Room], sites: &Sites, loops: u32, stream: &mut Stream) {
    let mut joined = vec![rooms[0].centre];
    let mut waiting: Vec<Cell> = rooms[1..].iter().map(|room| room.centre).collect();
    while let Some((from, next)) = (joined.iter())
        .flat_map(|&from| (0..waiting.len()).map(move |next| (from, next)))
        .min_by_key(|&(from, next)| apart(from, waiting[next]))
    {
        let to = waiting.swap_remove(next);
        dig(ground, rooms, sites, from, to, REUSING_FLOOR);
        joined.push(to);
    }
    for porch in sites.porches() {
        let nearest = joined.iter().min_by_key(|&&centre| apart(porch, centre));
        if let Some(&to) = nearest {
            dig(ground, rooms, sites, porch, to, REUSING_FLOOR);
        }
    }
    let wanted = loops.min(rooms.len() as u32);
    let made = add_loops(ground, rooms, &joined, sites, wanted, NEARBY, stream);
    if made == 0 {
        add_loops(ground, rooms, &joined, sites, wanted.min(1), u32::MAX, stream);
    }
}

/// Between rooms less than `reach` apart. Returns how many it made.
fn add_loops(
    ground: &mut Ground,
    rooms: &[Room],
    centres: &[Cell],
    sites: &Sites,
    wanted: u32,
    reach: u32,
    stream: &mut Stream,
) -> u32 {
    let mut made = 0;
    for _ in 0..wanted.max(4) * 10 {
        let Some(&from) = centres.choose(stream) else { break };
        if made >= wanted {
            break;
        }
        let walk = walk_from(ground, from);
        let detour =
            |&to: &Cell| walk.get(to).map_or(0, |far| far.to_hundredths()) / i64::from(apart(from, to) + 1);
        let near = centres.iter().copied().filter(|&to| apart(from, to) < reach);
        if let Some(to) = near.max_by_key(detour).filter(|to| detour(to) >= 150 || reach > NEARBY) {
            dig(ground, rooms, sites, from, to, SHUNNING_FLOOR);
            let saved = walk.get(to).zip(walk_from(ground, from).get(to)).map(|(old, new)| old - new);
            made += u32::from(saved >= Some(LEAST_SHORT_CUT));
        }
    }
    made
}

fn apart(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// The corridor is itself a walk downhill. Rock beside open floor is dear, so it meets a room
/// square on, and does not shave its walls.
fn dig(ground: &mut Ground, rooms: &[Room], sites: &Sites, from: Cell, to: Cell, floor_cost: u8) {
    let area = ground.area();
    let grid = Grid::from_fn(area.width(), area.height(), Moves::Four, |cell| {
        let near = cell.neighbours();
        if !near.iter().all(|&near| area.contains(near)) || sites.hold(cell) {
            Tile::WALL
        } else if matches!(ground.at(cell), Terrain::Lava | Terrain::Water) {
            Tile::costing(5)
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

pub(super) fn hang_doors(ground: &mut Ground, rooms: &[Room], share: u32, stream: &mut Stream) {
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
