//! What `check` says of things that load and can never work, and what a failed scene says it found.

use super::support::{Folder, assert_mentions};

const LEVEL: &str = "level: (width: (30, 32), height: (24, 24), loops: (3, 4), doors: 50, lava_pools: (0, 0), water_pools: (0, 0), traps: (0, 0))";

#[test]
fn each_thing_that_can_never_work_is_told_and_its_mended_form_is_not() {
    let look = format!("(name: \"den\", {LEVEL})");
    // Each is a file, its text, an edit that mends it, and the warning.
    let cases = [
        (
            "terrain/a.ron",
            r#"(name: "rune", on_enter: [Blink])"#,
            ("Blink", "Heal(1)"),
            "`Blink` under `on_enter` does nothing",
        ),
        (
            "terrain/a.ron",
            r#"(name: "rune", obstacle: true, on_enter: [Heal(1)])"#,
            ("true", "false"),
            "no living creature",
        ),
        ("boons/a.ron", "(name: Swift, speed: 200)", ("speed: 200", "damage: 1"), "`speed` does nothing"),
        ("boons/a.ron", "(name: Twin, on: {Wait: [Split]})", ("Wait", "Hit"), "only on a monster"),
        (
            "boons/a.ron",
            "(name: Leech, on: {Kill: [Heal(1)]})",
            ("Heal(1)", "To(Me, [Heal(1)])"),
            "`Heal` under `on`",
        ),
        ("rungs/zz.ron", "(name: Smug, on: {Wait: [Heal(1)]})", ("Wait", "Hurt"), "`Wait` does nothing"),
        (
            "items/a.ron",
            r#"(name: "orb", glyph: 'o', charges: 3)"#,
            ("3", "3, consumed: [Heal(1)]"),
            "`charges` does nothing",
        ),
        ("looks/a.ron", &look, ("level:", "depths: (1, 2), level:"), "the look \"den\" never appears"),
        ("pieces/a.txt", "(encounter: (depths: (11, 12)))\n###\n...\n###", ("11", "9"), "a run ends above"),
        (
            "pieces/a.txt",
            "(encounter: (depths: (10, 10), boss: true))\n###\n.A.\n###",
            ("(10,", "(9,"),
            "no centrepiece",
        ),
        (
            "pieces/a.txt",
            "(dark: false)\n###\n...\n###",
            ("dark: false", "encounter: (depths: (1, 1))"),
            "no `encounter`",
        ),
        (
            "pieces/a.txt",
            "(encounter: (depths: (2, 2), boss: true))\n###\n.g.\n###",
            (".g.", ".A."),
            "walk past this boss",
        ),
        ("sounds/a.ron", r#"{"monster/gobin": (tones: [])}"#, ("gobin", "goblin"), "did you mean \"goblin\""),
        (
            "terrain/a.ron",
            r#"(name: "rune", glyph: '$')"#,
            ("$", "Ж"),
            "the rune and the gold both have the glyph '$'",
        ),
    ];
    for (file, text, (fault, mend), warning) in cases {
        let folder = Folder::with(&[(&format!("own/{file}"), text)]);
        assert_mentions(&folder.text("check own"), &[file.split('/').nth(1).unwrap(), warning, "1 warning"]);
        folder.write(&format!("own/{file}"), text.replace(fault, mend));
        assert_mentions(&folder.text("check own"), &["0 errors, 0 warnings"]);
    }
}

#[test]
fn an_effect_is_judged_by_who_can_come_to_have_it() {
    let folder = Folder::with(&[("own/effects/quick.ron", "(name: Quick, speed: 200)")]);
    assert_mentions(&folder.text("check own"), &["nothing in the rules gives this effect"]);
    folder.write("own/boons/a.ron", "(name: Spur, on: {Wait: [Grant(Quick, 3)]})");
    assert_mentions(&folder.text("check own"), &["quick.ron:1:15: `speed` does nothing"]);
    folder.write("own/boons/a.ron", "(name: Spur, on: {Wait: [Around(2, Friend, [Grant(Quick, 3)])]})");
    assert_mentions(&folder.text("check own"), &["0 warnings"]);
}

#[test]
fn a_folder_of_mods_is_not_taken_for_a_mod_in_silence() {
    let folder = Folder::with(&[("mods/rats/boons/a.ron", "(name: Spur, damage: 1)")]);
    assert_mentions(&folder.text("check mods"), &["nothing in it is read", "rats"]);
    assert_mentions(&String::from_utf8_lossy(&folder.run(["sim", "--assets", "mods"]).stderr), &["rats"]);
}

#[test]
fn a_failed_scene_gives_the_value_that_it_found() {
    let cases = [
        ("On(1, Count(\"zombie\", 3))", "the count of \"zombie\" is 1"),
        ("On(1, Lies(\"gold\", (1, 0), 3))", "there lies 10 gold"),
        ("On(1, Terrain((1, 0), \"lava\"))", "(1,0) is \"floor\""),
        ("On(1, Is(0, Busy))", "0 is under nothing"),
        ("On(1, Armour(0, 2))", "0 has armour 0"),
        ("On(1, Depth(2))", "the depth is 1"),
        ("On(1, Says(\"boo\"))", "the log says"),
        ("Times(9, Alive(0))", "it has held on 2 of the turns"),
    ];
    for (expectation, found) in cases {
        let folder =
            Folder::with(&[("own/tests/a.txt", &format!("(turns: 2, expect: [{expectation}])\n@$......z"))]);
        assert_mentions(&String::from_utf8_lossy(&folder.run(["test", "own"]).stdout), &[found]);
    }
}

#[test]
fn files_that_nothing_reads_and_broken_levels_are_told_by_reading_alone() {
    let folder = Folder::with(&[
        ("own/encounters/den.txt", "..."),
        ("own/pieces/den.ron", "..."),
        ("own/monsters/deep/imp.ron", "()"),
        ("own/monsters/goblin.ron", r#"(name: "goblin", extends: "goblin", health: 11)"#),
    ]);
    assert_mentions(
        &folder.text("check own --quick"),
        &["encounters: is not read", "must end in .txt", "deep: is not read", "not run"],
    );
    for inner in ["puzzles", "scenes", "tests"] {
        folder.write(&format!("own/{inner}/a.txt"), "(turns 5,,");
    }
    let checked = folder.run(["check", "own", "--quick"]);
    assert_mentions(&String::from_utf8_lossy(&checked.stdout), &["not run", "3 errors"]);
}

#[test]
fn a_natural_slip_gets_one_error_that_names_the_cure() {
    let folder = Folder::with(&[
        ("a/monsters/goblin.ron", r#"(name: "goblin", health: 11)"#),
        ("b/monsters/mite.ron", r#"(name: "mite", glyph: 'μ', helth: 2)"#),
        ("b/pieces/nest.txt", "(encounter: (depths: (1, 1)))\n###\n.μ.\n###"),
    ]);
    for (mod_, cure) in [("a", "add `extends: \"goblin\"`"), ("b", "did you mean \"health\"")] {
        let told = String::from_utf8(folder.run(["check", mod_]).stderr).unwrap();
        assert!(told.lines().count() == 1 && told.contains(cure), "{told}");
    }
}
