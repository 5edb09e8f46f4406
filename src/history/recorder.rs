//! Writing a recording. It is only ever appended to, in gzip members that each stand alone.

use std::fs::{self, File};
use std::io::{self, Write};
#[cfg(feature = "window")]
use std::path::Path;
use std::path::PathBuf;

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
    /// Begins at the present turn.
    pub fn create(path: PathBuf, game: &Game) -> Result<Self, Problem> {
        let file = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(&path));
        let mut recorder = Self::writing(path, file, game)?;
        recorder.write(|member| FORMAT.write_header(member))?;
        recorder.note_rules(game)?;
        Ok(recorder)
    }

    /// Goes on from the first `length` bytes of the recording at `path`. One that ran on past those
    /// shows how the game crashed, so it is left as it is, and this one goes on at `spare`.
    #[cfg(feature = "window")]
    pub fn resume(path: &Path, length: u64, spare: &Path, game: &Game) -> Result<Self, Problem> {
        let unwritten = |error| Problem::unwritten(path, &error);
        let path = crate::files::packed::cut_whole(path, length, spare).map_err(unwritten)?;
        let mut recorder = Self::writing(path.into(), File::options().append(true).open(path), game)?;
        recorder.note_rules(game)?;
        Ok(recorder)
    }

    fn writing(path: PathBuf, file: io::Result<File>, game: &Game) -> Result<Self, Problem> {
        let file = file.map_err(|error| Problem::unwritten(&path, &error))?;
        Ok(Self { path, file, member: None, unwritten: Vec::new(), sketch: Sketch::of(game) })
    }

    pub fn note_rules(&mut self, game: &Game) -> Result<(), Problem> {
        self.sketch = Sketch::of(game);
        let (rules, snapshot) = (game.view().rule_set().sources.clone(), Box::new(game.snapshot()));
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

    /// What has been noted can now be read, even if the process is killed. Returns the file's length.
    #[cfg(feature = "window")]
    pub fn flush(&mut self) -> Result<u64, Problem> {
        self.write(Write::flush)?;
        let length = self.write_out().and_then(|()| Ok(self.file.metadata()?.len()));
        length.map_err(|error| Problem::unwritten(&self.path, &error))
    }

    /// Notes the run's hash, and makes the file whole. More may be noted afterwards.
    pub fn seal(&mut self, game: &Game) -> Result<(), Problem> {
        self.add(Entry::Hash(format!("{:016x}", game.hash())))?;
        self.end_member().map_err(|error| Problem::unwritten(&self.path, &error))
    }

    fn end_member(&mut self) -> io::Result<()> {
        self.unwritten.extend(self.member.take().map(GzEncoder::finish).transpose()?.unwrap_or_default());
        self.write_out()
    }

    fn write_out(&mut self) -> io::Result<()> {
        for member in self.member.iter_mut() {
            self.unwritten.append(member.get_mut());
        }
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
        let mut recorder = Recorder::create(folder.path().join("run.replay"), &game).unwrap();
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
