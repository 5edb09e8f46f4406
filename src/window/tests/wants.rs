//! What a player is shown of wants, and of the big moments.

use bevy::prelude::default;

use crate::field::Cell;
use crate::inspect::Manner;
use crate::player::Direction;
use crate::window::Options;
use crate::window::input::{Command, MenuItem};
use crate::window::level::{Hill, Longings};
use crate::window::run::RunStats;
use crate::window::screen::{AimPurpose, Screen};
use crate::window::testing::TestWindow;
use crate::world::CreatureId;
use crate::{Level, Rules};

fn room(monster: &str, rows: &str) -> TestWindow {
    let player = r#"'@': Player(carries: {"gold": 30, "stone": 1})"#;
    TestWindow::playing(&format!("(legend: {{{player}, 'M': Monster({monster})}})\n{rows}"))
}

fn aim(window: &mut TestWindow, item: &str, at: Cell) {
    window.send(MenuItem::Open(Screen::Aim(AimPurpose::Throw(item.into()), at)));
    window.update();
}

/// The lowest cell of the hill, and the end of the first trail.
fn bottom(window: &TestWindow) -> (Cell, Option<Cell>) {
    let land = window.get::<Hill>().0.as_ref().unwrap();
    let heights = window.game().area().cells().filter_map(|cell| Some((land.height(cell)?, cell)));
    let lowest = heights.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap().1;
    (lowest, land.trails.first().and_then(|trail| trail.cells.last().copied()))
}

fn longing(window: &mut TestWindow) -> (String, Manner) {
    window.update();
    let longing = window.get::<Longings>().of(CreatureId(0)).unwrap();
    (window.game().view().rule_set()[longing.map].name.clone(), longing.manner)
}

const HALL: &str = "..........\n..........\n@......M..\n..........\n..........";

#[test]
fn the_hill_is_lowest_at_the_quarry_and_sinks_round_a_throw_at_no_cost() {
    let mut window = room(r#"kind: "goblin", state: "hunt""#, HALL);
    window.update();
    assert!(window.get::<Hill>().is_none());
    window.point_at(Cell::new(7, 2));
    assert_eq!(bottom(&window), (Cell::new(0, 2), Some(Cell::new(1, 2))));
    assert_eq!(longing(&mut window), ("player".into(), Manner::Seeks));

    let landing = Cell::new(5, 0);
    aim(&mut window, "gold", landing);
    assert_eq!(bottom(&window), (landing, Some(landing)));
    assert_eq!(longing(&mut window), ("gold".into(), Manner::Seeks));
    assert!(window.game().turn() == 0 && window.says("would go for gold"));
}

#[test]
fn pointing_is_no_aid_and_shows_nothing_that_the_player_has_not_seen() {
    let mut window = room(r#"kind: "goblin", state: "hunt""#, "@.....M.\n#######.\n#####$..");
    window.world_mut().resource_mut::<RunStats>().aided = false;
    window.point_at(Cell::new(6, 0));
    assert_eq!(bottom(&window).0, Cell::new(0, 0));
    assert!(!window.get::<RunStats>().aided && !window.get::<Hill>().covers(Cell::new(5, 2)));
}

#[test]
fn a_keeper_dreams_of_what_would_draw_it() {
    for (kind, lure) in
        [("hobgoblin", "gold"), ("ogre", "food"), ("blind stalker", "noise"), ("salamander", "fire")]
    {
        let mut window = room(&format!("kind: {kind:?}, under: {{Barring: 99}}"), HALL);
        assert_eq!(longing(&mut window), (lure.into(), Manner::Dreams), "{kind}");
    }
}

#[test]
fn every_card_leads_with_the_written_sentence_and_has_no_generated_shorthand() {
    let rules = Rules::shipped();
    for kind in rules.0.kinds.iter() {
        let mut window = room(&format!("kind: {:?}", kind.name), "@..M");
        window.send(Command::Back);
        window.send(MenuItem::Play(Command::Look));
        let seen = crate::player::sighting::sightings(window.game().view(), false);
        let description = seen[0].guise.description.to_owned();
        assert!(window.says(&description), "{}", kind.name);
        for shorthand in ["for 0", "within", "for good", "cooldown"] {
            assert!(description.contains(shorthand) || !window.says(shorthand), "{}: {shorthand}", kind.name);
        }
    }
}

#[test]
fn a_boss_makes_one_entrance_and_its_fall_is_in_the_story_after_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let options = || Options { data_dir: Some(folder.path().into()), ..default() };
    let level = "(legend: {'A': Monster(kind: \"warchief\", health: 1, under: {Busy: 9})})\n@A";
    let mut window =
        TestWindow::open(Options { level: Some(Level::parse("test", level).unwrap()), ..options() });
    assert_eq!(*window.screen(), Screen::Entrance("warchief".into()));
    window.send(Command::Confirm);
    window.send(Command::Wait);
    assert_eq!(*window.screen(), Screen::Play);
    window.send(Command::Move(Direction::East));
    assert!(window.says("The warchief falls"));

    drop(window);
    let mut window = TestWindow::open(options());
    window.send(Command::Confirm);
    window.send(MenuItem::GiveUp);
    assert!(window.says("felled the warchief") && window.says("You still had a dagger, 3 stones"));
}

#[test]
fn a_dangerous_step_is_asked_about_with_what_it_would_cost() {
    let mut window = TestWindow::playing("(legend: {'@': Player(health: 18, under: {Delving: 99})})\n@:");
    window.send(Command::Move(Direction::East));
    assert!(window.says("It would cost 4-8 health, and you would only scramble out."));

    let mut window = TestWindow::playing("(legend: {'@': Player(health: 6)})\n@:");
    window.send(Command::Move(Direction::East));
    assert!(window.says("It would cost 4-8 health, and may kill you."));
}

#[test]
fn a_monster_that_can_only_be_driven_off_shows_what_it_dreads() {
    let mut window = room(r#"kind: "gloam", under: {Guarding: 99}"#, HALL);
    assert_eq!(longing(&mut window), ("flames".into(), Manner::Shuns));
    assert!(window.says("keeps away from a flame"));
}

#[test]
fn one_that_will_not_move_says_why_and_dashes_are_spoken_of_only_where_they_are_drawn() {
    let mut window = room(r#"kind: "zombie", state: "hunt""#, HALL);
    let mut pauses = Vec::new();
    for _ in 0..4 {
        let (says_slow, at) =
            (window.says("waits a turn, then steps left"), window.game().report().monsters[0].at);
        window.send(Command::Wait);
        assert_eq!(says_slow, window.game().report().monsters[0].at == at);
        pauses.push(says_slow);
    }
    assert!(pauses.contains(&true) && pauses.contains(&false));

    for (rows, has_dashes) in [("@........M", true), ("@..M", false)] {
        let mut window = room(r#"kind: "sentinel", under: {Guarding: 99}"#, rows);
        window.point_at(Cell::new(rows.len() as i32 - 1, 0));
        assert_eq!(window.says("red dashes"), has_dashes);
    }
}

#[test]
fn monsters_that_are_alike_share_an_entry() {
    let mut window = room(r#"kind: "ogre", under: {Guarding: 99}"#, "@.......M\n.........\n........M");
    window.update();
    assert!(window.says("Ogre ×2") && window.says("would leave for food"));
}

#[test]
fn the_price_of_a_blow_and_the_end_of_an_alliance_are_foretold() {
    let mut window = room(r#"kind: "ogre", state: "hunt", under: {Stunned: 5}"#, "@M");
    window.update();
    assert!(window.says("dazed, until struck") && window.says("strike it, and you take 7-10"));

    let mut window = room(r#"kind: "ogre", under: {Loyal: 9}"#, HALL);
    window.update();
    assert!(window.says("turns left on your side: 9"));
}

#[test]
fn a_temperament_is_kept_secret_until_a_throw_shows_it() {
    let legend = r#"'@': Player(carries: {"gold": 10}), 'M': Monster(kind: "gloam", under: {Guarding: 1000000, Barring: 1000000})"#;
    let level = format!("(temperaments: {{\"gloam\": Miserly}}, legend: {{{legend}}})\n{HALL}");
    let (mut window, landing) = (TestWindow::playing(&level), Cell::new(3, 0));
    aim(&mut window, "gold", landing);
    assert!(
        window.says("has a secret about gold") && window.says("may surprise you") && !window.says("miserly")
    );
    assert!(window.get::<Hill>().0.as_ref().unwrap().trails.is_empty());

    window.send(MenuItem::Command(Command::Confirm));
    assert!(window.says("Every gloam here is miserly") && !window.says("has a secret"));
    window.point_at(window.game().report().monsters[0].at);
    assert!(window.says("Miserly: it goes for gold"));
    assert_eq!(bottom(&window).0, landing);
}

#[test]
fn a_blow_that_comes_of_an_unknown_temperament_is_foretold() {
    let legend = r#"'@': Player(carries: {"gold": 10}), 'M': Monster(kind: "owl moth", under: {Lulled: 9})"#;
    let level = |tempers: &str| {
        format!(
            "(temperaments: {{{tempers}}}, layers: [(\"fire\", (5, 0), 9)], legend: {{{legend}}})\n.@M...."
        )
    };
    assert!(!TestWindow::playing(&level("")).says("will hit you"));
    let mut window = TestWindow::playing(&level(r#""owl moth": Grasping"#));
    assert!(window.says("has a secret") && window.says("will hit you"));
}
