//! The sandbox's tuning, by its commands.

use std::fs;
use std::path::Path;

use bevy::prelude::*;

use super::{Sandbox, SetDial, Tuning, Verdicts};
use crate::field::Cell;
use crate::player::Direction;
use crate::window::Options;
use crate::window::input::{Command, KeyPress, MenuItem};
use crate::window::level::Overlay;
use crate::window::log::Log;
use crate::window::run::RunStats;
use crate::window::storage::FileFault;
use crate::window::testing::TestWindow;
use crate::workbench::{SEEDS, Scene, Wish, Wished};
use crate::{Level, Rules};

const MAGPIE: &str = r#"(name: "magpie", glyph: 'm', // shy
    states: {"filch": (wants: [(map: "player", weight: 1.0), (map: "gold", weight: 0.5, range: 9)])})"#;
const COURT: &str = "@.......m....$";

fn open(folder: &Path, level: &str) -> TestWindow {
    fs::create_dir_all(folder.join("monsters")).unwrap();
    fs::write(folder.join("monsters/magpie.ron"), MAGPIE).unwrap();
    fs::write(folder.join("court.txt"), level).unwrap();
    let level = Level::open(folder.join("court.txt")).ok();
    TestWindow::open(Options {
        sandbox: true,
        seed: Some(1),
        level,
        assets: vec![folder.into()],
        ..default()
    })
}

fn greed(to: f64) -> SetDial {
    SetDial { kind: "magpie".into(), dial: "filch: gold weight".into(), to }
}

fn has_logged(window: &TestWindow, words: &str) -> bool {
    window.get::<Log>().0.iter().any(|entry| entry.text().contains(words))
}

fn failures(window: &mut TestWindow) -> Vec<bool> {
    window.notice_files();
    while window.get::<Verdicts>().scenes.iter().any(|it| it.is_stale) {
        window.update();
    }
    window.get::<Verdicts>().scenes.iter().map(|it| it.failure.is_some()).collect()
}

#[test]
fn a_slider_turns_the_path_leaves_a_ghost_and_is_written_where_it_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let (mut window, file) = (open(folder.path(), COURT), folder.path().join("monsters/magpie.ron"));
    window.send(Command::Sliders);
    window.send(greed(3.0));
    assert!(window.says("gold weight") && window.says("1 unwritten"));
    let forecast = &window.get::<Overlay>().forecast;
    assert_eq!([forecast.steps[0].1.x, forecast.ghost[0].1.x], [9, 7]);

    fs::write(&file, MAGPIE.replace("shy", "bold")).unwrap();
    window.send(Command::WriteNumbers);
    assert_eq!(fs::read_to_string(&file).unwrap(), MAGPIE.replace("shy", "bold").replace("0.5", "3.0"));
    window.notice_files();
    assert!(!window.says("unwritten") && !has_logged(&window, "let go"));

    // The slider that was dragged is the one that the keys move.
    window.send(Command::Raise);
    assert_eq!(window.get::<Tuning>().tweaks[0].to, 3.1);
    fs::write(&file, MAGPIE).unwrap();
    window.send(Command::WriteNumbers);
    window.notice_files();
    assert!(has_logged(&window, "edited meanwhile") && has_logged(&window, "let go"));
    assert_eq!(fs::read_to_string(&file).unwrap(), MAGPIE);
}

#[test]
fn a_marked_moment_is_saved_as_a_scene_that_fails_until_a_slider_is_moved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path(), COURT);
    window.send(Command::Move(Direction::East));
    for _ in 0..5 {
        window.send(Command::Wait);
    }
    window.send(Command::Expect);
    assert!(window.says("Within 6 turns") && window.says("get gold"));
    window.send(MenuItem::Wish(Wished { monster: default(), turns: 6, wish: Wish::Carry("gold".into()) }));
    window.send(MenuItem::SaveScene);
    let text = fs::read_to_string(folder.path().join("tests/magpie_should_get_gold.txt")).unwrap();
    assert!(text.contains("actions: [Move(East)]") && text.contains("By(6, Carries(0, \"gold\"))"), "{text}");

    assert_eq!(failures(&mut window), [true]);
    window.send(greed(3.0));
    assert_eq!(failures(&mut window), [false]);
    window.send(Command::WriteNumbers);
    let rules = Rules::load(folder.path()).unwrap();
    assert!(Scene::under(&[folder.path().into()]).unwrap()[0].test(&rules, SEEDS).unwrap().is_none());
}

#[test]
fn a_state_is_forced_and_let_go_and_the_timeline_goes_back_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path(), "...@.....g.........");
    let state = |window: &TestWindow| window.game().report().monsters[0].state.clone();
    window.send(MenuItem::View("flee".into()));
    for it in [Command::Force, Command::Wait, Command::Wait] {
        window.send(it);
    }
    assert!(state(&window) == "flee" && window.says("HealthAbove(0.7) [1.00]"));
    for it in [Command::Force, Command::Wait, Command::Wait] {
        window.send(it);
    }
    assert_ne!(state(&window), "flee");

    let spells = &window.get::<Sandbox>().timeline.spells;
    assert_eq!([0, 1, 4].map(|step| spells.state_at(default(), step).unwrap()), ["loot", "flee", "flee"]);
    let world = window.world_mut();
    assert!(world.query::<&MenuItem>().iter(world).any(|item| *item == MenuItem::Seek(2)));
    window.send(MenuItem::Seek(2));
    assert_eq!((state(&window), window.game().turn()), ("flee".into(), 1));
}

#[test]
fn acting_after_a_rewind_sets_the_future_aside() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path(), "...@...");
    let [west, east] = [Direction::West, Direction::East].map(Command::Move);
    for it in [east, east, east, Command::Rewind, Command::Rewind, west] {
        window.send(it);
    }
    assert!(has_logged(&window, "(steps: 2) is set aside"));
    for ends_at in [6, 3] {
        for it in [Command::OtherFuture, Command::Wait, Command::Wait] {
            window.send(it);
        }
        assert_eq!(window.game().view().player_at().x, ends_at);
    }
}

#[test]
fn the_open_level_reloads_when_saved_and_a_broken_one_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path(), "@....");
    window.send(Command::Move(Direction::East));
    for (text, is_broken) in [("..@....", false), ("@@", true)] {
        fs::write(folder.path().join("court.txt"), text).unwrap();
        window.notice_files();
        assert_eq!(window.game().view().player_at(), Cell::new(3, 0));
        assert_eq!(window.get::<FileFault>().first().is_some(), is_broken);
    }
}

#[test]
fn a_spectator_is_not_hunted_and_can_come_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path(), COURT);
    for it in [
        Command::Spectate,
        Command::Wait,
        Command::Move(Direction::East),
        Command::Explore,
        Command::Look,
        Command::Back,
    ] {
        window.send(it);
    }
    window.point_at(Cell::new(2, 0));
    assert_eq!(window.game().report().monsters[0].at.x, 9);
    window.send(Command::Spectate);
    window.send(crate::window::input::Mouse::LeftPressed(Cell::new(2, 0)));
    assert_eq!(window.game().view().player_at(), Cell::new(2, 0));
}

#[test]
fn the_brushes_are_searched_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = open(folder.path(), COURT);
    window.send(Command::Brushes);
    for key in ["/", "M", "a", "g", "x", "Backspace", "p", "Enter"] {
        window.send(KeyPress { name: key.into(), shift: false, repeat: false });
    }
    assert_eq!(window.get::<Sandbox>().brush, Some(crate::populate::Edit::Monster("magpie".into())));
}

#[test]
fn only_a_change_of_rules_marks_a_run_as_aided() {
    let folder = tempfile::tempdir().unwrap();
    let mut window =
        TestWindow::open(Options { seed: Some(1), assets: vec![folder.path().into()], ..default() });
    window.world_mut().resource_mut::<RunStats>().aided = false;
    for inner in ["art", "monsters"].iter() {
        fs::create_dir(folder.path().join(inner)).unwrap();
    }
    image::RgbaImage::new(12, 12).save(folder.path().join("art/player.png")).unwrap();
    window.notice_files();
    assert!(
        !window.get::<RunStats>().aided && window.get::<crate::window::sprites::Sprites>().has("", "player")
    );
    fs::write(folder.path().join("monsters/magpie.ron"), MAGPIE).unwrap();
    window.notice_files();
    assert!(window.get::<RunStats>().aided);
}

#[test]
fn numbers_written_with_no_folder_given_are_in_force_in_the_next_sandbox_and_not_in_a_run() {
    let folder = tempfile::tempdir().unwrap();
    let open =
        || TestWindow::open(Options { sandbox: true, data_dir: Some(folder.path().into()), ..default() });
    let dial = Rules::shipped().0[Rules::shipped().0.kind_named("goblin").unwrap()].dials[0].clone();
    let value =
        |window: &TestWindow| window.game().view().rule_set().dial("goblin", &dial.name).unwrap().value;
    let mut window = open();
    window.send(MenuItem::Scene(None));
    window.send(SetDial { kind: "goblin".into(), dial: dial.name.clone(), to: dial.value + 1.0 });
    window.send(Command::WriteNumbers);
    drop(window);

    let mut window = open();
    assert_eq!(value(&window), dial.value + 1.0);
    window.send(MenuItem::ToTitle);
    window.send(MenuItem::Start(Some(1)));
    assert_eq!((value(&window), window.get::<RunStats>().aided), (dial.value, false));
}

#[test]
fn the_floor_shows_the_sum_of_the_state_whose_sliders_show() {
    let level = Level::parse("den", "$.........\n....@..g..").ok();
    let mut window = TestWindow::open(Options { sandbox: true, seed: Some(1), level, ..default() });
    let slope = |window: &TestWindow| {
        let value = |x| window.get::<Overlay>().value(Cell::new(x, 1)).unwrap();
        value(3) > value(2)
    };
    // The goblin begins in "loot", and will have turned to the player by its first step.
    window.send(Command::Sliders);
    assert!(window.says("Wants in hunt"));
    let hunting = window.get::<Overlay>().value(Cell::new(9, 0));
    window.send(MenuItem::View("flee".into()));
    assert!(window.says("Wants in flee") && window.get::<Overlay>().value(Cell::new(9, 0)) < hunting);
    window.send(MenuItem::View("loot".into()));
    assert!(window.says("Wants in loot") && slope(&window));
}

#[test]
fn the_sandbox_opens_the_floor_that_is_asked_for() {
    let floor = crate::populate::FloorRequest {
        encounter: Some("hoard".into()),
        look: Some("crypt".into()),
        depth: None,
    };
    let window = TestWindow::open(Options { sandbox: true, seed: Some(2), floor, ..default() });
    assert_eq!((window.game().depth(), window.game().look()), (6, Some("crypt")));
    assert!(window.game().report().monsters.iter().any(|monster| monster.kind == "drake"));
}
