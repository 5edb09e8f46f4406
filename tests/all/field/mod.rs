//! The `field` library, without the game.

mod contract;
mod properties;
mod reference;
