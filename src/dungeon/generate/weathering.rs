//! Small changes to each piece on a floor, so that one met again is not the same cell for cell.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::dungeon::{Level, Marker, Stream, Terrain, is_on_edge};
use crate::field::{Area, Cell};

const DIAGONALS: [Cell; 4] = [Cell::new(1, 1), Cell::new(1, -1), Cell::new(-1, 1), Cell::new(-1, -1)];

pub(super) fn weather(level: &mut Level, stream: &mut Stream) {
    for site in level.sites.clone() {
        shuffle_monsters(level, site, stream);
        fill_corners(level, site, stream);
    }
}

fn is_plain(level: &Level, cell: Cell) -> bool {
    level.ground.id(cell).builtin() == Some(Terrain::Floor)
}

fn is_bare(level: &Level, cell: Cell) -> bool {
    is_plain(level, cell) && level.markers.iter().all(|&(at, _)| at != cell)
}

/// Each may take one step. One that keeps a door, or that the piece has given an effect, stays where it was put.
fn shuffle_monsters(level: &mut Level, site: Area, stream: &mut Stream) {
    for place in 0..level.markers.len() {
        let (at, marker) = &level.markers[place];
        let is_loose = match marker {
            Marker::Monster(_, placement) => placement.under.is_empty(),
            // A letter is a monster.
            Marker::Glyph(glyph) => glyph.is_ascii_alphabetic(),
            _ => false,
        };
        if !is_loose || !site.contains(*at) || is_on_edge(site, *at) || !is_plain(level, *at) {
            continue;
        }
        // It keeps out of doorways and off ledges, where it would change what the piece asks.
        let is_open = |&cell: &Cell| {
            let sides = Cell::STEPS[..4].iter().filter(|&&step| is_plain(level, cell + step));
            is_bare(level, cell)
                && !is_on_edge(site, cell)
                && level.ground.adjoins(*at, cell)
                && sides.count() >= 3
        };
        let cells = Vec::from_iter(at.neighbours().into_iter().filter(is_open).chain([*at]));
        level.markers[place].0 = cells.choose(stream).copied().unwrap_or(*at);
    }
    level.markers.sort_by_key(|(cell, _)| *cell);
}

/// A corner is walled up only if the three cells round it are bare, so no way is ever cut.
fn fill_corners(level: &mut Level, site: Area, stream: &mut Stream) {
    for cell in site.cells().filter(|&cell| !is_on_edge(site, cell)) {
        let is_corner = |out: &Cell| {
            let (across, down) = (Cell::new(out.x, 0), Cell::new(0, out.y));
            [cell + across, cell + down].iter().all(|&wall| level.ground.at(wall) == Terrain::Wall)
                && [cell, cell - across, cell - down, cell - *out].iter().all(|&near| is_bare(level, near))
        };
        if DIAGONALS.iter().any(is_corner) && stream.random_ratio(2, 5) {
            level.ground.lay(cell, Terrain::Wall);
        }
    }
}
