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
    folder: Option<PathBuf>,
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
        let folder = self.folder.as_deref();
        let scenes = folder.into_iter().flat_map(|it| it.join(SCENES).read_dir()).flatten().flatten();
        self.rules.see(folder.map(Sources::over_shipped))
            | self.art.see(folder.map(ArtFiles::under).unwrap_or_default())
            | self.sounds.see(folder.map(SoundFiles::under).unwrap_or_default())
            | self.scenes.see(scenes.filter_map(|entry| stamp(entry.path())).collect())
            | self.level_stamp.see(self.level.clone().and_then(stamp))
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
    pub fn new(folder: Option<PathBuf>, level: Option<PathBuf>) -> Self {
        let mut watch = Watch { folder, level, ..default() };
        watch.look();
        watch.take();
        Self(Arc::new(Mutex::new(watch)))
    }

    fn lock(&self) -> MutexGuard<'_, Watch> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.lock().folder.clone()
    }

    /// Its art and sounds count as just saved. The caller puts its rules in force.
    pub fn watch_folder(&self, folder: Option<&Path>) {
        let mut watch = self.lock();
        watch.folder = folder.map(PathBuf::from);
        watch.rules = Seen { last: folder.map(Sources::over_shipped), is_new: false };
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
