//! Writing the dragged numbers to the designer's folder.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Tuning;
use super::own_rules::{self, UsesOwnRules};
use crate::files::{Error, Problem};
use crate::inspect::Tone;
use crate::rules::write_tweaks;
use crate::window::input::Command;
use crate::window::log::Log;
use crate::window::run::CurrentGame;
use crate::window::schedule::{Claims, InputPhase, Respond};
use crate::window::screen::{Mode, Screen};
use crate::window::storage::{DataDir, Watched};

pub(super) fn plugin(app: &mut App) {
    let in_play = in_state(Mode::Sandbox).and_then(in_state(Screen::Play));
    app.add_systems(Respond, write_numbers.run_if(in_play).in_set(InputPhase::ModeKeys));
}

#[derive(SystemParam)]
pub(super) struct Desk<'w> {
    pub game: Res<'w, CurrentGame>,
    watched: Res<'w, Watched>,
    data_dir: Res<'w, DataDir>,
    uses_own: ResMut<'w, UsesOwnRules>,
    log: ResMut<'w, Log>,
}

impl Desk<'_> {
    /// With no `--assets`, one in the data folder is taken up.
    pub fn folder(&mut self) -> Result<PathBuf, Error> {
        if let Some(folder) = self.watched.folders().pop() {
            return Ok(folder);
        }
        let folder = own_rules::folder(&self.data_dir);
        std::fs::create_dir_all(&folder).map_err(|error| Problem::unwritten(&folder, &error))?;
        self.watched.watch_folder(Some(&folder));
        self.uses_own.0 = true;
        self.say(format!("To play a run under these rules: --assets {}", folder.display()), Tone::Hint);
        Ok(folder)
    }

    pub fn say(&mut self, text: impl ToString, tone: Tone) {
        self.log.add(text, tone, self.game.turn());
    }

    pub fn report(&mut self, written: Result<Vec<PathBuf>, Error>) {
        match written {
            Ok(files) => {
                for file in files.iter() {
                    self.say(format!("Wrote {}", file.display()), Tone::Good);
                }
            }
            Err(error) => self.say(error, Tone::Danger),
        }
    }
}

fn write_numbers(mut commands: Claims<Command>, tuning: Res<Tuning>, mut desk: Desk) {
    commands.claim(|command| {
        match command {
            Command::WriteNumbers if tuning.tweaks.is_empty() => {
                desk.say("No slider has been moved.", Tone::Plain)
            }
            Command::WriteNumbers => {
                let written =
                    desk.folder().and_then(|_| write_tweaks(&desk.watched.all_folders(), &tuning.tweaks));
                desk.report(written);
                // Or a second press would take this one's work for somebody's edit.
                desk.watched.look();
            }
            _ => return false,
        }
        true
    });
}
