//! Faulty rules are refused, with the file and the cause.

use super::support::{CHASER, Folder, assert_mentions};

fn refusal(files: &[(&str, &str)]) -> String {
    Folder::with(files).rules().err().unwrap_or_else(|| panic!("{files:?} loaded")).to_string()
}

#[track_caller]
fn assert_refused(file: &str, text: &str, words: &[&str]) {
    let message = refusal(&[(file, text)]);
    assert_mentions(&message, &[file.rsplit('/').next().unwrap()]);
    assert_mentions(&message, words);
}

#[track_caller]
fn assert_field_refused(field: &str, words: &[&str]) {
    let text = format!("(name: \"imp\", glyph: 'i', states: {{\"rest\": ()}},\n{field})");
    assert_refused("monsters/imp.ron", &text, &[words, &["imp.ron:2:"]].concat());
}

#[track_caller]
fn assert_want_refused(want: &str, words: &[&str]) {
    let text = format!("(name: \"imp\", glyph: 'i', states: {{\"go\": (wants: [\n({want})])}})");
    assert_refused("monsters/imp.ron", &text, &[words, &["imp.ron:2:"]].concat());
}

#[test]
fn an_unknown_name_is_refused_with_the_nearest_known_one() {
    assert_want_refused(r#"map: "glod", weight: 1.0"#, &["unknown map \"glod\"", "did you mean \"gold\""]);
    assert_want_refused(r#"map: "gold", wieght: 1.0"#, &["unknown field \"wieght\"", "\"weight\""]);
    assert_field_refused("helth: 3", &["unknown field \"helth\"", "\"health\""]);
    assert_field_refused(r#"start: "rst""#, &["unknown state \"rst\"", "\"rest\""]);
    assert_field_refused(r#"transitions: [(to: "run")]"#, &["unknown state \"run\""]);
    assert_field_refused(r#"transitions: [(from: ["run"], to: "rest")]"#, &["unknown state \"run\""]);
    assert_field_refused(r#"transitions: [(to: "rest", when: [SeePlayer])]"#, &["\"SeesPlayer\""]);
    assert_field_refused(r#"transitions: [(to: "rest", when: [Not(Within("x", 1))])]"#, &["unknown map"]);
    assert_field_refused(r#"moves: "flyer""#, &["\"flier\""]);
    assert_field_refused(r#"carries: {"arow": 1}"#, &["\"arrow\""]);
    assert_field_refused(r#"extends: "nobody""#, &["unknown monster \"nobody\""]);
    assert_field_refused(r#"pack: (leader: "nobody")"#, &["unknown monster \"nobody\""]);
}

#[test]
fn a_pasted_no_break_space_is_named() {
    for field in
        ["health:\u{a0}3", "\u{a0}\u{a0}health: 3", "health: 3,\u{a0}sight: 2", "moves:\u{a0}\"flier\""]
    {
        assert_field_refused(field, &["no-break space"]);
    }
}

#[test]
fn a_bad_number_is_refused() {
    assert_want_refused(r#"map: "gold", weight: NaN"#, &["not a finite number"]);
    assert_want_refused(r#"map: "gold", weight: 1e30"#, &["not between -1000 and 1000"]);
    assert_want_refused(r#"map: "gold", weight: (0.14, 0.12)"#, &["(0.14, 0.12) is backwards"]);
    assert_want_refused(r#"map: "gold", weight: 1.0, range: -1"#, &["-1 is not between"]);
    assert_want_refused(r#"map: "gold", weight: -1.0, flee: -1.2"#, &["flee coefficient -1.2"]);
    assert_field_refused("health: 0", &["0 is not between 1 and"]);
    assert_field_refused("health: 2.5", &["2.5", "whole number"]);
    assert_field_refused("damage: (4, 1)", &["(4, 1) is backwards"]);
    assert_field_refused("damage: (-1, 1)", &["-1"]);
    assert_field_refused("sight: 201", &["201 is not between 0 and 200"]);
    assert_field_refused(r#"transitions: [(to: "rest", when: [HealthBelow(33)])]"#, &["share 33"]);
    assert_field_refused(
        r#"abilities: {"a": (range: (0, 3), missile: true, outcomes: [Strike])}"#,
        &["between 1 and 50"],
    );
    assert_field_refused("colour: \"green\"", &["\"green\"", "#80c040"]);
}

#[test]
fn what_could_never_work_is_refused() {
    assert_want_refused(r#"map: "kin", weight: 1.0"#, &["needs a range"]);
    assert_want_refused(r#"map: "gold", weight: 1.0, flee: 1.5"#, &["`flee` does nothing"]);
    assert_field_refused(r#"transitions: [(from: [], to: "rest")]"#, &["`from` is empty"]);
    assert_refused("monsters/imp.ron", &CHASER.replace("'c'", "'#'"), &["'#' means something else"]);
}

#[test]
fn a_missing_part_is_named() {
    let file = "monsters/imp.ron";
    assert_refused(file, "", &["empty"]);
    assert_refused(file, &CHASER[..CHASER.len() - 2], &["imp.ron:2:"]);
    assert_refused(file, r#"(glyph: 'i', states: {"a": ()})"#, &["`name` is missing"]);
    assert_refused(file, r#"(name: "imp", states: {"a": ()})"#, &["`glyph` is missing"]);
    assert_refused(file, r#"(name: "imp", glyph: 'i')"#, &["`states` is missing"]);
    assert_refused(file, r#"(name: "imp", glyph: 'i', states: {"a": (), "b": ()})"#, &["`start` is missing"]);
}

#[test]
fn duplicates_are_refused_whatever_their_case() {
    let twin_states = r#"(name: "imp", glyph: 'i', start: "a", states: {"a": (), "A": ()})"#;
    assert_refused("monsters/imp.ron", twin_states, &["\"A\" is given twice"]);
    assert_field_refused("health: 1, health: 2", &["`health` is given twice"]);
    let twins =
        refusal(&[("monsters/a.ron", CHASER), ("monsters/b.ron", &CHASER.replace("chaser", "Chaser"))]);
    assert_mentions(&twins, &["a.ron", "b.ron", "two kinds"]);
}

#[test]
fn a_name_in_the_users_folder_wins_over_a_shipped_one() {
    let folder = Folder::with(&[("monsters/mine.ron", &CHASER.replace("chaser", "Zombie"))]);
    let rules = folder.rules().unwrap();
    assert_eq!(Vec::from_iter(rules.monsters().filter(|it| it.eq_ignore_ascii_case("zombie"))), ["Zombie"]);
}

#[test]
fn files_that_extend_in_a_circle_are_refused() {
    let circle = refusal(&[
        ("monsters/a.ron", r#"(name: "a", extends: "b")"#),
        ("monsters/b.ron", r#"(name: "b", extends: "a")"#),
    ]);
    assert_mentions(&circle, &["a.ron", "a → b → a"]);
    assert_refused("monsters/a.ron", r#"(name: "a", extends: "a")"#, &["circle"]);
}

#[test]
fn the_other_kinds_of_file_are_checked_too() {
    assert_refused("attractors/a.ron", r#"(name: "a", goals: [])"#, &["at least one goal"]);
    assert_refused("attractors/a.ron", r#"(name: "a", goals: [(of: Item("wand"))])"#, &["\"wand\""]);
    assert_refused("attractors/a.ron", r#"(name: "a", goals: [(of: Monster("elf"))])"#, &["\"elf\""]);
    assert_refused("ways/a.ron", r#"(name: "a", costs: {"wall": 1})"#, &["through walls"]);
    assert_refused("ways/a.ron", r#"(name: "a", costs: {"floor": 0})"#, &["between 1 and 100"]);
    assert_refused(
        "items/a.ron",
        r#"(name: "a", glyph: 'a', level_glyph: '#')"#,
        &["'#' means something else"],
    );
    assert_refused("items/a.ron", r#"(name: "a", glyph: 'a', level_glyph: '$')"#, &["'$'", "gold"]);
    assert_refused("depths.ron", "[]", &["start from depth 1"]);
    assert_refused("game.ron", "()", &["`player` is missing"]);
}

#[test]
fn a_file_that_would_not_be_read_is_refused() {
    assert_refused("imp.ron", CHASER, &["move it into", "monsters/"]);
    assert_mentions(&refusal(&[("monster/imp.ron", CHASER)]), &["did you mean \"monsters\""]);
}

#[test]
fn every_faulty_file_is_listed_at_once() {
    let message =
        refusal(&[("monsters/a.ron", "("), ("monsters/b.ron", &CHASER.replace("player", "palyer"))]);
    assert_eq!(message.lines().count(), 2, "{message}");
    assert_mentions(&message, &["a.ron:1:", "b.ron:2:"]);
}

#[test]
fn a_slip_of_typing_is_named_where_it_is() {
    for (field, words) in [
        ("description: “shiny”,\nhealth: 4", "“ is a curly quote"),
        ("description: \"shiny”,\nhealth: 4,\nmoves: \"flier\"", "” is a curly quote"),
        ("# quick\nspeed: 200", "begins with //"),
        ("always: [(map: \"gold\", weight: 1,5, range: 3)]", "write 1.5"),
        ("transitions: [(when: [HealthBelow(0,5)])]", "write 1.5"),
        ("health: 1,000", "or 1500"),
        ("abilities: {\"spit\": (missile: true, outcomes: [Wound(1)])}", "ability \"spit\""),
    ] {
        assert_field_refused(field, &[words]);
    }
    assert_field_refused(
        "description: \"a “fine” #1\", damage: (1,5), helth: 3",
        &["did you mean \"health\""],
    );
}

#[test]
fn a_file_that_an_editor_gave_a_second_extension_is_refused_and_notes_are_not() {
    assert_refused("monsters/magpie.ron.txt", CHASER, &["named magpie.ron"]);
    assert!(Folder::with(&[("monsters/notes.txt", "Ideas")]).rules().is_ok());
    Folder::with(&[("sounds/mine.ron.txt", "{}")]).assert_refuses("--assets .", &["named mine.ron"]);
}

#[test]
fn one_bad_field_is_one_error_however_many_files_name_its_monster() {
    let nest = r#"(name: "nest", glyph: 'N', on_death: [Spawn(kind: "magpie")], states: {"s": ()})"#;
    let folder = Folder::with(&[
        ("monsters/magpie.ron", r#"(name: "magpie", glyph: 'm', helth: 4, states: {"s": ()})"#),
        ("monsters/nest.ron", nest),
        ("attractors/birds.ron", r#"(name: "birds", goals: [(of: Monster("magpie"))])"#),
    ]);
    assert_eq!(folder.rules().err().unwrap().to_string().lines().count(), 1);
    let output = folder.run(["check", "."]);
    assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 1);
    assert_mentions(&refusal(&[("monsters/nest.ron", nest)]), &["unknown monster \"magpie\""]);
}
