//! Watching a recording: pause, speed and seek.

use std::path::Path;

use super::control::Command;
use super::screen::Screen;
use super::session::{Mode, Session};
use crate::files::Error;
use crate::history::Playback;
use crate::inspect::Tone;
use crate::player::Direction;

/// Turns a second.
const SPEEDS: [u32; 6] = [2, 4, 8, 16, 40, 120];
const STRIDE: isize = 100;

pub(super) struct Replay {
    pub playback: Playback,
    /// A place in [`SPEEDS`].
    gear: usize,
}

impl Replay {
    pub fn speed(&self) -> u32 {
        SPEEDS[self.gear]
    }
}

impl Session {
    pub fn replay(&self) -> Option<&Replay> {
        if let Mode::Replay(replay) = &self.mode { Some(replay) } else { None }
    }

    pub fn watch(&mut self, recording: &Path) -> Result<(), Error> {
        let (playback, game) = Playback::open(recording)?;
        let (damage, same_logic) = (playback.damage.clone(), playback.is_same_logic());
        self.begin(game, Mode::Replay(Replay { playback, gear: 2 }));
        (self.revealed, self.rolling) = (false, true);
        damage.into_iter().for_each(|problem| {
            self.say(format!("{problem}. The turns before that can be watched."), Tone::Danger)
        });
        if !same_logic {
            self.say("Another version made this. The turns are as recorded, but the overlay can only guess at reasons.", Tone::Notice);
        }
        self.after_turn();
        Ok(())
    }

    pub fn show_next_turn(&mut self) {
        let Mode::Replay(replay) = &mut self.mode else { return };
        match replay.playback.step(&mut self.game) {
            true => self.after_turn(),
            false => self.rolling = false,
        }
    }

    fn seek(&mut self, turns: isize) {
        let Mode::Replay(Replay { playback, .. }) = &mut self.mode else { return };
        let depth = self.game.depth();
        playback.seek(&mut self.game, playback.now.saturating_add_signed(turns));
        self.lens.take_if(|lens| self.game.depth() != depth && matches!(lens, super::lens::Lens::Mind(_)));
        self.tally.log.0.clear();
        self.after_turn();
    }

    pub fn steer(&mut self, command: Command) {
        let Mode::Replay(replay) = &mut self.mode else { return };
        self.rolling &= !matches!(command, Command::Wait | Command::Rewind);
        match command {
            Command::Back => self.open(Screen::Pause),
            Command::Wait => self.show_next_turn(),
            Command::Rewind => self.seek(-1),
            Command::RewindFar | Command::Move(Direction::West) => self.seek(-STRIDE),
            Command::Move(Direction::East) => self.seek(STRIDE),
            Command::Move(Direction::NorthWest) => self.seek(isize::MIN),
            Command::Move(Direction::SouthWest) => self.seek(isize::MAX),
            Command::Move(Direction::North) => replay.gear = (replay.gear + 1).min(SPEEDS.len() - 1),
            Command::Move(Direction::South) => replay.gear = replay.gear.saturating_sub(1),
            _ => {}
        }
    }
}
