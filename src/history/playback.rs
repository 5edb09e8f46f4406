//! Watching a recording. Turns are really played for as long as they come out as recorded, so the
//! overlay shows what the monsters knew. Otherwise they are drawn from the frames.

use std::path::Path;
use std::sync::Arc;

use super::frame::{Frame, Sketch};
use super::{Entry, FORMAT, LOGIC};
use crate::files::packed::Reader;
use crate::files::{Error, Problem};
use crate::game::Game;
use crate::rules::Rules;
use crate::snapshot::Snapshot;

/// The run after this many frames.
struct Key {
    frames: usize,
    same_logic: bool,
    rules: Rules,
    snapshot: Snapshot,
}

#[derive(Default)]
pub(crate) struct Playback {
    /// The first is before any frame.
    keys: Vec<Key>,
    frames: Vec<Frame>,
    pub now: usize,
    /// Why it ends where it does, if it is damaged.
    pub damage: Option<Problem>,
}

impl Playback {
    /// It keeps as much of a damaged recording as can be read.
    pub fn open(path: &Path) -> Result<(Playback, Game), Error> {
        let (mut reader, mut playback) = (FORMAT.open(path)?, Playback::default());
        playback.damage = playback.read(&mut reader).err();
        let Some(first) = playback.keys.first() else {
            return Err(playback.damage.unwrap_or_else(|| reader.damage("it holds no run")).into());
        };
        let game = Game::at(&first.rules, first.snapshot.clone());
        Ok((playback, game))
    }

    fn read(&mut self, reader: &mut Reader) -> Result<(), Problem> {
        while let Some(entry) = reader.next()? {
            let (same_logic, rules, snapshot) = match (entry, self.keys.last()) {
                (Entry::Rules { logic, rules, snapshot, .. }, _) => (
                    logic == LOGIC,
                    Rules::from_stored(&rules).map_err(|error| reader.damage(error))?,
                    snapshot,
                ),
                (Entry::Snapshot(snapshot), Some(last)) => (last.same_logic, last.rules.clone(), snapshot),
                (Entry::Turn(frame), Some(last)) if frame.fits(&last.rules.0) => {
                    self.frames.push(frame);
                    continue;
                }
                (Entry::Hash(_) | Entry::Attempt(_), _) => continue,
                _ => return Err(reader.damage("a turn does not fit its rules")),
            };
            let snapshot = snapshot.under(&rules.0).map_err(|error| reader.damage(error))?;
            self.keys.push(Key { frames: self.frames.len(), same_logic, rules, snapshot });
        }
        Ok(())
    }

    pub fn length(&self) -> usize {
        self.frames.len()
    }

    /// Whether this version's monsters think as those of the recording did.
    pub fn is_same_logic(&self) -> bool {
        self.keys.iter().all(|key| key.same_logic)
    }

    fn key(&self, frames: usize) -> &Key {
        &self.keys[self.keys.partition_point(|key| key.frames <= frames) - 1]
    }

    pub fn seek(&mut self, game: &mut Game, frames: usize) {
        let frames = frames.min(self.length());
        // From the turn before, so that there are events to show.
        let key = self.key(frames.saturating_sub(1));
        game.enter(key.rules.clone(), key.snapshot.clone());
        self.now = key.frames;
        while self.now < frames && self.step(game) {}
    }

    /// Returns whether there was a turn left.
    pub fn step(&mut self, game: &mut Game) -> bool {
        let Some(frame) = self.frames.get(self.now) else { return false };
        let (rules, mut scene, mut sketch) = (game.rules().clone(), game.snapshot(), Sketch::of(game));
        let played = self.key(self.now).same_logic
            && game.act(frame.action.clone()).is_ok()
            && sketch.follow(game) == *frame;
        self.now += 1;

        let key = self.key(self.now);
        if key.frames == self.now {
            game.enter(key.rules.clone(), key.snapshot.clone());
        } else if !played {
            frame.impose(&mut scene, &rules.0);
            if let Ok(scene) = scene.under(&rules.0) {
                game.enter(rules.clone(), scene);
            }
        }
        if Arc::ptr_eq(&rules.0, &game.rules().0) {
            game.show_events(frame.events.clone());
        }
        true
    }
}
