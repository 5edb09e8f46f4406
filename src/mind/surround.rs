//! Packs make room: those at the quarry shift round it, so that one more can get at it.

use super::surroundings::{Actor, Surroundings};
use crate::attractors::{MapWant, Mark};
use crate::field::Cell;
use crate::rules::Faculty;
use crate::steering::Want;
use crate::world::{ActorId, Pack};

/// The cells round a creature, in a circle.
const RING: [Cell; 8] = {
    let [north, west, east, south, north_west, north_east, south_west, south_east] = Cell::STEPS;
    [north, north_east, east, south_east, south, south_west, west, north_west]
};

/// A shift of everyone on an arc round `centre`, each to the next cell. The last cell is free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    centre: Cell,
    first: usize,
    /// 1 or 7, for one way round or the other.
    turn: usize,
    length: usize,
}

impl Arc {
    pub fn cell(self, place: usize) -> Cell {
        self.centre + RING[(self.first + place * self.turn) % 8]
    }

    /// Each from one cell to the next, in an order in which that is free.
    pub fn shifts(self) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.length).rev().map(move |place| (self.cell(place), self.cell(place + 1)))
    }
}

impl Surroundings<'_, '_> {
    /// The shortest shift that would free a cell beside its quarry for this member of a pack.
    pub fn room_to_make(&self, mover: &Actor, lead: &Want, wanted: &[Cell]) -> Option<Arc> {
        let map = &self.rules[lead.map()];
        let quarry = if map.hunts_player {
            Some(ActorId::PLAYER)
        } else {
            mover.memory.quarry.filter(|_| lead.is(Mark::Quarry))
        };
        let centre = self.being(quarry.filter(|_| lead.attracts() && mover.pack != Pack::Alone)?)?.at;
        if mover.at.steps_to(centre) != 2 {
            return None;
        }
        let wanted = wanted.iter().copied().filter(|&cell| self.ground.adjoins(cell, centre));
        let firsts = wanted.filter_map(|cell| RING.iter().position(|&step| centre + step == cell));
        let arcs = firsts.flat_map(|first| [1, 7].map(|turn| Arc { centre, first, turn, length: 0 }));
        arcs.filter_map(|arc| self.extend_to_free_cell(mover, arc)).min_by_key(|arc| arc.length)
    }

    fn extend_to_free_cell(&self, mover: &Actor, arc: Arc) -> Option<Arc> {
        let leader = |actor: &Actor| match actor.pack {
            Pack::Leads => Some(actor.who.id),
            Pack::Follows(leader) => Some(leader),
            Pack::Alone | Pack::Broken => None,
        };
        for length in 1..8 {
            let (from, to) = (arc.cell(length - 1), arc.cell(length));
            let holder = self.actor(self.crowd.at(from)?)?;

            let willing = leader(&holder)? == leader(mover)?
                && holder.state().pursues
                && !self.oversteps_limit(&holder, to)
                && ![Faculty::Stepping, Faculty::Acting].iter().any(|&faculty| holder.is_kept_from(faculty));
            let room = self.is_safe(to, &self.rules[holder.way]);
            if !(willing && room && self.ground.adjoins(to, arc.centre)) {
                return None;
            } else if self.crowd.at(to).is_none() {
                return Some(Arc { length, ..arc });
            }
        }
        None
    }
}
