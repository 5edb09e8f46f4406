//! A floor of encounters: rows of pieces, with a quiet room between each and the next. The only way on is through them.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::rooms::{Room, in_shape};
use super::sites::{Site, Sites, entrances};
use super::{Blueprint, Layout, cut_off, patches, walk_from, weathering};
use crate::dungeon::{Ground, Level, Marker, Stream, Terrain, TraitTable};
use crate::field::{Area, Cell};

const EAST: Cell = Cell::new(1, 0);
const STRAIGHT_STEPS: [Cell; 4] = [EAST, Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];
/// Cells of corridor between a room's wall and the next one's.
const PASSAGE: i32 = 2;
/// Of this many winding plans, the most compact is built.
const DRAFTS: usize = 40;

/// The pieces of a floor.
#[derive(Clone, Default)]
pub(crate) struct Itinerary<'a> {
    /// The player goes through these in turn, and then chooses one of two branches.
    pub to_fork: Vec<&'a Level>,
    pub branches: [Vec<&'a Level>; 2],
    /// Each of these opens off a quiet room, if there is space, and leads nowhere.
    pub aside: Vec<&'a Level>,
    /// The last piece before the fork has no quiet room beyond it.
    pub is_dead_end: bool,
}

pub(crate) struct Route {
    pub level: Level,
    /// The middle of the quiet room at the end of each branch. It and the cells beside it are plain floor.
    pub ends: [Cell; 2],
}

/// Rooms, corridors and sites on a plane with no edge.
#[derive(Default)]
struct Draft<'a> {
    layout: Layout,
    rooms: Vec<Room>,
    /// Which of them each branch ends in.
    ends: [usize; 2],
    corridors: Vec<Cell>,
    sites: Vec<Site<'a>>,
    /// The pieces' ways in that a corridor has come to.
    doorways: Vec<Cell>,
    /// What a new room or site may not overlap.
    taken: Vec<Area>,
}

/// With no `blueprint` it runs straight to the east, with plain rooms, so that a piece lies as it is written.
pub(crate) fn lay_route(
    itinerary: &Itinerary,
    blueprint: Option<&Blueprint>,
    traits: &TraitTable,
    stream: &mut Stream,
) -> Route {
    let layout = blueprint.and_then(|it| it.layouts.choose(stream).copied()).unwrap_or_default();
    let tries = if blueprint.is_some() { DRAFTS } else { 0 };
    let winding = (0..tries).filter_map(|_| Draft::of(itinerary, layout, Some(stream)));
    let best = winding.min_by_key(|draft| (std::cmp::Reverse(draft.sites.len()), draft.sprawl()));
    let draft = best.unwrap_or_else(|| straight(itinerary.clone(), layout));
    let ends = draft.ends;
    let (mut level, mut rooms) = draft.build(traits);
    let (start, ends) = (rooms[0].centre, ends.map(|room| rooms[room].centre));
    level.look = layout;
    if let Some(blueprint) = blueprint {
        for room in &mut rooms {
            room.cells.retain(|cell| cell.steps_to(room.centre) > 1);
        }
        rooms.retain(|room| !room.cells.is_empty());
        weathering::weather(&mut level, stream);
        decorate(&mut level, &rooms, start, blueprint, stream);
    }
    Route { level, ends }
}

/// Pieces whose doors turn the way back on itself may not fit even so, and then some are left out.
fn straight(mut itinerary: Itinerary, layout: Layout) -> Draft {
    loop {
        if let Some(draft) = Draft::of(&itinerary, layout, None) {
            return draft;
        }
        let [near, far] = &mut itinerary.branches;
        if near.pop().or_else(|| far.pop()).is_none() {
            itinerary.to_fork.remove(0);
        }
    }
}

/// The blueprint's patches go in the quiet rooms, as many as fit.
fn decorate(level: &mut Level, rooms: &[Room], start: Cell, blueprint: &Blueprint, stream: &mut Stream) {
    let vaults = cut_off(&level.ground, &level.sites, &walk_from(&level.ground, start));
    for &(cell, _) in &vaults {
        level.ground.lay(cell, Terrain::Wall);
    }
    patches::add(&mut level.ground, rooms, start, blueprint, stream);
    for (cell, terrain) in vaults {
        level.ground.lay(cell, terrain);
    }
    level.dark = blueprint.dark > 0 && stream.random_range(0..100) < blueprint.dark;
}

impl<'a> Draft<'a> {
    /// `None` if the way has wound into itself. With no `stream` it does not wind.
    fn of(itinerary: &Itinerary<'a>, layout: Layout, mut stream: Option<&mut Stream>) -> Option<Self> {
        let mut draft = Self { layout, ..Self::default() };
        draft.add_room(Cell::default(), EAST, stream.as_deref_mut())?;
        let fork = draft.add_row(0, &itinerary.to_fork, itinerary.is_dead_end, stream.as_deref_mut())?;
        for (end, branch) in itinerary.branches.iter().enumerate() {
            draft.ends[end] = draft.add_row(fork, branch, false, stream.as_deref_mut())?;
        }
        for &piece in &itinerary.aside {
            let mut rooms = Vec::from_iter(0..draft.rooms.len());
            if let Some(stream) = stream.as_deref_mut() {
                rooms.shuffle(stream);
            }
            for room in rooms {
                if draft.add_site(room, piece, EAST, stream.as_deref_mut()).is_some() {
                    break;
                }
            }
        }
        Some(draft)
    }

    /// Pieces one after another from that room. Returns the last room.
    fn add_row(
        &mut self,
        mut room: usize,
        pieces: &[&'a Level],
        is_dead_end: bool,
        mut stream: Option<&mut Stream>,
    ) -> Option<usize> {
        let mut heading = EAST;
        for (place, &piece) in pieces.iter().enumerate() {
            let site = self.add_site(room, piece, heading, stream.as_deref_mut())?;
            let (way_in, _) = way_in(piece)?;
            let (way_out, outside) = entrances(piece).max_by_key(|(cell, _)| cell.steps_to(way_in))?;
            if way_out == way_in || (is_dead_end && place + 1 == pieces.len()) {
                continue;
            }
            heading = site.turn(outside - way_out);
            self.doorways.push(site.place(way_out));
            self.add_room(site.place(way_out), heading, stream.as_deref_mut())?;
            room = self.rooms.len() - 1;
        }
        Some(room)
    }

    /// A quiet room, at the end of a corridor that leaves `door` on this heading. The first has no corridor.
    fn add_room(&mut self, door: Cell, heading: Cell, stream: Option<&mut Stream>) -> Option<()> {
        let is_cave = matches!(self.layout, Layout::Caves | Layout::LavaLakes);
        let (half, shape) = stream.map_or((Cell::new(3, 2), u32::MAX), |stream| {
            let half = Cell::new(stream.random_range(3..=4), stream.random_range(2..=3));
            (half, if is_cave { 0 } else { stream.random_range(1..6) })
        });
        let centre = step(door, heading, PASSAGE + 2 + along(half, heading));
        let outline = Area::around(centre - half, 1).union(Area::around(centre + half, 1));
        if !self.is_free(outline) || !self.is_free(passage(door, heading)) {
            return None;
        }
        if !self.rooms.is_empty() {
            self.dig(door, heading, centre);
        }
        let cells = outline.cells().filter(|&cell| in_shape(shape, cell - centre, half)).collect();
        self.taken.push(outline);
        self.rooms.push(Room { centre, cells, outline });
        Some(())
    }

    /// A piece, on the first side of that room that has space for it.
    fn add_site(
        &mut self,
        room: usize,
        piece: &'a Level,
        ahead: Cell,
        stream: Option<&mut Stream>,
    ) -> Option<Site<'a>> {
        let (centre, outline) = (self.rooms[room].centre, self.rooms[room].outline);
        let (way_in, outside) = way_in(piece)?;
        let mut headings = Vec::from_iter([ahead].into_iter().chain(STRAIGHT_STEPS));
        let mut turnings = Vec::new();
        for across in STRAIGHT_STEPS {
            turnings
                .extend([[across, Cell::new(-across.y, across.x)], [across, Cell::new(across.y, -across.x)]]);
        }
        if let Some(stream) = stream {
            headings.shuffle(stream);
            turnings.shuffle(stream);
        }
        for heading in headings {
            let wall = step(centre, heading, along(centre - outline.first(), heading));
            let mut sites = turnings.iter().map(|&axes| Site { piece, origin: Cell::default(), axes });
            let facing = sites.find(|site| site.turn(way_in - outside) == heading)?;
            let doorway = step(wall, heading, PASSAGE + 1);
            let site = Site { origin: doorway - facing.place(way_in), ..facing };
            if self.is_free(site.area()) && self.is_free(passage(wall, heading)) {
                self.dig(doorway, Cell::default() - heading, centre);
                self.doorways.push(doorway);
                self.taken.push(site.area());
                self.sites.push(site);
                return Some(site);
            }
        }
        None
    }

    /// From just outside a piece's `door` to the middle of a room.
    fn dig(&mut self, door: Cell, heading: Cell, centre: Cell) {
        self.taken.push(passage(door, heading));
        self.corridors.extend((1..=door.steps_to(centre)).map(|steps| step(door, heading, steps as i32)));
    }

    fn is_free(&self, area: Area) -> bool {
        self.taken.iter().all(|other| other.intersection(area).is_empty())
    }

    fn bounds(&self) -> Area {
        self.taken.iter().copied().reduce(Area::union).unwrap_or_default()
    }

    /// How large a screen it would take to show it all.
    fn sprawl(&self) -> u32 {
        (2 * self.bounds().width()).max(3 * self.bounds().height())
    }

    /// The level, with its first cell at (0, 0), and its quiet rooms.
    fn build(self, traits: &TraitTable) -> (Level, Vec<Room>) {
        let bounds = self.bounds();
        let moved = |cell: Cell| cell - bounds.first();
        let mut ground = Ground::solid(bounds.width(), bounds.height());
        ground.settle(traits);
        let sites =
            Sites(self.sites.iter().map(|site| Site { origin: moved(site.origin), ..*site }).collect());
        let mut markers = sites.build(&mut ground);
        markers.retain(|(_, marker)| !matches!(marker, Marker::Player(_)));
        for site in &sites.0 {
            for (way, _) in entrances(site.piece) {
                if !self.doorways.iter().any(|&doorway| moved(doorway) == site.place(way)) {
                    ground.lay(site.place(way), Terrain::Wall);
                    markers.retain(|&(cell, _)| cell != site.place(way));
                }
            }
            if let Some((way, _)) = way_in(site.piece).filter(|_| !site.piece.caption.is_empty()) {
                markers.push((site.place(way), Marker::Hint(site.piece.caption.clone())));
            }
        }
        let mut rooms = Vec::new();
        for room in &self.rooms {
            let cells = room.cells.iter().copied().map(moved).collect();
            rooms.push(Room { cells, ..Room::cell(moved(room.centre)) });
        }
        for cell in
            rooms.iter().flat_map(|room| room.cells.clone()).chain(self.corridors.iter().copied().map(moved))
        {
            ground.lay(cell, Terrain::Floor);
        }
        markers.push((rooms[0].centre, Marker::Player(Box::default())));
        markers.sort_by_key(|(cell, _)| *cell);
        (Level { ground, markers, sites: sites.areas(), ..Level::default() }, rooms)
    }
}

/// The piece's westernmost entrance, with the cell outside it.
fn way_in(piece: &Level) -> Option<(Cell, Cell)> {
    entrances(piece).min_by_key(|(cell, _)| cell.x)
}

fn step(from: Cell, heading: Cell, steps: i32) -> Cell {
    from + Cell::new(heading.x * steps, heading.y * steps)
}

/// The part of `size` that lies along `heading`.
fn along(size: Cell, heading: Cell) -> i32 {
    (size.x * heading.x + size.y * heading.y).abs()
}

/// The corridor that leaves `door`, with its walls.
fn passage(door: Cell, heading: Cell) -> Area {
    let side = Cell::new(heading.y, heading.x);
    Area::around(step(door, heading, 1) + side, 0).union(Area::around(step(door, heading, PASSAGE) - side, 0))
}
