//! The recordings that may be cleared away. None is deleted unless the player asks.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::DataDir;
use super::slot::{RECORDINGS, SAVES};
use crate::inspect::Tone;
use crate::window::log::Log;
use crate::window::run::CurrentGame;
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<ClearRecordings>();
    app.add_systems(Respond, clear.run_if(on_message::<ClearRecordings>).in_set(InputPhase::Begin));
}

#[derive(Message)]
pub(crate) struct ClearRecordings;

/// Each with its size.
pub(crate) struct OldRecordings(pub Vec<(PathBuf, u64)>);

/// The seed in a name that the game gave. One that the player has renamed has none, and is kept.
fn seed_of(file: &fs::DirEntry, extension: &str) -> Option<u64> {
    let name = file.file_name().into_string().ok()?;
    let (seed, rest) = name.strip_prefix("seed-")?.split_once('-')?;
    let (mark, ending) = rest.split_once('.')?;
    let is_ours = mark.len() == 8 && u32::from_str_radix(mark, 16).is_ok() && ending.starts_with(extension);
    if is_ours { seed.parse().ok() } else { None }
}

impl OldRecordings {
    pub const KEPT: usize = 10;

    /// All but the newest, and but those of runs that are still going.
    pub fn under(data_dir: Option<&Path>) -> Self {
        let files =
            |folder| data_dir.into_iter().flat_map(move |it| it.join(folder).read_dir()).flatten().flatten();
        let going: Vec<u64> = files(SAVES).filter_map(|file| seed_of(&file, "save")).collect();
        let ended =
            files(RECORDINGS).filter(|file| seed_of(file, "replay").is_some_and(|it| !going.contains(&it)));
        let dated = ended
            .filter_map(|file| file.metadata().ok().map(|it| (it.modified().ok(), file.path(), it.len())));
        let mut dated: Vec<_> = dated.collect();
        dated.sort();
        Self(dated.into_iter().rev().skip(Self::KEPT).map(|(_, path, size)| (path, size)).collect())
    }

    pub fn in_words(&self) -> String {
        let bytes: u64 = self.0.iter().map(|(_, size)| size).sum();
        format!("{} old recordings ({:.1} MB)", self.0.len(), bytes as f64 / 1e6)
    }
}

fn clear(data_dir: Res<DataDir>, game: Res<CurrentGame>, mut log: ResMut<Log>) {
    let old = OldRecordings::under(data_dir.as_deref());
    let remove = |(path, _): &(PathBuf, u64)| {
        fs::remove_file(path).map_err(|error| format!("{} cannot be removed: {error}", path.display()))
    };
    match old.0.iter().try_for_each(remove) {
        Ok(()) => log.add(format!("{} were deleted.", old.in_words()), Tone::Notice, game.turn()),
        Err(cause) => log.add(cause, Tone::Danger, game.turn()),
    }
}
