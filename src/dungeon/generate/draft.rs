//! One try at fitting a floor's pieces together, with quiet rooms and passages between them.
//!
//! A piece is always entered from the east or the west, because a window is wider than it is tall. So a floor is
//! a stack of lanes, with galleries that run north and south between them.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Layout;
use super::rooms::{Room, in_shape};
use super::route::Itinerary;
use super::sites::{Site, Sites, entrances};
use crate::dungeon::{Ground, Level, Marker, Stream, Terrain, TraitTable};
use crate::field::{Area, Cell};

const EAST: Cell = Cell::new(1, 0);
const WEST: Cell = Cell::new(-1, 0);
const NORTH: Cell = Cell::new(0, -1);
const SOUTH: Cell = Cell::new(0, 1);
/// Cells of corridor between a room's wall and the next one's.
const PASSAGE: i32 = 2;
/// How far to one side of a room the lane of a piece may be.
const SIDESTEPS: std::ops::RangeInclusive<i32> = 6..=16;

/// Rooms, corridors and sites on a plane with no edge.
#[derive(Clone, Default)]
pub(super) struct Draft<'a> {
    layout: Layout,
    rooms: Vec<Room>,
    /// Which of them each branch ends in.
    pub ends: [usize; 2],
    corridors: Vec<Cell>,
    pub sites: Vec<Site<'a>>,
    /// The pieces' ways in that a corridor has come to.
    doorways: Vec<Cell>,
    /// What a new room or site may not overlap.
    taken: Vec<Area>,
}

impl<'a> Draft<'a> {
    /// `None` if the way has wound into itself. With no `stream` it does not wind.
    pub fn of(itinerary: &Itinerary<'a>, layout: Layout, mut stream: Option<&mut Stream>) -> Option<Self> {
        let mut draft = Self { layout, ..Self::default() };
        let mut fork = draft.add_room(Cell::default(), EAST, stream.as_deref_mut())?;
        for (place, &piece) in itinerary.to_fork.iter().enumerate() {
            if itinerary.is_dead_end && place + 1 == itinerary.to_fork.len() {
                draft.add_site(fork, piece, &[EAST, WEST], stream.as_deref_mut())?;
                break;
            }
            let next = draft.add_stage(fork, piece, stream.as_deref_mut())?;
            if let Some(&Some(twin)) = itinerary.twins.get(place) {
                draft = draft.with_twin(twin, fork, next, stream.as_deref_mut()).unwrap_or(draft);
            }
            fork = next;
        }
        for (end, branch) in itinerary.branches.iter().enumerate() {
            draft.ends[end] = fork;
            for &piece in branch {
                draft.ends[end] = draft.add_stage(draft.ends[end], piece, stream.as_deref_mut())?;
            }
        }
        for &piece in &itinerary.aside {
            let mut rooms = Vec::from_iter(0..draft.rooms.len());
            if let Some(stream) = stream.as_deref_mut() {
                rooms.shuffle(stream);
            }
            for room in rooms {
                if draft.add_site(room, piece, &[EAST, WEST], stream.as_deref_mut()).is_some() {
                    break;
                }
            }
        }
        Some(draft)
    }

    /// A piece off that room, and a quiet room beyond it. Returns the room in which the player then is.
    fn add_stage(&mut self, room: usize, piece: &'a Level, mut stream: Option<&mut Stream>) -> Option<usize> {
        let site = self.add_site(room, piece, &[EAST, WEST], stream.as_deref_mut())?;
        let Some((door, heading)) = way_out(&site) else { return Some(room) };
        let next = self.add_room(door, heading, stream)?;
        self.join(door, heading, next)?;
        Some(next)
    }

    /// The same draft, with a second way between two rooms, through this piece.
    fn with_twin(
        &self,
        piece: &'a Level,
        from: usize,
        to: usize,
        stream: Option<&mut Stream>,
    ) -> Option<Self> {
        let mut draft = self.clone();
        let heading = if self.rooms[to].centre.x > self.rooms[from].centre.x { EAST } else { WEST };
        let (door, heading) = way_out(&draft.add_site(from, piece, &[heading], stream)?)?;
        draft.join(door, heading, to)?;
        Some(draft)
    }

    /// A quiet room, a passage's length from `door` on this heading.
    fn add_room(&mut self, door: Cell, heading: Cell, stream: Option<&mut Stream>) -> Option<usize> {
        let is_cave = matches!(self.layout, Layout::Caves | Layout::LavaLakes);
        let (half, shape) = stream.map_or((Cell::new(3, 2), u32::MAX), |stream| {
            let half = Cell::new(stream.random_range(3..=4), stream.random_range(2..=3));
            (half, if is_cave { 0 } else { stream.random_range(1..6) })
        });
        let centre = step(door, heading, PASSAGE + 2 + along(half, heading).abs());
        let outline = between(centre - half, centre + half, 1);
        if !self.is_free(outline) {
            return None;
        }
        let cells = outline.cells().filter(|&cell| in_shape(shape, cell - centre, half)).collect();
        self.taken.push(outline);
        self.rooms.push(Room { centre, cells, outline });
        Some(self.rooms.len() - 1)
    }

    /// A piece that is entered on one of these headings: straight from that room, or in the nearest lane
    /// to one side that has space for it.
    fn add_site(
        &mut self,
        room: usize,
        piece: &'a Level,
        headings: &[Cell],
        stream: Option<&mut Stream>,
    ) -> Option<Site<'a>> {
        let (centre, outline) = (self.rooms[room].centre, self.rooms[room].outline);
        let (way_in, outside) = way_in(piece)?;
        let (mut bearings, mut turnings) = (Vec::new(), Vec::new());
        for side in [Cell::default(), NORTH, SOUTH] {
            bearings.extend(headings.iter().map(|&heading| (heading, side)));
        }
        for across in [EAST, SOUTH, WEST, NORTH] {
            turnings
                .extend([[across, Cell::new(-across.y, across.x)], [across, Cell::new(across.y, -across.x)]]);
        }
        if let Some(stream) = stream {
            bearings.shuffle(stream);
            turnings.shuffle(stream);
        }
        for (heading, side) in bearings {
            let mut sites = turnings.iter().map(|&axes| Site { piece, origin: Cell::default(), axes });
            let facing = sites.find(|site| site.turn(way_in - outside) == heading)?;
            let ahead = step(centre, heading, centre.x - outline.first().x + PASSAGE + 1);
            for doorway in SIDESTEPS.map(|steps| step(ahead, side, steps)) {
                let site = Site { origin: doorway - facing.place(way_in), ..facing };
                if self.is_free(site.area()) && self.join(doorway, Cell::default() - heading, room).is_some()
                {
                    self.taken.push(site.area());
                    self.sites.push(site);
                    return Some(site);
                }
            }
        }
        None
    }

    /// Digs a passage from a piece's door, on this heading, until it is level with that room. If the room is off to
    /// one side, a gallery leads on to it. Nothing is dug if anything else is in the way.
    fn join(&mut self, door: Cell, heading: Cell, room: usize) -> Option<()> {
        let (centre, outline) = (self.rooms[room].centre, self.rooms[room].outline);
        let steps = along(centre - door, heading);
        let (first, corner) = (door + heading, step(door, heading, steps));
        let side = Cell::new(heading.y, heading.x);
        let walls = [between(first - side, corner + side, 0), between(corner, centre, 2)];
        // Inside the room, ways may cross.
        let is_clear = |area: &Area| {
            let mut overlaps = self.taken.iter().map(|other| other.intersection(*area));
            overlaps.all(|both| both.cells().all(|cell| outline.contains(cell)))
        };
        if steps <= PASSAGE || !walls.iter().all(is_clear) {
            return None;
        }
        self.taken.extend(walls);
        self.doorways.push(door);
        self.corridors.extend(between(first, corner, 0).cells().chain(between(corner, centre, 1).cells()));
        Some(())
    }

    fn is_free(&self, area: Area) -> bool {
        self.taken.iter().all(|other| other.intersection(area).is_empty())
    }

    fn bounds(&self) -> Area {
        self.taken.iter().copied().reduce(Area::union).unwrap_or_default()
    }

    /// Whether the minimap would be too small to read.
    pub fn is_too_large(&self) -> bool {
        self.bounds().width() > 110 || self.bounds().height() > 80
    }

    /// How much rock and walking there is in it.
    pub fn sprawl(&self) -> usize {
        self.bounds().len() + 4 * self.corridors.len()
    }

    /// The level, with its first cell at (0, 0), and its quiet rooms.
    pub fn build(self, traits: &TraitTable) -> (Level, Vec<Room>) {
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

/// The entrance that is farthest from the way in, and the heading on which it is left. A vault has none.
fn way_out(site: &Site) -> Option<(Cell, Cell)> {
    let (way_in, _) = way_in(site.piece)?;
    let (door, outside) = entrances(site.piece).max_by_key(|(cell, _)| cell.steps_to(way_in))?;
    (door != way_in).then(|| (site.place(door), site.turn(outside - door)))
}

fn step(from: Cell, heading: Cell, steps: i32) -> Cell {
    from + Cell::new(heading.x * steps, heading.y * steps)
}

/// The part of `offset` that lies along `heading`.
fn along(offset: Cell, heading: Cell) -> i32 {
    offset.x * heading.x + offset.y * heading.y
}

/// The box with these corners, and a margin round it.
fn between(one: Cell, other: Cell, margin: u32) -> Area {
    Area::around(one, margin).union(Area::around(other, margin))
}
