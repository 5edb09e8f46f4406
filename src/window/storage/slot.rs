//! One run's save on disk. Each run has a file and a lock of its own, so two games never meet.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use crate::files::packed::{Format, write_line};
use crate::files::{Opened, Problem, Unreadable, Vault};
use crate::game::Game;
use crate::history::Recorder;
use crate::rules::{Rules, Sources};
use crate::snapshot::Snapshot;
use crate::window::letters::Letters;
use crate::window::log::Log;
use crate::window::story::Story;
use crate::world::Clock;

const FORMAT: Format = Format { name: "save", version: 3 };
pub(super) const SAVES: &str = "saves";
pub(super) const RECORDINGS: &str = "recordings";
/// Each is opened to be listed. Older ones come up as these end.
const MOST_LISTED: usize = 9;

#[derive(Serialize, Deserialize)]
pub(crate) struct Save {
    pub rules: Arc<Sources>,
    pub snapshot: Snapshot,
    pub log: Log,
    pub kills: u32,
    pub aided: bool,
    #[serde(default)]
    pub letters: Letters,
    #[serde(default)]
    pub story: Story,
    #[serde(default)]
    pub feats: crate::player::Feats,
    pub recording: Option<RecordingPosition>,
}

/// A run's recording, and how long it was when the run was saved.
#[derive(Serialize, Deserialize)]
pub(crate) struct RecordingPosition {
    name: String,
    length: u64,
}

pub(crate) struct SavedRun {
    pub path: PathBuf,
    pub text: String,
}

pub(crate) struct Slot {
    vault: Vault,
    /// The system lets go of it however the process ends.
    _lock: File,
}

fn unique_name(seed: u64, extension: &str) -> String {
    format!("seed-{seed}-{:08x}.{extension}", rand::random::<u32>())
}

impl RecordingPosition {
    pub fn of(length: u64, recorder: &Recorder) -> Self {
        Self { name: recorder.path.file_name().unwrap_or_default().to_string_lossy().into(), length }
    }

    /// Takes up the run's recording, or begins one if that is lost.
    pub fn carry_on(
        earlier: Option<&RecordingPosition>,
        data_dir: &Path,
        game: &Game,
    ) -> Result<Recorder, Problem> {
        let folder = data_dir.join(RECORDINGS);
        let fresh = folder.join(unique_name(game.view().seed(), "replay"));
        if let Some(RecordingPosition { name, length }) = earlier
            && let Some(name) = Path::new(name).file_name()
            && folder.join(name).metadata().is_ok_and(|file| file.len() >= *length)
        {
            return Recorder::resume(&folder.join(name), *length, &fresh, game);
        }
        Recorder::create(fresh, game)
    }
}

impl Slot {
    pub fn fresh(data_dir: &Path, seed: u64) -> Result<Slot, Problem> {
        let folder = data_dir.join(SAVES);
        let slot =
            fs::create_dir_all(&folder).and_then(|()| Slot::claim(&folder.join(unique_name(seed, "save"))));
        slot.map_err(|error| Problem::unwritten(&folder, &error))
    }

    /// Fails if another game has it.
    pub fn claim(path: &Path) -> io::Result<Slot> {
        let vault = Vault(path.into());
        // Windows would refuse to truncate a file that another game has locked.
        let lock = File::options().create(true).write(true).truncate(false).open(vault.beside("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // A file system with no locks must not stop anyone playing.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Slot { vault, _lock: lock }),
        }
    }

    pub fn write(&self, save: &Save) -> Result<(), Problem> {
        self.vault.write(|file| {
            let mut packed = GzEncoder::new(file, Compression::fast());
            FORMAT.write_header(&mut packed)?;
            write_line(&mut packed, save)?;
            packed.finish().map(drop)
        })
    }

    pub fn read(&self) -> Opened<(Save, Game)> {
        self.vault.read(|path| {
            let mut reader = FORMAT.open(path)?;
            let (save, rest) = (reader.next::<Save>(), reader.next::<()>());
            let whole = save.and_then(|save| match (save, rest) {
                (Some(save), Ok(None)) if !reader.unfinished => Ok(save),
                _ => Err(reader.damage("it is not whole")),
            });
            let save = whole.map_err(Unreadable::Damaged)?;
            let game =
                Rules::from_stored(&save.rules).and_then(|rules| Game::restore(&rules, &save.snapshot));
            game.map(|game| (save, game)).map_err(|error| Unreadable::Damaged(reader.damage(error)))
        })
    }

    pub fn clear(self) -> Result<(), Problem> {
        let Slot { vault, _lock: lock } = self;
        vault.remove()?;
        // On Windows the name of an open file may outlast its removal.
        drop(lock);
        _ = fs::remove_file(vault.beside("lock"));
        Ok(())
    }
}

/// The runs that no other game has open, newest first, and what to tell the player of the rest.
pub(super) fn survey(data_dir: &Path) -> (Vec<SavedRun>, Vec<String>) {
    let files = data_dir.join(SAVES).read_dir().into_iter().flatten().flatten();
    let mut found: Vec<_> =
        files.map(|file| (file.metadata().and_then(|it| it.modified()).ok(), file.path())).collect();
    found.sort_by(|a, b| b.cmp(a));

    let (mut saves, mut notes, mut seen) = (Vec::new(), Vec::new(), Vec::new());
    for (_, file) in found {
        let path =
            if file.extension().is_some_and(|it| it == "previous") { file.with_extension("") } else { file };
        if path.extension().is_none_or(|it| it != "save")
            || seen.contains(&path)
            || saves.len() == MOST_LISTED
        {
            continue;
        }
        seen.push(path.clone());
        let opened = match Slot::claim(&path) {
            Ok(slot) => slot.read(),
            Err(error) => {
                notes.extend(
                    (error.kind() != io::ErrorKind::WouldBlock)
                        .then(|| Problem::unwritten(&path, &error).to_string()),
                );
                continue;
            }
        };
        notes.extend(opened.notes);
        saves.extend(opened.value.map(|(_, game)| {
            let (Clock { seed, depth, turn }, health) = (game.view().clock(), game.view().health());
            SavedRun { path, text: format!("depth {depth}, turn {turn}, health {}, seed {seed}", health.now) }
        }));
    }
    (saves, notes)
}
