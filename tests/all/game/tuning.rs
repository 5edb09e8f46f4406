//! `tune`, and what a designer is told.

use std::fs;

use super::support::{Folder, assert_mentions};

const MISER: &str = r#"// Six numbers.
(
    name: "miser", glyph: 'm', start: "hunt",
    states: {
        "hunt": (wants: [(map: "player", weight: 1.0), (map: "gold", weight: 0.5, range: 2)]), // meek
        "flee": (wants: [(map: "player", weight: -1.0)]),
    },
    transitions: [(to: "flee", when: [HealthBelow(0.2)]), (to: "hunt", when: [HealthAbove(0.9)])],
)"#;
const GREEDY: &str = "(expect: [By(5, Carries(0, \"gold\"))])\n@.......m...$";
const NOT_TOO_GREEDY: &str = "(expect: [By(8, Near(0, \"player\", 1))])\n@.......m.......$";
const TIMID: &str =
    "(legend: {'m': Monster(kind: \"miser\", health: 4)}, expect: [Always(InState(0, \"flee\"))])\n@...m....";

fn miser() -> Folder {
    let scenes =
        [("r/tests/greedy.txt", GREEDY), ("r/tests/keen.txt", NOT_TOO_GREEDY), ("r/tests/timid.txt", TIMID)];
    Folder::with(&[&scenes[..], &[("r/monsters/miser.ron", MISER)]].concat())
}

#[test]
fn tune_finds_the_smallest_change_and_writes_it_only_when_told() {
    let folder = miser();
    let changes =
        ["fails 2 of 3", "player weight  1.0 → 0.4", "gold range  2 → 5", "HealthBelow  0.2 → 0.41"];
    assert_mentions(&folder.text("tune r --kind miser"), &changes);
    assert_eq!(fs::read_to_string(folder.path("r/monsters/miser.ron")).unwrap(), MISER);

    assert_mentions(&folder.text("tune r --kind MISER --write"), &["Wrote r", "seeds 9 to 24"]);
    let tuned = MISER.replace(": 1.0", ": 0.4").replace("range: 2", "range: 5").replace("0.2", "0.41");
    assert_eq!(fs::read_to_string(folder.path("r/monsters/miser.ron")).unwrap(), tuned);
    assert_mentions(&folder.text("test r --seed 977"), &["3 passed"]);
    assert_mentions(&folder.text("tune r --kind miser --write"), &["nothing to change"]);
}

#[test]
fn tune_names_the_expectation_that_it_cannot_meet() {
    let folder = Folder::with(&[
        ("r/monsters/miser.ron", MISER),
        ("r/tests/swift.txt", "(turns: 2, expect: [Always(Alive(0)), By(2, At(0, (1, 0)))])\n@.#.....m"),
    ]);
    let output = folder.run("tune r --kind miser --write".split(' '));
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["swift", "By(2, At(0, (1, 0)))"]);
    assert_eq!(fs::read_to_string(folder.path("r/monsters/miser.ron")).unwrap(), MISER);
    folder.assert_refuses("tune r --kind misre", &["did you mean \"miser\""]);
    assert_eq!(folder.run("tune r --kind rat".split(' ')).status.code(), Some(1));
}

/// Seeds 1 to 8 would let it stop short.
#[test]
fn tune_holds_for_weights_that_each_individual_draws() {
    let folder = miser();
    folder.write(
        "r/monsters/miser.ron",
        MISER.replace("0.5, range: 2", "(0.5, 6.0), range: 4").replace("0.2", "0.5"),
    );
    folder.text("tune r --kind miser --write");
    for seed in 9..=24 {
        folder.text(&format!("test r --seed {seed}"));
    }
}

#[test]
fn tune_extends_a_built_in_kind_and_can_reach_its_habits() {
    let scene = "(legend: {'g': Monster(kind: \"goblin\", health: 5)}, turns: 2, expect: [By(2, InState(0, \"flee\"))])\n@...g....";
    let folder = Folder::with(&[("r/tests/timid.txt", scene)]);
    folder.text("tune r --kind goblin --write");
    let file = fs::read_to_string(folder.path("r/monsters/goblin.ron")).unwrap();
    assert!(
        file.lines().count() == 7 && file.contains("extends: \"goblin\"") && file.contains("HealthBelow"),
        "{file}"
    );
    folder.text("test r");
}

#[test]
fn check_runs_what_the_folder_changes_and_gives_a_healer_someone_to_heal() {
    let folder = Folder::with(&[]);
    folder.text("init r");
    assert_mentions(&folder.text("check r"), &["Checked 0 kinds", "--all"]);
    folder.write("r/attractors/patients.ron", r#"(name: "patients", goals: [(of: Hurt(Monster("ogre")))])"#);
    folder.write(
        "r/monsters/nurse.ron",
        r#"(name: "nurse", glyph: 'ν', intends: [FreeKill, FreeHeal], states: {"tend": (wants: [
            (map: "lair", weight: 1), (map: "patients", weight: 3, range: 8), (map: "noise", weight: 2, range: 3)])})"#,
    );
    assert_eq!(folder.text("check r"), "Checked 1 kind: 0 errors, 0 warnings\n");
}

#[test]
fn check_refuses_rules_that_cannot_be_played() {
    let folder = Folder::with(&[]);
    folder.text("init r");
    let game = fs::read_to_string(folder.path("r/game.ron")).unwrap();
    folder.write("r/game.ron", game.replacen("moves: \"walker\"", "moves: \"swimmer\"", 1));
    let output = folder.run(["check", "r"]);
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot be played", "\"swimmer\""]);
}

#[test]
fn a_refusal_shows_the_form_that_is_wanted() {
    for (fields, words) in [
        ("damage: 3", "write (3, 3)"),
        ("damage: \"3\"", "such as (2, 4)"),
        ("glyph: \"x\"", "`glyph` takes one character in single quotes"),
        ("moves: flier", "`moves` takes text in double quotes"),
        ("tags: \"beast\"", "`tags` takes a list in square brackets"),
        ("heavy: yes", "`heavy` takes true or false"),
        ("states: [\"a\"]", "`states` takes a map in braces"),
        (
            "states: {\"a\": (wants: [(map: \"goblin\", weight: 1)])}",
            "(name: \"goblin\", goals: [(of: Monster(\"goblin\"))])",
        ),
    ] {
        let folder = Folder::with(&[("monsters/a.ron", &format!("(name: \"a\", {fields})"))]);
        assert_mentions(&folder.rules().unwrap_err().to_string(), &[words]);
    }
}

#[test]
fn a_state_with_no_words_of_its_own_still_makes_a_sentence() {
    let grue = r#"(name: "grue", glyph: 'G', start: "lurk", transitions: [(to: "shun")],
        states: {"lurk": (acts: [Wait]), "shun": (wants: [(map: "player", weight: -1)])})"#;
    let folder = Folder::with(&[("r/monsters/grue.ron", grue), ("a.txt", "@..G...")]);
    assert_mentions(&folder.text("sim a.txt --assets r --turns 1"), &["The grue is in its shun state."]);
}

#[test]
fn other_editors_levels_are_named_and_a_walled_in_player_is_warned_of() {
    let folder = Folder::with(&[
        ("a.tmx", "<?xml version=\"1.0\"?>\n<map tilewidth=\"16\"></map>"),
        ("a.tmj", "{ \"tilewidth\": 16 }"),
        ("shut.txt", ".@.#..g"),
        ("door.txt", ".@.+..g"),
    ]);
    folder.write("a.xp", [0x1f, 0x8b, 8, 0]);
    for (file, what) in [("a.tmx", "a Tiled map"), ("a.tmj", "a Tiled map"), ("a.xp", "a REXPaint picture")] {
        folder.assert_refuses(&format!("sim {file}"), &[what, "does not read"]);
    }
    let is_warned = |file| String::from_utf8_lossy(&folder.run(["sim", file]).stderr).contains("walled in");
    assert_eq!(["shut.txt", "door.txt"].map(is_warned), [true, false]);
}
