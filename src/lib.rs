//! A roguelike whose monsters never plan a route, and the Dijkstra maps that they walk down.
//!
//! - [`field`] is the map library. It needs no feature and no Bevy.
//! - The feature `steering` adds the module of that name: attractors, weight vectors and the step,
//!   as a plugin for any Bevy game. The feature `overlay` adds gizmo heatmaps to it.
//! - The feature `game` adds the rest of this page: load rules and a level, run turns, and read
//!   the result, with no renderer and no display.
//! - The feature `window`, the default, adds the window to the `downhill` binary.

pub mod field;
#[cfg(feature = "steering")]
pub mod steering;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "game")]
mod art;
#[cfg(feature = "game")]
mod attractors;
#[cfg(feature = "game")]
mod bot;
#[cfg(feature = "game")]
mod cli;
#[cfg(feature = "game")]
mod dungeon;
#[cfg(feature = "window")]
mod errands;
#[cfg(feature = "game")]
mod files;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod history;
#[cfg(feature = "game")]
mod inspect;
#[cfg(feature = "game")]
mod mind;
#[cfg(feature = "game")]
mod mods;
#[cfg(feature = "game")]
mod player;
#[cfg(feature = "game")]
mod populate;
#[cfg(feature = "game")]
mod puzzle;
#[cfg(feature = "game")]
mod rules;
#[cfg(feature = "game")]
mod snapshot;
#[cfg(feature = "game")]
mod solver;
#[cfg(feature = "game")]
mod sounds;
#[cfg(all(test, feature = "window"))]
mod tests;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "game")]
mod workbench;
#[cfg(feature = "game")]
mod world;

#[cfg(feature = "game")]
#[doc(hidden)]
pub use cli::main;
#[cfg(feature = "game")]
pub use {
    dungeon::{Level, Terrain},
    files::Error,
    game::{Game, ItemReport, MonsterReport, PlayerReport, Report},
    player::{Action, Direction, Order, Refusal},
    populate::Setup,
    rules::Rules,
    snapshot::Snapshot,
};
