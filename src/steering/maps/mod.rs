//! The attractors' maps: asking for them, filling them, and reading them without knowing their types.

mod filling;
mod map;
mod on_the_spot;
mod requests;
mod search;
mod target;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::platform::hash::NoOpHash;
use bevy::prelude::*;

pub use self::filling::{FillBudget, fill_maps};
pub(crate) use self::filling::{GoalGroup, MapFiller, MapSet, register_attractor};
pub use self::map::MapInfo;
use self::map::{Map, Source};
pub use self::on_the_spot::DistanceTo;
pub(crate) use self::on_the_spot::Marked;
use self::on_the_spot::Spare;
pub use self::requests::MapRequests;
use self::requests::Need;
pub(crate) use self::requests::{Demand, ask_for_wanted_maps, report_mistakes};
use self::target::Key;
pub use self::target::Target;
use super::grids::Terrain;
use super::{AttractorId, Crowd, GridId, Grids, Want};
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Scan};

/// Marks a cell with no value. It is compared, and never added to.
pub(crate) const UNREACHABLE: i32 = i32::MAX;
/// Hundredths of a step: the neighbours in the order of [`Cell::STEPS`], then the centre.
pub(crate) type Distances = [i32; 9];
pub(crate) const HERE: usize = 8;
/// A flock is searched for afresh by each agent, at a cost that grows with the square of this.
const FARTHEST_FLOCK: u32 = 64;

/// Each attractor's maps as it last filled them, by the order in which the attractors were added.
#[derive(Resource, Default)]
pub(crate) struct Filled {
    /// By the hash of an [`AttractorId`].
    ids: HashMap<u64, u16, NoOpHash>,
    maps: Vec<Option<Arc<Vec<Map>>>>,
    goals: Vec<BTreeMap<u32, GoalGroup>>,
    spare: Spare,
}

impl Filled {
    /// Returns whether it is new.
    pub fn register(&mut self, attractor: AttractorId) -> bool {
        let new = !self.ids.contains_key(&attractor.hash);
        if new {
            self.ids.insert(attractor.hash, self.maps.len() as u16);
            self.goals.push(BTreeMap::new());
            self.maps.push(None);
        }
        new
    }

    #[inline]
    pub fn id_of(&self, attractor: AttractorId) -> Option<u16> {
        self.ids.get(&attractor.hash).copied()
    }

    #[inline]
    fn goals_for(&self, want: &Want, key: Key) -> Option<&GoalGroup> {
        self.goals[usize::from(self.id_of(want.attractor)?)].get(&key.group()?)
    }

    pub fn share(&mut self, id: u16, maps: Arc<Vec<Map>>) {
        self.maps[usize::from(id)] = Some(maps);
    }

    /// With the shared copies gone, these maps can be filled in place.
    pub fn let_go(&mut self, demand: &Demand) {
        let is_asked = |id: u16| demand.table(id).is_some_and(|table| table.is_asked);
        for (maps, _) in self.maps.iter_mut().zip(0..).filter(|&(_, id)| is_asked(id)) {
            *maps = None;
        }
    }

    #[inline]
    fn get(&self, id: u16, place: u32) -> Option<&Map> {
        self.maps.get(usize::from(id))?.as_ref()?.get(place as usize)
    }
}

/// Every attractor's maps, by its goals as they were at the last fill. For one distance, [`DistanceTo`] is simpler.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::field::Distance;
/// use downhill::steering::prelude::*;
/// use downhill::steering::{Maps, NoCrowd};
///
/// fn say_who_is_close(maps: Maps, agents: Query<(Entity, &Position, &Agent, &Weights)>) {
///     for (entity, at, agent, weights) in &agents {
///         let reader = maps.reader(entity, agent.grid, &NoCrowd);
///         if weights.iter().any(|want| reader.value(want, at.0).is_some_and(|it| it <= Distance::steps(3))) {
///             println!("{entity} is nearly there");
///         }
///     }
/// }
/// App::new()
///     .add_plugins(SteeringPlugin::new(Update))
///     .add_systems(Update, say_who_is_close.after(SteeringSystems::Fill))
///     .update();
/// ```
#[derive(SystemParam)]
pub struct Maps<'w> {
    filled: Res<'w, Filled>,
    demand: Res<'w, Demand>,
    grids: Res<'w, Grids>,
}

impl Maps<'_> {
    /// The maps as `agent` finds them. The agent and the crowd matter only to [`Want::flock`].
    #[inline]
    pub fn reader<'a, C: Crowd>(&'a self, agent: Entity, grid: GridId, crowd: &'a C) -> MapReader<'a, C> {
        let (filled, demand, terrain) = (&*self.filled, &*self.demand, self.grids.terrain(grid));
        MapReader { filled, demand, grids: &self.grids, id: grid, terrain, grid: &terrain.grid, agent, crowd }
    }

    /// How many goals the want's map has.
    #[inline]
    pub(crate) fn count_goals(&self, want: &Want) -> usize {
        let group = Key::of(want, GridId::default()).and_then(|key| self.filled.goals_for(want, key));
        group.map_or(0, |group| group.goals.len())
    }

    /// The grids that they are filled on.
    pub fn grids(&self) -> &Grids {
        &self.grids
    }
}

impl MapInfo {
    /// The maps in use of the attractor that `want` is for.
    pub fn in_use(world: &World, want: &Want) -> Vec<MapInfo> {
        let Some((filled, demand)) = world.get_resource::<Filled>().zip(world.get_resource::<Demand>())
        else {
            return Vec::new();
        };
        let Some(id) = filled.id_of(want.attractor) else { return Vec::new() };
        let requests = demand.table(id).into_iter().flat_map(|table| table.requests.iter().zip(0..));
        let maps =
            requests.filter_map(|(it, place)| filled.get(id, place).filter(|map| map.key == Some(it.key)));
        maps.filter_map(|map| map.info(demand.round())).collect()
    }
}

/// The maps as one agent finds them.
pub struct MapReader<'a, C> {
    filled: &'a Filled,
    demand: &'a Demand,
    pub(crate) grids: &'a Grids,
    id: GridId,
    terrain: &'a Terrain,
    pub(crate) grid: &'a Grid,
    agent: Entity,
    crowd: &'a C,
}

impl<C: Crowd> MapReader<'_, C> {
    /// What the want's map holds at `cell`, to a hundredth of a step and before any weight. Beyond
    /// the want's range it is `None`, or anything above the range. A map that no agent reads, and that was not
    /// [asked for](MapRequests), is filled on the spot.
    #[inline]
    pub fn value(&self, want: &Want, cell: Cell) -> Option<Distance> {
        let hundredths = match Key::of(want, self.id) {
            Some(key) => self.fresh_value(want, key, cell),
            None => self.distance_at(want, cell),
        };
        (hundredths != UNREACHABLE).then(|| Distance::hundredths(hundredths))
    }

    #[inline]
    fn fresh_value(&self, want: &Want, key: Key, cell: Cell) -> i32 {
        let (group, need) = (self.filled.goals_for(want, key), Need::of(want, cell, 0, self.id, self.grids));
        let source = Source::new(group, key, self.grids);
        if let Some(map) = self.map(want).filter(|map| map.is_from(key, &source) && !map.is_put_off) {
            let value = self.read(map, want, cell);
            if value != UNREACHABLE || map.serves(need, &source) {
                return value;
            }
        }
        self.filled
            .spare
            .read((want.attractor, key, need), group, self.grids, |map| self.read(map, want, cell))
    }

    #[inline]
    pub(crate) fn map(&self, want: &Want) -> Option<&Map> {
        let (key, id) = (Key::of(want, self.id)?, self.filled.id_of(want.attractor)?);
        self.filled.get(id, self.demand.table(id)?.find(key)?).filter(|map| map.key == Some(key))
    }

    /// Whether a [`FillBudget`] has put off one of these wants' maps.
    #[inline]
    pub(crate) fn must_wait(&self, wants: &[Want]) -> bool {
        self.demand.has_budget && wants.iter().any(|want| self.map(want).is_some_and(|map| map.is_put_off))
    }

    /// A total order on maps, the same for all who read the same one.
    pub(crate) fn rank(&self, want: &Want) -> impl Ord + use<C> {
        let target = want.target();
        let group = if let Target::Goals(group) | Target::GoalsBut(group, _) = target { group } else { 0 };
        (!want.is_urgent, self.filled.id_of(want.attractor), group, want.flight(), target)
    }

    #[inline]
    pub(crate) fn distance_at(&self, want: &Want, cell: Cell) -> i32 {
        match self.map(want) {
            Some(map) => self.read(map, want, cell),
            None => self.distances_round(want, cell)[HERE],
        }
    }

    #[inline]
    pub(crate) fn distances_round(&self, want: &Want, centre: Cell) -> Distances {
        let map = self.map(want);
        if let Some(mut search) = map.and_then(|map| map.search(self.terrain)) {
            // A neighbour that is no exit may be a long walk away, and no step could use its value.
            let (exits, cells) = (self.grid.exit_mask(centre), cells_around(centre));
            return std::array::from_fn(|place| {
                let value = if place == HERE || exits >> place & 1 == 1 {
                    search.get(self.grid, cells[place], farthest(want))
                } else {
                    None
                };
                value.map_or(UNREACHABLE, |value| flatten(value.to_hundredths() as i32, want))
            });
        }
        // The reader may have been moved since it asked, as by a shove.
        if want.range().is_none() && map.is_some_and(|map| map.stops_short_of(centre, self.terrain)) {
            return self.fill_on_the_spot(want, centre);
        }
        // Most wants with a range are out of it, and looking at the values would only miss the cache.
        if map.is_some_and(|map| map.is_blank_round(centre)) {
            return [UNREACHABLE; 9];
        }
        let stored =
            map.filter(|map| map.holes_box.is_none()).and_then(|map| map.field.hundredths_around(centre));
        match stored {
            Some(values) if want.near_enough == 0 => values,
            Some(values) => {
                values.map(|value| if value == UNREACHABLE { value } else { flatten(value, want) })
            }
            None => self.work_out_around(map, want, centre),
        }
    }

    #[cold]
    fn fill_on_the_spot(&self, want: &Want, centre: Cell) -> Distances {
        let Some(key) = Key::of(want, self.id) else { return [UNREACHABLE; 9] };
        let read = |map: &Map| cells_around(centre).map(|cell| self.read(map, want, cell));
        self.filled.spare.read(
            (want.attractor, key, Need::of(want, centre, 1, self.id, self.grids)),
            self.filled.goals_for(want, key),
            self.grids,
            read,
        )
    }

    fn work_out_around(&self, map: Option<&Map>, want: &Want, centre: Cell) -> Distances {
        let is_beside = |map: &Map| !map.field.area().intersection(Area::around(centre, 1)).is_empty();
        match (map, want.range()) {
            (Some(map), _) if map.holes_box.is_some() || is_beside(map) => {
                cells_around(centre).map(|cell| self.read(map, want, cell))
            }
            (None, Some(range)) if want.target() == Target::Flock => {
                self.flock_around(centre, range.min(FARTHEST_FLOCK))
            }
            _ => [UNREACHABLE; 9],
        }
    }

    #[inline]
    fn read(&self, map: &Map, want: &Want, cell: Cell) -> i32 {
        map.value(cell, farthest(want), self.terrain)
            .map_or(UNREACHABLE, |value| flatten(value.to_hundredths() as i32, want))
    }

    /// A shared map would have the reader among its goals, so each searches the cells round it.
    fn flock_around(&self, centre: Cell, range: u32) -> Distances {
        thread_local! {
            static SEARCH: RefCell<(Vec<Cell>, Field)> = RefCell::default();
        }
        let (beyond, searched) = ((range as i32 + 1) * 100, Area::around(centre, range + 1));
        SEARCH.with_borrow_mut(|(flock, field)| {
            flock.clear();
            self.crowd.find_flock(self.agent, searched, flock);
            if flock.is_empty() {
                return [beyond; 9];
            }
            // Over open floor, the walk is as the crow flies.
            if self.grid.moves() == Moves::Eight && self.grid.is_floor(searched) {
                let nearest =
                    |cell| flock.iter().map(|it| it.steps_to(cell) as i32 * 100).fold(beyond, i32::min);
                return cells_around(centre).map(nearest);
            }
            let scan = Scan::new().within(searched).range(Distance::steps(range as i32));
            field.fill_with(self.grid, flock.iter().copied().map(Goal::at), scan);
            cells_around(centre).map(|cell| field.get(cell).map_or(beyond, |it| it.to_hundredths() as i32))
        })
    }
}

#[inline]
fn cells_around(centre: Cell) -> [Cell; 9] {
    std::array::from_fn(|n| Cell::STEPS.get(n).map_or(centre, |&step| centre + step))
}

/// No value above this makes any difference to the want.
#[inline]
fn farthest(want: &Want) -> Option<Distance> {
    want.range().map(|steps| Distance::steps((steps + want.near_enough) as i32))
}

#[inline]
fn flatten(value: i32, want: &Want) -> i32 {
    let flattens = want.near_enough > 0 && want.flight().is_none();
    if flattens { value.saturating_sub(want.near_enough as i32 * 100).max(0) } else { value }
}
