//! Downhill's own attractors, one file each, on the [`steering`](crate::steering) plugin.
//!
//! To add one, name it in `rules::maps`, write its file, and list it at the end of this one. A file
//! is a marker type and a change-detected system that sets the goals of its [`Attractor`].

mod ammo;
mod attacker;

mod behind;
mod cover;
mod declared;
mod foes;
mod food;
mod goals;
mod gold;
mod grids;
mod kin;
mod labels;
mod lair;
mod last_seen;
mod lava;
mod layers;
mod leader;
mod line_of_fire;
#[cfg(feature = "window")]
mod listing;
mod marked;
mod noise;
mod player;
mod potions;
mod quarry;
mod rally;
mod reader;
mod route;
mod safety;
mod shot;
mod stairs;
mod traps;
mod unmarked;
mod unwatched_gold;
mod wander;

use bevy::prelude::*;
use declared::Declared;
pub(crate) use grids::WayGrids;
pub(crate) use labels::rebuilt;
#[cfg(feature = "window")]
pub(crate) use listing::{Listing, catalogue};
pub(crate) use reader::{MapWant, Mark, Reader, want_for};
#[cfg(all(test, feature = "window"))]
pub(crate) use wander::{waypoint_set, waypoints};

use crate::rules::{Builtin, MapId, RuleSet};
use crate::steering::{Attractor, Demand, Grids, SteeringApp, SteeringPlugin, Target, Want};
use crate::world::Turn;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        SteeringPlugin::new(Turn).without_resolving(),
        grids::plugin,
        builtin_plugins,
        declared::plugin,
    ));
}

/// What tells one built-in attractor from another.
trait Attraction: Send + Sync + Sized + 'static {
    const MAP: Builtin;

    /// A want for it, before any monster has aimed it.
    fn want() -> Want {
        Want::of::<Self>(1.0)
    }

    /// Which of its maps this monster reads.
    fn target(_reader: &Reader) -> Target {
        Target::Goals(0)
    }

    /// What a group of its goals is called, if it has more than one.
    fn group_name(_group: u32, _rules: &RuleSet) -> Option<String> {
        None
    }
}

macro_rules! attractors {
    ($($file:ident::$marker:ident),* $(,)?) => {
        fn builtin_plugins(app: &mut App) {
            $(app.init_attractor::<$file::$marker>().add_plugins($file::plugin);)*
        }

        /// Drops what is derived, as a snapshot is entered. What comes of the terrain alone is kept, if it still holds.
        pub(crate) fn forget(world: &mut World, is_same_level: bool) {
            $(world.insert_resource(Attractor::<$file::$marker>::default());)*
            world.insert_resource(Attractor::<Declared>::default());
            world.insert_resource(marked::Marks::default());
            if !(is_same_level && world.resource::<WayGrids>().take_up(world.resource())) {
                world.insert_resource(WayGrids::default());
                world.insert_resource(Grids::default());
                world.insert_resource(wander::Districts::default());
            }
            world.insert_resource(Demand::default());
        }

        #[inline]
        fn plain_want(map: MapId) -> Want {
            $(if map == <$file::$marker>::MAP.id() { return <$file::$marker>::want(); })*
            Want::of::<Declared>(1.0)
        }

        #[inline]
        fn target(map: MapId, reader: &Reader) -> Target {
            $(if map == <$file::$marker>::MAP.id() { return <$file::$marker>::target(reader); })*
            declared::target(map, reader)
        }

        fn group_name(map: MapId, group: u32, rules: &RuleSet) -> Option<String> {
            $(if map == <$file::$marker>::MAP.id() { return <$file::$marker>::group_name(group, rules); })*
            declared::group_name(group, rules)
        }

        #[cfg(feature = "window")]
        fn groups(map: MapId, world: &World) -> Vec<u32> {
            $(if map == <$file::$marker>::MAP.id() {
                return world.resource::<Attractor<$file::$marker>>().groups().collect();
            })*
            world.resource::<Attractor<Declared>>().groups().filter(|&group| declared::map_of(group) == map).collect()
        }
    };
}

attractors! {
    player::Player,
    gold::Gold,
    lava::Lava,
    unwatched_gold::UnwatchedGold,
    potions::Potions,
    food::Food,
    ammo::Ammo,
    stairs::Stairs,
    traps::Traps,
    noise::Noise,
    last_seen::LastSeen,
    shot::Shot,
    cover::Cover,
    leader::Leader,
    kin::Kin,
    lair::Lair,
    wander::Wander,
    attacker::Attacker,
    safety::Safety,
    quarry::Quarry,
    foes::Foes,
    rally::Rally,
    route::Route,
    behind::Behind,
    marked::Marked,
    unmarked::Unmarked,
    line_of_fire::LineOfFire,
}
