//! The cell that the player is pointing at, by cursor or by mouse, and a missile's path to it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::autopilot::Autopilot;
use super::screen::{AimPurpose, Screen};
use crate::field::Cell;
use crate::player::RunView;
use crate::player::deeds::missiles;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Hover>();
}

/// The cell under the mouse, until a key is pressed.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Hover(pub Option<Cell>);

#[derive(SystemParam)]
pub(crate) struct Pointing<'w> {
    hover: Res<'w, Hover>,
    screen: Res<'w, State<Screen>>,
    autopilot: Res<'w, Autopilot>,
}

impl Pointing<'_> {
    pub fn cell(&self) -> Option<Cell> {
        match self.screen() {
            Screen::Aim(_, cursor) | Screen::Edits(cursor) => Some(*cursor),
            Screen::Play if !self.is_moving() => self.hover.0,
            _ => None,
        }
    }

    pub fn screen(&self) -> &Screen {
        self.screen.get()
    }

    pub fn is_moving(&self) -> bool {
        self.autopilot.is_moving(self.screen())
    }
}

pub(crate) fn pointing_changed() -> impl SystemCondition<()> {
    resource_changed::<Hover>.or_eager(state_changed::<Screen>).or_eager(resource_changed::<Autopilot>)
}

/// The cells that the missile being aimed would cross.
pub(crate) fn line_of_fire(run: &RunView, purpose: &AimPurpose, cursor: Cell) -> Vec<Cell> {
    let range = match purpose {
        AimPurpose::Look | AimPurpose::Order => 0,
        AimPurpose::Throw(_) => run.rule_set().game.player.throw_range.0,
        AimPurpose::Shoot => missiles::shooting_range(run).unwrap_or(0),
    };
    missiles::path(run, cursor, range)
}
