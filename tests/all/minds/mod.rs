//! How monsters behave, seen through the public API.

mod classics;
mod crowds;
mod definitions;
mod gates;
mod layers;
mod one_rule;
mod outcomes;
mod packs;
mod play;
mod references;
mod scenarios;
mod senses_and_needs;
mod sides;
mod sweep;
