//! Steering by Dijkstra maps, for any Bevy game. Agents never plan a route: each adds up the maps
//! of what it wants, and steps to the lowest neighbouring cell.
//!
//! 1. Add [`SteeringPlugin`] to a schedule of your choice, and insert [`Grids`].
//! 2. Make an [`Attractor`] of a marker component. Entities with it and a [`Position`] are its goals.
//! 3. Put [`Weights`] on agents: how much each wants or shuns each attractor.
//! 4. After [`SteeringSystems::Resolve`], read each agent's [`NextStep`], and move it.
//!
//! ```
//! use bevy::prelude::*;
//! use downhill::field::{Cell, Grid, Moves};
//! use downhill::steering::prelude::*;
//!
//! #[derive(Component)]
//! struct Gold;
//!
//! fn walk(mut agents: Query<(&mut Position, &NextStep)>) {
//!     for (mut at, next) in &mut agents {
//!         if let Some(cell) = next.0 {
//!             at.0 = cell;
//!         }
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(SteeringPlugin::new(Update))
//!     .add_attractor::<Gold>()
//!     .insert_resource(Grids::new(Grid::new(20, 10, Moves::Eight)))
//!     .add_systems(Update, walk.after(SteeringSystems::Resolve));
//!
//! app.world_mut().spawn((Gold, Position(Cell::new(9, 3))));
//! let miser = app.world_mut().spawn((Position(Cell::new(0, 3)), Weights::new([Want::of::<Gold>(1.0)]))).id();
//! for _ in 0..4 {
//!     app.update();
//! }
//! assert_eq!(app.world().get::<Position>(miser), Some(&Position(Cell::new(4, 3))));
//! ```
//!
//! Each run of the schedule is one **round**, in which an agent takes one step at most. For real time, use
//! `FixedUpdate` and [`RealTimePlugin`], which does the moving. For turns, give the plugin a schedule of your own and run it when the
//! player has acted.
//!
//! ```
//! # use bevy::prelude::*;
//! # use downhill::field::{Cell, Grid, Moves};
//! # use downhill::steering::prelude::*;
//! #[derive(bevy::ecs::schedule::ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
//! struct Turn;
//!
//! #[derive(Component)]
//! struct Wolf;
//!
//! let mut app = App::new();
//! app.add_plugins(SteeringPlugin::new(Turn))
//!     .add_attractor::<Wolf>()
//!     .insert_resource(Grids::new(Grid::new(20, 1, Moves::Eight)));
//! let world = app.world_mut();
//! world.spawn((Wolf, Solid, Position(Cell::new(3, 0))));
//! let deer = world.spawn((Position(Cell::new(5, 0)), Weights::new([Want::of::<Wolf>(-1.0)]))).id();
//! world.run_schedule(Turn);
//! assert_eq!(world.get(deer), Some(&NextStep(Some(Cell::new(6, 0)))));
//! ```
//!
//! # What you get
//!
//! - **Shared maps.** All who want one attractor read one map. It is filled only in a round in
//!   which it is read, only if its goals or its grid have changed, and only as far as it is read.
//! - **Ranges and flight.** See [`Want`].
//! - **Commitment.** Wants can cancel out. An agent that stalls follows its *lead*, the first want with
//!   no range, until it stands somewhere better. See [`Weights`] and [`StepRule`].
//! - **Crowds.** No step leads into a cell that an agent or a [`Solid`] entity will be in, whatever
//!   their grids. Agents queue, and trade places with those of their own flock that are resting or coming the other way.
//!   They go round whatever will not let them by.
//! - **No panics.** An agent off the grid stays put, a want with no goals is left out, and the
//!   grids may be changed, replaced or missing at any time.
//!
//! All of it is integer arithmetic, so the same world gives the same steps on every machine.
//!
//! # Going further
//!
//! | To | Use |
//! | --- | --- |
//! | Hunt, flee and loot by a RON file that reloads | `PersonalityPlugin`, under the feature `personalities` |
//! | Choose weights by a state machine in Rust | [`Personality`], or [`StateMachine`] for states of your own |
//! | Move in real time | [`RealTimePlugin`], [`Speed`] and [`GridSpace`] |
//! | Take the grid from a `bevy_ecs_tilemap` layer | `TilemapGrid`, under the feature `tilemap` |
//! | Save and load | `SavedAgent`, under the feature `serde` |
//! | Have agents larger than a cell | [`Grids::insert_large`] |
//! | Ask who is touching whom | [`Bodies`] |
//! | Add teleporters and drops | [`Link`] |
//! | Say who may pass whom | [`MayPass`] |
//! | Get as near as possible when the way is shut | [`Want::or_nearest`] |
//! | Spread a thousand new orders over several rounds | [`FillBudget`] |
//! | Refuse a step | [`SteeringSystems::Refuse`] |
//! | Give fliers and swimmers their own costs | [`Grids::insert`] and [`Agent::grid`] |
//! | Find goals with a system of your own | [`SteeringApp::init_attractor`] and [`Attractor::set_goals`] |
//! | Send each agent to a place of its own | [`Target::Place`] |
//! | Ask how far a cell is from something | [`DistanceTo`] |
//! | Let agents do other things than step, in order | [`SteeringPlugin::without_resolving`] and [`Stepper`] |
//! | See the maps | [`Heatmap`], or the module `overlay` under the feature of that name |

// The pattern. Read these in the order attractor, weights, state, sum, step.
mod attractor;
mod state;
mod step;
mod sum;
mod weights;

// What supports it.
mod agent;
mod attractor_id;
mod bodies;
mod commitment;
mod crowd;
mod current_state;
mod goals;
mod grids;
mod heatmap;
mod large;
mod links;
mod maps;
mod resolve;
mod stepper;
mod threads;

// What a game may add.
#[cfg(feature = "overlay")]
pub mod overlay;
#[cfg(feature = "personalities")]
mod personality;
#[cfg(any(feature = "game", feature = "personalities"))]
pub(crate) mod reading;
mod real_time;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "tilemap")]
mod tilemap;

pub use agent::{Agent, Link, NextStep, Position, Solid};
pub use attractor::{Attractor, SteeringApp};
use attractor_id::AttractorId;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
pub use bodies::Bodies;
pub use commitment::Commitment;
pub use crowd::{Crowd, NoCrowd, Passing};
pub use current_state::CurrentState;
pub use goals::Goals;
pub use grids::{GridId, Grids};
pub use heatmap::{Heatmap, Landmark, Palette, Spot};
pub(crate) use maps::Demand;
pub use maps::{DistanceTo, FillBudget, MapInfo, MapReader, MapRequests, Maps, Target, fill_maps};
#[cfg(feature = "personalities")]
pub use personality::{PersonalityApp, PersonalityAsset, PersonalityHandle, PersonalityPlugin};
pub use real_time::{FollowPosition, FollowTransform, GridSpace, Pace, RealTimePlugin, Speed};
pub use resolve::MayPass;
#[cfg(feature = "serde")]
pub use saving::{AgentToSave, AgentToSaveItem, SavedAgent};
pub use state::{MindState, Personality, StateChange, StateId, StateMachine, Transition};
pub use step::{Step, StepRule};
pub use stepper::{Stepper, Survey};
pub use sum::Sum;
pub(crate) use threads::{for_each_of, task_pool};
#[cfg(feature = "tilemap")]
pub use tilemap::{TilemapGrid, TilemapGridPlugin};
pub use weights::{Want, Weights};

/// A radix sort clears its tables first, which a shorter list does not pay for.
const WORTH_A_RADIX_SORT: usize = 256;

/// What most games need.
pub mod prelude {
    pub use super::{
        Agent, Attractor, Bodies, DistanceTo, FollowPosition, FollowTransform, Goals, GridId, GridSpace,
        Grids, Link, MayPass, NextStep, Position, RealTimePlugin, Solid, Speed, SteeringApp, SteeringPlugin,
        SteeringSystems, Target, Want, Weights,
    };
    #[cfg(feature = "serde")]
    pub use super::{AgentToSave, SavedAgent};
    #[cfg(feature = "personalities")]
    pub use super::{CurrentState, PersonalityApp, PersonalityAsset, PersonalityHandle, PersonalityPlugin};
    #[cfg(feature = "tilemap")]
    pub use super::{TilemapGrid, TilemapGridPlugin};
}

/// The parts of a round, in order. Move goals before `Goals`, change weights before `Bind`, and move
/// agents in `Move`. If no step is ever refused, anywhere after `Resolve` will do.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SteeringSystems {
    /// The round begins, and attractors whose goals have moved take note.
    Goals,
    /// Each want says which map it will read, and how much of it.
    Bind,
    /// The maps that are read and stale are filled.
    Fill,
    /// Each agent's maps are summed into its [`Survey`].
    Score,
    /// Nearest to its lead first, each agent takes its best free cell, and [`NextStep`] is written.
    Resolve,
    /// For your systems that set a [`NextStep`] to `None`. Those who were to step into that agent's cell are then held back too.
    Refuse,
    /// Agents take their steps. [`RealTimePlugin`] moves those that have a [`Speed`].
    Move,
}

/// What the optional plugins do before a round begins, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Prepare {
    Ground,
    Agents,
}

/// The system that asks for agents' maps, which differs with who resolves their steps.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct AskForAgents;

/// The schedule that plays rounds, for the optional plugins to join.
#[derive(Resource)]
struct RoundSchedule(InternedScheduleLabel);

impl RoundSchedule {
    fn of(app: &App, plugin: &str) -> InternedScheduleLabel {
        let found = app.world().get_resource::<Self>();
        found.unwrap_or_else(|| panic!("add SteeringPlugin before {plugin}")).0
    }
}

/// Adds [`SteeringSystems`] to one schedule.
pub struct SteeringPlugin {
    schedule: InternedScheduleLabel,
    resolves: bool,
}

impl SteeringPlugin {
    /// A round is played each time that `schedule` runs.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), resolves: true }
    }

    /// Leaves [`SteeringSystems::Resolve`] empty, for a system of yours that uses [`Stepper`].
    #[must_use]
    pub fn without_resolving(self) -> Self {
        Self { resolves: false, ..self }
    }
}

impl Plugin for SteeringPlugin {
    fn build(&self, app: &mut App) {
        use SteeringSystems::*;
        app.init_resource::<Demand>().init_resource::<maps::Filled>();
        for label in [FindGoals.intern(), FillMaps.intern()] {
            // Each holds many short systems, which end sooner than a thread can be woken.
            app.edit_schedule(label, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        }
        app.insert_resource(RoundSchedule(self.schedule)).init_resource::<AppTypeRegistry>();
        app.register_type::<(Agent, Commitment, CurrentState, Link, NextStep, Position, Solid, Survey, Weights)>();
        app.configure_sets(self.schedule, (Goals, Bind, Fill, Score, Resolve, Refuse, Move).chain());
        app.configure_sets(
            self.schedule,
            (Prepare::Ground, Prepare::Agents).chain().in_set(Goals).before(begin_round),
        );
        app.add_systems(
            self.schedule,
            (
                begin_round.in_set(Goals),
                (maps::report_mistakes, fill_maps).chain().in_set(Fill),
                stepper::survey_all.in_set(Score),
            ),
        );
        if self.resolves {
            resolve::add_to(app, self.schedule);
        } else {
            app.add_systems(self.schedule, maps::ask_for_wanted_maps.in_set(Bind).in_set(AskForAgents));
        }
        #[cfg(feature = "overlay")]
        app.add_systems(self.schedule, overlay::ask_for_maps.in_set(Bind).after(AskForAgents));
    }
}

/// Each attractor's system for finding the entities that are its goals.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FindGoals;

/// Each attractor's system for filling its maps.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FillMaps;

fn begin_round(world: &mut World) {
    world.init_resource::<Grids>();
    world.resource_mut::<Demand>().begin_round();
    world.run_schedule(FindGoals);
}

/// A number that nothing else has had, so that a replaced resource can never pass for the old one.
fn new_revision() -> u64 {
    static LAST: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    LAST.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1
}
