//! Reloads the rules and the art when a file is saved. A fault is shown, and the last good ones stay.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::sprites::Sprites;
use super::{Frame, Session};
use crate::art::ArtFiles;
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
pub(super) struct Watched(Option<(PathBuf, Files)>);

type Files = (Result<Sources, Error>, ArtFiles);

fn read(folder: &Path) -> Files {
    (Sources::over_shipped(folder), ArtFiles::under(folder))
}

impl Watched {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self(folder.map(|folder| (folder.clone(), read(&folder))))
    }
}

/// The checkout's `assets/`, if cargo is running this package.
pub(super) fn checkout_assets() -> Option<PathBuf> {
    let package = env!("CARGO_MANIFEST_DIR");
    (std::env::var_os("CARGO_MANIFEST_DIR")? == package).then(|| Path::new(package).join("assets"))
}

fn reload_changed_rules(
    mut watched: ResMut<Watched>,
    mut session: ResMut<Session>,
    mut sprites: ResMut<Sprites>,
    mut images: ResMut<Assets<Image>>,
) {
    let Some((folder, last)) = &mut watched.0 else { return };
    let now = read(folder);
    if now != *last {
        *last = now.clone();
        let (sources, art) = now;
        let art = art.decode().map(|pictures| *sprites = Sprites::new(pictures, &mut images));
        session.reload(sources.and_then(|sources| Rules::from_sources(&sources)));
        session.broken_rules = session.broken_rules.take().or(art.err());
    }
}
