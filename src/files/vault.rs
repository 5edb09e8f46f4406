//! A file that the game keeps: written whole or not at all, with the last one held in reserve.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{Problem, Unreadable};

pub(crate) struct Vault(pub PathBuf);

pub(crate) struct Opened<T> {
    pub value: Option<T>,
    /// For the player.
    pub notes: Vec<String>,
    /// Whether writing would destroy a file that was refused.
    pub refused: bool,
}

impl Vault {
    pub fn beside(&self, suffix: &str) -> PathBuf {
        self.0.with_added_extension(suffix)
    }

    /// At every moment either the old file or the new one is whole, as itself or as the previous.
    pub fn write(&self, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Problem> {
        let attempt = || {
            let folder = self.0.parent().unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::Builder::new().prefix(".draft").tempfile_in(folder)?;
            fill(draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            if self.0.is_file() {
                fs::rename(&self.0, self.beside("previous"))?;
            }
            draft.persist(&self.0).map(drop).map_err(|failure| failure.error)
        };
        attempt().map_err(|error: io::Error| Problem::unwritten(&self.0, &error))
    }

    /// A damaged file is moved out of the way, and the previous one is tried. A refused one is left.
    pub fn read<T>(&self, parse: impl Fn(&Path) -> Result<T, Unreadable>) -> Opened<T> {
        let mut opened = Opened { value: None, notes: Vec::new(), refused: false };
        for path in [self.0.clone(), self.beside("previous")].into_iter().filter(|path| path.exists()) {
            let readable = File::open(&path)
                .map_err(|error| Problem::new(path.display(), format!("cannot be read: {error}")));
            match readable.map_err(Unreadable::Refused).and_then(|_| parse(&path)) {
                Ok(value) => {
                    if let Some(note) = opened.notes.last_mut() {
                        *note += " The one before it is used.";
                    }
                    return Opened { value: Some(value), ..opened };
                }
                Err(Unreadable::Refused(problem)) => {
                    opened.notes.push(format!("{problem}. It is left as it is."));
                    return Opened { refused: true, ..opened };
                }
                Err(Unreadable::Damaged(problem)) => {
                    opened.notes.push(format!("{problem}. {}", self.set_aside(&path)))
                }
            }
        }
        opened
    }

    /// The previous one goes first, or a crash between the two would bring it back.
    pub fn remove(&self) -> Result<(), Problem> {
        let mut present = [self.beside("previous"), self.0.clone()].into_iter().filter(|path| path.exists());
        present.try_for_each(|path| {
            fs::remove_file(&path)
                .map_err(|error| Problem::new(path.display(), format!("cannot be removed: {error}")))
        })
    }

    fn set_aside(&self, path: &Path) -> String {
        let aside = (1..)
            .map(|number| self.beside(&format!("damaged-{number}")))
            .find(|it| !it.exists())
            .unwrap_or_default();
        match fs::rename(path, &aside) {
            Ok(()) => format!("It is set aside as {}.", aside.file_name().unwrap_or_default().display()),
            Err(error) => format!("It cannot be set aside: {error}."),
        }
    }
}
