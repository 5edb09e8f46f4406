//! With no `--assets`, the sandbox keeps its rules in the data folder. They are in force only there.

use std::path::PathBuf;

use bevy::prelude::*;

use super::open::OpenSandbox;
use crate::Rules;
use crate::window::run::NewGameSetup;
use crate::window::schedule::{InputPhase, Respond};
use crate::window::screen::Mode;
use crate::window::storage::{DataDir, FileFault, Mods, Watched};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UsesOwnRules>();
    let take_up = take_up.run_if(on_message::<OpenSandbox>);
    app.add_systems(Respond, take_up.after(InputPhase::Choose).before(InputPhase::Begin));
    app.add_systems(Respond, put_away.run_if(not(in_state(Mode::Sandbox))).in_set(InputPhase::Settle));
}

/// Whether the watched folder is the sandbox's own.
#[derive(Resource, Default)]
pub(super) struct UsesOwnRules(pub bool);

pub(super) fn folder(data_dir: &DataDir) -> PathBuf {
    data_dir.as_deref().unwrap_or(".".as_ref()).join("rules")
}

fn take_up(
    data_dir: Res<DataDir>,
    watched: Res<Watched>,
    mut uses_own: ResMut<UsesOwnRules>,
    mut setup: ResMut<NewGameSetup>,
    mut fault: ResMut<FileFault>,
) {
    let folder = folder(&data_dir);
    if !watched.folders().is_empty() || !folder.is_dir() {
        return;
    }
    uses_own.0 = true;
    watched.watch_folder(Some(&folder));
    match Rules::load_all(&watched.all_folders()) {
        Ok(rules) => setup.rules = rules,
        Err(error) => fault.rules = Some(error),
    }
}

fn put_away(
    mods: Res<Mods>,
    watched: Res<Watched>,
    mut uses_own: ResMut<UsesOwnRules>,
    mut setup: ResMut<NewGameSetup>,
    mut fault: ResMut<FileFault>,
) {
    if std::mem::take(&mut uses_own.0) {
        watched.watch_folder(None);
        (setup.rules, setup.own_rules, fault.rules) = (mods.rules.clone(), !mods.in_force.is_empty(), None);
    }
}
