//! The plugin's own [`Crowd`]: an index of who will stand where.

use bevy::prelude::*;

use super::{Agent, Crowd, Passing};
use crate::field::prefetch::{AHEAD, prefetch};
use crate::field::{Area, Cell};

pub(super) struct Occupant {
    pub entity: Entity,
    pub at: Cell,
    /// `None` for one that is only solid.
    flock: Option<u32>,
    /// It has moved in this round, or cannot.
    pub settled: bool,
    /// It was put in a cell with another.
    shares: bool,
    /// That other, as a place in the list plus one.
    under: u32,
}

#[derive(Default)]
pub(super) struct Occupancy {
    area: Area,
    /// A bit for each cell, in rows with a spare ring round them. It stays in the cache, and `cells` does not.
    taken: Vec<u8>,
    /// The place in `occupants` of whoever has a cell that is taken.
    cells: Vec<u32>,
    pub occupants: Vec<Occupant>,
    /// By the entity's index. It is right only for those that are in `occupants`.
    places: Vec<u32>,
}

impl Occupancy {
    pub fn clear(&mut self, area: Area) {
        self.area = area;
        self.cells.resize(area.len(), 0);
        self.taken.clear();
        self.taken.resize(self.row_length() * (area.height() as usize + 2) / 8 + 2, 0);
        self.occupants.clear();
    }

    /// Returns its place. It is in no cell until [`Occupancy::index`].
    #[inline]
    pub fn add(&mut self, entity: Entity, at: Cell, agent: Option<&Agent>) -> u32 {
        let (place, slot) = (self.occupants.len() as u32, entity.index_u32() as usize);
        let (flock, settled) = (agent.map(|it| it.flock), agent.is_none_or(|it| it.steps == 0));
        self.occupants.push(Occupant { entity, at, flock, settled, shares: false, under: 0 });
        if self.places.len() <= slot {
            self.places.resize(slot + 1, 0);
        }
        self.places[slot] = place;
        place
    }

    /// Puts all who have been added in their cells.
    pub fn index(&mut self) {
        for place in 0..self.occupants.len() {
            self.occupants.get(place + 2 * AHEAD).into_iter().for_each(|later| self.prefetch(later.at));
            let at = self.occupants[place].at;
            if let Some(other) = self.place_at(at) {
                self.occupants[other].shares = true;
                (self.occupants[place].shares, self.occupants[place].under) = (true, other as u32 + 1);
            }
            self.put(at, Some(place as u32));
        }
    }

    #[inline]
    pub fn prefetch(&self, cell: Cell) {
        self.area.index(cell).into_iter().for_each(|index| prefetch(&self.cells[index]));
    }

    fn place_of(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.index_u32() as usize)? as usize;
        (self.occupants.get(place)?.entity == entity).then_some(place)
    }

    #[inline]
    pub fn place_at(&self, cell: Cell) -> Option<usize> {
        self.area.index(cell).filter(|_| !self.is_free(cell)).map(|index| self.cells[index] as usize)
    }

    /// To a free cell.
    #[inline]
    pub fn shift(&mut self, place: usize, to: Cell) {
        let Occupant { at: from, under, shares, .. } = self.occupants[place];
        match shares.then(|| self.place_at(from)).flatten().filter(|&top| top != place) {
            None => self.put(from, under.checked_sub(1)),
            Some(mut above) => {
                while self.occupants[above].under as usize != place + 1 {
                    above = self.occupants[above].under as usize - 1;
                }
                self.occupants[above].under = under;
            }
        }
        self.settle(place, to);
    }

    /// Each must be on top in its cell.
    pub fn trade(&mut self, one: usize, other: usize) {
        let [here, there] = [one, other].map(|place| self.occupants[place].at);
        self.settle(one, there);
        self.settle(other, here);
    }

    #[inline]
    fn settle(&mut self, place: usize, at: Cell) {
        self.put(at, Some(place as u32));
        let occupant = &mut self.occupants[place];
        (occupant.at, occupant.under, occupant.settled) = (at, 0, true);
    }

    #[inline]
    fn put(&mut self, cell: Cell, place: Option<u32>) {
        let Some(index) = self.area.index(cell) else { return };
        let bit = self.bit(cell);
        let byte = &mut self.taken[bit / 8];
        *byte = *byte & !(1 << (bit % 8)) | u8::from(place.is_some()) << (bit % 8);
        place.into_iter().for_each(|place| self.cells[index] = place);
    }

    #[inline]
    fn row_length(&self) -> usize {
        self.area.width() as usize + 2
    }

    /// Of a cell in its area.
    #[inline]
    fn bit(&self, cell: Cell) -> usize {
        let offset = cell - self.area.first();
        (offset.y as usize + 1) * self.row_length() + offset.x as usize + 1
    }
}

impl Crowd for Occupancy {
    fn occupant(&self, cell: Cell) -> Option<Entity> {
        self.place_at(cell).map(|place| self.occupants[place].entity)
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        !self.area.contains(cell) || self.taken[self.bit(cell) / 8] >> (self.bit(cell) % 8) & 1 == 0
    }

    #[inline]
    fn free_round(&self, cell: Cell) -> u8 {
        if !self.area.contains(cell) {
            return 0;
        }
        let three = |first: usize| {
            u16::from_le_bytes([self.taken[first / 8], self.taken[first / 8 + 1]]) >> (first % 8)
        };
        let (west, row) = (self.bit(cell) - 1, self.row_length());
        let (above, level, below) = (three(west - row), three(west), three(west + row));
        let taken = [above >> 1, level, level >> 2, below >> 1, above, above >> 2, below, below >> 2];
        !(0..8).fold(0, |all, n| all | (taken[n] as u8 & 1) << n)
    }

    fn find_flock(&self, agent: Entity, area: Area, found: &mut Vec<Cell>) {
        let flock = self.place_of(agent).and_then(|place| self.occupants[place].flock);
        let is_mate = |&cell: &Cell| {
            let occupant = self.place_at(cell).map(|place| &self.occupants[place]);
            occupant.is_some_and(|it| it.entity != agent && it.flock == flock)
        };
        found.extend(area.intersection(self.area).cells().filter(is_mate));
    }

    /// A trade into a shared cell would only pass the sharing on.
    fn gives_way(&self, holder: Entity, mover: Entity, _why: Passing) -> bool {
        [holder, mover].into_iter().all(|entity| {
            let occupant = self.place_of(entity).map(|place| &self.occupants[place]);
            occupant.is_some_and(|it| !it.settled && it.under == 0 && self.occupant(it.at) == Some(entity))
        })
    }
}
