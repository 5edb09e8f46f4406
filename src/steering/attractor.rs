//! One resource for each attractor, rebuilt only when its goals move.
//!
//! An attractor is something to want or to shun, such as gold. Its goals are the cells where that thing
//! is. Its map gives every cell the walking distance to the nearest goal, so from anywhere, going
//! downhill on the map leads to one. All agents share the map, and none of them plans a route.
//!
//! A goal's own cell usually reads 0. A big pile of gold may read -3, so that it seems three steps nearer.
//!
//! Two systems keep the map up. The first notices that a goal has moved, and calls `set_goals`.
//! `find_marked_goals` does so for goals that are entities, and Downhill writes its own, such as
//! `attractors/gold.rs`. The second is `fill_stale_maps`. It fills a map again only if the goals did
//! change, and some agent has said that it will read the map in this round.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use bevy::prelude::*;

use super::maps::{GoalGroup, MapFiller, MapSet, Marked, register_attractor};
use super::{Agent, AttractorId, Bodies, FillMaps, FindGoals, Goals, Grids, Position};
use crate::field::Goal;

/// Something that agents want or shun: its goals, and its Dijkstra maps. Walkers and fliers find
/// different distances. Each way of moving has a grid of what each cell costs it, and each grid that is
/// in use has its own map.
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
    /// Most attractors have one set of goals, which is group 0.
    pub(super) groups: BTreeMap<u32, GoalGroup>,
    maps: MapSet,
    marker: PhantomData<A>,
}

impl<A: Send + Sync + 'static> Attractor<A> {
    /// Says where the goals are now. If they equal the last, the maps stay as they are.
    pub fn set_goals(&mut self, goals: Goals) {
        self.set_group(0, goals);
    }

    /// One attractor can hold many groups of goals, such as one for each team. See [`Target::Goals`](super::Target::Goals).
    pub fn set_group(&mut self, group: u32, goals: Goals) {
        let is_unchanged = self.groups.get(&group).is_some_and(|old| *old.goals == goals);
        if !is_unchanged {
            // Each map remembers the revision of the goals that it was filled from. A new group has a new
            // revision, so the old maps no longer match, and are stale.
            self.groups.insert(group, GoalGroup::new(goals));
        }
    }

    /// The groups that have been set.
    pub fn groups(&self) -> impl Iterator<Item = u32> {
        self.groups.keys().copied()
    }

    /// How many times one of its maps has been filled.
    pub fn fills(&self) -> u64 {
        self.maps.fills
    }
}

impl<A: Send + Sync + 'static> Default for Attractor<A> {
    fn default() -> Self {
        Self { groups: BTreeMap::new(), maps: MapSet::default(), marker: PhantomData }
    }
}

/// Makes the entities with the component `A` the goals, whenever one has come, gone or moved.
/// `If` skips the system in a game that has removed the attractor.
fn find_marked_goals<A: Component>(
    marked: Query<Entity, (With<A>, With<Position>)>,
    moved: Query<(), (With<A>, Or<(Changed<Position>, Changed<Agent>)>)>,
    bodies: Bodies,
    grids: Res<Grids>,
    mut attractor: If<ResMut<Attractor<A>>>,
    mut known: Local<Vec<Entity>>,
) {
    // Bevy forgets a removal after two frames, and never reports that an entity is disabled. So the goals are listed.
    let have_changed = !moved.is_empty() || !marked.iter().eq(known.iter().copied());
    // The grids say how large an agent is, and all of a large one is a goal.
    if have_changed || grids.is_changed() || attractor.is_changed() {
        *known = marked.iter().collect();
        attractor.set_goals(Goals::new(marked.iter().flat_map(|entity| bodies.cells(entity)).map(Goal::at)));
    }
}

/// Fills those of the attractor's maps that are about to be read and are stale.
fn fill_stale_maps<A: Send + Sync + 'static>(mut filler: MapFiller, mut attractor: If<ResMut<Attractor<A>>>) {
    if attractor.is_changed() {
        filler.share_goals(AttractorId::of::<A>(), &attractor.groups);
    }
    // Only new goals should mark this resource as changed, so filling bypasses change detection.
    let Attractor { groups, maps, .. } = attractor.bypass_change_detection();
    filler.fill_requested_maps(AttractorId::of::<A>(), groups, maps);
}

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
        // `FindGoals` and `FillMaps` are schedules that the plugin runs in each round.
        self.init_resource::<Marked<A>>();
        self.init_attractor::<A>().add_systems(FindGoals, find_marked_goals::<A>)
    }

    fn init_attractor<A: Send + Sync + 'static>(&mut self) -> &mut Self {
        let is_new = register_attractor(self.world_mut(), AttractorId::of::<A>());
        if is_new {
            self.init_resource::<Attractor<A>>().add_systems(FillMaps, fill_stale_maps::<A>);
        }
        self
    }
}
