//! The sandbox: a level to paint on, time that runs both ways, and numbers to drag.

mod brush;
mod open;
mod own_rules;
mod scenes;
mod sliders;
mod states;
#[cfg(test)]
mod tests;
mod time;
mod verdicts;
mod writing;

use bevy::prelude::*;
pub(super) use open::OpenSandbox;
pub(super) use sliders::{Dragged, Row, SetDial, Tuning, rows};
pub(super) use verdicts::Verdicts;

use super::screen::Mode;
use crate::history::Timeline;
use crate::populate::Edit;
use crate::workbench::Wished;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((open::plugin, own_rules::plugin, brush::plugin, time::plugin));
    app.add_plugins((sliders::plugin, writing::plugin, states::plugin, scenes::plugin, verdicts::plugin));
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
    /// What the scene that is being made expects.
    pub wishes: Vec<Wished>,
    /// The cursor is out to say where the monster should go.
    pub is_picking_goal: bool,
}
