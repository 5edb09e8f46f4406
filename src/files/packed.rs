//! Saves and recordings: lines of JSON under gzip, of which the first names the format and version.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Problem, Unreadable};

/// Room for the largest level with the most monsters.
const LONGEST_LINE: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 1 << 12;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub name: &'static str,
    /// The one that is written. All before it can be read.
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}

pub(crate) struct Reader {
    name: String,
    lines: BufReader<MultiGzDecoder<File>>,
    /// Whether it stopped between two lines with no proper end, as when its writer was killed.
    pub unfinished: bool,
}

impl Format {
    pub fn write_header(self, out: &mut impl Write) -> io::Result<()> {
        write_line(out, &Header { format: format!("downhill {}", self.name), version: self.version })
    }

    pub fn open(self, path: &Path) -> Result<Reader, Unreadable> {
        let problem = |cause: String| Problem::new(path.display(), cause);
        let file = File::open(path)
            .map_err(|error| Unreadable::Refused(problem(format!("cannot be read: {error}"))))?;
        let lines = BufReader::new(MultiGzDecoder::new(file));
        let mut reader = Reader { name: path.display().to_string(), lines, unfinished: false };
        let header = reader.line::<Header>(LONGEST_HEADER).ok().flatten();
        match header.filter(|header| header.format == format!("downhill {}", self.name)) {
            None => {
                Err(Unreadable::Damaged(problem(format!("is damaged, or is not a Downhill {}", self.name))))
            }
            Some(Header { version, .. }) if version > self.version => {
                Err(Unreadable::Refused(problem(format!(
                    "is from a newer version of Downhill: its format is {version}, and this one reads up to {}",
                    self.version
                ))))
            }
            Some(_) => Ok(reader),
        }
    }
}

impl Reader {
    /// The checksum is tested only on reading past the last line.
    pub fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Problem> {
        self.line(LONGEST_LINE)
    }

    pub fn damage(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::new(&self.name, format!("is damaged: {cause}"))
    }

    fn line<T: DeserializeOwned>(&mut self, longest: u64) -> Result<Option<T>, Problem> {
        let mut line = Vec::new();
        match self.lines.by_ref().take(longest).read_until(b'\n', &mut line) {
            Ok(0) => Ok(None),
            Ok(_) => serde_json::from_slice(&line).map(Some).map_err(|error| self.damage(error)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof && line.is_empty() => {
                self.unfinished = true;
                Ok(None)
            }
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(self.damage("it is cut short")),
            Err(error) => Err(self.damage(error)),
        }
    }
}

/// Returns a properly ended file that holds just the lines in the first `length` bytes at `path`. That is
/// `path` itself, unless it has more lines. Then it is left as it is, and the file is made at `spare`.
#[cfg(feature = "window")]
pub(crate) fn cut_whole<'a>(path: &'a Path, length: u64, spare: &'a Path) -> io::Result<&'a Path> {
    let (kept, _) = unpack(path, length, &mut io::sink())?;
    let (all, is_ended) = unpack(path, u64::MAX, &mut io::sink())?;
    if all == kept && is_ended {
        return Ok(path);
    }
    let mut draft = tempfile::Builder::new().prefix(".draft").tempfile_in(path.with_file_name(""))?;
    let mut packed = flate2::write::GzEncoder::new(&mut draft, flate2::Compression::default());
    unpack(path, length, &mut packed)?;
    packed.finish()?.as_file().sync_all()?;
    let whole = if all == kept { path } else { spare };
    draft.persist(whole)?;
    Ok(whole)
}

/// Copies the whole lines in the first `length` bytes. Returns how many there are, and whether they end properly.
#[cfg(feature = "window")]
fn unpack(path: &Path, length: u64, out: &mut impl Write) -> io::Result<(u64, bool)> {
    let mut lines = BufReader::new(MultiGzDecoder::new(File::open(path)?.take(length)));
    let (mut line, mut count) = (Vec::new(), 0);
    loop {
        line.clear();
        match lines.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line) {
            Ok(0) => return Ok((count, true)),
            Ok(_) => out.write_all(&line)?,
            Err(_) => return Ok((count, false)),
        }
        count += 1;
    }
}
