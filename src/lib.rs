//! A roguelike whose monsters never plan a route, and the Dijkstra maps that they walk down.
//!
//! - [`field`] is the map library. It needs no feature and no Bevy.
//! - The feature `game` adds the rest of this page: load rules and a level, run turns, and read
//!   the result, with no renderer and no display.
//! - The feature `window`, the default, adds the window to the `downhill` binary.

pub mod field;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// Without the window, what only the window reads is unused. The default build still checks it.
#[cfg(feature = "game")]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod art;
#[cfg(feature = "game")]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod attractors;
#[cfg(feature = "game")]
mod cli;
#[cfg(feature = "game")]
mod dungeon;
#[cfg(feature = "game")]
mod files;
#[cfg(feature = "game")]
mod heat_scale;
#[cfg(feature = "game")]
mod mind;
#[cfg(feature = "game")]
#[cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]
mod rules;
#[cfg(feature = "game")]
#[cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]
mod run;
#[cfg(feature = "game")]
#[cfg_attr(not(feature = "window"), allow(dead_code))]
mod world;

#[cfg(feature = "game")]
mod workbench;

#[cfg(feature = "window")]
mod window;

#[cfg(feature = "game")]
#[doc(hidden)]
pub use cli::main;
#[cfg(feature = "game")]
pub use {
    dungeon::{Level, Terrain},
    files::Error,
    rules::Rules,
    run::{
        Action, Direction, Game, ItemReport, MonsterReport, PlayerReport, Refusal, Report, Setup, Snapshot,
    },
};
