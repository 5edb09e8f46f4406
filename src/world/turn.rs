//! The turn: one schedule, its order declared here and nowhere else.

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::CreatureId;
use crate::steering::SteeringSystems;

pub(super) fn plugin(app: &mut App) {
    use Phase::*;
    app.init_resource::<Round>();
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
                Arrivals,
                Look,
            )
                .chain(),
        );
        schedule.configure_sets((Rest.in_set(Senses), Acts.in_set(SteeringSystems::Resolve)));
        schedule.configure_sets(
            (Player, Rest, SteeringSystems::Goals).run_if(|round: Res<Round>| round.is_first()),
        );
        schedule.configure_sets((Upkeep, Arrivals, Look).run_if(|round: Res<Round>| round.next.is_empty()));
        schedule.configure_sets(
            (Player, Rest, Transitions, Acts, Upkeep, Arrivals).run_if(resource_equals(Playing(true))),
        );
        // Between turns, a map that is read is filled on the spot.
        schedule.configure_sets(
            (ConditionMaps, SteeringSystems::Bind, SteeringSystems::Score)
                .run_if(|playing: Res<Playing>, afresh: Res<Afresh>| playing.0 || afresh.0),
        );
    });
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// The player's action is applied.
    Player,
    /// Monsters see, choose their quarry, and find their leaders.
    Senses,
    /// Before they look round, sleepers whom nothing could wake are left out of the turn.
    Rest,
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
    /// Terrain and layers do their work, effects run out, wounds heal, noise fades.
    Upkeep,
    /// Wanderers come, and what was spawned.
    Arrivals,
    /// The player takes in the result.
    Look,
}

/// The schedule runs again for as long as a monster has the energy for another act, so that the fast
/// see and think before each. The player acts in the first round, and time passes in the last.
#[derive(Resource, Default)]
pub(crate) struct Round {
    pub number: u32,
    /// By id: who acts in this one, unless it is the first.
    acting: Vec<bool>,
    /// Who acts in the next.
    pub next: Vec<CreatureId>,
}

impl Round {
    #[inline]
    pub fn is_first(&self) -> bool {
        self.number == 0
    }

    #[inline]
    pub fn includes(&self, id: CreatureId) -> bool {
        self.is_first() || self.acting.get(id.0 as usize) == Some(&true)
    }

    /// Returns whether the turn has another.
    pub fn advance(&mut self) -> bool {
        self.number = if self.next.is_empty() { 0 } else { self.number + 1 };
        self.acting.clear();
        self.acting.resize(self.next.iter().max().map_or(0, |last| last.0 as usize + 1), false);
        for id in self.next.drain(..) {
            self.acting[id.0 as usize] = true;
        }
        !self.is_first()
    }
}

/// A sleeper whom nothing could wake in this turn. Those who look and think leave it out.
#[derive(Component)]
pub(crate) struct Resting;

/// False while the schedule only derives sight and maps from a level that has just been set up.
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Playing(pub bool);

/// True while the schedule derives all from a level that it has not seen. At other times, whatever comes of the
/// terrain need only follow [its edits](crate::dungeon::Ground::edits).
#[derive(Resource, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Afresh(pub bool);

/// Where the run is. There is no other clock.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub seed: u64,
    pub depth: u32,
    pub turn: u32,
}
