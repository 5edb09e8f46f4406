//! A run: setting it up, the player's turn, snapshots, reports and the player's automation.
//!
//! A run is a pure function of seed, rules and actions. It lives in a Bevy world of its own, which
//! the window, the tests and the subcommands all drive through [`Game`].

mod action;
mod appraisal;
mod errand;
mod forecast;
mod game;
mod knowledge;
mod markers;
mod narrate;
mod player;
mod report;
mod route;
mod setup;
mod snapshot;
mod stock;
#[cfg(test)]
mod tests;

pub use action::{Action, Direction, Refusal};
pub(crate) use appraisal::{Mood, Sighting};
pub(crate) use errand::{Errand, Journey};
pub(crate) use forecast::{Forecast, Forecaster};
pub use game::Game;
pub(crate) use knowledge::Knowledge;
pub(crate) use narrate::{Message, Tone};
pub use report::{ItemReport, MonsterReport, PlayerReport, Report};
pub use setup::Setup;
pub(crate) use setup::checked_ground;
pub use snapshot::Snapshot;
