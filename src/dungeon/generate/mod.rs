//! Seeded dungeons. Set pieces claim their sites, a layout is carved round them and perhaps
//! flooded, corridors and causeways join it all up, and patches go where they cut nothing off.

mod caves;
mod corridors;
mod patches;
mod rooms;
mod sites;

use bevy::prelude::Resource;
use patches::Patch;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rooms::Room;
use serde::{Deserialize, Serialize};
use sites::Sites;
pub(crate) use sites::check_piece;

use super::{Ground, Level, Marker, Placement, Span, Stream, Terrain, TraitTable};
use crate::field::{Cell, Field, Goal, Moves, Tile};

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
#[derive(Clone, Debug, Deserialize)]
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

/// Every firm cell can be reached on firm ground, whatever burns. The first piece is always there,
/// and the rest if they fit.
pub(crate) fn generate(
    blueprint: &Blueprint,
    pieces: &[&Level],
    traits: &TraitTable,
    stream: &mut Stream,
) -> Level {
    let mut ground = Ground::solid(blueprint.width.roll(stream), blueprint.height.roll(stream));
    ground.settle(traits);
    let layout = blueprint.layouts.choose(stream).copied().unwrap_or(Layout::Rooms);
    let sites = Sites::claim(pieces, ground.area(), stream);
    let mut rooms = carve(layout, &mut ground, &sites, stream);
    corridors::join(&mut ground, &rooms, &sites, blueprint.loops.roll(stream), stream);
    if matches!(layout, Layout::Rooms | Layout::FloodedHalls) {
        corridors::hang_doors(&mut ground, &rooms, blueprint.doors, stream);
    }
    let mut level = Level { markers: sites.build(&mut ground), ..Level::default() };

    let start = level.player().unwrap_or_else(|| {
        // Not on the doorstep of whatever the first piece holds.
        let start = sites.first().and_then(|site| {
            let walk = walk_from(&ground, site);
            rooms
                .iter()
                .map(|room| room.centre)
                .max_by_key(|&centre| walk.get(centre))
                .filter(|_| blueprint.bottom)
        });
        level.markers.push_mut((start.unwrap_or(rooms[0].centre), Marker::Player(Placement::default()))).0
    });
    level.markers.sort_by_key(|(cell, _)| *cell);
    let walk = walk_from(&ground, start);
    bury_what_is_cut_off(&mut ground, &walk, start, layout);
    rooms.iter_mut().for_each(|room| room.cells.retain(|&cell| ground.at(cell) == Terrain::Floor));
    let far_end = rooms.iter().flat_map(|room| &room.cells).max_by_key(|&&cell| walk.get(cell));
    far_end.filter(|_| !blueprint.bottom).into_iter().for_each(|&cell| ground.lay(cell, Terrain::Stairs));
    rooms.retain(|room| room.centre != start && !room.cells.contains(&start));
    patches::add(&mut ground, &rooms, start, blueprint, stream);
    let dark = blueprint.dark > 0 && stream.random_range(0..100) < blueprint.dark;
    Level { ground, look: layout, dark, ..level }
}

/// Returns one room at least.
fn carve(layout: Layout, ground: &mut Ground, sites: &Sites, stream: &mut Stream) -> Vec<Room> {
    let mut rooms = match layout {
        Layout::Rooms => rooms::build(ground, sites, 4, stream),
        Layout::FloodedHalls => {
            let halls = rooms::build(ground, sites, 60, stream);
            caves::flood(ground, Terrain::Water, stream);
            halls
        }
        Layout::Caves => {
            caves::erode(ground, sites, caves::WINDING, stream);
            caves::chambers(ground, stream)
        }
        Layout::LavaLakes => {
            caves::erode(ground, sites, caves::VAULTED, stream);
            caves::flood(ground, Terrain::Lava, stream);
            caves::chambers(ground, stream)
        }
    };
    if rooms.is_empty() {
        rooms.push(Room::cell(Cell::new(1, 1)));
    }
    rooms.iter().for_each(|room| ground.lay(room.centre, Terrain::Floor));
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
fn walk_from(ground: &Ground, start: Cell) -> Field {
    let grid = ground
        .grid(Moves::Four, |terrain| if ground.traits.of(terrain).firm { Tile::FLOOR } else { Tile::WALL });
    let mut walk = Field::new();
    walk.fill(&grid, [Goal::at(start)]);
    walk
}
