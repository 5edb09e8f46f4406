//! How monsters behave, seen through the public API.

mod crowds;
mod definitions;
mod packs;
mod play;
mod scenarios;
mod senses_and_needs;
mod sweep;
