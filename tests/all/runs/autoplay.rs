//! `downhill autoplay`, and the balance that it measures.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::game::support::{Folder, assert_mentions};

fn count(runs: &[Value], outcome: &str) -> usize {
    runs.iter().filter(|run| run["outcome"] == outcome).count()
}

#[test]
fn a_line_for_each_seed_in_order_and_the_same_however_many_are_played() {
    let folder = Folder::with(&[]);
    let runs = folder.json("autoplay --seeds 3..5 --bot brawler");
    assert_eq!(json!(runs.iter().map(|run| &run["seed"]).collect::<Vec<_>>()), json!([3, 4, 5]));
    assert_eq!(folder.json("autoplay --seed 4 --bot brawler"), runs[1..2]);
    assert!(runs.iter().all(|run| run["turns"].as_u64() > Some(100) && run["hash"].is_string()));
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
}

#[test]
#[ignore = "plays 600 runs"]
fn playing_the_maps_is_the_way_to_win() {
    const RUNS: usize = 200;
    let play = |bot: &str| Folder::with(&[]).json(&format!("autoplay --seeds 1..{RUNS} --bot {bot}"));
    let runs = ["tactician", "duellist", "brawler"].map(play);
    let [tactician, duellist, brawler] = runs.each_ref().map(|runs| count(runs, "won"));
    assert!((20..=60).contains(&(100 * tactician / RUNS)), "{tactician}");
    assert!(2 * duellist <= tactician && 10 * brawler < RUNS, "{duellist}, {brawler}");
    assert_eq!(count(&runs.concat(), "stuck"), 0);

    let mut killers = BTreeMap::new();
    runs[0]
        .iter()
        .filter_map(|run| run["killer"].as_str())
        .for_each(|it| *killers.entry(it).or_insert(0) += 1);
    assert!(killers.values().all(|deaths| 3 * deaths <= count(&runs[0], "died")), "{killers:?}");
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
    assert_eq!(Folder::with(&[]).json("autoplay --seed 1")[0]["hash"], "9e2a18fec1b1b9f9");
}
