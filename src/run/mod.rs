//! A run: setting it up, the player's turn, snapshots, reports, the player's automation and bots.
//!
//! A run is a pure function of seed, rules and actions. It lives in a Bevy world of its own, which
//! the window, the tests and the subcommands all drive through [`Game`].

mod account;
mod action;
mod appraisal;
mod bot;
mod chart;
mod descent;
mod edit;
mod errand;
mod export;
mod forecast;
mod game;
mod hints;
mod horde;
mod intent;
mod knowledge;
mod markers;
mod narrate;
mod permit;
mod player;
mod preview;
mod recording;
mod report;
mod route;
mod setup;
mod snapshot;
mod soundness;
mod stock;
#[cfg(test)]
mod tests;
mod timeline;
mod view;
mod wanderers;
mod wares;

pub(crate) use account::Account;
pub(crate) use action::check_actions;
pub use action::{Action, Direction, Refusal};
pub(crate) use appraisal::{Mood, Sighting};
pub(crate) use bot::{Bot, Ending, Style};
use chart::Chart;
pub(crate) use edit::Edit;
pub(crate) use errand::{Errand, Journey};
pub(crate) use forecast::{Forecast, Forecaster};
pub use game::Game;
pub(crate) use intent::Intent;
pub(crate) use knowledge::Knowledge;
pub(crate) use narrate::{Message, Tone};
pub(crate) use preview::Previewer;
pub(crate) use recording::{Playback, Recorder, verify};
pub use report::{ItemReport, MonsterReport, PlayerReport, Report};
pub use setup::Setup;
pub(crate) use setup::checked_ground;
pub use snapshot::Snapshot;
pub(crate) use timeline::Timeline;
pub(crate) use view::PlayerView;
use wares::Wares;
