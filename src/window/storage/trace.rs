//! `--trace`: a line of JSON for each turn.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use bevy::prelude::*;

use crate::files::Problem;
use crate::game::Game;
use crate::inspect::Tone;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, TurnShown};
use crate::window::schedule::{InputPhase, Respond};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Respond, trace_turn.run_if(on_message::<TurnShown>).in_set(InputPhase::Record));
}

#[derive(Resource)]
pub(crate) struct Trace(Option<(PathBuf, BufWriter<File>)>);

impl Trace {
    pub fn create(path: Option<PathBuf>) -> Result<Self, Problem> {
        let create = |path: PathBuf| match File::create(&path) {
            Ok(file) => Ok((path, BufWriter::new(file))),
            Err(error) => Err(Problem::unwritten(&path, &error)),
        };
        path.map(create).transpose().map(Self)
    }

    /// After a failure, nothing more is written.
    pub(super) fn write(&mut self, game: &Game, log: &mut Log) {
        if let Some((path, file)) = &mut self.0
            && let Err(error) = game.write_trace(file).and_then(|()| file.flush())
        {
            log.add(Problem::unwritten(path, &error), Tone::Danger, game.turn());
            self.0 = None;
        }
    }
}

fn trace_turn(game: Res<CurrentGame>, mut trace: ResMut<Trace>, mut log: ResMut<Log>) {
    trace.write(&game, &mut log);
}
