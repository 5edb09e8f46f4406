//! Watching a recording.

mod controls;
mod open;

use std::time::Duration;

use bevy::prelude::*;
pub(super) use open::OpenedRecording;

use super::screen::Mode;
use crate::history::Playback;

/// Turns a second.
const SPEEDS: [u32; 6] = [2, 4, 8, 16, 40, 120];

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((open::plugin, controls::plugin));
    let close = |mut commands: Commands| commands.remove_resource::<Replay>();
    app.add_systems(OnExit(Mode::Replay), close.run_if(not(in_state(Mode::Replay))));
}

/// It exists only in [`Mode::Replay`].
#[derive(Resource)]
pub(crate) struct Replay {
    pub playback: Playback,
    /// A place in [`SPEEDS`].
    gear: usize,
}

impl Replay {
    pub fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / self.speed()
    }
}
