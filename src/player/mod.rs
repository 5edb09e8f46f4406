//! The player: actions and whether they are allowed, what is known and in view, and routes.

mod action;
pub(crate) mod career;
mod chart;
pub(crate) mod deeds;
mod feats;
pub(crate) mod fight;
mod hints;
mod knowledge;
pub(crate) mod peril;
pub(crate) mod route;
pub(crate) mod sighting;
pub(crate) mod stairs;
mod switches;
mod tempers;
mod tricks;
mod view;

pub(crate) use action::check_actions;
pub use action::{Action, Direction, Order, Refusal};
use bevy::prelude::*;
pub(crate) use career::Career;
pub(crate) use chart::Chart;
pub(crate) use deeds::{Plan, PlayersDeed};
pub(crate) use feats::Feats;
pub(crate) use hints::{Hint, Hints};
pub(crate) use knowledge::Knowledge;
pub(crate) use sighting::{Mood, Sighting};
pub(crate) use stairs::Place;
pub(crate) use tempers::Temper;
pub(crate) use tricks::trick_in;
#[cfg(feature = "window")]
pub(crate) use view::OnShow;
pub(crate) use view::RunView;

use crate::world::{Phase, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Turn, deeds::do_deed.in_set(Phase::Player));
    app.add_systems(
        Turn,
        (
            knowledge::remember_what_is_seen,
            knowledge::remember_harms,
            knowledge::remember_monsters,
            hints::tell_hint,
            tempers::learn_tempers,
        )
            .chain()
            .in_set(Phase::Look),
    );
}
