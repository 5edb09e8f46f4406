//! The nearest other monster of the same kind.
//!
//! This is the one attractor with no stored map. A shared one would include the reader, who would
//! run from itself, so each reader searches the few cells round it where monsters stand now.

use std::cell::RefCell;

use bevy::prelude::*;

use super::{Around, Attraction, Owner, Reader};
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Scan, Tile};
use crate::rules::Builtin;
use crate::world::Crowd;

pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Kin;

impl Attraction for Kin {
    const MAP: Builtin = Builtin::Kin;

    fn owner(_reader: &Reader) -> Option<Owner> {
        None
    }
}

thread_local! {
    static SEARCH: RefCell<(Vec<Goal>, Field)> = RefCell::default();
}

/// The distance to kin round `centre`, up to one step beyond `range`.
pub(super) fn around(reader: &Reader, crowd: &Crowd, grid: &Grid, centre: Cell, range: u32) -> Around {
    let kind = crowd.kind(reader.id);
    let beyond = i64::from(range + 1) * 100;
    let searched = Area::around(centre, range + 1);
    SEARCH.with_borrow_mut(|(kin, field)| {
        kin.clear();
        crowd.visit(searched, |cell, id| {
            if id != reader.id && crowd.kind(id) == kind {
                kin.push(Goal::at(cell));
            }
        });
        if kin.is_empty() {
            return [beyond; 9];
        }
        let cells: [Cell; 9] =
            std::array::from_fn(|n| Cell::STEPS.get(n).map_or(centre, |&step| centre + step));
        // Over open floor, the walk is as the crow flies.
        if searched.cells().all(|cell| grid.tile(cell) == Tile::FLOOR) {
            return cells.map(|cell| {
                kin.iter().map(|other| i64::from(other.cell.steps_to(cell)) * 100).fold(beyond, i64::min)
            });
        }
        field.fill_with(
            grid,
            kin.iter().copied(),
            Scan::new().within(searched).range(Distance::steps(range as i32)),
        );
        cells.map(|cell| field.get(cell).map_or(beyond, Distance::to_hundredths))
    })
}
