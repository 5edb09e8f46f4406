//! Set pieces: small levels, each built whole into a generated one and joined to it at its edge.

use rand::RngExt;

use super::{Blueprint, walk_from};
use crate::dungeon::{Ground, Level, Marker, Stream, Terrain};
use crate::field::{Area, Cell};
use crate::files::Problem;

/// Rock on every side of a piece, so that a corridor can go round it.
const MARGIN: u32 = 3;
const TRIES: usize = 40;

/// A piece, and where and which way round it lies.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub piece: &'a Level,
    /// Where the piece's first cell lies.
    pub origin: Cell,
    /// The steps on the level that a step across the piece and a step down it become.
    pub axes: [Cell; 2],
}

impl Site<'_> {
    /// The step on the level that this step in the piece becomes.
    pub fn turn(&self, step: Cell) -> Cell {
        let [across, down] = self.axes;
        Cell::new(across.x * step.x + down.x * step.y, across.y * step.x + down.y * step.y)
    }

    /// Where a cell of the piece lies on the level. A cell just off the piece lies just off the site.
    pub fn place(&self, cell: Cell) -> Cell {
        self.origin + self.turn(cell)
    }

    pub fn area(&self) -> Area {
        Area::around(self.origin, 0).union(Area::around(self.place(last_cell(self.piece)), 0))
    }
}

fn last_cell(piece: &Level) -> Cell {
    Cell::new(piece.area().width() as i32 - 1, piece.area().height() as i32 - 1)
}

pub(super) struct Sites<'a>(pub Vec<Site<'a>>);

impl<'a> Sites<'a> {
    pub fn claim(pieces: &[&'a Level], level: Area, stream: &mut Stream) -> Self {
        let mut sites = Self(Vec::new());
        for &piece in pieces.iter().filter(|piece| fits(piece, level.width(), level.height())) {
            let (width, height) = (piece.area().width(), piece.area().height());
            let mut anywhere = || {
                let x = stream.random_range(MARGIN..=level.width() - width - MARGIN);
                let first = Cell::new(
                    x as i32,
                    stream.random_range(MARGIN..=level.height() - height - MARGIN) as i32,
                );
                let last = first + Cell::new(width as i32 - 1, height as i32 - 1);
                [0, MARGIN].map(|margin| Area::around(first, margin).union(Area::around(last, margin)))
            };
            if let Some([area, _]) =
                (0..TRIES).map(|_| anywhere()).find(|[_, spaced]| sites.leave_free(*spaced))
            {
                let [x, y] = stream.random::<[bool; 2]>().map(i32::from);
                let origin = area.first() + Cell::new(x * last_cell(piece).x, y * last_cell(piece).y);
                sites.0.push(Site {
                    piece,
                    origin,
                    axes: [Cell::new(1 - 2 * x, 0), Cell::new(0, 1 - 2 * y)],
                });
            }
        }
        sites
    }

    pub fn areas(&self) -> Vec<Area> {
        self.0.iter().map(Site::area).collect()
    }

    pub fn leave_free(&self, area: Area) -> bool {
        self.0.iter().all(|site| site.area().intersection(area).is_empty())
    }

    pub fn hold(&self, cell: Cell) -> bool {
        self.0.iter().any(|site| site.area().contains(cell))
    }

    /// The cells just outside the ways in.
    pub fn porches(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|site| entrances(site.piece).map(|(_, porch)| site.place(porch)))
    }

    /// A way into the first piece.
    pub fn first(&self) -> Option<Cell> {
        self.porches().next()
    }

    /// Lays the terrain, and returns what stands on it. Only the first `@` counts.
    pub fn build(&self, ground: &mut Ground) -> Vec<(Cell, Marker)> {
        let mut markers: Vec<(Cell, Marker)> = Vec::new();
        for (number, site) in self.0.iter().enumerate() {
            for cell in site.piece.area().cells() {
                ground.lay(site.place(cell), site.piece.ground.id(cell));
            }
            for (cell, mut marker) in site.piece.markers.iter().cloned() {
                match &mut marker {
                    Marker::Monster(_, placement) => {
                        for pack in placement.pack.iter_mut() {
                            *pack = format!("{number} {pack}");
                        }
                        let places = placement
                            .lair
                            .iter_mut()
                            .chain(&mut placement.last_seen)
                            .chain(&mut placement.route);
                        for place in places {
                            *place = site.place(*place);
                        }
                    }
                    Marker::Player(_) if markers.iter().any(|it| matches!(it.1, Marker::Player(_))) => {
                        continue;
                    }
                    _ => {}
                }
                markers.push((site.place(cell), marker));
            }
        }
        markers
    }
}

/// The width and height of the smallest level that holds it.
pub(super) fn room_for(piece: &Level) -> [u32; 2] {
    [piece.area().width(), piece.area().height()].map(|side| side + 2 * MARGIN)
}

fn fits(piece: &Level, width: u32, height: u32) -> bool {
    room_for(piece)[0] <= width && room_for(piece)[1] <= height
}

/// The piece as a level by itself, with stairs where corridors would have joined it.
pub(crate) fn on_its_own(piece: &Level) -> Level {
    let mut level = piece.clone();
    for (cell, _) in entrances(piece) {
        level.ground.lay(cell, Terrain::Stairs);
    }
    level
}

pub(crate) fn is_on_edge(area: Area, cell: Cell) -> bool {
    area.contains(cell) && cell.neighbours().iter().any(|&near| !area.contains(near))
}

/// The dry cells on its edge, each with the cell outside.
pub(super) fn entrances(piece: &Level) -> impl Iterator<Item = (Cell, Cell)> {
    piece.area().cells().filter(|&cell| piece.ground.is_firm(cell)).filter_map(|cell| {
        let outside = cell.neighbours().into_iter().take(4).find(|&near| !piece.area().contains(near))?;
        Some((cell, outside))
    })
}

/// A piece must keep the promise of a generated level: all of it can be reached on foot, once its gates are open.
/// `opened` gives its ground as one who comes in at that cell could leave it.
pub(crate) fn check_piece(piece: &Level, opened: impl Fn(Cell) -> Ground) -> Result<(), Problem> {
    let cause = "a piece needs a way in: floor or a door on its edge";
    let (way_in, _) = entrances(piece).next().ok_or_else(|| Problem::new(&piece.name, cause))?;
    let walk = walk_from(&opened(way_in), way_in);
    let must_reach = |&cell: &Cell| piece.ground.is_firm(cell) || piece.player() == Some(cell);
    if let Some(cell) = piece.area().cells().filter(must_reach).find(|&cell| walk.get(cell).is_none()) {
        let cause =
            "no straight steps over dry floor lead here from the way in, and no gate that can be opened";
        return Err(piece.problem_at(cell, cause.into()));
    }
    if piece.encounter.is_some() && !piece.is_vault() && entrances(piece).count() < 2 {
        let cause =
            "an encounter needs a way in and a way out on its edge, or else a `Prize` to make it a vault";
        return Err(Problem::new(&piece.name, cause));
    }
    // The level's corridors may pass through a piece, so no gate may part its ways in.
    let walk = walk_from(&piece.ground, way_in);
    match entrances(piece).map(|(cell, _)| cell).chain(piece.player()).find(|&cell| walk.get(cell).is_none())
    {
        Some(cell) => Err(piece.problem_at(cell, "a way in or the player may not be behind a gate".into())),
        None => Ok(()),
    }
}

impl Blueprint {
    pub fn has_room_for(&self, piece: &Level) -> Result<(), String> {
        let [width, height] = room_for(piece);
        if fits(piece, self.width.least, self.height.least) {
            Ok(())
        } else {
            Err(format!("needs a level of {width}×{height} at least"))
        }
    }
}
