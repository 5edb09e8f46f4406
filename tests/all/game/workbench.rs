//! `check`, `compare`, `init` and `sim --explain`.

use serde_json::json;

use super::support::{CHASER, Folder, assert_mentions};

const HUNT: &str = r#""hunt": (wants: [(map: "player", weight: 1)])"#;

/// Each personality is named for its fault.
fn faulty() -> Vec<(&'static str, String, &'static str)> {
    let states = |more: &str, transitions: &str| {
        format!(r#"start: "hunt", states: {{{HUNT}, {more}}}, transitions: [{transitions}]"#)
    };
    let wanting = |wants: &str| format!(r#"states: {{"go": (wants: [{wants}])}}"#);
    let flee = r#""flee": (wants: [(map: "player", weight: -1)])"#;
    vec![
        ("orphan", states(flee, ""), "the state \"flee\" is never entered"),
        (
            "shadowed",
            states(
                flee,
                r#"(to: "hunt", when: [HealthBelow(0.5)]), (to: "flee", when: [SeesPlayer, HealthBelow(0.3)])"#,
            ),
            "transition 2, to \"flee\", can never fire: transition 1 always matches first",
        ),
        ("absurd", states(flee, r#"(to: "flee", when: [SeesPlayer, UnseenFor(3)])"#), "never hold together"),
        (
            "outweighed",
            wanting(r#"(map: "player", weight: 1), (map: "gold", weight: 2)"#),
            "outweighed by \"gold\"",
        ),
        (
            "staller",
            wanting(r#"(map: "player", weight: 1, range: 500), (map: "stairs", weight: 1, range: 500)"#),
            "stalls short of what it wants",
        ),
        (
            "cycler",
            states(flee, r#"(to: "flee", when: [Within("player", 3)]), (to: "hunt")"#),
            "walks in a cycle",
        ),
        (
            "flipper",
            states(r#""nap": (acts: [Wait])"#, r#"(from: ["hunt"], to: "nap"), (to: "hunt")"#),
            "keeps flipping state between \"hunt\" and \"nap\"",
        ),
        (
            "idler",
            wanting(r#"(map: "player", weight: 1), (map: "stairs", weight: 3, range: 0)"#),
            "the want for \"stairs\" never changed a step",
        ),
    ]
}

#[test]
#[ignore = "searches every kind for exploits"]
fn the_shipped_rules_written_out_pass_clean() {
    let folder = Folder::with(&[]);
    folder.text("init rules");
    assert!(folder.text("check rules --all").ends_with(" kinds: 0 errors, 0 warnings\n"));
}

#[test]
fn the_shipped_rules_written_out_play_alike_and_are_never_overwritten() {
    let folder = Folder::with(&[]);
    folder.text("init rules");
    assert_eq!(folder.json("sim --assets rules --last"), folder.json("sim --last"));

    folder.write("rules/game.ron", "mine");
    std::fs::remove_file(folder.path("rules/monsters/rat.ron")).unwrap();
    assert_mentions(&folder.text("init rules"), &["Wrote 1 "]);
    assert_eq!(std::fs::read_to_string(folder.path("rules/game.ron")).unwrap(), "mine");
    folder.assert_refuses("init rules/game.ron", &["game.ron", "cannot be written"]);
}

#[test]
fn check_reports_each_fault_and_each_error_in_one_go_and_its_commands_reproduce() {
    let broken = [("typo", CHASER.replace("player", "plyer")), ("cut", CHASER[..30].to_owned())];
    let folder = Folder::with(&[]);
    for (name, text) in &broken {
        folder.write(&format!("rules/monsters/{name}.ron"), text);
    }
    for (name, fields, _) in faulty() {
        folder
            .write(&format!("rules/monsters/{name}.ron"), format!("(name: {name:?}, glyph: 'x', {fields})"));
    }
    let kinds = faulty().into_iter().flat_map(|(name, ..)| ["--kind", name]);
    let output = folder.run(["check", "rules"].into_iter().chain(kinds));
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cut.ron:1:", "did you mean \"player\""]);

    let report = String::from_utf8(output.stdout).unwrap();
    let warning = |name: &str, words: &str| {
        let found =
            report.split("warning: ").find(|it| it.contains(&format!("{name}.ron:1:")) && it.contains(words));
        found.unwrap_or_else(|| panic!("{name} is not in: {report}"))
    };
    for (name, _, words) in faulty().iter() {
        warning(name, words);
    }

    for (name, _) in broken.iter() {
        std::fs::remove_file(folder.path(&format!("rules/monsters/{name}.ron"))).unwrap();
    }
    let last_steps = |warning: &str| {
        let turns =
            folder.json(warning.split_once("to see it: downhill ").unwrap().1.lines().next().unwrap());
        turns.iter().rev().take(30).filter(|turn| turn["explain"]["acts"][0]["action"] == "step").count()
    };
    assert_eq!(last_steps(warning("staller", "stalls")), 0);
    assert!(last_steps(warning("cycler", "cycle")) > 15);
}

#[test]
fn sim_explains_each_share_the_rule_and_the_transitions() {
    let folder = Folder::with(&[("a.txt", "@.....g....$")]);
    let explain = &folder.json("sim a.txt --turns 1 --explain 0")[1]["explain"];
    assert_eq!(
        [&explain["state"], &explain["acts_in"], &explain["acts"][0]["rule"]],
        ["loot", "hunt", "sum"]
    );
    let west = &explain["acts"][0]["choices"][1];
    assert_eq!((&west["at"], &west["shares"][0]), (&json!([5, 0]), &json!(5.0)));

    let text = folder.text("sim a.txt --turns 2 --explain 0");
    assert_mentions(
        &text,
        &[
            "goblin 0: loot → hunt",
            "▶ hunt: ✓SeesFoe",
            "✗HealthBelow(0.34) [1.00]",
            "✗Within(\"gold\", 3) [5]",
            "Last fired, turn 1",
        ],
    );
    folder.assert_refuses("sim a.txt --explain 1", &["no monster 1"]);
    folder.assert_refuses("sim --monsters 2 --kind gobiln", &["did you mean \"goblin\""]);
}

#[test]
fn compare_finds_a_change_and_finds_none_where_there_is_none() {
    let folder = Folder::with(&[
        ("a/README", ""),
        ("b/monsters/zombie.ron", r#"(name: "zombie", extends: "zombie", damage: (40, 40))"#),
        ("duel.txt", "(legend: {'c': Item(kind: \"crown\")})\n@..z.........c"),
    ]);
    let rows = folder.json("compare a b --level duel.txt --seeds 1..8");
    let row = |figure: &str| rows.iter().find(|row| row["figure"] == figure).unwrap();
    assert_eq!(
        [&row("win rate, %")["a"], &row("win rate, %")["b"], &row("damage dealt")["b"]],
        [100.0, 0.0, 40.0]
    );
    assert!(row("damage dealt")["interval"][0].as_f64() > Some(20.0));
    assert_eq!([&row("damage dealt")["starred"], &rows[2]["edited"]], [true; 2]);
    assert_mentions(&folder.text("compare a a --level duel.txt --seeds 1..8"), &["* 0 of "]);
    folder.assert_refuses("compare a nowhere", &["nowhere", "cannot be read"]);
}
