//! `downhill autoplay`.

use serde_json::json;

use crate::game::support::{Folder, assert_mentions};

#[test]
fn a_line_for_each_seed_in_order_and_the_same_however_many_are_played() {
    let folder = Folder::with(&[]);
    let runs = folder.json("autoplay --seeds 3..5 --bot brawler");
    assert_eq!(json!(runs.iter().map(|run| &run["seed"]).collect::<Vec<_>>()), json!([3, 4, 5]));
    assert_eq!(folder.json("autoplay --seed 4 --bot brawler"), runs[1..2]);
    assert!(runs.iter().all(|run| run["turns"].as_u64() > Some(20) && run["hash"].is_string()));
}

#[test]
fn each_outcome_is_told() {
    let folder = Folder::with(&[
        ("won.txt", "(legend: {'c': Item(kind: \"crown\")})\n@..c"),
        ("died.txt", "K@K"),
        ("stuck.txt", "@."),
    ]);
    for outcome in ["won", "died", "stuck"] {
        assert_eq!(folder.json(&format!("autoplay --seed 1 --level {outcome}.txt"))[0]["outcome"], outcome);
    }
    assert_mentions(
        &folder.text("autoplay --seeds 1..2 --level died.txt"),
        &["Won 0 of 2", "the miser king"],
    );
}

#[test]
fn bad_seeds_and_bots_are_refused() {
    let folder = Folder::with(&[]);
    folder.assert_refuses("autoplay --seeds 9..2", &["backwards"]);
    folder.assert_refuses("autoplay --seeds a..b", &["1..200"]);
    folder.assert_refuses("autoplay --bot wizard", &["tactician"]);
    folder.assert_refuses("autoplay --calling wizard", &["warden"]);
    folder.assert_refuses("autoplay --without wands", &["bait", "mind"]);
}

#[test]
fn a_recorded_run_verifies_with_the_same_turns_and_hash() {
    let folder = Folder::with(&[("notes.txt", "no recording")]);
    let run = folder.json("autoplay --seed 3 --bot brawler --record tapes").remove(0);
    let verified = folder.json("replay tapes/seed-3-brawler.replay --verify");
    assert_eq!(verified, [json!({"turns": run["turns"], "hash": run["hash"]})]);
    folder.assert_refuses("replay notes.txt --verify", &["notes.txt", "not a Downhill recording"]);
    folder.assert_refuses("replay gone.replay --verify", &["gone.replay", "cannot be read"]);
    folder.assert_refuses("autoplay --seed 3 --record notes.txt", &["notes.txt", "cannot be written"]);
}

/// The same in every build and on every machine. It changes with the shipped rules, the bot or the logic.
#[test]
fn the_hash_of_one_run_is_pinned() {
    assert_eq!(Folder::with(&[]).json("autoplay --seed 1")[0]["hash"], "602e5a61564ac3ea");
}

#[test]
fn a_line_tells_the_calling_the_kinds_met_the_tricks_and_the_contact() {
    let level = "(legend: {'c': Item(kind: \"crown\"), 'O': Monster(kind: \"ogre\", state: \"hunt\")})\n@...O.......c";
    let folder = Folder::with(&[("hall.txt", level)]);
    let play =
        |options: &str| folder.json(&format!("autoplay --seed 1 --level hall.txt {options}")).remove(0);
    let (run, without) = (play("--calling firebrand"), play("--calling firebrand --without fire"));
    assert_eq!((&run["calling"], &run["met"]), (&json!("firebrand"), &json!(["ogre"])));
    assert!(run["contact"].as_f64().is_some_and(|share| 0.0 < share && share < 1.0), "{run}");
    assert!(run["tricks"]["fire"].as_u64() > Some(0) && without["tricks"]["fire"] == 0, "{run}, {without}");
    assert_eq!(run["tricks"].as_object().unwrap().len(), 10);
}

/// A bot that searches takes a good part of a minute over a run, so `cargo balance` checks many more of those.
#[test]
#[ignore = "plays 72 runs"]
fn no_bot_is_ever_stuck() {
    for options in
        ["--seeds 2001..2004", "--seeds 2005..2008 --bot diver", "--seeds 2009..2072 --bot brawler"]
    {
        let runs = Folder::with(&[]).json(&format!("autoplay {options}"));
        let stuck: Vec<_> =
            runs.iter().filter(|run| run["outcome"] == "stuck").map(|run| &run["seed"]).collect();
        assert!(runs.len() >= 4 && stuck.is_empty(), "{options}: {stuck:?}");
    }
}
