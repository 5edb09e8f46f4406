//! A folder laid over the shipped rules, and files that extend others.

use std::collections::BTreeSet;

use downhill::Rules;

use super::support::{CHASER, Folder, assert_mentions, press, rules_with, saved_variously, start, try_start};

fn kinds(rules: &Rules) -> BTreeSet<&str> {
    rules.monsters().collect()
}

#[test]
fn a_new_file_adds_and_a_file_of_the_same_name_replaces() {
    let shipped = Rules::shipped();
    let mut expected = kinds(&shipped);
    expected.insert("chaser");
    assert_eq!(kinds(&Folder::with(&[("monsters/new.ron", CHASER)]).rules().unwrap()), expected);
    expected.remove("zombie");
    assert_eq!(kinds(&Folder::with(&[("monsters/zombie.ron", CHASER)]).rules().unwrap()), expected);
}

#[test]
fn replacing_any_shipped_monster_breaks_no_other() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/monsters")).unwrap() {
        let name = format!("monsters/{}", file.unwrap().file_name().display());
        assert_eq!(Folder::with(&[(&name, CHASER)]).rules().err(), None, "{name}");
    }
}

#[test]
fn the_checkouts_assets_are_the_shipped_rules() {
    let laid_over = Rules::load(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")).unwrap();
    let level = "....................\n".repeat(20);
    assert_eq!(start(&laid_over, &level).hash(), start(&Rules::shipped(), &level).hash());
}

#[test]
fn backups_and_notes_are_passed_over() {
    let litter = ["monsters/.#a.ron", "monsters/a.ron~", "monsters/notes.txt", "README.md"];
    let rules = Folder::with(&litter.map(|name| (name, "("))).rules().unwrap();
    assert_eq!(kinds(&rules), kinds(&Rules::shipped()));
}

#[test]
fn a_glyph_means_the_folders_monster_first_and_two_of_those_need_a_legend() {
    let mine = CHASER.replace("'c'", "'z'");
    assert_eq!(start(&rules_with(&[&mine]), "@.z").report().monsters[0].kind, "chaser");
    let rules = rules_with(&[&mine, r#"(name: "twin", extends: "chaser")"#]);
    assert_mentions(&try_start(&rules, "@.z").err().unwrap().to_string(), &["chaser", "twin", "legend"]);
}

#[test]
fn a_file_that_extends_its_own_name_changes_a_shipped_kind() {
    let folder =
        Folder::with(&[("monsters/zombie.ron", r#"(name: "zombie", extends: "zombie", health: 777)"#)]);
    let zombie = &press(&mut start(&folder.rules().unwrap(), "@.......z"), "....").monsters[0];
    assert_eq!(zombie.health, 777);
    assert!(zombie.at.x < 8);
}

#[test]
fn an_extending_state_keeps_the_fields_that_it_leaves_out() {
    let fast = r#"(name: "fast", extends: "chaser", glyph: 'f', states: {"HUNT": (speed: 300)})"#;
    assert_eq!(press(&mut start(&rules_with(&[CHASER, fast]), "@.......f"), ".").monsters[0].at.x, 5);
}

#[test]
fn names_ignore_case_and_numbers_need_no_point() {
    let shouty = r#"Monster(name: "imp", glyph: 'i', start: "REST",
        states: {"Rest": (), "Hunt": (wants: [(map: "PLAYER", weight: 1)])},
        transitions: [(from: ["rest"], to: "hunt", when: [Within("Player", 9), HealthAbove(0)])])"#;
    let imp = &press(&mut start(&rules_with(&[shouty]), "@...i"), ".").monsters[0];
    assert_eq!((imp.state.as_str(), imp.at.x), ("Hunt", 3));
}

#[test]
fn every_way_of_saving_a_monster_gives_the_same_game() {
    let text = format!("// Café\n{CHASER}\n");
    let outcome = |rules: &Rules| press(&mut start(rules, "@.....c"), "..");
    let expected = outcome(&rules_with(&[&text]));
    for (how, bytes) in saved_variously(&text) {
        let folder = Folder::with(&[]);
        folder.write("monsters/chaser.ron", bytes);
        assert_eq!(
            outcome(&folder.rules().unwrap_or_else(|error| panic!("{how}: {error}"))),
            expected,
            "{how}"
        );
    }
}
