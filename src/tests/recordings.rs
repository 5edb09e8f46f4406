//! Recordings verify, name the first difference, and can be watched by any logic.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use crate::bot::{Bot, PlayerView, Style};
use crate::game::Game;
use crate::history::{LOGIC, Playback, Recorder, verify};
use crate::inspect::{killer, messages};
use crate::populate::Setup;
use crate::{Action, Report, Rules};

pub(super) fn unpack(path: &Path) -> String {
    let mut text = String::new();
    MultiGzDecoder::new(std::fs::File::open(path).unwrap()).read_to_string(&mut text).unwrap();
    text
}

pub(super) fn pack(path: &Path, text: &str) {
    let mut packed = GzEncoder::new(std::fs::File::create(path).unwrap(), flate2::Compression::none());
    packed.write_all(text.as_bytes()).and_then(|()| packed.try_finish()).unwrap();
}

/// What an onlooker sees.
fn outward(game: &Game) -> (Report, Vec<String>, String) {
    let mut report = Report { rebuilt: Vec::new(), ..game.report() };
    for monster in report.monsters.iter_mut() {
        (monster.action, monster.ability) = ("", None);
    }
    let cells =
        game.area().cells().map(|cell| format!("{}{}", game.terrain(cell).glyph(), game.items(cell).len()));
    (report, messages(game.view()).into_iter().map(|it| it.text).collect(), cells.collect())
}

pub(super) fn record(folder: &Path, turns: u32, mut watch: impl FnMut(&Game)) -> PathBuf {
    let mut game = Game::new(&Rules::shipped(), Setup::new(5).depth(3).invulnerable(true)).unwrap();
    let (mut recorder, mut bot) =
        (Recorder::create(folder.join("run.replay"), &game).unwrap(), Bot::new(Style::Tactician).hasty());
    watch(&game);
    for _ in 0..turns {
        // The run must outlast the recording, so the bot leaves the last depth's king alone.
        let action = if game.depth() < 10 { bot.choose(PlayerView::of(&game)) } else { Action::Wait };
        game.act(action).unwrap();
        recorder.note_turn(&game).unwrap();
        watch(&game);
    }
    recorder.seal(&game).unwrap();
    recorder.path.clone()
}

#[test]
fn another_logic_cannot_verify_a_recording_but_shows_every_turn_as_it_was() {
    let (folder, mut seen) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = record(folder.path(), 1200, |game| seen.push(outward(game)));
    assert!(seen[1200].0.depth > seen[0].0.depth);
    for logic in ["", "77"] {
        pack(&path, &unpack(&path).replace("\"logic\":", &format!("\"logic\":{logic}")));
        let (mut playback, mut game) = Playback::open(&path).unwrap();
        while playback.step(&mut game) {
            assert_eq!(outward(&game), seen[playback.now], "turn {}", playback.now);
        }
        for turn in [0, 613, 250, 249, 1200] {
            playback.seek(&mut game, turn);
            assert!(outward(&game) == seen[turn], "turn {turn}");
        }
    }
    assert!(verify(&path).err().unwrap().to_string().contains("of the game's logic"));
}

#[test]
fn the_first_turn_that_differs_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = record(folder.path(), 40, |_| {});
    let mut lines: Vec<String> = unpack(&path).lines().map(String::from).collect();
    lines[1 + 17] = r#"{"turn":{"action":{"Drop":"dagger"}}}"#.into();
    pack(&path, &lines.join("\n"));
    assert!(verify(&path).err().unwrap().to_string().contains("differs first on turn 17"));
}

#[test]
fn a_recording_that_is_cut_short_is_refused_by_verify_and_can_still_be_watched() {
    let folder = tempfile::tempdir().unwrap();
    let path = record(folder.path(), 200, |_| {});
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 500]).unwrap();
    assert!(verify(&path).err().unwrap().to_string().contains("damaged"));
    let (playback, _) = Playback::open(&path).unwrap();
    assert!((100..200).contains(&playback.length()) && playback.damage.is_some());
}

fn fixture(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/recording-{version}.replay"))
}

#[test]
fn each_released_format_is_shown_to_its_end() {
    for (version, end) in [(1, (1802, 5, "the drake")), (2, (776, 4, "the warchief"))] {
        let (mut playback, mut game) = Playback::open(&fixture(version)).unwrap();
        playback.seek(&mut game, usize::MAX);
        assert_eq!((game.turn(), game.depth(), killer(game.view()).unwrap().as_str()), end);
        assert_eq!(playback.damage, None);
    }
}

/// When a change to the logic breaks this, raise `LOGIC`, and add a recording made by the new logic.
#[test]
fn a_stored_recording_of_todays_logic_verifies_and_older_ones_are_refused() {
    let (game, unfinished) = verify(&fixture(LOGIC)).unwrap_or_else(|error| panic!("{error}"));
    assert!(game.is_over() && !unfinished);
    for older in 1..LOGIC {
        assert!(verify(&fixture(older)).err().unwrap().to_string().contains("of the game's logic"));
    }
}
