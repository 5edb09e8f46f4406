//! The `field` library, without the game.

mod allocation;
mod contract;
mod properties;
mod reference;
