//! Tests of what the public API does not show.

mod aiming;
mod bots;
mod depths;
mod errands;
mod explaining;
mod exploring;
mod foresight;
mod freshness;
mod levitation;
mod looking;
mod migration;
mod mutations;
mod recordings;
mod resting;
mod resuming;
mod sandbox;
mod tweaks;

use crate::errands::{Errand, Vigil, begin_errand};
use crate::game::Game;
use crate::populate::Setup;
use crate::{Level, Rules};

fn play(level: &str) -> Game {
    Game::new(&Rules::shipped(), Setup::new(1).level(Level::parse("test", level).unwrap())).unwrap()
}

/// Runs an errand to its end, and returns what was said of why it ended.
fn complete(game: &mut Game, errand: Errand) -> String {
    let mut journey = begin_errand(game.view(), errand).unwrap();
    let mut vigil = Vigil::default();
    let stop = (0..500).find_map(|_| journey.step(game, &mut vigil).err()).expect("the journey ends");
    stop.map(|reason| reason.to_string()).unwrap_or_default()
}

fn refusal(game: &Game, errand: Errand) -> String {
    begin_errand(game.view(), errand).unwrap_err().to_string()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
