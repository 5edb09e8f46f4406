//! `downhill map`, run as a user would.

use serde_json::{Value, json};

use super::support::Folder;

fn values(level: &str, options: &str) -> Value {
    Folder::with(&[("level.txt", level)]).json(format!("map level.txt {options}").trim())[0]["values"].take()
}

#[test]
fn json_is_one_line_of_rows_in_steps() {
    let lines = Folder::with(&[("level.txt", "@.+.~.\n.#")]).json("map level.txt");
    let values = json!([[0, 1, 3, 4, null, null], [1, null, null, null, null, null]]);
    assert_eq!(lines, [json!({"width": 6, "height": 2, "values": values})]);
}

#[test]
fn goals_replace_the_player_and_hold_their_start_or_less() {
    assert_eq!(values(".@....", "--goal 0,0 --goal 5,0=-2.5"), json!([[0, 1, 0.5, -0.5, -1.5, -2.5]]));
    assert_eq!(values("...", "--goal 0,0=-5 --goal 2,0"), json!([[-5, -4, -3]]));
}

#[test]
fn a_goal_counts_where_a_walker_cannot_stand() {
    assert_eq!(values(".~.", "--goal 1,0"), json!([[1, 0, 1]]));
}

#[test]
fn moves_decide_what_a_diagonal_costs() {
    let corner = |moves: &str| values("@.\n..", &format!("--moves {moves}"))[1][1].as_f64().unwrap();
    assert_eq!([corner("eight"), corner("four")], [1.0, 2.0]);
    assert!((corner("octile") - 2f64.sqrt()).abs() < 1e-5);
}

#[test]
fn a_wall_blocks_a_diagonal_and_lava_does_not() {
    assert_eq!([values("@#\n..", "")[1][1].take(), values("@~\n~.", "")[1][1].take()], [2, 1]);
}

#[test]
fn flee_multiplies_and_rescans() {
    assert_eq!(values(".@.....", "--flee 1.2"), json!([[-1.2, -1, -2, -3, -4, -5, -6]]));
}

#[test]
fn without_json_it_prints_a_table() {
    assert_eq!(Folder::with(&[("a", "@.~\n#..")]).text("map --level a"), "0 1 ~\n# 2 2\n");
}

#[test]
fn the_picture_runs_from_warm_to_cool() {
    let folder = Folder::with(&[("level.txt", "@........#")]);
    assert_eq!(folder.text("map level.txt --png heat.png"), "");
    let picture = image::open(folder.path("heat.png")).unwrap().into_rgb8();
    let side = picture.height();
    assert_eq!(picture.width(), 10 * side);
    let [near, far, wall] = [0, 8, 9].map(|x| picture.get_pixel(x * side + side / 2, side / 2).0);
    assert!(near[0] > near[2] && far[0] < far[2], "{near:?} {far:?}");
    assert!(wall.iter().all(|&channel| channel < 32));
}

#[test]
fn an_unreadable_level_is_refused_by_both_commands() {
    let folder =
        Folder::with(&[("empty.txt", ""), ("odd.txt", "@.?"), ("cut.map", "type octile\nheight 2\n")]);
    folder.write("folder/binary", [0x89, b'P', b'N', b'G', 0]);
    let causes = [
        ("missing.txt", "cannot be read"),
        ("folder", "cannot be read"),
        ("folder/binary", "not text"),
        ("empty.txt", "is empty"),
        ("odd.txt", "unknown glyph '?'"),
        ("cut.map", "header"),
    ];
    for (file, cause) in causes {
        folder.assert_refuses(&format!("map {file}"), &[file, cause]);
        folder.assert_refuses(&format!("sim {file} --json"), &[file, cause]);
    }
}

#[test]
fn bad_goals_and_options_are_refused() {
    let folder = Folder::with(&[("bare.txt", "...")]);
    folder.assert_refuses("map bare.txt", &["bare.txt", "--goal"]);
    for goal in ["3,0", "-1,0", "0,2147483647"] {
        folder.assert_refuses(&format!("map bare.txt --goal {goal}"), &["bare.txt", "off the map", "3×1"]);
    }
    folder.assert_refuses("map bare.txt --goal 1", &["X,Y"]);
    folder.assert_refuses("map bare.txt --goal 1,0=nan", &["nan"]);
    folder.assert_refuses("map bare.txt --goal 1,0 --flee -1.2", &["-1.2", "0.01 to 10"]);
    folder.assert_refuses("map bare.txt --goal 1,0 --png no/a.png", &["a.png", "cannot be written"]);
    folder.assert_refuses("map bare.txt --level other.txt", &["bare.txt", "other.txt"]);
}
