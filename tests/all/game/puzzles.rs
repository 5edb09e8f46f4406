//! `downhill solve`, for puzzles.

use std::path::Path;

use super::support::{Folder, saved_variously};

const MISER: &str = r##"(
    turns: 9,
    expect: [By(9, StandsOn(0, "stairs"))],
    puzzle: (
        hand: [Flip, Times(3)],
        rules: {"monsters/miser.ron": r#"(name: "miser", glyph: 'm',
            states: {"go": (wants: [(map: "gold", weight: 2.0, passive: true), (map: "stairs", weight: 1.0)])})"#},
    ),
)
$..m....>
"##;

#[test]
fn each_shipped_puzzle_is_proved_again_and_its_stored_answer_is_at_par_and_needs_no_luck() {
    let (folder, mut pars) = (Folder::with(&[]), Vec::new());
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/puzzles").read_dir().unwrap() {
        let path = file.unwrap().path();
        folder.write("puzzle.txt", std::fs::read(&path).unwrap());
        let proof = &folder.json("solve puzzle.txt")[0];
        assert!(proof["stored"] == true && proof["lucky"] == 0, "{path:?}: {proof}");
        pars.push(proof["par"].as_u64().unwrap());
    }
    let with_par = |par| pars.iter().filter(|&&other| other == par).count();
    assert!(pars.len() >= 30 && with_par(2) >= 8 && with_par(3) >= 3, "{pars:?}");
}

#[test]
fn every_answer_is_found_however_the_file_was_saved() {
    for (how, bytes) in saved_variously(MISER) {
        let folder = Folder::with(&[]);
        folder.write("miser.txt", bytes);
        let proof = &folder.json("solve miser.txt")[0];
        assert_eq!([&proof["par"], &proof["answers"], &proof["tried"]], [1, 2, 4], "{how}");
    }
}

#[test]
fn an_answer_that_hangs_on_a_tie_is_told_apart() {
    let level = MISER.replace("Flip, Times(3)", "Flip").replace("$..m....>", ">....m....>\n#####$#####");
    let level = level.replace(r#"StandsOn(0, "stairs")"#, "At(0, (0, 0))");
    let mirrored = level.replace("(0, 0)", "(10, 0)");
    let folder = Folder::with(&[("west.txt", &level), ("east.txt", &mirrored)]);
    let found = ["west.txt", "east.txt"].map(|file| folder.run(["solve", file, "--json"]).stdout).concat();
    let proof: serde_json::Value = serde_json::from_slice(&found).unwrap();
    assert_eq!([&proof["answers"], &proof["lucky"]], [1, 1]);
}

#[test]
fn what_is_wrong_with_a_puzzle_is_named() {
    let wide = format!("$..m....>{}", ".".repeat(80));
    let cases = [
        ("$..m....>", "$>.m.....", "solves itself"),
        ("$..m....>", "$..m..#.>", "has no answer: all"),
        ("$..m....>", "$@.m....>", "no player"),
        ("$..m....>", &wide, "80×48 at most"),
        ("[Flip, Times(3)]", "[]", "from 1 to 6 cards"),
        ("Flip,", "Flop,", "Flip"),
        ("Flip,", "NoRange,", "NoRange can change nothing here"),
        ("Flip,", r#"Put("golf"),"#, "gold"),
        ("Flip,", r#"Add("golf", 1),"#, "gold"),
        ("monsters/miser.ron", "monster/miser.ron", "would not be read"),
        ("weight: 1.0", "wieght: 1.0", "in monsters/miser.ron:2"),
        ("StandsOn(0", "StandsOn(4", "there is no monster 4"),
        ("turns: 9", "turns: 900", "200 turns at most"),
    ];
    for (old, new, words) in cases {
        Folder::with(&[("p.txt", &MISER.replace(old, new))]).assert_refuses("solve p.txt", &["p.txt", words]);
    }
    let vast = format!("{MISER}{}", format!("{}\n", ".".repeat(70)).repeat(9))
        .replace("Flip, Times(3)", r#"Put("stone"), Put("stone")"#);
    Folder::with(&[("p.txt", &vast)]).assert_refuses("solve p.txt", &["over 100000 ways"]);
}
