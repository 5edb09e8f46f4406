//! A folder of assets, or a zip of one. A zip is read where it is, and never unpacked to disk.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::{Problem, layout};
use crate::steering::reading::text_of;

/// The most that is read from one folder, counted after unpacking.
const MOST_BYTES: u64 = 64 << 20;
const MOST_ZIP_ENTRIES: usize = 20_000;

pub(crate) struct Folder {
    path: PathBuf,
    zip: Option<Zip>,
    bytes_read: u64,
}

struct Zip {
    archive: ZipArchive<BufReader<File>>,
    /// Each file's place in the archive, by its path with `/` between the parts.
    files: BTreeMap<String, usize>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let mut zip = None;
        if path.is_file() {
            let unopened = |cause| format!("cannot be read as a folder or a zip: {cause}");
            zip = Some(Zip::open(path).map_err(|cause| Problem::new(path.display(), unopened(cause)))?);
        }
        let folder = Self { path: path.into(), zip, bytes_read: 0 };
        folder.list("")?;
        Ok(folder)
    }

    /// The zip that `path` leads into, as `rats.zip/tests/nest.txt` does, and the rest of the path.
    pub(super) fn holding(path: &Path) -> Option<(Self, String)> {
        let zip = path.ancestors().skip(1).find(|ancestor| ancestor.is_file())?;
        let inner = path.strip_prefix(zip).ok()?.to_string_lossy().replace('\\', "/");
        Some((Self::open(zip).ok()?, inner))
    }

    /// What messages call a file of this folder.
    pub fn path_of(&self, inner: &str) -> PathBuf {
        inner.split('/').filter(|part| !part.is_empty()).fold(self.path.clone(), |path, part| path.join(part))
    }

    /// The names of the files and folders directly under `inner`, in order. A folder that is not there has none.
    pub fn list(&self, inner: &str) -> Result<BTreeSet<String>, Problem> {
        if let Some(zip) = &self.zip {
            let prefix = if inner.is_empty() { String::new() } else { format!("{inner}/") };
            let beneath = zip.files.keys().filter_map(|path| path.strip_prefix(&prefix));
            return Ok(beneath.map(|rest| first_part(rest).to_owned()).collect());
        }
        let path = self.path_of(inner);
        if !inner.is_empty() && !path.exists() {
            return Ok(BTreeSet::new());
        }
        let names = path.read_dir().and_then(|entries| {
            entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
        });
        names.map_err(|error| Problem::new(path.display(), format!("cannot be read as a folder: {error}")))
    }

    /// A file may have `most` bytes. The size that a zip claims for it is not trusted.
    pub fn read(&mut self, inner: &str, most: u64) -> Result<Vec<u8>, Problem> {
        let (path, mut bytes) = (self.path_of(inner), Vec::new());
        if self.bytes_read > MOST_BYTES {
            return Err(Problem::new(
                self.path.display(),
                format!("holds more than {} MB", MOST_BYTES >> 20),
            ));
        }
        let read = match &mut self.zip {
            Some(zip) => zip.file(inner).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
            None => File::open(&path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
        };
        self.bytes_read += bytes.len() as u64;
        read.map_err(|error| Problem::new(path.display(), format!("cannot be read: {error}")))?;
        if bytes.len() as u64 > most {
            return Err(Problem::new(
                path.display(),
                format!("is larger than {} MB, the most for such a file", most >> 20),
            ));
        }
        Ok(bytes)
    }

    pub fn text(&mut self, inner: &str, most: u64) -> Result<String, Problem> {
        text_of(&self.read(inner, most)?).map_err(|cause| Problem::new(self.path_of(inner).display(), cause))
    }
}

impl Zip {
    fn open(path: &Path) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(File::open(path)?))
            .map_err(|_| io::Error::other("it is not a zip, or is damaged or cut short"))?;
        if archive.len() > MOST_ZIP_ENTRIES {
            return Err(io::Error::other(format!("a zip may hold {MOST_ZIP_ENTRIES} files at most")));
        }
        let mut files = BTreeMap::new();
        for (place, name) in archive.file_names().enumerate() {
            // Older Windows tools write backslashes, and the Finder adds files of its own.
            let name = name?.replace('\\', "/");
            let name = name.trim_start_matches("./");
            if !name.ends_with('/') && !name.starts_with("__MACOSX/") && !name.starts_with('.') {
                files.insert(name.to_owned(), place);
            }
        }
        // Most people zip the folder itself, and not what is in it.
        let tops =
            BTreeSet::from_iter(files.keys().filter_map(|path| Some(path.split_once('/')?.0.to_owned())));
        let is_bare = files.keys().any(|path| layout::is_read(first_part(path)));
        if let Some(top) = tops.first().filter(|_| tops.len() == 1 && !is_bare) {
            let inside = |(path, place): (String, usize)| {
                Some((path.strip_prefix(top)?.strip_prefix('/')?.to_owned(), place))
            };
            files = files.into_iter().filter_map(inside).collect();
        }
        Ok(Self { archive, files })
    }

    fn file(&mut self, inner: &str) -> io::Result<impl Read> {
        let place = *self.files.get(inner).ok_or(io::ErrorKind::NotFound)?;
        Ok(self.archive.by_index(place)?)
    }
}

fn first_part(path: &str) -> &str {
    path.split_once('/').map_or(path, |(first, _)| first)
}
