//! Keeping the run in play safe: when it is saved, its recording, and taking it up again.

mod slot;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(super) use slot::Summary;
use slot::{Save, Slot, Tape};

use super::session::{Mode, Session, Tally};
use crate::files::Problem;
use crate::history::Recorder;
use crate::inspect::Tone;

const TURNS_A_SAVE: u32 = 20;

/// Each is made when first needed, and again after a failure.
#[derive(Default)]
pub(super) struct Keeping {
    slot: Option<Slot>,
    recorder: Option<Recorder>,
    /// The turn and depth of the last try at saving.
    tried: Option<(u32, u32)>,
}

impl Session {
    fn is_kept(&self) -> bool {
        matches!(self.mode, Mode::Run) && self.in_run() && self.tally.score.is_none()
    }

    /// Call it before a turn is played, so that the recording has the first.
    pub fn start_keeping(&mut self) {
        if self.keeping.tried.is_none() {
            self.save();
        }
    }

    pub fn keep_turn(&mut self) {
        self.record(|recorder, session| recorder.note_turn(&session.game).and_then(|()| recorder.flush()));
        let is_due =
            |(turn, depth): (u32, u32)| self.game.turn() >= turn + TURNS_A_SAVE || self.game.depth() != depth;
        if self.keeping.tried.is_some_and(is_due) && !self.game.is_over() {
            self.save();
        }
    }

    pub fn keep_rules(&mut self) {
        self.record(|recorder, session| recorder.note_rules(&session.game));
    }

    /// A recording that has missed something is given up, and the next save begins another.
    fn record<T>(&mut self, write: impl FnOnce(&mut Recorder, &Self) -> Result<T, Problem>) -> Option<T> {
        let mut recorder = self.keeping.recorder.take()?;
        let written = write(&mut recorder, self).map_err(|problem| self.say(problem, Tone::Danger)).ok()?;
        self.keeping.recorder = Some(recorder);
        Some(written)
    }

    fn open_recording(&mut self, data_dir: &Path, earlier: Option<&Tape>) {
        let recorder = Tape::carry_on(earlier, data_dir, &self.game);
        self.keeping.recorder = recorder.map_err(|problem| self.say(problem, Tone::Danger)).ok();
    }

    /// Returns whether the run is safe. If not, the log says why, and play goes on.
    pub fn save(&mut self) -> bool {
        let Some(data_dir) = self.data_dir.clone().filter(|_| self.is_kept()) else { return true };
        self.keeping.tried = Some((self.game.turn(), self.game.depth()));
        let slot = self.keeping.slot.take().map_or_else(|| Slot::fresh(&data_dir, self.seed()), Ok);
        let saved = slot.and_then(|slot| {
            if self.keeping.recorder.is_none() {
                self.open_recording(&data_dir, None);
            }
            let recording =
                self.record(|recorder, session| Ok(Tape::of(recorder.seal(&session.game)?, recorder)));
            let Tally { log, kills, aided, .. } = &self.tally;
            let (rules, snapshot) = (self.game.view().rule_set().sources.clone(), self.game.snapshot());
            let save = Save { rules, snapshot, log: log.clone(), kills: *kills, aided: *aided, recording };
            self.keeping.slot.insert(slot).write(&save)
        });
        saved.map_err(|problem| self.say(format!("The run is not saved. {problem}"), Tone::Danger)).is_ok()
    }

    /// The run is over: its recording stays, and its save goes.
    pub fn stop_keeping(&mut self) {
        self.record(|recorder, session| recorder.seal(&session.game));
        let Keeping { slot, recorder, .. } = std::mem::take(&mut self.keeping);
        self.tally.recording = recorder.map(|recorder| recorder.path.clone());
        if let Some(Err(problem)) = slot.map(Slot::clear) {
            self.say(problem, Tone::Danger);
        }
    }

    pub fn find_saves(&mut self) {
        let (saved, notes) = self.data_dir.as_deref().map(slot::survey).unwrap_or_default();
        self.saved = saved;
        notes.into_iter().for_each(|note| self.say(note, Tone::Danger));
    }

    pub fn resume(&mut self, path: &Path) {
        let (Some(data_dir), Ok(slot)) = (self.data_dir.clone(), Slot::claim(path)) else {
            self.say("That run is open in another window.", Tone::Danger);
            return self.find_saves();
        };
        let opened = slot.read();
        if let Some((save, game)) = opened.value {
            self.begin(game, Mode::Run);
            self.tally = Tally { log: save.log, kills: save.kills, aided: save.aided, ..Tally::default() };
            self.keeping = Keeping {
                slot: Some(slot),
                recorder: None,
                tried: Some((self.game.turn(), self.game.depth())),
            };
            self.open_recording(&data_dir, save.recording.as_ref());
            self.write_trace();
        } else {
            self.find_saves();
        }
        opened.notes.into_iter().for_each(|note| self.say(note, Tone::Danger));
    }
}

/// However the window goes, the run is kept. After a panic the game may be half-way through a turn,
/// so the last save stands, and the recording gets the action that was being played.
impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.record(|recorder, session| recorder.note_attempt(&session.game));
        } else if self.keeping.tried.is_some() && !self.save() {
            self.tally.log.last(1).iter().for_each(|entry| eprintln!("error: {}", entry.text()));
        }
    }
}
