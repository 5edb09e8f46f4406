//! Downhill's own attractors, on the [`steering`](crate::steering) plugin.
//!
//! Each is a marker type with an [`Attractor`](crate::steering::Attractor) resource of its own, and most
//! have a change-detected system that sets its goals. `noise.rs` is the one to copy, and
//! `CONTRIBUTING.md` has the steps.

mod cover;
mod declared;
mod foes;
mod goals;
mod gold;
mod grids;
mod items;
mod labels;
mod layers;
mod line_of_fire;
#[cfg(feature = "window")]
mod listing;
mod marked;
mod noise;
mod places;
mod player;
mod quarry;
mod registry;
mod safety;
mod shot;
mod terrain;
mod unwatched_gold;
mod wander;
mod wants;

use bevy::prelude::*;
pub(crate) use grids::WayGrids;
pub(crate) use labels::rebuilt;
#[cfg(feature = "window")]
pub(crate) use listing::{Listing, catalogue};
#[cfg(all(test, feature = "window"))]
pub(crate) use wander::{waypoint_set, waypoints};
pub(crate) use wants::{Motive, Motives, Term, Wants, aim, probe, want_for};

use crate::rules::RuleSet;
use crate::steering::{Demand, Grids, SteeringPlugin, Target, Want};
use crate::world::{Monster, Situation, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((SteeringPlugin::new(Turn).without_resolving(), grids::plugin));
    for entry in registry::all() {
        (entry.add_to)(app);
    }
}

/// What tells one attractor from another. Each part has a default that suits a map which all share.
trait Attraction: Send + Sync + Sized + 'static {
    /// Adds the system that finds its goals. An attractor whose readers bring their own goals has none.
    fn plugin(_app: &mut App) {}

    /// A want for it, before it has been aimed for any one monster.
    fn want() -> Want {
        Want::of::<Self>(1.0)
    }

    /// Which of its maps this monster reads.
    fn target(_monster: &Monster, _world: &Situation) -> Target {
        Target::Goals(0)
    }

    /// What a group of its goals is called, if it has more than one.
    fn group_name(_group: u32, _rules: &RuleSet) -> Option<String> {
        None
    }
}

/// Drops the goals and the maps, as another level is entered.
pub(crate) fn forget(world: &mut World) {
    for entry in registry::all() {
        (entry.reset)(world);
    }
    world.insert_resource(marked::MarkedCells::default());
    world.insert_resource(WayGrids::default());
    world.insert_resource(Grids::default());
    world.insert_resource(wander::Districts::default());
    world.insert_resource(Demand::default());
}
