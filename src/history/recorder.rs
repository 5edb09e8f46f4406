//! Writing a recording. It is only ever appended to, in gzip members that each stand alone.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::frame::Sketch;
use super::{Entry, FORMAT, LOGIC};
use crate::files::Problem;
use crate::files::packed::write_line;
use crate::game::Game;
use crate::world::Clock;

const TURNS_A_SNAPSHOT: u32 = 250;

pub(crate) struct Recorder {
    pub path: PathBuf,
    file: File,
    member: Option<GzEncoder<File>>,
    sketch: Sketch,
}

impl Recorder {
    /// Begins at the present turn. With `earlier`, it begins with that many bytes of another recording.
    pub fn create(path: PathBuf, game: &Game, earlier: Option<(&Path, u64)>) -> Result<Self, Problem> {
        let open = || {
            path.parent().map(fs::create_dir_all).transpose()?;
            match earlier {
                Some((earlier, _)) if earlier == path => File::options().append(true).open(&path),
                Some((earlier, length)) => {
                    let mut file = File::create(&path)?;
                    io::copy(&mut File::open(earlier)?.take(length), &mut file).map(|_| file)
                }
                None => File::create(&path),
            }
        };
        let file = open().map_err(|error| Problem::unwritten(&path, &error))?;
        let mut recorder = Self { path, file, member: None, sketch: Sketch::of(game) };
        if earlier.is_none() {
            recorder.write(|member| FORMAT.write_header(member))?;
        }
        recorder.note_rules(game).map(|()| recorder)
    }

    pub fn note_rules(&mut self, game: &Game) -> Result<(), Problem> {
        self.sketch = Sketch::of(game);
        let (rules, snapshot) = (Box::new(game.view().rule_set().sources.clone()), Box::new(game.snapshot()));
        self.add(Entry::Rules { logic: LOGIC, seed: game.view().get::<Clock>().seed, rules, snapshot })
    }

    pub fn note_turn(&mut self, game: &Game) -> Result<(), Problem> {
        let worth_a_snapshot =
            game.depth() != self.sketch.depth || game.turn().is_multiple_of(TURNS_A_SNAPSHOT);
        let frame = self.sketch.follow(game);
        self.add(Entry::Turn(frame))?;
        if worth_a_snapshot { self.add(Entry::Snapshot(Box::new(game.snapshot()))) } else { Ok(()) }
    }

    /// Keeps the action, if `game` is part of the way through a turn.
    #[cfg(feature = "window")]
    pub fn note_attempt(&mut self, game: &Game) -> Result<(), Problem> {
        if game.turn() == self.sketch.turn {
            Ok(())
        } else {
            self.add(Entry::Attempt(game.last_action.clone()))
        }
    }

    /// What has been noted can now be read, even if the process is killed.
    #[cfg(feature = "window")]
    pub fn flush(&mut self) -> Result<(), Problem> {
        self.write(io::Write::flush)
    }

    /// Makes the file whole, and returns its length. More may be noted afterwards.
    pub fn seal(&mut self, game: &Game) -> Result<u64, Problem> {
        self.add(Entry::Hash(format!("{:016x}", game.hash())))?;
        let finished = self.member.take().map(GzEncoder::finish).transpose();
        finished
            .and_then(|_| Ok(self.file.metadata()?.len()))
            .map_err(|error| Problem::unwritten(&self.path, &error))
    }

    fn add(&mut self, entry: Entry) -> Result<(), Problem> {
        self.write(|member| write_line(member, &entry))
    }

    fn write(&mut self, write: impl FnOnce(&mut GzEncoder<File>) -> io::Result<()>) -> Result<(), Problem> {
        let begin = || Ok(GzEncoder::new(self.file.try_clone()?, Compression::default()));
        let member = self.member.take().map_or_else(begin, Ok);
        member
            .and_then(|member| write(self.member.insert(member)))
            .map_err(|error| Problem::unwritten(&self.path, &error))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The run so far is recorded in {}", self.path.display());
        }
    }
}
