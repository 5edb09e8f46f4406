//! The sandbox: a level to paint on, and time that runs both ways.

mod brush;
mod open;
mod time;

use bevy::prelude::*;
pub(super) use open::OpenSandbox;

use super::screen::Mode;
use crate::history::Timeline;
use crate::populate::Edit;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((open::plugin, brush::plugin, time::plugin));
    let close = |mut commands: Commands| commands.remove_resource::<Sandbox>();
    app.add_systems(OnExit(Mode::Sandbox), close.run_if(not(in_state(Mode::Sandbox))));
}

/// It exists only in [`Mode::Sandbox`].
#[derive(Resource)]
pub(crate) struct Sandbox {
    pub timeline: Timeline,
    /// With none, a click picks a monster, or takes hold of the player.
    pub brush: Option<Edit>,
    pub caption: String,
}
