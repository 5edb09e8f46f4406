//! A run outlives quitting, killing, damage and a second game.

use std::fs;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bevy::prelude::State;
use flate2::write::GzEncoder;
use rand::RngExt;

use super::reload::RulesSaved;
use super::{Records, Resume, SavedRuns, Saver};
use crate::Rules;
use crate::bot::{Bot, Style};
use crate::dungeon::stream;
use crate::files::Vault;
use crate::game::Game;
use crate::history::verify;
use crate::player::Action;
use crate::populate::{Setup, horde};
use crate::window::Options;
use crate::window::input::MenuItem;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, RunStats};
use crate::window::screen::Mode;
use crate::window::testing::TestWindow;

/// A run that is started is on a level where it is safe to wait.
fn launch(folder: &Path, seed: Option<u64>) -> TestWindow {
    let level = seed.map(|_| crate::Level::parse("quiet", "@..#..z..g").unwrap());
    TestWindow::open(Options { seed, level, data_dir: Some(folder.into()), ..Options::default() })
}

fn launch_generated(folder: &Path, seed: Option<u64>) -> TestWindow {
    TestWindow::open(Options { seed, data_dir: Some(folder.into()), ..Options::default() })
}

fn continued(folder: &Path) -> TestWindow {
    let mut window = launch(folder, None);
    let latest = window.get::<SavedRuns>().first().expect("a run is offered").path.clone();
    window.send(Resume(latest));
    window
}

fn wait(window: &mut TestWindow, turns: u32) {
    for _ in 0..turns {
        window.play(|game| game.act(Action::Wait)).unwrap();
    }
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = ["saves", "recordings"].iter().flat_map(|inner| folder.join(inner).read_dir().unwrap());
    all.map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == extension))
        .collect()
}

fn said(window: &TestWindow) -> String {
    window.get::<Log>().0.iter().map(|entry| entry.text()).collect()
}

/// A folder with one run, saved on turn 20 and again on turn 25.
fn saved_twice() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    wait(&mut launch(folder.path(), Some(1)), 20);
    let save = files(folder.path(), "save").remove(0);
    let earlier = fs::read(&save).unwrap();
    wait(&mut continued(folder.path()), 5);
    fs::write(save.with_added_extension("previous"), earlier).unwrap();
    (folder, save)
}

fn assert_interruptions_change_nothing(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let style = [Style::Brawler, Style::Tactician, Style::Duellist][seed as usize % 3];
        let mut straight = Game::new(&Rules::shipped(), Setup::usual(&Rules::shipped(), seed, None)).unwrap();
        let (folder, mut dice) = (tempfile::tempdir().unwrap(), stream(seed, "quitting", 0));
        let (mut window, mut bot) = (launch_generated(folder.path(), Some(seed)), Bot::new(style).hasty());
        while !window.game().is_over() {
            assert!(!bot.is_stuck(window.game()), "seed {seed}");
            if dice.random_ratio(1, 250) && window.game().turn() > 0 {
                drop(window);
                window = continued(folder.path());
            }
            let action = bot.choose(crate::bot::PlayerView::of(window.game()));
            straight.act(action.clone()).unwrap();
            window.play(|game| game.act(action)).unwrap();
        }
        assert_eq!(window.game().hash(), straight.hash(), "seed {seed}");
        let [recording] = &files(folder.path(), "replay")[..] else {
            panic!("seed {seed} has one recording")
        };
        assert_eq!(verify(recording).unwrap().0.hash(), straight.hash(), "seed {seed}");
        assert_eq!(
            folder.path().join("saves").read_dir().unwrap().count(),
            0,
            "a run that has ended has no save"
        );
    }
}

#[test]
fn a_run_saved_and_loaded_at_random_turns_ends_on_the_same_hash_and_verifies() {
    assert_interruptions_change_nothing([3].into_iter());
}

#[test]
#[ignore = "plays 100 runs three times"]
fn so_do_a_hundred() {
    std::thread::scope(|scope| {
        scope.spawn(|| assert_interruptions_change_nothing(1..=50));
        assert_interruptions_change_nothing(51..=100);
    });
}

#[test]
fn a_save_carries_its_rules_and_a_recording_spans_their_reloading() {
    let (folder, assets) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::create_dir(assets.path().join("monsters")).unwrap();
    let mut window = launch_generated(folder.path(), Some(1));
    let kind = window.game().report().monsters.remove(0).kind;
    let file = assets.path().join(format!("monsters/{}.ron", kind.replace(' ', "_")));
    fs::write(file, format!("(name: {kind:?}, extends: {kind:?}, health: 77)")).unwrap();
    wait(&mut window, 3);
    window.send(RulesSaved(Rules::load(assets.path())));
    wait(&mut window, 3);
    let (hash, log) = (window.game().hash(), said(&window));
    drop((window, assets));

    let mut window = continued(folder.path());
    assert_eq!((window.game().hash(), said(&window), window.get::<RunStats>().aided), (hash, log, true));
    assert!(window.game().report().monsters.iter().any(|monster| monster.health == 77));
    wait(&mut window, 3);
    let (replayed, unfinished) = verify(&files(folder.path(), "replay")[0]).unwrap();
    assert_eq!((replayed.hash(), unfinished), (window.game().hash(), true));
}

#[test]
fn a_save_cut_short_or_altered_anywhere_is_set_aside_for_the_one_before() {
    let (folder, save) = saved_twice();
    let (whole, mut dice) = (fs::read(&save).unwrap(), stream(1, "damage", 0));
    let unpacked = |bytes: &[u8]| io::read_to_string(flate2::read::GzDecoder::new(bytes)).ok();
    for trial in 1..=40 {
        let mut bytes = whole.clone();
        match trial {
            1..=10 => bytes.truncate(whole.len() - trial),
            11..=20 => bytes.truncate(dice.random_range(0..whole.len()) * (trial - 11) / 9),
            // The first ten bytes are gzip's own, and it does not check them all. Some other flips
            // only spell the same text another way.
            _ => {
                while unpacked(&bytes) == unpacked(&whole) {
                    bytes[dice.random_range(10..whole.len())] ^= 1 << dice.random_range(0..8);
                }
            }
        }
        fs::write(&save, &bytes).unwrap();
        let window = launch(folder.path(), None);
        assert!(window.get::<SavedRuns>()[0].text.contains("turn 20"), "trial {trial}");
        assert!(said(&window).contains("set aside") && said(&window).contains("The one before it"));
        assert_eq!(fs::read(save.with_added_extension(format!("damaged-{trial}"))).unwrap(), bytes);
    }

    // The recording ran on to turn 25. It is kept, and a copy goes on from turn 20.
    wait(&mut continued(folder.path()), 2);
    let mut ends: Vec<u32> =
        files(folder.path(), "replay").iter().map(|it| verify(it).unwrap().0.turn()).collect();
    ends.sort_unstable();
    assert_eq!(ends, [22, 25]);
}

#[test]
fn a_save_from_a_newer_version_is_refused_and_left_as_it_is() {
    let (folder, save) = saved_twice();
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    writeln!(packed, "{{\"format\":\"downhill save\",\"version\":4}}\nwho knows").unwrap();
    let newer = packed.finish().unwrap();
    fs::write(&save, &newer).unwrap();

    let window = launch(folder.path(), None);
    assert!(window.get::<SavedRuns>().is_empty() && said(&window).contains("newer version"));
    assert_eq!(fs::read(&save).unwrap(), newer);
}

#[test]
fn a_write_that_fails_half_way_leaves_the_last_save() {
    let (folder, save) = saved_twice();
    let failed =
        Vault(save).write(|file| file.write_all(b"half").and(Err(io::ErrorKind::StorageFull.into())));
    assert!(failed.unwrap_err().to_string().contains("cannot be written"));
    assert_eq!(continued(folder.path()).game().turn(), 25);
}

#[test]
fn a_failed_save_is_shown_play_goes_on_and_it_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("saves"), "a file is in the way").unwrap();
    let mut window = launch(folder.path(), Some(1));
    wait(&mut window, 5);
    assert!(said(&window).contains("The run is not saved"));

    fs::remove_file(folder.path().join("saves")).unwrap();
    wait(&mut window, 1);
    drop(window);
    assert_eq!(files(folder.path(), "save").len(), 1);
}

#[test]
fn two_games_at_once_keep_to_their_own_runs() {
    let (folder, save) = saved_twice();
    let mut slow = launch(folder.path(), None);
    let mut quick = continued(folder.path());
    slow.send(Resume(save));
    assert!(
        *slow.get::<State<Mode>>() == Mode::Title
            && slow.get::<SavedRuns>().is_empty()
            && said(&slow).contains("another window")
    );

    slow.send(MenuItem::Start(Some(1)));
    wait(&mut slow, 7);
    wait(&mut quick, 7);
    drop((slow, quick));
    let mut turns: Vec<String> =
        launch(folder.path(), None).get::<SavedRuns>().iter().map(|run| run.text[9..16].to_owned()).collect();
    turns.sort();
    assert_eq!(turns, ["turn 32", "turn 7,"]);
}

#[test]
fn a_panic_leaves_the_recording_and_the_turn_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let crash = || {
        let mut window = launch(folder.path(), Some(1));
        wait(&mut window, 25);
        window.play(|game| game.act(Action::Wait).map(|()| panic!("on purpose")))
    };
    assert!(std::panic::catch_unwind(crash).is_err());
    let (replayed, unfinished) = verify(&files(folder.path(), "replay")[0]).unwrap();
    assert_eq!((replayed.turn(), unfinished, continued(folder.path()).game().turn()), (26, false, 25));
}

/// Copies the files as they are, once `is_there` holds of the copy. That is what a kill would leave.
fn as_if_killed(folder: &Path, is_there: impl Fn(&Path) -> bool) -> tempfile::TempDir {
    for _ in 0..400 {
        let copy = tempfile::tempdir().unwrap();
        for inner in ["", "saves", "recordings"] {
            fs::create_dir_all(copy.path().join(inner)).unwrap();
            for file in folder.join(inner).read_dir().into_iter().flatten().flatten() {
                _ = fs::copy(file.path(), copy.path().join(inner).join(file.file_name()));
            }
        }
        if is_there(copy.path()) {
            return copy;
        }
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    panic!("it never reached the disk");
}

#[test]
fn each_turn_reaches_the_disk_with_no_more_frames_and_its_recording_goes_on_whole() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch(folder.path(), Some(1));
    wait(&mut window, 7);
    let has_the_turn =
        |copy: &Path| launch(copy, None).get::<SavedRuns>().iter().any(|it| it.text.contains("turn 7,"));
    let killed = as_if_killed(folder.path(), has_the_turn);

    let mut next = continued(killed.path());
    assert_eq!(next.game().hash(), window.game().hash());
    wait(&mut next, 2);
    drop(next);
    let [recording] = &files(killed.path(), "replay")[..] else { panic!("the run has one recording") };
    assert_eq!(verify(recording).map(|(game, unfinished)| (game.turn(), unfinished)), Ok((9, false)));
}

#[test]
fn a_hordes_points_reach_the_disk_while_it_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = launch(folder.path(), None);
    window.send(MenuItem::Horde);
    let points = |window: &TestWindow| horde::waves(window.game().view()).unwrap().points();
    window.world_mut().resource_mut::<CurrentGame>().make_sandbox();
    while points(&window) == 0 {
        wait(&mut window, 1);
    }
    assert!(!window.game().is_over());
    as_if_killed(folder.path(), |copy| Records::open(Some(copy.into())).best_horde == points(&window));
}

/// The test starts itself again as the game, which saves until it is killed.
#[test]
fn a_process_killed_while_it_saves_leaves_a_run_that_opens() {
    const VICTIM: &str = "DOWNHILL_SAVES_UNTIL_KILLED";
    if let Some(folder) = std::env::var_os(VICTIM) {
        let mut window = continued(folder.as_ref());
        println!("saving");
        while window.world_mut().run_system_cached(|mut saver: Saver| saver.save()).unwrap() {}
        panic!("{}", said(&window));
    }
    let ((folder, _), mut dice) = (saved_twice(), stream(1, "killing", 0));
    for _ in 0..25 {
        let mut game = Command::new(std::env::current_exe().unwrap());
        game.args(["a_process_killed_while_it_saves", "--nocapture"]).env(VICTIM, folder.path());
        let mut game = game.stdout(Stdio::piped()).spawn().unwrap();
        assert!(
            BufReader::new(game.stdout.as_mut().unwrap().by_ref())
                .lines()
                .any(|line| line.unwrap().ends_with("saving"))
        );
        std::thread::sleep(std::time::Duration::from_micros(dice.random_range(0..40_000)));
        game.kill().and_then(|()| game.wait()).unwrap();

        let window = launch(folder.path(), None);
        assert!(window.get::<SavedRuns>()[0].text.contains("turn 25"));
        assert_eq!(said(&window), "");
    }
}

#[test]
fn each_released_format_opens_whole() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for name in ["save-1", "save-2", "save-2-own-rules", "save-3-mods"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("saves")).unwrap();
        fs::copy(fixtures.join(name).with_extension("save"), folder.path().join("saves/old.save")).unwrap();
        let mut window = continued(folder.path());
        let mut report = serde_json::to_value(window.game().report()).unwrap();
        let stored = fs::read(fixtures.join(name).with_extension("json")).unwrap();
        let stored: serde_json::Value = serde_json::from_slice(&stored).unwrap();
        report["rebuilt"] = stored["rebuilt"].clone();
        assert_eq!(report, stored, "{name}");
        assert!(window.get::<RunStats>().kills > 0 && said(&window).contains(" dies."), "{name}");
        wait(&mut window, 1);
    }
}

#[test]
fn old_recordings_go_only_when_asked_and_a_run_keeps_its_own() {
    let folder = tempfile::tempdir().unwrap();
    wait(&mut launch(folder.path(), Some(1)), 1);
    let [own] = &files(folder.path(), "replay")[..] else { panic!("the run has one recording") };
    fs::File::options().write(true).open(own).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let names = (2..15).map(|seed| format!("seed-{seed}-0000abcd.replay")).chain(["my best.replay".into()]);
    for name in names {
        fs::write(folder.path().join("recordings").join(name), "a run").unwrap();
    }

    let mut window = launch(folder.path(), None);
    window.send(MenuItem::Open(crate::window::screen::Screen::Settings));
    assert!(window.says("3 old recordings"));
    assert_eq!(files(folder.path(), "replay").len(), 15);
    window.send(MenuItem::ClearRecordings);
    assert!(files(folder.path(), "replay").len() == 12 && own.exists());
    assert!(folder.path().join("recordings/my best.replay").exists());
}
