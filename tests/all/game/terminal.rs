//! What reaches the terminal, and what comes of one that has gone.

use std::process::{Command, Stdio};

use super::support::Folder;

/// Its exit status, when nobody reads either of its outputs.
fn unread(folder: &Folder, args: &str) -> Option<i32> {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let mut command = Command::new(env!("CARGO_BIN_EXE_downhill"));
    command.args(args.split(' ')).current_dir(folder.path("")).stdout(closed()).stderr(closed());
    command.status().unwrap().code()
}

#[test]
fn a_verdict_outlasts_its_reader_and_a_warning_needs_none() {
    let scene = "(turns: 1, expect: [Always(Not(Alive(0)))])\n@.z";
    let folder =
        Folder::with(&[("bad/monsters/imp.ron", "(nmae: 1)"), ("ok/tests/no.txt", scene), ("l.txt", "@.z")]);
    assert_eq!(unread(&folder, "check bad"), Some(1));
    assert_eq!(unread(&folder, "test ok"), Some(1));
    assert_eq!(unread(&folder, "sim l.txt --monsters 3"), Some(0));
    assert_eq!(unread(&folder, "map l.txt --png l.png"), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_that_the_disk_has_no_room_for_is_an_error() {
    Folder::with(&[("l.txt", "@..")]).assert_refuses("map l.txt --png /dev/full", &["cannot be written"]);
}

#[test]
fn escapes_and_line_breaks_in_a_designers_text_are_shown_and_not_obeyed() {
    let imp = r#"(name: "imp", glyph: 'i', states: {"\u{1b}[2J\nTurn 9\u{9b}": (wants: [(map: "player", weight: 1)])})"#;
    let folder = Folder::with(&[("monsters/imp.ron", imp), ("l.txt", "@...i")]);
    let text = folder.text("sim l.txt --assets . --turns 1 --explain 0");
    assert!(text.contains(r"\u001b[2J\nTurn 9\u009b") && !text.contains("\nTurn 9"), "{text}");
    assert!(!text.contains(|it: char| it.is_control() && it != '\n'));
    let lines = folder.json("sim l.txt --assets . --turns 1");
    assert_eq!(lines[0]["monsters"][0]["state"], "\u{1b}[2J\nTurn 9\u{9b}");
}

#[test]
fn the_command_that_check_prints_runs_for_a_name_that_begins_with_a_dash() {
    let imp = r#"(name: "-imp", glyph: 'i', states: {"go": (wants: [(map: "wander", weight: 1), (map: "player", weight: -1, range: 1)])})"#;
    let folder = Folder::with(&[("monsters/imp.ron", imp)]);
    let report = folder.text("check .");
    let command = report.lines().find_map(|line| line.split_once("to see it: downhill ")).expect(&report).1;
    assert!(folder.text(command).contains("-imp"));
}
