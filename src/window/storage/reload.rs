//! Reloads the rules and the art when a file is saved. A fault is shown, and the last good ones stay.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use crate::art::ArtFiles;
use crate::files::Error;
use crate::inspect::Tone;
use crate::rules::{Rules, Sources};
use crate::window::autopilot::Autopilot;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, NewGameSetup, RunStats};
use crate::window::schedule::{AddStepMessage, Frame, InputQueue, Respond, Step};
use crate::window::screen::Mode;
use crate::window::sprites::Sprites;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileFault>().init_resource::<Watched>();
    app.add_step_message::<FilesChanged>().add_step_message::<RulesReloaded>();
    app.add_systems(
        Update,
        watch_files.run_if(on_real_timer(Duration::from_millis(300))).before(Frame::Input),
    );
    app.add_systems(Respond, reload_rules.in_set(Step::Begin));
}

/// Why the files on disk are not the ones in force.
#[derive(Resource, Default)]
pub(crate) struct FileFault(pub Option<Error>);

#[derive(Message)]
pub(super) struct FilesChanged {
    pub rules: Result<Rules, Error>,
    pub art_fault: Option<Error>,
}

#[derive(Message)]
pub(crate) struct RulesReloaded;

/// The files are few and small, so they are read and compared. That catches every way that an
/// editor can save, which a watcher's events do not.
#[derive(Resource, Default)]
pub(crate) struct Watched(Option<(PathBuf, Files)>);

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
pub(crate) fn checkout_assets() -> Option<PathBuf> {
    let package = env!("CARGO_MANIFEST_DIR");
    (std::env::var_os("CARGO_MANIFEST_DIR")? == package).then(|| Path::new(package).join("assets"))
}

fn watch_files(
    mut watched: ResMut<Watched>,
    mut queue: ResMut<InputQueue>,
    mut sprites: ResMut<Sprites>,
    mut images: ResMut<Assets<Image>>,
) {
    let Some((folder, last)) = &mut watched.0 else { return };
    let now = read(folder);
    if now != *last {
        *last = now.clone();
        let (sources, art) = now;
        let art = art.decode().map(|pictures| *sprites = Sprites::new(pictures, &mut images));
        let rules = sources.and_then(|sources| Rules::from_sources(&sources));
        queue.push(FilesChanged { rules, art_fault: art.err() });
    }
}

fn reload_rules(
    mut changes: MessageReader<FilesChanged>,
    mode: Res<State<Mode>>,
    mut game: ResMut<CurrentGame>,
    mut setup: ResMut<NewGameSetup>,
    mut fault: ResMut<FileFault>,
    mut stats: ResMut<RunStats>,
    mut autopilot: ResMut<Autopilot>,
    mut log: ResMut<Log>,
    mut reloaded: MessageWriter<RulesReloaded>,
) {
    let Some(changed) = changes.read().last() else { return };
    let applied = changed.rules.clone().and_then(|rules| {
        // A recording is shown under its own rules.
        if *mode != Mode::Replay {
            game.reload(&rules)?;
        }
        setup.rules = rules;
        Ok(())
    });
    if applied.is_ok() {
        (stats.aided, autopilot.journey) = (true, None);
        log.add("The rules were reloaded.", Tone::Notice, game.turn());
        reloaded.write(RulesReloaded);
    }
    fault.0 = applied.err().or(changed.art_fault.clone());
}
