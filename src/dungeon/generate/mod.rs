//! Seeded dungeons. Set pieces claim their sites, a layout is carved round them and perhaps
//! flooded, corridors and causeways join it all up, and patches go where they cut nothing off.

mod caves;
mod corridors;
mod draft;
mod patches;
mod rooms;
mod route;
mod sites;
mod weathering;

use bevy::prelude::Resource;
use patches::Patch;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rooms::Room;
pub(crate) use route::{Itinerary, Route, lay_route};
use serde::{Deserialize, Serialize};
use sites::Sites;
pub(crate) use sites::{check_piece, is_on_edge, on_its_own};

use super::{Ground, Level, Marker, Span, Stream, Terrain, TerrainId, TraitTable};
use crate::field::{Area, Cell, Distance, Field, Goal, Moves, Tile};

const NEAR_STAIRS: std::ops::Range<Distance> = Distance::steps(5)..Distance::steps(11);

/// How a level is made, and so how it looks.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Layout {
    #[default]
    Rooms,
    Caves,
    LavaLakes,
    FloodedHalls,
}

/// What a generated level is made of.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blueprint {
    /// One is drawn for each level.
    #[serde(default = "only_rooms")]
    pub layouts: Vec<Layout>,
    pub width: Span,
    pub height: Span,
    /// Corridors beyond those that join the rooms up.
    pub loops: Span,
    /// Out of 100 doorways.
    pub doors: u32,
    pub lava_pools: Span,
    pub water_pools: Span,
    pub traps: Span,
    #[serde(default)]
    pub patches: Vec<Patch>,
    /// Out of 100 levels.
    #[serde(default)]
    pub dark: u32,
    /// Out of 100 cells of a cave, before it is smoothed.
    pub open: Option<u32>,
    /// It has no stairs.
    #[serde(default)]
    pub bottom: bool,
}

fn only_rooms() -> Vec<Layout> {
    vec![Layout::Rooms]
}

impl Blueprint {
    /// Room for two rooms, and small enough to make in a moment.
    pub const SIDES: Span = Span::new(24, 256);
    /// Each loop, pool or trap costs a fill of the level.
    pub const MOST_FEATURES: u32 = 200;
}

/// What one level holds, beyond its blueprint.
#[derive(Default)]
pub(crate) struct Contents<'a> {
    /// The level grows to hold it.
    pub centrepiece: Option<&'a Level>,
    /// Whether the player starts far from that.
    pub is_guarded: bool,
    /// Each is built if there is room.
    pub pieces: Vec<&'a Level>,
    pub stairs: usize,
}

/// Every firm cell can be reached on firm ground, whatever burns.
pub(crate) fn generate(
    blueprint: &Blueprint,
    contents: &Contents,
    traits: &TraitTable,
    stream: &mut Stream,
) -> Level {
    let [width, height] = contents.centrepiece.map_or([0; 2], sites::room_for);
    let mut ground =
        Ground::solid(blueprint.width.roll(stream).max(width), blueprint.height.roll(stream).max(height));
    let pieces: &Vec<&Level> = &contents.centrepiece.iter().chain(&contents.pieces).copied().collect();
    ground.settle(traits);
    let layout = blueprint.layouts.choose(stream).copied().unwrap_or(Layout::Rooms);
    let sites = Sites::claim(pieces, ground.area(), stream);
    let mut shortfalls = Vec::new();
    let mut rooms = carve(layout, blueprint.open, &mut ground, &sites, stream, &mut shortfalls);
    corridors::join(&mut ground, &rooms, &sites, blueprint.loops.roll(stream), stream);
    if matches!(layout, Layout::Rooms | Layout::FloodedHalls) {
        corridors::hang_doors(&mut ground, &rooms, blueprint.doors, stream);
    }
    let mut level = Level { markers: sites.build(&mut ground), sites: sites.areas(), ..Level::default() };

    let start = level.player().unwrap_or_else(|| {
        // Not on the doorstep of whatever the first piece holds.
        let start = sites.first().and_then(|site| {
            let walk = walk_from(&ground, site);
            if !contents.is_guarded {
                return None;
            }
            rooms.iter().map(|room| room.centre).max_by_key(|&centre| walk.get(centre))
        });
        level.markers.push_mut((start.unwrap_or(rooms[0].centre), Marker::Player(Box::default()))).0
    });
    level.markers.sort_by_key(|(cell, _)| *cell);
    let walk = walk_from(&ground, start);
    let vaults = cut_off(&ground, &level.sites, &walk);
    bury_what_is_cut_off(&mut ground, &walk, start, layout);
    for room in rooms.iter_mut() {
        room.cells.retain(|&cell| ground.at(cell) == Terrain::Floor);
    }
    lay_stairs(&mut ground, &rooms, walk, contents.stairs);
    rooms.retain(|room| room.centre != start && !room.cells.contains(&start));
    shortfalls.extend(patches::add(&mut ground, &rooms, start, blueprint, stream));
    for (cell, terrain) in vaults {
        ground.lay(cell, terrain);
    }
    let dark = blueprint.dark > 0 && stream.random_range(0..100) < blueprint.dark;
    Level { ground, look: layout, dark, shortfalls, ..level }
}

/// What lies behind the pieces' gates. It is buried while the rest is made, so that nothing is put there, and dug out at the end.
fn cut_off(ground: &Ground, sites: &[Area], walk: &Field) -> Vec<(Cell, TerrainId)> {
    let cells = sites.iter().flat_map(|site| site.cells()).filter(|&cell| walk.get(cell).is_none());
    cells.map(|cell| (cell, ground.id(cell))).collect()
}

/// The first as far as can be from the start, which `walk` leads from. Any other is near the start and
/// far from the first, so that to leave early is a choice.
fn lay_stairs(ground: &mut Ground, rooms: &[Room], walk: Field, count: usize) {
    let cells = || rooms.iter().flat_map(|room| &room.cells).copied();
    if count == 0 {
        return;
    }
    let Some(far) = cells().max_by_key(|&cell| walk.get(cell)) else { return };
    ground.lay(far, Terrain::Stairs);
    for _ in 1..count {
        let is_near = |cell: Cell| walk.get(cell).is_some_and(|steps| NEAR_STAIRS.contains(&steps));
        let free = cells()
            .filter(|&cell| ground.at(cell) == Terrain::Floor && walk.get(cell) > Some(Distance::steps(0)));
        let near = free.max_by_key(|&cell| (is_near(cell), cell.steps_to(far)));
        if let Some(cell) = near {
            ground.lay(cell, Terrain::Stairs);
        }
    }
}

/// Returns one room at least.
fn carve(
    layout: Layout,
    open: Option<u32>,
    ground: &mut Ground,
    sites: &Sites,
    stream: &mut Stream,
    shortfalls: &mut Vec<String>,
) -> Vec<Room> {
    let mut rooms = match layout {
        Layout::Rooms => rooms::build(ground, sites, 4, stream),
        Layout::FloodedHalls => {
            let halls = rooms::build(ground, sites, 60, stream);
            caves::flood(ground, Terrain::Water, stream);
            halls
        }
        Layout::Caves => caves::dig(ground, sites, open.unwrap_or(caves::WINDING), None, stream, shortfalls),
        Layout::LavaLakes => {
            caves::dig(ground, sites, open.unwrap_or(caves::VAULTED), Some(Terrain::Lava), stream, shortfalls)
        }
    };
    if rooms.is_empty() {
        rooms.push(Room::cell(Cell::new(1, 1)));
    }
    for room in rooms.iter() {
        ground.lay(room.centre, Terrain::Floor);
    }
    rooms
}

/// Islands sink, and pockets in the rock fill up.
fn bury_what_is_cut_off(ground: &mut Ground, walk: &Field, start: Cell, layout: Layout) {
    let flood = match layout {
        Layout::LavaLakes => Terrain::Lava,
        Layout::FloodedHalls => Terrain::Water,
        Layout::Rooms | Layout::Caves => Terrain::Wall,
    };
    let grid = ground.air(Moves::Four);
    let mut flight = Field::new();
    flight.fill(&grid, [Goal::at(start)]);
    for cell in ground.area().cells() {
        if flight.get(cell).is_none() {
            ground.lay(cell, Terrain::Wall);
        } else if ground.is_firm(cell) && walk.get(cell).is_none() {
            ground.lay(cell, flood);
        }
    }
}

/// By straight steps, so that no way hangs on a diagonal that is hard to see.
pub(crate) fn walk_from(ground: &Ground, start: Cell) -> Field {
    let grid = ground
        .grid(Moves::Four, |terrain| if ground.traits.of(terrain).firm { Tile::FLOOR } else { Tile::WALL });
    let mut walk = Field::new();
    walk.fill(&grid, [Goal::at(start)]);
    walk
}
