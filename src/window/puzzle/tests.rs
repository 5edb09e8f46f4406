//! Puzzles, as a player and a designer meet them.

use std::path::Path;

use bevy::prelude::*;

use super::{Attempt, Dealing, deck};
use crate::field::Cell;
use crate::inspect::Lookahead;
use crate::puzzle::{Card, Puzzle};
use crate::window::Options;
use crate::window::input::{Command, KeyPress, MenuItem, Mouse};
use crate::window::level::Hill;
use crate::window::screen::Screen;
use crate::window::storage::Scene;
use crate::window::testing::TestWindow;
use crate::workbench::{Wish, Wished};
use crate::world::CreatureId;
use crate::{Level, Rules};

fn title(data_dir: &Path) -> TestWindow {
    TestWindow::open(Options { data_dir: Some(data_dir.into()), ..default() })
}

fn shipped(window: &mut TestWindow, title: &str) {
    let file = Scene::puzzles(None, &[]).into_iter().find(|it| it.title() == title).unwrap();
    window.send(MenuItem::Puzzle(file));
}

fn press(window: &mut TestWindow, keys: &str) {
    for key in keys.split(' ') {
        window.send(KeyPress { name: key.into(), shift: false, repeat: false });
    }
}

/// Whether it ends solved.
fn run(window: &mut TestWindow) -> bool {
    while *window.screen() == Screen::Play && window.game().turn() < window.get::<Attempt>().ending.1 {
        window.send(Command::Wait);
    }
    *window.screen() == Screen::Solved
}

fn await_search(window: &mut TestWindow, is_done: impl Fn(&TestWindow) -> bool) {
    while !is_done(window) {
        window.update();
    }
}

#[test]
fn every_shipped_puzzle_fails_unedited_on_every_seed_and_is_solved_at_par_by_its_hints() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = title(folder.path());
    for file in Scene::puzzles(None, &[]) {
        let name = file.title();
        window.send(MenuItem::Puzzle(file));
        let puzzle = window.get::<Attempt>().puzzle.clone();
        assert!(!run(&mut window) && puzzle.is_beyond_dice(&[], &mut Lookahead::default()), "{name}");
        for _ in &puzzle.deal.answer {
            press(&mut window, "! !");
            let Attempt { remark, cursor, .. } = window.get::<Attempt>();
            let hint = remark.clone().unwrap().to_lowercase();
            let is_meant =
                |&edit: &usize| hint.ends_with(&(puzzle.edits[edit].in_words(&puzzle.rules.0) + "."));
            let edit = window.get::<Attempt>().choices(*cursor).into_iter().find(is_meant).unwrap();
            window.send(MenuItem::Edit(edit));
        }
        assert!(run(&mut window) && window.says("Solved, at par"), "{name}");
        assert!(!window.says("the time is right") && !puzzle.deal.insight.is_empty(), "{name}");
    }
}

#[test]
fn an_edit_moves_the_hill_and_the_way_and_is_undone_and_time_runs_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = title(folder.path());
    shipped(&mut window, "tug of war");
    let goes_west = |window: &mut TestWindow| {
        window.update();
        let land = window.get::<Hill>().0.as_ref().unwrap();
        let is_lower = land.height(Cell::new(5, 2)) < land.height(Cell::new(7, 2));
        assert_eq!(land.trails[0].cells[1] == Cell::new(5, 2), is_lower);
        is_lower
    };
    assert!(!goes_west(&mut window) && !run(&mut window) && window.says("The kobold is dead."));

    press(&mut window, "R Enter 2");
    assert!(goes_west(&mut window) && window.says("wants food×3"));
    press(&mut window, ". . z");
    assert_eq!(window.game().report().monsters[0].at, Cell::new(5, 2));
    press(&mut window, "Backspace");
    assert!(window.game().turn() == 0 && !goes_west(&mut window));

    press(&mut window, "Enter 1 ! !");
    assert!(window.says("This is in the way, on the kobold"));
}

#[test]
fn the_mouse_and_a_pad_each_solve_one_and_progress_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = title(folder.path());
    press(&mut window, "p Enter");
    window.send(Mouse::LeftPressed(Cell::new(6, 3)));
    assert!(window.says("Things go only on the dotted cells."));
    for cell in [Cell::new(3, 3), Cell::new(9, 4)] {
        window.send(Mouse::LeftPressed(cell));
    }
    assert!(run(&mut window));

    press(&mut window, "PadA PadA PadA PadX");
    for _ in 0..40 {
        window.pass(300);
    }
    assert_eq!((window.screen(), &*window.get::<Attempt>().title), (&Screen::Solved, "a change of heart"));

    drop(window);
    let window = title(folder.path());
    let best =
        |title| window.get::<crate::window::storage::Records>().fewest_edits("Rolling downhill", title);
    assert_eq!(["first steps", "a change of heart", "two for one"].map(best), [Some(1), Some(1), None]);
}

#[test]
fn one_that_is_made_in_the_sandbox_is_proved_and_opens_elsewhere_with_its_own_monster() {
    let (rules, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let magpie = r##"(name: "magpie", glyph: 'm', colour: "#ffffff", // It's "shy".
        states: {"go": (wants: [(map: "gold", weight: 2.0, passive: true), (map: "stairs", weight: 1.0)])})"##;
    std::fs::create_dir(rules.path().join("monsters")).unwrap();
    std::fs::write(rules.path().join("monsters/magpie.ron"), magpie).unwrap();
    let mut window = TestWindow::open(Options {
        sandbox: true,
        level: Level::parse("yard", "(spectator: true)\n$..m....>").ok(),
        assets: vec![rules.path().into()],
        data_dir: Some(data.path().into()),
        ..default()
    });
    window.send(MenuItem::Wish(Wished {
        monster: CreatureId(0),
        turns: 9,
        wish: Wish::Reach(Cell::new(8, 0)),
    }));
    window.send(MenuItem::Prove);
    assert!(window.get::<Dealing>().verdict.contains("from 1 to 6 cards"));
    window.send(MenuItem::Deal(Card::Times(3)));
    window.send(MenuItem::Deal(Card::Flip));
    window.send(MenuItem::Prove);
    await_search(&mut window, |it| !it.get::<Dealing>().verdict.starts_with("Trying"));
    assert!(window.get::<Dealing>().verdict.starts_with("Par 1. Answers: 2. Saved as"));

    let mut friend = title(data.path());
    friend.send(MenuItem::Puzzle(Scene::puzzles(Some(data.path()), &[]).pop().unwrap()));
    assert!(friend.says("The magpie should reach") && friend.says("par 1"));
    press(&mut friend, "Enter 2");
    assert!(run(&mut friend));
}

#[test]
fn one_with_no_stored_answer_is_proved_as_it_opens() {
    let text = r#"(expect: [By(3, At(0, (0, 0)))], puzzle: (hand: [Add("stairs", 9)]))
>....z"#;
    let mut window = TestWindow::playing(text);
    await_search(&mut window, |it| {
        it.get::<Attempt>().answer.is_some() || it.get::<Attempt>().remark.is_some()
    });
    assert!(window.says("par ?") && window.says("has no answer"));

    let mut window = TestWindow::playing(&text.replace("By(3", "By(9"));
    await_search(&mut window, |it| {
        it.get::<Attempt>().answer.is_some() || it.get::<Attempt>().remark.is_some()
    });
    assert!(window.says("par 1"));
}

#[test]
fn every_card_of_the_deck_can_be_dealt() {
    for card in deck() {
        let text = format!("(expect: [By(9, At(0, (0, 0)))], puzzle: (hand: [{card:?}]))\n.....g");
        let puzzle = Puzzle::open(&Level::parse("test", &text).unwrap(), &Rules::shipped()).unwrap();
        assert!(!puzzle.edits.is_empty(), "{card:?}");
    }
}
