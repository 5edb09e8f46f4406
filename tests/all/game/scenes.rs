//! `downhill test`, and the search for exploits in `check`.

use std::path::Path;

use super::support::{CHASER, Folder, assert_mentions, saved_variously};

const YARD: &str = "########\n#@....c#\n########";

fn with_scene(header: &str) -> Folder {
    Folder::with(&[("r/monsters/chaser.ron", CHASER), ("r/tests/one.txt", &format!("({header})\n{YARD}"))])
}

/// What it prints on failing.
fn failure(header: &str) -> String {
    let output = with_scene(header).run(["test", "r"]);
    assert_eq!(output.status.code(), Some(1), "{header}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_shipped_scenes_pass() {
    let output = Folder::with(&[]).run(["test"]);
    let report = String::from_utf8(output.stdout).unwrap();
    let failures: Vec<&str> = report.lines().filter(|line| !line.starts_with("ok")).collect();
    assert!(output.status.success() && report.lines().count() > 40, "{}", failures.join("\n"));
}

#[test]
fn each_expectation_passes_when_it_should_and_names_the_turn_when_it_should_not() {
    let cases = [
        ("By(4, At(0, (2, 1)))", "By(3, At(0, (2, 1)))", 3),
        ("On(2, At(0, (4, 1)))", "On(3, At(0, (4, 1)))", 3),
        ("On(0, At(0, (6, 1)))", "On(0, At(0, (5, 1)))", 0),
        ("From(5, Does(0, \"attack\"))", "From(4, Does(0, \"attack\"))", 4),
        ("Until(4, Does(0, \"step\"))", "Until(5, Does(0, \"step\"))", 5),
        ("Always(Alive(\"player\"))", "Always(Not(Near(0, \"player\", 2)))", 3),
        ("Never(At(0, (6, 1)))", "Never(InState(0, \"hunt\"))", 1),
        ("Times(4, Does(0, \"step\"))", "Times(5, Does(0, \"step\"))", 20),
        ("InOrder([At(0, (4, 1)), At(0, (3, 1))])", "InOrder([At(0, (3, 1)), At(0, (4, 1))])", 20),
    ];
    for (sound, unsound, turn) in cases {
        let lines = with_scene(&format!("expect: [{sound}]")).json("test r");
        assert_eq!(lines, [serde_json::json!({"scene": "one", "passed": true})], "{sound}");
        let command = format!("one.txt --seed 1 --turn {turn} --assets r");
        let broke = format!("{unsound} broke on turn {turn}, with seed 1");
        assert_mentions(&failure(&format!("expect: [{unsound}]")), &[&broke, "downhill sandbox r", &command]);
    }
}

#[test]
fn a_scene_that_could_not_fail_or_is_misspelt_is_refused_with_its_line() {
    for (header, words) in [
        ("turns: 3", "expects nothing"),
        (
            "expect: [Never(InState(0, \"hnut\"))]",
            "one.txt:1:28: unknown state \"hnut\"; did you mean \"hunt\"?",
        ),
        ("expect: [Never(Does(0, \"atack\"))]", "did you mean \"attack\""),
        ("expect: [Never(Alive(3))]", "there is no monster 3"),
        ("expect: [Never(At(0, (30, 1)))]", "off the level"),
        ("expect: [Never(Alve(0))]", "did you mean \"Alive\""),
        ("expcet: []", "did you mean \"expect\""),
        ("turns: 5, expect: [By(9, Alive(0))]", "looks past the last turn"),
        ("turns: 20000, expect: [Always(Alive(0))]", "10000 turns at most"),
        ("actions: [Use(\"stnoe\")], expect: [Always(Alive(0))]", "did you mean \"stone\""),
    ] {
        assert_mentions(&failure(header), &[words]);
    }
    Folder::with(&[("r/README", "")]).assert_refuses("test r", &["tests", "cannot be read"]);
    Folder::with(&[("r/tests/README", "")]).assert_refuses("test r", &["holds no scene"]);
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved_and_sim_plays_its_actions() {
    let (folder, text) = (
        with_scene(""),
        "// Two steps.\n(\n actions: [Move(East)], repeat: true, turns: 2,\n expect: [On(2, At(\"player\", (3, 1)))],\n) // so\n",
    );
    for (how, bytes) in saved_variously(&format!("{text}{YARD}\n")) {
        folder.write("r/tests/one.txt", bytes);
        assert_eq!(folder.json("test r")[0]["passed"], true, "{how}");
    }
    assert_eq!(
        folder.json("sim r/tests/one.txt --assets r --last")[0]["player"]["at"],
        serde_json::json!([3, 1])
    );
}

/// Those of the first release's rules that need no step of the changelog but the one for `game.ron`.
fn first_release() -> Folder {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/rules-1");
    let read = |path: &str| std::fs::read_to_string(fixture.join(path)).unwrap();
    let game = read("game.ron");
    let moved = [
        "levitation",
        "wading_noise",
        "lava_damage",
        "trap_damage",
        "compulsions",
        "Afraid",
        "Frenzied",
        "},",
    ];
    let kept = game.lines().filter(|line| !moved.iter().any(|field| line.trim().starts_with(field)));
    let mut files = vec![("r/game.ron".to_owned(), kept.collect::<Vec<_>>().join("\n"))];
    for kind in ["blind_stalker", "drake", "ogre", "reaver", "cave_hare", "goblin", "jackal"] {
        files.push((format!("r/monsters/{kind}.ron"), read(&format!("monsters/{kind}.ron"))));
    }
    Folder::with(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text.as_str()))))
}

#[test]
fn the_search_finds_the_faults_of_the_first_rules_and_its_commands_show_them() {
    let (folder, rules) = (first_release(), "r".to_owned());
    let kinds =
        ["blind stalker", "drake", "ogre", "reaver", "cave hare"].into_iter().flat_map(|it| ["--kind", it]);
    let report = String::from_utf8(folder.run(["check", &rules].into_iter().chain(kinds)).stdout).unwrap();
    for fault in [
        "blind stalker can be killed at no risk in the open",
        "drake can be killed at no risk in the open",
        "ogre can be killed at no risk across lava",
        "reaver lets the player heal at no risk round a pillar",
        "reaver lets the player heal at no risk at a door",
        "cave hare never fights back",
    ] {
        let command =
            report.split_once(fault).unwrap_or_else(|| panic!("{fault}: {report}")).1.lines().nth(1).unwrap();
        let bout =
            command.split_once("--bout ").unwrap().1.split(" --assets").next().unwrap().trim_matches('\'');
        let kind = fault
            .split([" can", " lets", " never"].into_iter().find(|it| fault.contains(it)).unwrap())
            .next();
        let shown = folder.run([
            "sim",
            "--kind",
            kind.unwrap(),
            "--bout",
            bout,
            "--assets",
            &rules,
            "--last",
            "--json",
        ]);
        let end: serde_json::Value = serde_json::from_slice(&shown.stdout).unwrap();
        assert_eq!(end["player"]["health"], 30, "{fault}");
        assert_eq!(end["monsters"].as_array().unwrap().len(), usize::from(fault.contains("heal")), "{fault}");
    }
}

#[test]
fn the_search_finds_the_free_kills_that_callings_and_boons_had_in_the_second_rules() {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/rules-2");
    for (kind, gift) in [
        ("warchief", "Cinder_Steps"),
        ("brood mother", "Cinder_Steps"),
        ("ogre", "Hearth_Stones"),
        ("blind stalker", "Shield_Arm"),
    ] {
        let report =
            String::from_utf8(Folder::with(&[]).run(["check", rules, "--kind", kind]).stdout).unwrap();
        assert!(
            report.lines().any(|line| line.contains("at no risk") && line.contains(gift)),
            "{kind}: {report}"
        );
    }
}

#[test]
fn one_line_gives_a_monster_an_answer_and_another_declares_that_it_has_none() {
    let warnings = |line: &str| {
        let hunter = r#"health: 60, sight: 2, start: "wait", states: {"wait": (acts: [Attack]), "hunt": (wants: [(map: "player", weight: 1)])},
            transitions: [(to: "hunt", when: [SeesPlayer]), (to: "wait")]"#;
        let folder = Folder::with(&[(
            "r/monsters/mole.ron",
            &format!("(name: \"mole\", glyph: 'm', {line} {hunter})"),
        )]);
        folder.text("check r --kind mole").matches("can be killed").count()
    };
    assert!(warnings("") > 0);
    assert_eq!([r#"habits: ["retaliates"],"#, "intends: [FreeKill],"].map(warnings), [0, 0]);
}

#[test]
fn a_designers_map_keeps_a_name_that_a_later_release_has_taken() {
    let folder = Folder::with(&[
        ("r/attractors/safety.ron", r#"(name: "safety", goals: [(of: Terrain("stairs"))])"#),
        (
            "r/monsters/m.ron",
            r#"(name: "m", glyph: 'm', states: {"go": (wants: [(map: "safety", weight: 1)])})"#,
        ),
        ("r/tests/one.txt", "(expect: [By(3, At(0, (1, 0)))])\n@>..m............."),
    ]);
    assert_eq!(folder.json("test r")[0]["passed"], true);
}

#[test]
fn a_designers_state_keeps_a_name_that_an_inherited_habit_has_taken() {
    let bull = r#"(name: "bull", extends: "zombie", glyph: 'b', states: {"charge": (wants: [(map: "stairs", weight: 1)])},
        transitions: [(from: ["hunt"], to: "charge", when: [Hurt])])"#;
    let scene = "(actions: [Move(East)], expect: [Always(InState(0, \"charge\"))])\n@b....>";
    let folder = Folder::with(&[("r/monsters/bull.ron", bull), ("r/tests/one.txt", scene)]);
    assert_eq!(folder.json("test r")[0]["passed"], true);
}
