//! Packs make room: those at the quarry shift round it, so that one more can get at it.

use super::surroundings::Surroundings;
use crate::attractors::Term;
use crate::field::Cell;
use crate::rules::Faculty;
use crate::world::{CreatureId, Monster, Pack};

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

    /// The moves, each from one cell to the next. The last comes first, so that each destination is empty.
    pub fn shifts(self) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.length).rev().map(move |place| (self.cell(place), self.cell(place + 1)))
    }
}

/// The shortest shift that would free one of the `wanted` cells beside its quarry for this member of a pack.
pub(super) fn room_to_make(
    around: &Surroundings,
    mover: &Monster,
    lead: Term,
    wanted: &[Cell],
) -> Option<Arc> {
    if !lead.want.attracts() || *mover.pack == Pack::Alone {
        return None;
    }
    let quarry = if around.rules[lead.motive.map].hunts_player {
        CreatureId::PLAYER
    } else if lead.motive.is_for_quarry {
        mover.memory.quarry?
    } else {
        return None;
    };
    let centre = around.creature(quarry)?.at;
    if mover.at.steps_to(centre) != 2 {
        return None;
    }
    let wanted = wanted.iter().copied().filter(|&cell| around.ground.adjoins(cell, centre));
    let firsts = wanted.filter_map(|cell| RING.iter().position(|&step| centre + step == cell));
    let arcs = firsts.flat_map(|first| [1, 7].map(|turn| Arc { centre, first, turn, length: 0 }));
    arcs.filter_map(|arc| extend_to_free_cell(around, mover, arc)).min_by_key(|arc| arc.length)
}

fn extend_to_free_cell(around: &Surroundings, mover: &Monster, arc: Arc) -> Option<Arc> {
    let leader = |monster: &Monster| match *monster.pack {
        Pack::Leads => Some(monster.who.id),
        Pack::Follows(leader) => Some(leader),
        Pack::Alone | Pack::Broken => None,
    };
    for length in 1..8 {
        let (from, to) = (arc.cell(length - 1), arc.cell(length));
        let holder = around.monster(around.crowd.at(from)?)?;
        let is_willing = leader(&holder)? == leader(mover)?
            && holder.state.pursues
            && !around.oversteps_limit(&holder, to)
            && !holder.is_kept_from(Faculty::Stepping)
            && !holder.is_kept_from(Faculty::Acting);
        if !is_willing
            || !around.is_safe(to, &around.rules[holder.way])
            || !around.ground.adjoins(to, arc.centre)
        {
            return None;
        }
        if around.crowd.at(to).is_none() {
            return Some(Arc { length, ..arc });
        }
    }
    None
}
