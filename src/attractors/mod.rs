//! One resource and one file per map, and the set of maps in demand, which `mind` writes.
//!
//! To add an attractor, name it in `rules::maps`, write its file, and list it at the end of this
//! one. A file is a marker type and a change-detected system that hands its resource a [`Plan`].
//! Filling is done for it, and only when the plan or the terrain has changed and something reads it.

mod ammo;
mod attacker;
mod catalogue;
mod cover;
mod declared;
mod demand;
mod food;
mod gold;
mod grids;
mod heat;
mod kin;
mod lair;
mod last_seen;
mod lava;
mod leader;
mod noise;
mod plan;
mod player;
mod potions;
mod reading;
mod safety;
mod shot;
mod stairs;
mod traps;
mod unwatched_gold;
mod variant;
mod variants;
mod wander;

use std::marker::PhantomData;

use bevy::ecs::schedule::{
    LogLevel, MultiThreadedExecutor, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
pub(crate) use catalogue::{Listing, catalogue, rebuilt};
use declared::Declared;
pub(crate) use demand::Demand;
use demand::Owner;
pub(crate) use grids::Grids;
pub(crate) use heat::{Heat, Landmark, Spot};
use plan::Plan;
pub(crate) use reading::{Around, Gauge, Reader, Reading, UNREACHABLE};
use variants::Variants;
#[cfg(test)]
pub(crate) use wander::{waypoint_set, waypoints};

use crate::dungeon::Ground;
use crate::rules::{Builtin, MapId};
use crate::world::{Clock, Phase, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.edit_schedule(FillMaps, |schedule| {
        schedule
            .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
    });
    app.add_systems(Turn, (fill_maps.in_set(Phase::ConditionMaps), fill_maps.in_set(Phase::WantMaps)));
    app.add_plugins((grids::plugin, declared::plugin, builtin_plugins));
}

/// Every attractor's fill system. They share nothing that they write, so they can run at once.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FillMaps;

fn fill_maps(world: &mut World) {
    world.run_schedule(FillMaps);
}

/// On a small level, a map is filled sooner than another thread can be woken to do it.
fn choose_executor(world: &mut World) {
    const WORTH_THREADS: usize = 200 * 200;
    let large = world.resource::<Ground>().area().len() >= WORTH_THREADS;
    let mut schedules = world.resource_mut::<Schedules>();
    match large {
        true => schedules.entry(FillMaps).set_executor(MultiThreadedExecutor::new()),
        false => schedules.entry(FillMaps).set_executor(SingleThreadedExecutor::new()),
    };
}

/// What tells one built-in attractor from another.
pub(crate) trait Attraction: Send + Sync + 'static {
    const MAP: Builtin;
    /// The map reads 0 within this many steps of a goal.
    const FLAT: u32 = 0;

    /// Whose variant of the map this monster reads, if any.
    fn owner(_reader: &Reader) -> Option<Owner> {
        Some(Owner::Everyone)
    }
}

/// One attractor's maps: a variant for each way of moving, flee coefficient and owner that is read.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Attractor<A: Attraction>(#[deref] Variants, PhantomData<A>);

impl<A: Attraction> Default for Attractor<A> {
    fn default() -> Self {
        Self(Variants::new(A::owner, A::FLAT), PhantomData)
    }
}

fn register<A: Attraction>(app: &mut App) {
    let in_demand = |demand: Res<Demand>| !demand.of(A::MAP.id()).is_empty();
    app.add_systems(FillMaps, fill_stale_variants::<A>.run_if(in_demand));
}

fn fill_stale_variants<A: Attraction>(
    demand: Res<Demand>,
    grids: Res<Grids>,
    clock: Res<Clock>,
    mut attractor: ResMut<Attractor<A>>,
) {
    attractor.meet(demand.of(A::MAP.id()), &grids, clock.turn);
}

macro_rules! attractors {
    ($($file:ident::$marker:ident),* $(,)?) => {
        fn builtin_plugins(app: &mut App) {
            $(register::<$file::$marker>(app); $file::plugin(app);)*
        }

        /// Drops all that is derived, as when the level or the rules are replaced.
        pub(crate) fn forget(world: &mut World) {
            $(world.insert_resource(Attractor::<$file::$marker>::default());)*
            world.insert_resource(Declared::default());
            world.insert_resource(Grids::default());
            world.insert_resource(Demand::default());
            choose_executor(world);
        }

        fn variants_in(world: &World, map: MapId) -> &Variants {
            match map {
                $(_ if map == <$file::$marker>::MAP.id() => world.resource::<Attractor<$file::$marker>>(),)*
                _ => &world.resource::<Declared>().0[usize::from(map.0) - Builtin::COUNT],
            }
        }

        /// Every map, by id. It is all that `mind` knows of them.
        #[derive(SystemParam)]
        pub(crate) struct Maps<'w> {
            pub grids: Res<'w, Grids>,
            declared: Res<'w, Declared>,
            $($file: Res<'w, Attractor<$file::$marker>>,)*
        }

        impl Maps<'_> {
            #[inline]
            fn variants(&self, map: MapId) -> &Variants {
                match map {
                    $(_ if map == <$file::$marker>::MAP.id() => &self.$file,)*
                    _ => &self.declared.0[usize::from(map.0) - Builtin::COUNT],
                }
            }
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
}
