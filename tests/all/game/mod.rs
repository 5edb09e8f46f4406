//! Files, commands, map caching and snapshots, through the public API and the real binary.

mod docs;
mod floors;
mod generation;
mod level_files;
mod limits;
mod map_command;
mod mods;
mod moving_ai;
mod never_works;
mod overlay;
mod puzzles;
mod rebuilds;
mod rules_errors;
mod scenes;
mod sim_command;
mod snapshots;
pub mod support;
mod terminal;
mod tuning;
mod workbench;
