//! Looks out for saved files, on a thread of its own, so that an idle window can sleep.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use bevy::prelude::*;

use crate::art::ArtFiles;
use crate::files::Error;
use crate::rules::Sources;
use crate::sounds::SoundFiles;
use crate::window::waker::Waker;
use crate::workbench::SCENES;

const EVERY: Duration = Duration::from_millis(300);

#[derive(Resource, Clone, Default)]
pub(crate) struct Watched(Arc<Mutex<Watch>>);

/// The rules and the art are few and small, so they are read and compared. That catches every way
/// that an editor can save, which a watcher's events do not. A level may be large, and goes by its stamp.
#[derive(Default)]
struct Watch {
    /// These lie under the folders. They are not watched, so that taking one away cannot change a run.
    mods: Vec<PathBuf>,
    folders: Vec<PathBuf>,
    level: Option<PathBuf>,
    rules: Seen<Option<Result<Sources, Error>>>,
    art: Seen<ArtFiles>,
    sounds: Seen<SoundFiles>,
    scenes: Seen<Vec<Stamp>>,
    level_stamp: Seen<Option<Stamp>>,
}

type Stamp = (PathBuf, u64, Option<SystemTime>);

fn stamp(path: PathBuf) -> Option<Stamp> {
    let about = path.metadata().ok()?;
    Some((path, about.len(), about.modified().ok()))
}

#[derive(Default)]
struct Seen<T> {
    last: T,
    is_new: bool,
}

impl<T: PartialEq + Clone> Seen<T> {
    fn see(&mut self, now: T) -> bool {
        let differs = now != self.last;
        (self.last, self.is_new) = (now, self.is_new || differs);
        differs
    }

    fn take(&mut self) -> Option<T> {
        std::mem::take(&mut self.is_new).then(|| self.last.clone())
    }
}

/// What has been saved since it was last asked.
#[derive(Default)]
pub(super) struct Saved {
    pub rules: Option<Result<Sources, Error>>,
    pub art: Option<ArtFiles>,
    pub sounds: Option<SoundFiles>,
    pub scenes: bool,
    pub level: Option<PathBuf>,
}

impl Watch {
    fn look(&mut self) -> bool {
        let scenes = self.folders.iter().flat_map(|it| it.join(SCENES).read_dir()).flatten().flatten();
        self.scenes.see(scenes.filter_map(|entry| stamp(entry.path())).collect())
            | (!self.folders.is_empty() && self.read_assets())
            | self.level_stamp.see(self.level.clone().and_then(stamp))
    }

    fn all_folders(&self) -> Vec<PathBuf> {
        [&self.mods[..], &self.folders].concat()
    }

    fn read_assets(&mut self) -> bool {
        let all = self.all_folders();
        self.rules.see(Some(Sources::over_shipped(&all)))
            | self.art.see(ArtFiles::under(&all))
            | self.sounds.see(SoundFiles::under(&all))
    }

    /// The art and the sounds count as just saved. The caller puts the rules in force.
    fn start_on(&mut self, folders: Vec<PathBuf>) {
        self.folders = folders;
        self.read_assets();
        self.rules.is_new = false;
    }

    fn take(&mut self) -> Saved {
        Saved {
            rules: self.rules.take().flatten(),
            art: self.art.take(),
            sounds: self.sounds.take(),
            scenes: self.scenes.take().is_some(),
            level: self.level_stamp.take().flatten().map(|(path, ..)| path),
        }
    }
}

impl Watched {
    /// The files as they are now are taken to be in force.
    pub fn new(mods: Vec<PathBuf>, folders: Vec<PathBuf>, level: Option<PathBuf>) -> Self {
        let mut watch = Watch { mods, level, ..default() };
        watch.start_on(folders);
        watch.look();
        watch.take();
        Self(Arc::new(Mutex::new(watch)))
    }

    fn lock(&self) -> MutexGuard<'_, Watch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The designer's, of which the last is written to.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.lock().folders.clone()
    }

    /// The mods, and then those.
    pub fn all_folders(&self) -> Vec<PathBuf> {
        self.lock().all_folders()
    }

    /// Its art and sounds count as just saved. The caller puts its rules in force.
    pub fn watch_folder(&self, folder: Option<&Path>) {
        self.lock().start_on(Vec::from_iter(folder.map(PathBuf::from)));
    }

    /// The same, with these mods and no folder.
    pub fn lay_mods(&self, mods: Vec<PathBuf>) {
        let mut watch = self.lock();
        watch.mods = mods;
        watch.start_on(Vec::new());
    }

    pub fn watch_level(&self, level: Option<PathBuf>) {
        let mut watch = self.lock();
        watch.level_stamp = Seen { last: level.clone().and_then(stamp), is_new: false };
        watch.level = level;
    }

    /// Returns whether anything has changed.
    pub fn look(&self) -> bool {
        self.lock().look()
    }

    pub fn keep_looking(self, waker: Waker) {
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(EVERY);
                if self.look() {
                    waker.wake();
                }
            }
        });
    }

    pub(super) fn take(&self) -> Saved {
        self.lock().take()
    }
}

/// The checkout's `assets/`, if cargo is running this package.
pub(crate) fn checkout_assets() -> Option<PathBuf> {
    let package = env!("CARGO_MANIFEST_DIR");
    (std::env::var_os("CARGO_MANIFEST_DIR")? == package).then(|| Path::new(package).join("assets"))
}
