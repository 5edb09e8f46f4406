//! One resource for each attractor, and the change-detected systems that keep it up.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::ParallelSliceMut;

use super::demand::{Key, Request, Table};
use super::map::{Map, Source};
use super::maps::Filled;
use super::{Demand, FillMaps, FindGoals, Goals, Grids, Position, new_revision, task_pool};
use crate::field::Goal;

/// With this many maps to places, sharing the fills out pays for waking the threads.
const WORTH_THREADS: usize = 500;
/// So it does with two maps of this many cells.
pub(super) const WORTH_A_THREAD: usize = 100_000;
/// A map of this many cells that is unread for so many rounds is freed.
const LARGE: usize = 500_000;
const UNREAD_FOR: u64 = 8;

/// Adds attractors to an app, before or after [`SteeringPlugin`](super::SteeringPlugin).
pub trait SteeringApp {
    /// Makes every entity with `A` and a [`Position`] a goal of [`Attractor<A>`]. They are its group 0,
    /// so put any other goals in another group.
    fn add_attractor<A: Component>(&mut self) -> &mut Self;

    /// Adds an [`Attractor<A>`] with no goals, for a system of yours to set.
    fn init_attractor<A: Send + Sync + 'static>(&mut self) -> &mut Self;
}

impl SteeringApp for App {
    fn add_attractor<A: Component>(&mut self) -> &mut Self {
        self.init_attractor::<A>().add_systems(FindGoals, find_marked_goals::<A>)
    }

    fn init_attractor<A: Send + Sync + 'static>(&mut self) -> &mut Self {
        if self.world_mut().get_resource_or_init::<Filled>().register(TypeId::of::<A>()) {
            self.init_resource::<Demand>()
                .init_resource::<Attractor<A>>()
                .add_systems(FillMaps, fill_stale_maps::<A>);
        }
        self
    }
}

/// Something that agents want or shun: its goals, and its Dijkstra maps. There is one map for each
/// grid, [`Target`](super::Target) and flee coefficient that is read.
///
/// ```
/// use bevy::prelude::*;
/// use downhill::field::{Cell, Distance, Goal};
/// use downhill::steering::prelude::*;
///
/// struct Noise;
///
/// #[derive(Resource, Default)]
/// struct Sounds(Vec<(Cell, i32)>);
///
/// // The louder a sound, the lower it starts, and the farther it pulls.
/// fn find_noise(sounds: Res<Sounds>, mut noise: ResMut<Attractor<Noise>>) {
///     noise.set_goals(Goals::new(sounds.0.iter().map(|&(at, loud)| Goal::new(at, Distance::steps(-loud)))));
/// }
///
/// App::new()
///     .add_plugins(SteeringPlugin::new(Update))
///     .init_attractor::<Noise>()
///     .init_resource::<Sounds>()
///     .add_systems(Update, find_noise.run_if(resource_changed::<Sounds>).before(SteeringSystems::Bind))
///     .update();
/// ```
#[derive(Resource)]
pub struct Attractor<A: Send + Sync + 'static> {
    /// Each with its revision.
    groups: BTreeMap<u32, (Arc<Goals>, u64)>,
    /// By slot. [`Filled`] shares them, so that a sum can read them without knowing `A`.
    maps: Arc<Vec<Map>>,
    fills: u64,
    marker: PhantomData<A>,
}

impl<A: Send + Sync + 'static> Default for Attractor<A> {
    fn default() -> Self {
        Self { groups: BTreeMap::new(), maps: Arc::default(), fills: 0, marker: PhantomData }
    }
}

impl<A: Send + Sync + 'static> Attractor<A> {
    /// Nothing is filled until it is read, and nothing again if these equal the last.
    pub fn set_goals(&mut self, goals: Goals) {
        self.set_group(0, goals);
    }

    /// One attractor can hold many groups of goals, such as one for each team. See [`Target::Goals`](super::Target::Goals).
    pub fn set_group(&mut self, group: u32, goals: Goals) {
        if self.groups.get(&group).is_none_or(|(old, _)| **old != goals) {
            self.groups.insert(group, (Arc::new(goals), new_revision()));
        }
    }

    /// The groups that have been set.
    pub fn groups(&self) -> impl Iterator<Item = u32> {
        self.groups.keys().copied()
    }

    /// How many times one of its maps has been filled.
    pub fn fills(&self) -> u64 {
        self.fills
    }
}

/// A removal is not reported to a schedule that skips frames, so the goals are counted too.
fn find_marked_goals<A: Component>(
    goals: Query<&Position, With<A>>,
    moved: Query<(), (With<A>, Or<(Changed<Position>, Added<A>)>)>,
    mut attractor: If<ResMut<Attractor<A>>>,
) {
    let known = attractor.groups.get(&0).map_or(0, |(old, _)| old.goals.len());
    if !moved.is_empty() || goals.count() != known {
        attractor.set_goals(Goals::new(goals.iter().map(|at| Goal::at(at.0))));
    }
}

fn fill_stale_maps<A: Send + Sync + 'static>(
    demand: Res<Demand>,
    grids: Res<Grids>,
    filled: Res<Filled>,
    mut attractor: If<ResMut<Attractor<A>>>,
    mut commands: Commands,
) {
    let Some(id) = filled.id_of(TypeId::of::<A>()) else { return };
    let Some(table) = demand.table(id).filter(|table| table.is_asked) else { return };
    let Attractor { groups, maps, fills, .. } = attractor.bypass_change_detection();
    *fills += meet(table, groups, Arc::make_mut(maps), &grids, demand.round());
    let maps = maps.clone();
    commands.queue(move |world: &mut World| world.resource_mut::<Filled>().share(id, maps));
}

/// Fills whichever of the maps asked for are stale, or do not reach far enough. Returns how many.
fn meet(
    table: &Table,
    groups: &BTreeMap<u32, (Arc<Goals>, u64)>,
    maps: &mut Vec<Map>,
    grids: &Grids,
    round: u64,
) -> u64 {
    maps.resize_with(table.slots.len(), Map::default);
    for (slot, map) in table.slots.iter().zip(maps.iter_mut()) {
        if slot.asked_in + UNREAD_FOR < round && map.field.area().len() >= LARGE {
            *map = Map::default();
        }
        map.ticket = if slot.needs.is_empty() { map.ticket } else { slot.ticket };
    }
    let source_of = |key: Key| Source::new(key.group().and_then(|group| groups.get(&group)), key, grids);
    let fill_some = |first: usize, maps: &mut [Map]| {
        let asked = table.slots[first..].iter().zip(maps).filter(|(slot, _)| !slot.needs.is_empty());
        let plain = asked.filter(|(slot, _)| {
            slot.key.flee.is_none() || slot.key.must_stay_small(grids.get(slot.key.grid))
        });
        plain.map(|(slot, map)| u64::from(map.fill_if_stale(slot, &source_of(slot.key), round))).sum::<u64>()
    };
    let is_long_job = |(slot, map): &(&Request, &Map)| {
        let is_large = || slot.key.is_shared() && grids.get(slot.key.grid).area().len() >= WORTH_A_THREAD;
        !slot.needs.is_empty() && is_large() && !map.is_from(slot.key, &source_of(slot.key))
    };
    let are_large = table.slots.iter().zip(maps.iter()).filter(is_long_job).nth(1).is_some();
    let length = (maps.len() / 16).clamp(1, 32);
    let mut fills = match maps.len() >= WORTH_THREADS || are_large {
        true => maps
            .par_chunk_map_mut(task_pool(), length, |chunk, maps| fill_some(chunk * length, maps))
            .iter()
            .sum(),
        false => fill_some(0, maps),
    };
    for &(flight, threat) in &table.flights {
        if let Ok([map, threat]) = maps.get_disjoint_mut([flight, threat]) {
            let key = table.slots[flight].key;
            fills += u64::from(map.flee_if_stale(key, threat, &source_of(key), round));
        }
    }
    fills
}
