//! Reading what people write: text, RON, and errors that name the file and the cause.

mod error;
mod fields;
mod folder;
pub(crate) mod layout;
mod outline;
pub(crate) mod packed;
mod rewrite;
mod terminal;
#[cfg(feature = "window")]
mod vault;
mod word;

use std::path::Path;

pub use error::Error;
pub(crate) use error::{Problem, Unreadable};
pub(crate) use fields::{Fields, items};
pub(crate) use folder::Folder;
pub(crate) use outline::{Key, locate};
pub(crate) use rewrite::rewrite;
pub(crate) use terminal::{Terminal, one_line, tell, warn};
#[cfg(feature = "window")]
pub(crate) use vault::{Opened, Vault};
pub(crate) use word::Word;

use crate::steering::reading::text_of;
pub(crate) use crate::steering::reading::{Entries, ron_options, unknown};

/// Larger than the largest level, and small enough to refuse a stray video at once.
pub(crate) const LARGEST_FILE: u64 = 64 << 20;
/// The most for a file of rules, a picture or a sound.
pub(crate) const LARGEST_ASSET: u64 = 1 << 20;

/// Reads UTF-8, or UTF-16 with a byte-order mark. The path may lead into a zip.
pub(crate) fn read_text(path: &Path) -> Result<String, Problem> {
    use std::io::Read;
    if let Some((mut zip, inner)) = Folder::holding(path) {
        return zip.text(&inner, LARGEST_FILE);
    }
    let problem = |cause: String| Problem::new(path.display(), cause);
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(|error| problem(format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(problem(format!("is larger than {} MB", LARGEST_FILE >> 20)));
    }
    text_of(&bytes).map_err(|cause| problem(cause.into()))
}

/// Notepad and TextEdit add an extension of their own to `magpie.ron`, and the desktop then hides it.
pub(crate) fn hidden_extension(path: &Path) -> Option<Problem> {
    let has =
        |path: &Path, extension: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let meant = Path::new(path.file_stem()?);
    let is_misnamed = has(meant, "ron") && (has(path, "txt") || has(path, "rtf")) && !path.is_dir();
    let cause = format!("would not be read; save it as plain text, named {}", meant.display());
    (is_misnamed && !meant.to_string_lossy().starts_with(['.', '#', '~']))
        .then(|| Problem::new(path.display(), cause))
}

/// Fails if the file exists, and leaves none behind if it cannot be written whole.
pub(crate) fn write_new(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    let mut file = std::fs::File::create_new(path)?;
    let written = std::io::Write::write_all(&mut file, contents).and_then(|()| file.sync_all());
    drop(file);
    written.inspect_err(|_| _ = std::fs::remove_file(path))
}

pub(crate) fn parse_ron<T: serde::de::DeserializeOwned>(file: &str, text: &str) -> Result<T, Problem> {
    if text.trim().is_empty() {
        return Err(Problem::new(file, "the file is empty"));
    }
    ron_options().from_str(text).map_err(|error| Problem::from_ron(file, text, error))
}
