//! The examples in the manuals load, and their commands print what is shown.
//!
//! A `ron` block starts with a comment that names its file, and a `level` block may. A `console`
//! block is one command and its output, run among the files that come before it.

use std::path::Path;

use super::support::{Folder, press, start};

fn page(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

/// Returns how many blocks it tried.
fn try_examples(name: &str) -> usize {
    let (text, folder) = (page(name), Folder::with(&[("my-rules/README", "")]));
    let rules = || downhill::Rules::load(folder.path("my-rules")).unwrap_or_else(|error| panic!("{error}"));
    let mut tried = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        let (first, rest) = body.split_once('\n').unwrap();
        let file = first.strip_prefix("// ");
        if let Some(file) = file {
            folder.write(file, body);
        }
        match (language, file) {
            ("ron", Some(file)) if file.starts_with("my-rules/") => drop(rules()),
            ("ron", Some(file)) => drop(folder.text(&format!("sim --actions {file}"))),
            ("level", Some(file)) if body.contains("puzzle:") => drop(folder.text(&format!("sim {file}"))),
            ("level", _) => drop(press(&mut start(&rules(), body), ".")),
            ("console", None) => assert_eq!(folder.text(first.strip_prefix("$ downhill ").unwrap()), rest),
            ("text", None) => {
                assert_eq!(String::from_utf8_lossy(&folder.run(["test", "my-rules"]).stdout), body)
            }
            ("sh", _) => continue,
            _ => panic!("{name} has a block that cannot be tried: {block}"),
        }
        tried += 1;
    }
    tried
}

#[test]
fn the_examples_of_the_monster_manual_work() {
    assert!(try_examples("monsters.md") >= 8);
}

#[test]
fn the_examples_of_terrain_and_layers_work() {
    assert!(try_examples("layers.md") >= 3);
}

#[test]
fn the_examples_of_boons_callings_and_looks_work() {
    assert!(try_examples("runs.md") >= 4);
}

#[test]
fn the_examples_of_temperaments_rungs_and_feats_work() {
    assert_eq!(try_examples("temperaments.md"), 4);
}

#[test]
fn the_example_of_a_puzzle_is_proved_as_shown() {
    assert_eq!(try_examples("puzzles.md"), 2);
}

#[test]
fn the_examples_of_the_formats_work() {
    assert!(try_examples("formats.md") >= 6);
}

#[test]
fn the_examples_of_the_commands_work() {
    assert!(try_examples("commands.md") >= 5);
}

#[test]
fn the_example_of_a_scene_fails_as_shown() {
    assert!(try_examples("scenes.md") >= 2);
}

#[test]
fn the_walk_through_a_first_mod_works() {
    assert!(try_examples("designing.md") >= 9);
}

#[test]
fn the_plugins_page_shows_the_example_as_it_is() {
    for file in [
        include_str!("../../../examples/cellar/main.rs"),
        include_str!("../../../examples/cellar/assets/goblin.ron"),
    ] {
        assert!(page("plugin.md").contains(&file.replace('\r', "")), "{file}");
    }
}

#[test]
fn every_link_in_the_manuals_leads_somewhere() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let pages = docs
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md", "CONTRIBUTING.md", "CHANGELOG.md"].map(|name| docs.join("..").join(name)));
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        for link in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = link.split_once(')').unwrap().0;
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = std::fs::read_to_string(&target).unwrap_or_default().to_lowercase();
            let anchor =
                |line: &str| line.trim_start_matches(['#', ' ']).replace(['.', '?'], "").replace(' ', "-");
            let has_heading = heading.is_empty() || text.lines().any(|line| anchor(line) == heading);
            assert!(link.starts_with("https:") || target.exists() && has_heading, "{page:?}: {link}");
        }
    }
}

/// The refusal of a name that is like no other lists all that there are.
#[test]
fn the_monster_manual_names_every_field_map_condition_and_act() {
    let manual = page("reference.md");
    let probes = [
        "Zzzzzzzzzzzz: 1",
        r#"states: {"a": (Zzzzzzzzzzzz: 1)}"#,
        r#"states: {"a": (acts: [Zzzzzzzzzzzz])}"#,
        r#"states: {"a": (wants: [(Zzzzzzzzzzzz: 1)])}"#,
        r#"states: {"a": (wants: [(map: "Zzzzzzzzzzzz", weight: 1)])}"#,
        r#"transitions: [(to: "a", when: [Zzzzzzzzzzzz])]"#,
        "pack: (Zzzzzzzzzzzz: 1)",
        "on_hit: [Zzzzzzzzzzzz]",
        "on_hit: [To(Zzzzzzzzzzzz, [])]",
        "on_hit: [Cure(Zzzzzzzzzzzz)]",
        r#"abilities: {"a": (Zzzzzzzzzzzz: 1)}"#,
        "transitions: [(Zzzzzzzzzzzz: 1)]",
    ];
    for probe in probes {
        let folder = Folder::with(&[("monsters/a.ron", &format!("(name: \"a\", glyph: 'a', {probe})"))]);
        let refusal = folder.rules().unwrap_err().to_string();
        for name in refusal.split_once("expected one of: ").unwrap().1.split(", ") {
            assert!(["`", "(", ":"].iter().any(|end| manual.contains(&format!("`{name}{end}"))), "{name}");
        }
    }
}
