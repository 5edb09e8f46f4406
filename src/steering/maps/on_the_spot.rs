//! A map that nobody asked for in time is filled as it is read, so that no answer is ever stale.

use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::prelude::*;

use super::GoalGroup;
use super::map::{Map, Source};
use super::requests::{Need, Request};
use super::target::Key;
use crate::field::{Cell, Distance, Goal};
use crate::steering::bodies::cells_of;
use crate::steering::{Agent, Attractor, AttractorId, Goals, GridId, Grids, Position, Target};

/// So many such maps are kept for the next reader.
const KEPT: usize = 16;

/// The maps that were last filled on the spot, the latest last.
#[derive(Default)]
pub(crate) struct Spare(Mutex<Vec<(AttractorId, Map)>>);

impl Spare {
    #[cold]
    pub fn read<T>(
        &self,
        (attractor, key, need): (AttractorId, Key, Need),
        group: Option<&GoalGroup>,
        grids: &Grids,
        read: impl FnOnce(&Map) -> T,
    ) -> T {
        let mut maps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = maps.iter().position(|(id, map)| *id == attractor && map.key == Some(key));
        let mut map = place
            .or((maps.len() == KEPT).then_some(0))
            .map_or_else(Map::default, |place| maps.remove(place).1);
        fill(&mut map, key, need, group, grids);
        let value = read(&map);
        maps.push((attractor, map));
        value
    }
}

fn fill(map: &mut Map, key: Key, need: Need, group: Option<&GoalGroup>, grids: &Grids) {
    let source = Source::new(group, key, grids);
    if key.flee.is_none() || key.must_stay_small(grids.get(key.grid)) {
        map.fill_if_stale(&Request::for_one(key, need), &source, 0);
    } else if !map.is_from(key, &source) {
        let mut threat = Map::default();
        fill(&mut threat, source.of_threat(key).0, Need::WHOLE, group, grids);
        map.flee_if_stale(key, &threat, &source, 0);
    }
}

/// It is there if the goals of `A` are the entities that have it.
#[derive(Resource)]
pub(crate) struct Marked<A: Send + Sync + 'static>(PhantomData<A>);

impl<A: Send + Sync + 'static> Default for Marked<A> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// How far a cell is from the attractor `A`, by the goals and the grids as they are at this moment. It works in any
/// system and any schedule. It keeps a map of its own, which it fills again only when something has changed.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::field::{Cell, Distance, Grid, Moves};
/// use downhill::steering::prelude::*;
///
/// #[derive(Component)]
/// struct Gold;
///
/// fn sniff(mut gold: DistanceTo<Gold>) {
///     assert_eq!(gold.from(Cell::new(2, 0)), Some(Distance::steps(5)));
/// }
///
/// let mut app = App::new();
/// app.add_attractor::<Gold>().insert_resource(Grids::new(Grid::new(9, 1, Moves::Four)));
/// app.world_mut().spawn((Gold, Position(Cell::new(7, 0))));
/// app.add_systems(Update, sniff).update();
/// ```
///
/// It reads the [`Position`] of each goal, so a system that also writes positions needs `Without<A>` on that query.
#[derive(SystemParam)]
pub struct DistanceTo<'w, 's, A: Component> {
    attractor: Option<Res<'w, Attractor<A>>>,
    is_marked: Option<Res<'w, Marked<A>>>,
    marked: Query<'w, 's, (&'static Position, Option<&'static Agent>), With<A>>,
    grids: Option<Res<'w, Grids>>,
    tick: SystemChangeTick,
    /// The marked goals, and the run of the system in which they were last looked for.
    found: Local<'s, Option<(Tick, GoalGroup)>>,
    spare: Local<'s, Spare>,
}

impl<A: Component> DistanceTo<'_, '_, A> {
    /// The walk on the default grid, or `None` if there is no way.
    pub fn from(&mut self, cell: Cell) -> Option<Distance> {
        self.on(GridId::default(), cell)
    }

    /// The same, on another grid.
    pub fn on(&mut self, grid: GridId, cell: Cell) -> Option<Distance> {
        let group = match &self.attractor {
            Some(attractor) if self.is_marked.is_none() => attractor.groups.get(&0).cloned(),
            _ => Some(self.marked_goals()),
        };
        let (grids, key) =
            (self.grids.as_ref()?, Key { target: Target::Goals(0), grid, flee: None, or_nearest: false });
        self.spare.read((AttractorId::of::<A>(), key, Need::WHOLE), group.as_ref(), grids, |map| {
            map.value(cell, None, grids.terrain(grid))
        })
    }

    fn marked_goals(&mut self) -> GoalGroup {
        let now = self.tick.this_run();
        let group = match self.found.take() {
            Some((then, group)) if then == now => group,
            last => {
                let goals = Goals::new(
                    self.marked
                        .iter()
                        .flat_map(|(at, agent)| cells_of(at, agent, self.grids.as_deref()))
                        .map(Goal::at),
                );
                last.map(|(_, group)| group)
                    .filter(|group| *group.goals == goals)
                    .unwrap_or_else(|| GoalGroup::new(goals))
            }
        };
        self.found.insert((now, group)).1.clone()
    }
}
