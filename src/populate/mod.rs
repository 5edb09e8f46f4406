//! Who and what is on a level: stocking it, wanderers, descent, the horde and the sandbox's edits.

mod births;
mod company;
mod descent;
#[cfg(feature = "window")]
mod edit;
mod encounters;
#[cfg(feature = "window")]
pub(crate) mod horde;
mod levels;
mod markers;
#[cfg(feature = "window")]
mod novelty;
mod request;
mod setup;
mod stock;
mod wanderers;

use bevy::prelude::*;
pub(crate) use company::can_supply;
pub(crate) use descent::{arrive, next_level, take_boon};
#[cfg(feature = "window")]
pub(crate) use horde::horde;
pub(crate) use request::FloorRequest;
pub use setup::Setup;
pub(crate) use setup::{checked_ground, first_level};
#[cfg(feature = "window")]
pub(crate) use {descent::NEAR_ENOUGH, edit::Edit, novelty::freshest_seed};

use crate::world::{Phase, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (births::deliver_births, wanderers::admit_wanderer).chain().in_set(Phase::Arrivals),
    );
    #[cfg(feature = "window")]
    app.add_systems(Turn, horde::send_waves.after(wanderers::admit_wanderer).in_set(Phase::Arrivals));
}
