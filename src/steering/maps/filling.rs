//! Fills the maps that have been asked for, on several threads where that pays.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::schedule::MultiThreadedExecutor;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::ParallelSliceMut;

use super::Filled;
use super::map::{Map, Source, far_reader};
use super::requests::{Demand, Request, Table};
use super::target::Key;
use crate::steering::{AttractorId, FillMaps, Goals, Grids, new_revision, task_pool};

/// An attractor with this many maps has them filled on separate threads.
const MAPS_WORTH_THREADS: usize = 500;
/// Maps with this many cells are filled on separate threads, if there are two or more.
const CELLS_WORTH_A_THREAD: usize = 100_000;
/// A map of this many cells is freed once it has gone unread for so many rounds.
const LARGE: usize = 500_000;
const UNREAD_FOR: u64 = 8;

/// Limits how many cells each attractor fills in one round for [places](super::Target::Place) and other maps of one reader, so that a thousand new
/// orders do not make one long frame. An agent whose map is not ready stands still for the round. Work is counted in cells and
/// never in time, so a run still comes out the same on every machine. Maps that all share are not put off.
///
/// ```
/// bevy::prelude::App::new().insert_resource(downhill::steering::FillBudget(200_000));
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource)]
pub struct FillBudget(pub usize);

/// A set of goals. No other set has its revision, so a map can tell whether it was filled from this one.
#[derive(Clone)]
pub(crate) struct GoalGroup {
    pub goals: Arc<Goals>,
    pub(super) revision: u64,
}

impl GoalGroup {
    pub fn new(goals: Goals) -> Self {
        Self { goals: Arc::new(goals), revision: new_revision() }
    }
}

/// One attractor's maps, in the order of their requests.
#[derive(Default)]
pub(crate) struct MapSet {
    /// [`Filled`] shares these, so that a sum can read them without knowing the attractor's type.
    maps: Arc<Vec<Map>>,
    pub fills: u64,
    /// The map at which the last round's budget ran out. The next begins there, so that none waits for ever.
    next_in_line: usize,
}

/// Returns whether the attractor is new to this world.
pub(crate) fn register_attractor(world: &mut World, attractor: AttractorId) -> bool {
    world.init_resource::<Demand>();
    #[cfg(feature = "personalities")]
    crate::steering::personality::Vocabulary::add_attractor(world, attractor);
    world.get_resource_or_init::<Filled>().register(attractor)
}

/// Fills what agents and [`MapRequests`](super::MapRequests) have asked for. The plugin runs it in
/// [`Fill`](crate::steering::SteeringSystems::Fill). Add it between [`Goals`](crate::steering::SteeringSystems::Goals)
/// and [`Bind`](crate::steering::SteeringSystems::Bind) too, to read maps before choosing weights.
pub fn fill_maps(world: &mut World) {
    world.init_resource::<Grids>();
    _ = world.try_schedule_scope(FillMaps, |world, schedule| {
        world.resource_scope(|world, mut filled: Mut<Filled>| filled.let_go(world.resource()));
        world.resource_mut::<Demand>().has_budget = world.contains_resource::<FillBudget>();
        let is_heavy = world.resource::<Demand>().is_heavy(world.resource(), CELLS_WORTH_A_THREAD);
        if is_heavy && !world.contains_resource::<FillsInParallel>() {
            world.insert_resource(FillsInParallel);
            schedule.set_executor(MultiThreadedExecutor::new());
        }
        schedule.run(world);
        world.resource_mut::<Demand>().clear();
    });
}

/// Once maps have been large enough for that to pay, each attractor's are filled on a thread of their own.
#[derive(Resource)]
struct FillsInParallel;

#[derive(SystemParam)]
pub(crate) struct MapFiller<'w, 's> {
    demand: Res<'w, Demand>,
    grids: Res<'w, Grids>,
    filled: Res<'w, Filled>,
    budget: Option<Res<'w, FillBudget>>,
    commands: Commands<'w, 's>,
}

impl MapFiller<'_, '_> {
    /// Tells those who read maps what the attractor's goals now are.
    pub fn share_goals(&mut self, attractor: AttractorId, groups: &BTreeMap<u32, GoalGroup>) {
        let (Some(id), groups) = (self.filled.id_of(attractor), groups.clone()) else { return };
        self.commands
            .queue(move |world: &mut World| world.resource_mut::<Filled>().goals[usize::from(id)] = groups);
    }

    /// Fills each map that has been asked for, if it is stale or does not reach far enough.
    pub fn fill_requested_maps(
        &mut self,
        attractor: AttractorId,
        groups: &BTreeMap<u32, GoalGroup>,
        set: &mut MapSet,
    ) {
        let Some(id) = self.filled.id_of(attractor) else { return };
        let Some(table) = self.demand.table(id).filter(|table| table.is_asked) else { return };
        let job = Job { table, groups, grids: &self.grids, round: self.demand.round() };
        let budget = self.budget.as_ref().map(|budget| (budget.0.max(1), &mut set.next_in_line));
        set.fills += job.fill(Arc::make_mut(&mut set.maps), budget);
        let maps = set.maps.clone();
        self.commands.queue(move |world: &mut World| world.resource_mut::<Filled>().share(id, maps));
    }
}

/// What is asked of one attractor in this round.
struct Job<'a> {
    table: &'a Table,
    groups: &'a BTreeMap<u32, GoalGroup>,
    grids: &'a Grids,
    round: u64,
}

impl Job<'_> {
    /// Returns how many maps it filled.
    fn fill(&self, maps: &mut Vec<Map>, budget: Option<(usize, &mut usize)>) -> u64 {
        maps.resize_with(self.table.requests.len(), Map::default);
        for (request, map) in self.table.requests.iter().zip(maps.iter_mut()) {
            if request.asked_in + UNREAD_FOR < self.round && map.field.area().len() >= LARGE {
                *map = Map::default();
            }
            if !request.key.is_shared() && map.key != Some(request.key) {
                let terrain = self.grids.terrain(request.key.grid);
                if let Some((goal, reader)) = far_reader(request, terrain) {
                    terrain.expect_search(goal, reader);
                } else if request.needs.is_empty() && map.key.is_some() {
                    // Its last reader has gone.
                    *map = Map::default();
                }
            }
        }
        let mut fills = if let Some((cells, next_in_line)) = budget {
            self.fill_in_turn(maps, cells, next_in_line)
        } else if self.is_worth_threads(maps) {
            let length = (maps.len() / 16).clamp(1, 32);
            let fill_chunk = |chunk: usize, maps: &mut [Map]| self.fill_from_goals(chunk * length, maps);
            maps.par_chunk_map_mut(task_pool(), length, fill_chunk).iter().sum()
        } else {
            self.fill_from_goals(0, maps)
        };
        // A flee map is made from the map to the threat, so these come second.
        for &(flight, threat) in &self.table.flights {
            if let Ok([map, threat]) = maps.get_disjoint_mut([flight, threat]) {
                let key = self.table.requests[flight].key;
                fills += u64::from(map.flee_if_stale(key, threat, &self.source(key), self.round));
            }
        }
        fills
    }

    /// `maps` are those of the requests from `first` on.
    fn fill_from_goals(&self, first: usize, maps: &mut [Map]) -> u64 {
        let mut fills = 0;
        for (request, map) in self.table.requests[first..].iter().zip(maps) {
            if self.is_from_goals(request) {
                fills +=
                    u64::from(map.fill_within(usize::MAX, request, &self.source(request.key), self.round).1);
            }
        }
        fills
    }

    fn fill_in_turn(&self, maps: &mut [Map], mut cells: usize, next_in_line: &mut usize) -> u64 {
        let (first, mut fills) = ((*next_in_line).min(maps.len()), 0);
        for place in (first..maps.len()).chain(0..first) {
            let request = &self.table.requests[place];
            if !self.is_from_goals(request) {
                continue;
            }
            let budget = if request.key.is_shared() { usize::MAX } else { cells };
            let (spent, has_filled) =
                maps[place].fill_within(budget, request, &self.source(request.key), self.round);
            fills += u64::from(has_filled);
            if !request.key.is_shared() && cells > 0 {
                (cells, *next_in_line) =
                    (cells.saturating_sub(spent), place + usize::from(!maps[place].is_put_off));
            }
        }
        fills
    }

    /// Whether it is asked for, and is not made from another map.
    fn is_from_goals(&self, request: &Request) -> bool {
        let key = request.key;
        !request.needs.is_empty() && (key.flee.is_none() || key.must_stay_small(self.grids.get(key.grid)))
    }

    fn is_worth_threads(&self, maps: &[Map]) -> bool {
        let is_long_fill = |(request, map): &(&Request, &Map)| {
            !request.needs.is_empty()
                && request.key.is_shared()
                && self.grids.get(request.key.grid).area().len() >= CELLS_WORTH_A_THREAD
                && !map.is_from(request.key, &self.source(request.key))
        };
        let is_new = |(request, map): &(&Request, &Map)| {
            !request.needs.is_empty() && !map.is_from(request.key, &self.source(request.key))
        };
        (maps.len() >= MAPS_WORTH_THREADS
            && self.table.requests.iter().zip(maps).filter(is_new).nth(MAPS_WORTH_THREADS / 4).is_some())
            || self.table.requests.iter().zip(maps).filter(is_long_fill).count() >= 2
    }

    fn source(&self, key: Key) -> Source<'_> {
        Source::new(key.group().and_then(|group| self.groups.get(&group)), key, self.grids)
    }
}
