//! Which maps are about to be read, and how much of each.

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::Filled;
use super::target::{Key, Target, is_large};
use crate::field::Cell;
use crate::steering::{Agent, AttractorId, Commitment, GridId, Grids, Position, Want, Weights};

/// A map of few readers with a longer range than this is filled out to its readers instead.
pub(crate) const NEARBY: u32 = 32;
/// A shared map with more readers than this is filled whole, which costs less than asking where each one is.
const MOST_READERS: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// Every value up to this many steps. `u32::MAX` is the whole map.
    UpTo(u32),
    /// The values within this many moves of this cell.
    Near(Cell, u32),
}

impl Need {
    pub const WHOLE: Need = Need::UpTo(u32::MAX);

    #[inline]
    pub fn of(want: &Want, at: Cell, moves: u32, grid: GridId, grids: &Grids) -> Need {
        let is_small = || Key::of(want, grid).is_some_and(|key| key.must_stay_small(grids.get(grid)));
        match want.range() {
            Some(range) if range + want.near_enough > NEARBY && is_small() => Need::Near(at, moves),
            Some(range) => Need::UpTo(range + want.near_enough),
            None if !want.attracts() && !is_small() => Need::WHOLE,
            None => Need::Near(at, moves),
        }
    }
}

/// What is asked of one map.
pub(crate) struct Request {
    pub key: Key,
    /// Since the last fill.
    pub needs: Vec<Need>,
    /// The longest range asked for in this round and in the one before that it was asked in.
    pub widest: [u32; 2],
    pub asked_in: u64,
}

impl Request {
    /// Whether someone reads it with no range.
    pub fn is_read_far(&self) -> bool {
        self.needs.first() == Some(&Need::WHOLE) || matches!(self.needs.last(), Some(Need::Near(..)))
    }

    /// A range that is asked for early in a round is often widened later. Allowing for the last round's saves a second fill.
    pub fn range(&self) -> u32 {
        self.widest[0].max(self.widest[1])
    }

    /// The cells of those who read it with no range.
    pub fn readers(&self) -> impl Iterator<Item = Cell> {
        self.needs.iter().filter_map(|need| if let Need::Near(cell, _) = need { Some(*cell) } else { None })
    }

    pub fn for_one(key: Key, need: Need) -> Self {
        let need = if key.is_shared() && matches!(need, Need::Near(..)) { Need::WHOLE } else { need };
        let widest = if let Need::UpTo(steps) = need { steps } else { 0 };
        Self { key, needs: vec![need], widest: [widest, 0], asked_in: 0 }
    }
}

/// What is asked of one attractor. A request and its map have the same place in their lists.
#[derive(Default)]
pub(crate) struct Table {
    pub requests: Vec<Request>,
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
        if key.is_shared() {
            return self.shared.iter().find(|(other, _)| *other == key).map(|&(_, place)| place);
        }
        self.private.get(&key).copied()
    }

    #[inline]
    fn place_for(&mut self, key: Key) -> u32 {
        self.find(key).unwrap_or_else(|| {
            let request = Request { key, needs: Vec::new(), widest: [0; 2], asked_in: 0 };
            let place = self.vacant.pop().unwrap_or(self.requests.len() as u32);
            match self.requests.get_mut(place as usize) {
                Some(old) => *old = Request { needs: std::mem::take(&mut old.needs), ..request },
                None => self.requests.push(request),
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
        let request = &mut self.requests[place as usize];
        let (key, first) = (request.key, request.needs.is_empty());
        if std::mem::replace(&mut request.asked_in, round) != round {
            request.widest = [0, request.widest[0]];
        }
        let is_all_but_whole = || {
            request.widest[0] == u32::MAX
                || request.needs.len() >= MOST_READERS
                || !is_large(grids.get(key.grid))
        };
        let need = if key.is_shared() && matches!(need, Need::Near(..)) && is_all_but_whole() {
            Need::WHOLE
        } else {
            need
        };
        if let Need::UpTo(steps) = need {
            request.widest[0] = request.widest[0].max(steps);
        }
        // The longest range is kept first, and the readers' cells after it.
        match (request.needs.first_mut(), need) {
            (Some(Need::UpTo(most)), Need::UpTo(steps)) => *most = steps.max(*most),
            (_, Need::UpTo(_)) => request.needs.insert(0, need),
            (_, Need::Near(..)) => request.needs.push(need),
        }
        self.is_asked = true;
        if first && key.flee.is_some() && !key.must_stay_small(grids.get(key.grid)) {
            let threat = self.place_for(Key { flee: None, grid: grids.threat_of(key.grid), ..key });
            self.ask(threat, Need::WHOLE, round, grids);
            self.flights.push((place as usize, threat as usize));
        }
    }

    /// Maps to places come and go with their readers, and hand on their places.
    fn retire_unread(&mut self, round: u64) {
        for (request, place) in self.requests.iter_mut().zip(0..).filter(|(it, _)| it.asked_in + 1 < round) {
            if !request.key.is_shared() && self.private.remove(&request.key).is_some() {
                request.key.target = Target::Nothing;
                self.vacant.push(place);
            }
        }
    }
}

/// Which maps are about to be read, and how much of each.
#[derive(Resource, Default)]
pub(crate) struct Demand {
    tables: Vec<Table>,
    round: u64,
    pub has_budget: bool,
    /// What has been wrong with agents' weights, each once, and how many of those the game has been told of.
    mistakes: Vec<Mistake>,
    reported: usize,
}

impl Demand {
    pub(crate) fn round(&self) -> u64 {
        self.round
    }

    #[inline]
    pub(crate) fn table(&self, attractor: u16) -> Option<&Table> {
        self.tables.get(usize::from(attractor))
    }

    /// Whether two attractors are each to be read all over a grid of at least so many cells.
    pub(crate) fn is_heavy(&self, grids: &Grids, cells: usize) -> bool {
        let is_large = |it: &Request| it.is_read_far() && grids.get(it.key.grid).area().len() >= cells;
        let has_large =
            |table: &&Table| table.shared.iter().any(|&(_, place)| is_large(&table.requests[place as usize]));
        self.tables.iter().filter(|table| table.is_asked).filter(has_large).nth(1).is_some()
    }

    pub(crate) fn begin_round(&mut self) {
        self.round += 1;
        for table in &mut self.tables {
            table.retire_unread(self.round);
        }
    }

    pub(crate) fn clear(&mut self) {
        for table in self.tables.iter_mut().filter(|table| table.is_asked) {
            for request in &mut table.requests {
                request.needs.clear();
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
        self.ask_for(want, grid, Need::of(want, cell, 0, grid, &self.grids));
    }

    /// For its value in every cell.
    pub fn ask_everywhere(&mut self, want: &Want, grid: GridId) {
        self.ask_for(want, grid, Need::WHOLE);
    }

    /// For what an agent reads in choosing a step here, and in looking so many moves ahead.
    #[inline]
    pub(crate) fn ask_round(
        &mut self,
        at: Cell,
        moves: u32,
        agent: &Agent,
        commitment: &Commitment,
        weights: &Weights,
    ) {
        if weights.len() > Weights::MOST {
            self.note(Mistake::TooManyWants);
        }
        // The first grid is often missing while a level loads.
        if agent.grid != GridId::default() && !self.grids.has(agent.grid) {
            self.note(Mistake::NoGrid(agent.grid));
        }
        for want in weights.iter().take(Weights::MOST) {
            let need = Need::of(want, at, moves, agent.grid, &self.grids);
            self.ask_for(want, agent.grid, need);
            if let Need::Near(..) = need {
                for cell in
                    commitment.stalled_at().into_iter().chain(commitment.progress.detour.first().copied())
                {
                    self.ask(want, agent.grid, cell);
                }
            }
        }
    }

    pub(crate) fn grids(&self) -> &Grids {
        &self.grids
    }

    #[cold]
    fn note(&mut self, mistake: Mistake) {
        if !self.demand.mistakes.contains(&mistake) {
            self.demand.mistakes.push(mistake);
        }
    }

    #[inline]
    fn ask_for(&mut self, want: &Want, grid: GridId, need: Need) {
        let Some(key) = Key::of(want, grid) else { return };
        let Some(attractor) = self.filled.id_of(want.attractor) else {
            return self.note(Mistake::NeverAdded(want.attractor));
        };
        let (demand, attractor) = (self.demand.bypass_change_detection(), usize::from(attractor));
        if demand.tables.len() <= attractor {
            demand.tables.resize_with(attractor + 1, default);
        }
        let table = &mut demand.tables[attractor];
        let place = table.place_for(key);
        table.ask(place, need, demand.round, &self.grids);
    }
}

/// Asks for what each agent may read in this round, for a game that resolves steps itself.
pub(crate) fn ask_for_wanted_maps(
    mut requests: MapRequests,
    agents: Query<(&Position, &Agent, &Commitment, &Weights)>,
) {
    for (at, agent, commitment, weights) in &agents {
        // One that sits this round out may still be surveyed by those who want its cell.
        requests.ask_round(at.0, agent.steps.clamp(1, 1000), agent, commitment, weights);
    }
}

#[derive(PartialEq)]
enum Mistake {
    NeverAdded(AttractorId),
    TooManyWants,
    NoGrid(GridId),
}

/// Hands each new mistake to Bevy's error handler, which logs it as a warning.
pub(crate) fn report_mistakes(mut demand: ResMut<Demand>) -> Result {
    let mut lines = Vec::new();
    for mistake in &demand.mistakes[demand.reported..] {
        lines.push(match mistake {
            Mistake::NeverAdded(id) => format!("A want for {id:?} is left out, because the app never called add_attractor or init_attractor for it."),
            Mistake::NoGrid(id) => format!("An agent cannot move, because it is on {id:?}, which is not among the Grids."),
            Mistake::TooManyWants => format!("An agent has more than {} wants, and the rest are left out.", Weights::MOST),
        });
    }
    if lines.is_empty() {
        return Ok(());
    }
    demand.reported = demand.mistakes.len();
    Err(BevyError::warning(lines.join("\n")))
}
