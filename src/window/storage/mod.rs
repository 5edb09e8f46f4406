//! All that is kept on disk: saves, recordings, scores, settings, scenes, and the watched rules.

mod autosave;
mod gallery;
mod mods;
mod old_recordings;
mod records;
mod reload;
mod saved_runs;
mod scoring;
mod scribe;
mod settings;
mod slot;
mod tale;
#[cfg(test)]
mod tests;
mod trace;
mod watch;

use std::path::PathBuf;

pub(super) use autosave::{Autosave, Saver};
use bevy::prelude::*;
pub(super) use gallery::{PUZZLES, Scene, save_as_new, save_level};
pub(super) use mods::{ModChange, Mods};
pub(super) use old_recordings::{ClearRecordings, OldRecordings};
pub(super) use records::{Records, Solved};
pub(super) use reload::{FileFault, LevelSaved, RulesReloaded, ScenesSaved};
pub(super) use saved_runs::{FindSaves, Resume, SavedRuns};
pub(super) use scoring::GiveUp;
pub(super) use settings::{Setting, Settings};
pub(super) use trace::Trace;
pub(super) use watch::{Watched, checkout_assets};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((autosave::plugin, saved_runs::plugin, scoring::plugin, mods::plugin));
    app.add_plugins((settings::plugin, reload::plugin, trace::plugin, old_recordings::plugin));
}

/// With none, nothing is kept.
#[derive(Resource, Deref)]
pub(crate) struct DataDir(pub Option<PathBuf>);
