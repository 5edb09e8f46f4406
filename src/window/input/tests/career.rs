//! Choosing a calling, the lesson, boons, the stairs and selling, by their keys.

use bevy::prelude::default;

use super::Keyboard;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::player::{Action, Career, career};
use crate::window::Options;
use crate::window::input::MenuItem;
use crate::window::replay::Replay;
use crate::window::run::RunStats;
use crate::window::screen::Screen;
use crate::window::storage::Records;

/// With nobody else on the level.
fn go_to_the_stairs(keys: &mut Keyboard) {
    keys.frame();
    keys.0.play(|game| {
        let mut snapshot = game.snapshot();
        snapshot.player.at.0 = snapshot.ground.cells_of(Terrain::Stairs).next().unwrap();
        snapshot.monsters.clear();
        game.enter(game.rules().clone(), snapshot);
    });
}

#[test]
fn the_lesson_comes_until_it_is_learnt() {
    let folder = tempfile::tempdir().unwrap();
    let new_run = || {
        let mut keys = Keyboard::with(Options { data_dir: Some(folder.path().into()), ..default() });
        assert!(keys.write("n").says("Gold and shadow."));
        keys.write("4").frame();
        keys
    };
    assert!(new_run().says("The lesson"));
    let mut keys = new_run();
    assert!(keys.says("The lesson"));
    go_to_the_stairs(&mut keys);
    assert_eq!(keys.write(">").frame().game().depth(), 1);
    let mut keys = new_run();
    let game = keys.frame().game();
    assert_eq!((game.depth(), &*career::calling(game.view()).unwrap().name), (1, "warden"));
}

#[test]
fn the_nearer_stairs_say_what_the_farther_are_worth() {
    // No monster is in sight of the start, so the panel has room.
    let mut keys = Keyboard::with(Options { seed: Some(7), ..default() });
    assert!(keys.says("The farther stairs have the shrine and a"));
    go_beside_the_shrine(&mut keys, false);
    assert!(
        keys.write(">").says("Down to the ")
            && keys.says("Or walk to the ")
            && keys.says("Beside them: the shrine and a")
    );
    assert_eq!((*keys.write(">").frame().screen() == Screen::Play, keys.0.game().depth()), (true, 2));
}

#[test]
fn the_boons_can_be_read_from_afar_and_are_offered_at_the_shrine() {
    let mut keys = Keyboard::with(Options { seed: Some(3), ..default() });
    assert!(keys.write("w").says("At this depth's shrine"));
    keys.escape();
    go_beside_the_shrine(&mut keys, true);
    assert!(keys.write("l").says("Choose a boon"));
    let boon = keys.frame().game().boons_offered().remove(1);
    assert!(
        keys.write("2").says(&format!("You take the boon of {boon}.")) && !keys.says("By the farther stairs")
    );
}

/// Or else to the stairs that are not beside it. Nobody else is on the level.
fn go_beside_the_shrine(keys: &mut Keyboard, beside: bool) {
    keys.frame();
    keys.0.play(|game| {
        let mut snapshot = game.snapshot();
        let shrine = snapshot.place.shrine.unwrap();
        let nearer = snapshot.ground.cells_of(Terrain::Stairs).find(|it| it.steps_to(shrine) > 1).unwrap();
        snapshot.player.at.0 = if beside { shrine - Cell::new(1, 0) } else { nearer };
        snapshot.monsters.clear();
        game.enter(game.rules().clone(), snapshot);
    });
}

#[test]
fn spare_gear_is_sold_from_the_wares() {
    let mut keys = Keyboard::with(Options { seed: Some(3), ..default() });
    go_to_the_stairs(&mut keys);
    keys.write("ibe").frame();
    assert!(keys.write("w1").says("a shield  14") && keys.write("b").says("You sell a shield for 14."));
}

fn title_with(folder: &tempfile::TempDir, records: &str) -> Keyboard {
    if !records.is_empty() {
        std::fs::write(folder.path().join("records.jsonl"), records).unwrap();
    }
    Keyboard::with(Options { data_dir: Some(folder.path().into()), ..default() })
}

fn descend(keys: &mut Keyboard) {
    go_to_the_stairs(keys);
    keys.0.play(|game| game.act(Action::Descend)).unwrap();
}

fn take_the_prize(keys: &mut Keyboard) {
    keys.frame();
    keys.0.play(|game| {
        let (mut snapshot, crown) = (game.snapshot(), game.view().rule_set().item_named("crown").unwrap());
        snapshot.player.carried.add(crate::world::Stack::one(crown));
        snapshot.clock.turn += 1;
        game.enter(game.rules().clone(), snapshot);
    });
}

const LEARNT: &str = r#"{"learnt":true}"#;

#[test]
fn a_win_opens_the_next_rung_for_that_calling_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut keys = title_with(&folder, LEARNT);
    take_the_prize(keys.write("n4"));
    assert!(keys.says("Rung 1 is open") && keys.says("Feats: crowned, ascetic."));

    let mut keys = title_with(&folder, "");
    assert!(keys.write("f").says("won 1 of 1") && keys.says("rung 1 open"));
    keys.escape();
    assert!(keys.write("n4").says("Rung 1") && !keys.says("Rung 2"));
    assert_eq!(keys.write("1").frame().game().view().get::<Career>().rung, 1);
    assert!(keys.says("turns on you") && keys.says("You have "));
    take_the_prize(keys.enter());
    assert!(title_with(&folder, "").write("s").says("warden, rung 1"));
    assert_eq!(*title_with(&folder, "").write("n1").frame().screen(), Screen::Play);
}

#[test]
fn a_win_from_an_earlier_release_opens_the_first_rung_for_all_unless_it_was_aided() {
    for aided in [false, true] {
        let win = format!(
            r#"{{"score":{{"points":2900,"seed":7,"depth":10,"turns":900,"fate":"Won","aided":{aided}}}}}"#
        );
        assert_eq!(title_with(&tempfile::tempdir().unwrap(), &win).write("n2").says("Rung 1"), !aided);
    }
}

#[test]
fn a_feat_is_counted_across_a_save_and_opens_a_calling_and_a_boon() {
    let folder = tempfile::tempdir().unwrap();
    let mut keys = title_with(&folder, LEARNT);
    assert!(keys.write("n").says("To open the piper"));
    descend(keys.write("1"));
    descend(&mut keys);
    assert!(!keys.0.get::<Records>().has_done("pacifist"));
    drop(keys);
    let mut keys = title_with(&folder, "");
    descend(keys.write("c"));
    assert!(["pacifist", "fasting"].iter().all(|feat| keys.0.get::<Records>().has_done(feat)));

    let mut keys = title_with(&folder, "");
    let career = keys.write("n5").frame().game().view().get::<Career>();
    assert_eq!(career.calling.as_deref(), Some("piper"));
    assert_eq!(Vec::from_iter(career.opened.iter().map(|boon| boon.name())), ["fools gold"]);
}

#[test]
fn a_run_under_a_mod_says_first_that_it_earns_nothing_and_does_not() {
    let (folder, own) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(own.path().join("tricks.ron"), "{Juggling: ()}").unwrap();
    std::fs::write(folder.path().join("records.jsonl"), LEARNT).unwrap();
    let (data_dir, assets) = (Some(folder.path().into()), vec![own.path().into()]);
    let mut keys = Keyboard::with(Options { data_dir, assets, ..default() });
    assert!(keys.write("n").says("earns no feat"));
    descend(keys.write("1"));
    take_the_prize(&mut keys);
    let records = keys.0.get::<Records>();
    assert!(
        records.scores.len() == 1 && records.feats.is_empty() && records.highest_win("cutpurse").is_none()
    );
}

#[test]
fn the_daily_run_is_won_by_its_last_stairs_and_leaves_a_story_and_its_last_turns() {
    let folder = tempfile::tempdir().unwrap();
    let mut keys = title_with(&folder, "");
    assert_eq!(keys.write("d").frame().game().depth(), 2);
    assert!(keys.says("Each of these is") && keys.says("You have "));
    let tempers = &keys.enter().frame().game().view().get::<crate::player::Career>().tempers;
    assert!(tempers.len() > 1 && tempers.iter().all(|it| it.is_known && it.effect == tempers[0].effect));
    for _ in 0..3 {
        assert!(!keys.0.game().is_over());
        keys.0.play(|game| game.act(Action::Wait)).unwrap();
        descend(&mut keys);
    }
    assert!(keys.says("Today's run is won") && keys.says("The last turns"));
    let records = keys.0.get::<Records>();
    assert!(records.has_done("early bird") && !records.has_done("crowned") && records.scores[0].depth == 4);
    assert_eq!(records.highest_win(records.scores[0].calling.as_ref().unwrap()), None);

    let RunStats { tale, recording, score, .. } = keys.0.get::<RunStats>().clone();
    let (tale, recording) = (std::fs::read_to_string(tale.unwrap()).unwrap(), recording.unwrap());
    assert!(!tale.contains("secrets"), "{tale}");
    let name = recording.file_name().unwrap().to_str().unwrap();
    for words in [&score.unwrap().who(), "Won on depth 4", "Pack: ", "early bird", "@", name] {
        assert!(tale.contains(words), "{words}: {tale}");
    }
}

#[test]
fn the_last_screen_replays_the_final_turns() {
    let folder = tempfile::tempdir().unwrap();
    let mut keys = title_with(&folder, LEARNT);
    keys.write("n1").frame();
    for _ in 0..40 {
        keys.0.play(|game| game.act(Action::Wait)).unwrap();
    }
    keys.0.send(MenuItem::GiveUp);
    let recording = keys.0.get::<RunStats>().recording.clone().unwrap();
    keys.0.send(MenuItem::WatchEnd(recording));
    assert_eq!((keys.0.game().turn(), keys.0.get::<Replay>().playback.length()), (24, 40));
}

#[test]
fn the_story_tells_a_close_call_before_a_small_kill() {
    let legend = r#"'@': Player(health: 9, carries: {"maul": 1}), 'r': Monster(kind: "rat", health: 1, state: "asleep")"#;
    let mut window = crate::window::testing::TestWindow::playing(&format!("(legend: {{{legend}}})\nr@^"));
    for key in "hl".chars() {
        window.play(|game| game.act(Action::from_key(key).unwrap())).unwrap();
    }
    let moments = window.get::<RunStats>().story.best_moments();
    assert!(moments.len() == 1 && moments[0].contains("Left with"), "{moments:?}");
}
