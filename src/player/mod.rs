//! The player: actions and whether they are allowed, what is known and in view, and routes.

mod action;
mod career;
mod chart;
mod fight;
mod hints;
mod intent;
mod knowledge;
mod peril;
mod permit;
mod route;
mod sighting;
mod stairs;
mod view;
mod wares;

pub(crate) use action::check_actions;
pub use action::{Action, Direction, Order, Refusal};
use bevy::prelude::*;
pub(crate) use career::Career;
pub(crate) use chart::Chart;
pub(crate) use hints::{Hint, Hints};
pub(crate) use intent::{ChosenMove, Move};
pub(crate) use knowledge::Knowledge;
pub(crate) use sighting::{Mood, Sighting};
pub(crate) use stairs::Place;
pub(crate) use view::RunView;
pub(crate) use wares::Wares;

use crate::world::{Phase, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(intent::plugin);
    app.add_systems(
        Turn,
        (
            knowledge::remember_what_is_seen,
            knowledge::remember_harms,
            knowledge::remember_sleepers,
            hints::tell_hint,
        )
            .chain()
            .in_set(Phase::Look),
    );
}
