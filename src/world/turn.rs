//! The turn: one schedule, its order declared here and nowhere else.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::steering::SteeringSystems;

pub(super) fn plugin(app: &mut App) {
    use Phase::*;
    app.edit_schedule(Turn, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule
            .set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        schedule.configure_sets(
            (
                Player,
                Senses,
                SteeringSystems::Goals,
                Goals,
                ConditionMaps,
                Transitions,
                Aim,
                SteeringSystems::Bind,
                SteeringSystems::Fill,
                SteeringSystems::Score,
                Acts,
                Upkeep,
                Look,
                Arrivals,
            )
                .chain(),
        );
        schedule.configure_sets(Acts.in_set(SteeringSystems::Resolve));
        schedule.configure_sets(
            (Player, Transitions, Acts, Upkeep, Arrivals).run_if(resource_equals(Playing(true))),
        );
    });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The player's action is applied.
    Player,
    /// Monsters see the player, and find their leaders.
    Senses,
    /// Attractors whose sources changed find their goals.
    Goals,
    /// The maps that conditions read are filled, if stale.
    ConditionMaps,
    /// Each monster's first matching transition sets its state and weights.
    Transitions,
    /// Each want is aimed at its monster's own map. Then `steering` binds, fills and scores.
    Aim,
    /// Monsters act, nearest to their lead first.
    Acts,
    /// Lava burns, effects run out, wounds heal, noise fades.
    Upkeep,
    /// The player takes in the result.
    Look,
    /// Wanderers come.
    Arrivals,
}

/// False while the schedule only derives sight and maps from a level that has just been set up.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Playing(pub bool);

/// Where the run is. There is no other clock.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub seed: u64,
    pub depth: u32,
    pub turn: u32,
}
