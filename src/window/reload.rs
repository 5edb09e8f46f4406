//! Reloads the rules when a file is saved. Broken rules are shown, and the last good ones stay.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::{Frame, Session};
use crate::files::Error;
use crate::rules::{Rules, Sources};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        reload_changed_rules.run_if(on_real_timer(Duration::from_millis(300))).in_set(Frame::Input),
    );
}

/// The files are few and small, so they are read and compared. That catches every way that an
/// editor can save, which a watcher's events do not.
#[derive(Resource)]
pub(super) struct Watched(Option<(PathBuf, Result<Sources, Error>)>);

impl Watched {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self(folder.map(|folder| (folder.clone(), Sources::over_shipped(&folder))))
    }
}

/// The checkout's `assets/`, if cargo is running this package.
pub(super) fn checkout_assets() -> Option<PathBuf> {
    let package = env!("CARGO_MANIFEST_DIR");
    (std::env::var_os("CARGO_MANIFEST_DIR")? == package).then(|| Path::new(package).join("assets"))
}

fn reload_changed_rules(mut watched: ResMut<Watched>, mut session: ResMut<Session>) {
    let Some((folder, last)) = &mut watched.0 else { return };
    let now = Sources::over_shipped(folder);
    if now != *last {
        *last = now.clone();
        session.reload(now.and_then(|sources| Rules::from_sources(&sources)));
    }
}
