//! Which maps are about to be read, and how much of each.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::maps::Filled;
use super::{GridId, Grids, Target, Want, new_revision};
use crate::field::{Cell, Coefficient, Grid};

/// Which of an attractor's maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub target: Target,
    pub grid: GridId,
    pub flee: Option<Coefficient>,
}

impl Key {
    /// `None` for a want that reads no stored map.
    #[inline]
    pub fn of(want: &Want, grid: GridId) -> Option<Key> {
        let stored = !matches!(want.target, Target::Nothing | Target::Flock) && want.parts != 0;
        stored.then_some(Key { target: want.target, grid, flee: want.flight() })
    }

    pub fn group(self) -> Option<u32> {
        if let Target::Goals(group) | Target::GoalsBut(group, _) = self.target { Some(group) } else { None }
    }

    #[inline]
    pub fn is_shared(self) -> bool {
        matches!(self.target, Target::Goals(_))
    }

    /// Whether each of thousands of readers could have its own, on a grid too large for so many whole ones.
    #[inline]
    pub fn must_stay_small(self, grid: &Grid) -> bool {
        !self.is_shared() && grid.area().len() > LARGEST_PRIVATE
    }
}

/// The most cells that a map with few readers keeps.
pub(super) const LARGEST_PRIVATE: usize = 100 * 100;
/// How far such a map reaches, where it cannot be cut down to its readers.
pub(super) const NEARBY: u32 = 32;

/// Where a want's map is. The default is nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub attractor: u16,
    pub grid: GridId,
    pub place: u32,
    /// The place is still its own for as long as it has this ticket, which is never 0.
    pub ticket: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// Every value up to this many steps. `u32::MAX` is the whole map.
    UpTo(u32),
    /// The values within this many moves of this cell.
    Near(Cell, u32),
}

impl Need {
    pub const WHOLE: Need = Need::UpTo(u32::MAX);

    #[inline]
    fn of(want: &Want, at: Cell, moves: u32, grid: GridId, grids: &Grids) -> Need {
        let is_small = || Key::of(want, grid).is_some_and(|key| key.must_stay_small(grids.get(grid)));
        match want.range {
            Some(range) if range + want.flat > NEARBY && is_small() => Need::Near(at, moves),
            Some(range) => Need::UpTo(range + want.flat),
            None if want.parts < 0 => Need::WHOLE,
            None => Need::Near(at, moves),
        }
    }
}

/// What is asked of one map.
pub(super) struct Request {
    pub key: Key,
    pub ticket: u64,
    /// Since the last fill.
    pub needs: Vec<Need>,
    /// Any lesser range has been asked for already, in this round and since the last fill.
    covered: u64,
    /// The longest range asked for in this round and in the one before that it was asked in.
    pub widest: [u32; 2],
    pub asked_in: u64,
}

/// One attractor's slots.
#[derive(Default)]
pub(super) struct Table {
    pub slots: Vec<Request>,
    /// The flee maps asked for, each with the map that it is seeded from.
    pub flights: Vec<(usize, usize)>,
    pub is_asked: bool,
    /// A few are searched faster than they are hashed.
    shared: Vec<(Key, u32)>,
    /// For lookup only, so its order cannot matter.
    private: HashMap<Key, u32>,
    vacant: Vec<u32>,
}

impl Table {
    #[inline]
    pub fn find(&self, key: Key) -> Option<u32> {
        match key.is_shared() {
            true => self.shared.iter().find(|(other, _)| *other == key).map(|&(_, place)| place),
            false => self.private.get(&key).copied(),
        }
    }

    #[inline]
    fn slot_for(&mut self, key: Key) -> u32 {
        self.find(key).unwrap_or_else(|| {
            let ticket = new_revision();
            let request = Request { key, ticket, needs: Vec::new(), covered: 0, widest: [0; 2], asked_in: 0 };
            let place = self.vacant.pop().unwrap_or(self.slots.len() as u32);
            match self.slots.get_mut(place as usize) {
                Some(old) => *old = Request { needs: std::mem::take(&mut old.needs), ..request },
                None => self.slots.push(request),
            }
            if key.is_shared() {
                self.shared.push((key, place))
            } else {
                _ = self.private.insert(key, place)
            }
            place
        })
    }

    #[inline]
    fn ask(&mut self, place: u32, need: Need, round: u64, grids: &Grids) {
        let request = &mut self.slots[place as usize];
        let (key, first) = (request.key, request.needs.is_empty());
        if std::mem::replace(&mut request.asked_in, round) != round {
            request.widest = [0, request.widest[0]];
        }
        // A shared map has many readers, so it keeps only the greatest need.
        let need = if key.is_shared() && matches!(need, Need::Near(..)) { Need::WHOLE } else { need };
        if let Need::UpTo(steps) = need {
            request.widest[0] = request.widest[0].max(steps);
            request.covered = request.covered.max(if key.is_shared() { u64::from(steps) + 1 } else { 0 });
        }
        match (request.needs.last_mut(), need) {
            (Some(Need::UpTo(most)), Need::UpTo(steps)) => *most = steps.max(*most),
            _ => request.needs.push(need),
        }
        self.is_asked = true;
        if first && key.flee.is_some() && !key.must_stay_small(grids.get(key.grid)) {
            let threat = self.slot_for(Key { flee: None, grid: grids.threat_of(key.grid), ..key });
            self.ask(threat, Need::WHOLE, round, grids);
            self.flights.push((place as usize, threat as usize));
        }
    }

    /// Maps to places come and go with their readers, and hand on their slots.
    fn retire_unread(&mut self, round: u64) {
        for (request, place) in self.slots.iter_mut().zip(0..).filter(|(it, _)| it.asked_in + 1 < round) {
            if !request.key.is_shared() && self.private.remove(&request.key).is_some() {
                (request.key.target, request.ticket) = (Target::Nothing, u64::MAX);
                self.vacant.push(place);
            }
        }
    }
}

/// Which maps are about to be read, and how much of each. Insert the default to start afresh.
#[derive(Resource, Default)]
pub struct Demand {
    tables: Vec<Table>,
    round: u64,
}

impl Demand {
    pub(super) fn round(&self) -> u64 {
        self.round
    }

    #[inline]
    pub(super) fn table(&self, attractor: u16) -> Option<&Table> {
        self.tables.get(usize::from(attractor))
    }

    /// The request that `want` was bound to, if that still stands.
    #[inline(always)]
    fn kept(&self, want: &Want, grid: GridId) -> Option<&Request> {
        let request = self.table(want.slot.attractor)?.slots.get(want.slot.place as usize)?;
        (request.ticket == want.slot.ticket && want.slot.grid == grid).then_some(request)
    }

    /// Whether another has asked for all that `want` reads, as nearly all of a crowd find.
    #[inline(always)]
    fn covers(&self, want: &Want, grid: GridId) -> bool {
        let steps = want.range.map_or(u32::MAX, |range| range + want.flat);
        self.kept(want, grid).is_some_and(|request| u64::from(steps) < request.covered)
    }

    /// Whether two attractors are each to be read all over a grid of at least so many cells.
    pub(super) fn is_heavy(&self, grids: &Grids, cells: usize) -> bool {
        let is_large =
            |it: &Request| it.needs.contains(&Need::WHOLE) && grids.get(it.key.grid).area().len() >= cells;
        let has_large =
            |table: &&Table| table.shared.iter().any(|&(_, place)| is_large(&table.slots[place as usize]));
        self.tables.iter().filter(|table| table.is_asked).filter(has_large).nth(1).is_some()
    }

    pub(super) fn begin_round(&mut self) {
        self.round += 1;
        for table in &mut self.tables {
            table.retire_unread(self.round);
            table.slots.iter_mut().for_each(|request| request.covered = 0);
        }
    }

    pub(super) fn clear(&mut self) {
        for table in self.tables.iter_mut().filter(|table| table.is_asked) {
            for request in &mut table.slots {
                request.needs.clear();
                request.covered = 0;
            }
            table.flights.clear();
            table.is_asked = false;
        }
    }
}

/// Asks for maps that no agent's weights read, such as those that decide a change of mind. They
/// can be read through [`Maps`](super::Maps) after the next [`fill_maps`](super::fill_maps).
#[derive(SystemParam)]
pub struct MapRequests<'w> {
    demand: ResMut<'w, Demand>,
    filled: Res<'w, Filled>,
    grids: Res<'w, Grids>,
}

impl MapRequests<'_> {
    /// For the value of `want` at `cell`, to one who moves on `grid`.
    #[inline]
    pub fn ask(&mut self, want: &Want, grid: GridId, cell: Cell) {
        self.bind(want, grid, Need::of(want, cell, 0, grid, &self.grids));
    }

    /// For its value in every cell.
    pub fn ask_everywhere(&mut self, want: &Want, grid: GridId) {
        self.bind(want, grid, Need::WHOLE);
    }

    /// Binds `want`, and asks for what so many moves from `at` will read.
    #[inline]
    pub(super) fn ask_for_steps(
        &mut self,
        want: &mut Want,
        grid: GridId,
        at: Cell,
        moves: u32,
        stalled_at: Option<Cell>,
    ) {
        if self.demand.covers(want, grid) {
            return;
        }
        let need = Need::of(want, at, moves, grid, &self.grids);
        want.slot = self.bind(want, grid, need).unwrap_or_default();
        if let Some(stalled_at) = stalled_at.filter(|_| matches!(need, Need::Near(..))) {
            self.ask(want, grid, stalled_at);
        }
    }

    /// A want keeps its slot until it asks for another map, so most are bound with no search.
    #[inline]
    fn bind(&mut self, want: &Want, grid: GridId, need: Need) -> Option<Slot> {
        let demand = self.demand.bypass_change_detection();
        let slot = match demand.kept(want, grid) {
            Some(_) => want.slot,
            None => {
                let (key, attractor) = (Key::of(want, grid)?, self.filled.id_of(want.attractor)?);
                demand.tables.resize_with(demand.tables.len().max(usize::from(attractor) + 1), default);
                let table = &mut demand.tables[usize::from(attractor)];
                let place = table.slot_for(key);
                Slot { attractor, grid, place, ticket: table.slots[place as usize].ticket }
            }
        };
        demand.tables[usize::from(slot.attractor)].ask(slot.place, need, demand.round, &self.grids);
        Some(slot)
    }
}
