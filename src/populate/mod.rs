//! Who and what is on a level: stocking it, wanderers, descent, the horde and the sandbox's edits.

mod births;
mod descent;
#[cfg(feature = "window")]
mod edit;
#[cfg(feature = "window")]
mod horde;
mod markers;
mod setup;
mod stock;
mod wanderers;

use bevy::prelude::*;
pub(crate) use descent::next_level;
#[cfg(feature = "window")]
pub(crate) use edit::Edit;
#[cfg(feature = "window")]
pub(crate) use horde::horde;
pub use setup::Setup;
pub(crate) use setup::{checked_ground, first_level};

use crate::world::{Phase, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (births::deliver_births, wanderers::admit_wanderer).chain().in_set(Phase::Arrivals),
    );
}
