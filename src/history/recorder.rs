//! Writing a recording. It is only ever appended to, in gzip members that each stand alone.

use std::fs::{self, File};
use std::io::{self, Read, Write};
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

/// What a full disk will not take is held until it will, so that a run keeps one whole recording.
pub(crate) struct Recorder {
    pub path: PathBuf,
    file: File,
    member: Option<GzEncoder<Vec<u8>>>,
    unwritten: Vec<u8>,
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
                    let copied = io::copy(&mut File::open(earlier)?.take(length), &mut file).map(|_| file);
                    copied.inspect_err(|_| _ = fs::remove_file(&path))
                }
                None => File::create(&path),
            }
        };
        let file = open().map_err(|error| Problem::unwritten(&path, &error))?;
        let mut recorder = Self { path, file, member: None, unwritten: Vec::new(), sketch: Sketch::of(game) };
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
        self.write(Write::flush)?;
        self.write_out().map_err(|error| Problem::unwritten(&self.path, &error))
    }

    /// Makes the file whole, and returns its length. More may be noted afterwards.
    pub fn seal(&mut self, game: &Game) -> Result<u64, Problem> {
        self.add(Entry::Hash(format!("{:016x}", game.hash())))?;
        let length = self.end_member().and_then(|()| Ok(self.file.metadata()?.len()));
        length.map_err(|error| Problem::unwritten(&self.path, &error))
    }

    fn end_member(&mut self) -> io::Result<()> {
        self.unwritten.extend(self.member.take().map(GzEncoder::finish).transpose()?.unwrap_or_default());
        self.write_out()
    }

    fn write_out(&mut self) -> io::Result<()> {
        self.member.iter_mut().for_each(|member| self.unwritten.append(member.get_mut()));
        while !self.unwritten.is_empty() {
            match self.file.write(&self.unwritten)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                count => _ = self.unwritten.drain(..count),
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: Entry) -> Result<(), Problem> {
        self.write(|member| write_line(member, &entry))
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut GzEncoder<Vec<u8>>) -> io::Result<()>,
    ) -> Result<(), Problem> {
        write(self.member.get_or_insert_with(|| GzEncoder::new(Vec::new(), Compression::default())))
            .map_err(|error| Problem::unwritten(&self.path, &error))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let ended = self.end_member();
        if self.file.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
            _ = fs::remove_file(&self.path);
        } else if ended.is_ok() && std::thread::panicking() {
            crate::files::tell(format_args!("The run so far is recorded in {}", self.path.display()));
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::{Action, Rules, Setup};

    #[test]
    fn a_recording_stays_whole_through_a_full_disk() {
        let (folder, mut game) =
            (tempfile::tempdir().unwrap(), Game::new(&Rules::shipped(), Setup::new(1)).unwrap());
        let mut recorder = Recorder::create(folder.path().join("run.replay"), &game, None).unwrap();
        let mut other = File::create("/dev/full").unwrap();
        for is_full in [false, true, false] {
            game.act(Action::Wait).unwrap();
            recorder.note_turn(&game).unwrap();
            assert_eq!(recorder.seal(&game).is_err(), is_full);
            std::mem::swap(&mut recorder.file, &mut other);
        }
        let (replayed, unfinished) = crate::history::verify(&recorder.path).unwrap();
        assert_eq!((replayed.hash(), unfinished), (game.hash(), false));
    }
}
