//! `downhill sim`, run as a user would.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::support::{CHASER, Folder, assert_mentions};

fn with_chaser(level: &str) -> Folder {
    Folder::with(&[("rules/monsters/chaser.ron", CHASER), ("level.txt", level)])
}

fn column(lines: &[Value], pointer: &str) -> Value {
    lines.iter().map(|line| line.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn there_is_a_line_for_the_start_and_for_each_turn() {
    let lines = with_chaser("@...c").json("sim level.txt --assets rules --keys l --turns 3");
    assert_eq!(column(&lines, "/turn"), json!([0, 1, 2, 3]));
    assert_eq!(column(&lines, "/rebuilt"), json!([["player"], ["player"], [], []]));
    assert_eq!(column(&lines, "/monsters/0/action"), json!(["wait", "step", "step", "attack"]));
    let chaser =
        json!({"id": 0, "kind": "chaser", "at": [3, 0], "state": "hunt", "action": "step", "health": 10});
    assert_eq!(lines[1]["monsters"], json!([chaser]));
}

#[test]
fn each_key_moves_its_way_and_one_that_can_do_nothing_waits() {
    let lines = with_chaser("...\n.@.\n..~").json("sim level.txt --keys hlkjynubnjj>. --turns 13");
    let path = [[1, 1], [0, 1], [1, 1], [1, 0], [1, 1], [0, 0], [1, 1], [2, 0], [1, 1], [1, 1]];
    assert_eq!(column(&lines[..10], "/player/at"), json!(path));
    assert_eq!(column(&lines[10..], "/player/at"), json!([[1, 2], [1, 2], [1, 2], [1, 2]]));
}

#[test]
fn keys_explore_and_descend() {
    let corridor = with_chaser(&format!("@{}", ".".repeat(40)));
    assert_eq!(corridor.json("sim level.txt --keys xxx --last")[0]["player"]["at"], json!([3, 0]));
    assert_eq!(
        column(&with_chaser("@>").json("sim level.txt --keys l> --turns 2"), "/depth"),
        json!([1, 1, 2])
    );
}

#[test]
fn an_actions_file_can_throw() {
    let folder = with_chaser("(legend: {'@': Player(carries: {\"gold\": 10})})\n@...");
    folder.write("moves.ron", r#"[Throw("gold", (2, 0)), Move(East), Move(East)]"#);
    let lines = folder.json("sim level.txt --actions moves.ron --turns 3");
    let gold = |count: u32| json!([{"kind": "gold", "count": count}]);
    assert_eq!(column(&lines, "/player/carries"), json!([gold(10), [], [], gold(5)]));
}

#[test]
fn last_prints_the_final_line_of_the_same_game() {
    let folder = Folder::with(&[]);
    let game = "sim --seed 5 --depth 3 --keys xxxxxxxx --turns 30 --invulnerable";
    assert_eq!(folder.json(&format!("{game} --last")), folder.json(game)[30..]);
    assert_ne!(folder.json("sim --seed 5 --turns 0"), folder.json("sim --seed 6 --turns 0"));
}

#[test]
fn it_stops_when_the_player_dies_unless_invulnerable() {
    let folder = with_chaser("@.c");
    folder.write("rules/monsters/chaser.ron", CHASER.replace("(0, 0)", "(999, 999)"));
    let end =
        |options: &str| folder.json(&format!("sim level.txt --assets rules --last {options}")).remove(0);
    let (dead, alive) = (end("--turns 9"), end("--turns 9 --invulnerable"));
    assert_eq!([&dead["turn"], &dead["player"]["health"], &alive["turn"]], [2, 0, 9]);
}

#[test]
fn monsters_sets_how_many_a_stocked_level_gets() {
    let map =
        format!("type octile\nheight 30\nwidth 30\nmap\n{}", format!("{}\n", ".".repeat(30)).repeat(30));
    let folder = Folder::with(&[("open.map", &map)]);
    for (level, count) in [("open.map", 0), ("open.map", 1), ("open.map", 899), ("--depth 5", 100)] {
        let start = folder.json(&format!("sim {level} --monsters {count} --turns 0")).remove(0);
        let creatures = start["monsters"].as_array().unwrap().iter().chain([&start["player"]]);
        assert_eq!(creatures.map(|it| it["at"].to_string()).collect::<BTreeSet<_>>().len(), count + 1);
    }
    folder.assert_refuses("sim open.map --monsters 900", &["open.map", "room for only 899"]);
}

#[test]
fn monsters_adds_nothing_to_a_level_with_a_player_and_says_so() {
    let output = with_chaser("@......").run("sim level.txt --monsters 3 --last --json".split(' '));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["monsters"], json!([]));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["level.txt", "adds nothing"]);
}

#[test]
fn without_json_it_draws_the_level_and_tells_each_turn() {
    let text = with_chaser("@..$c").text("sim level.txt --assets rules --keys h --turns 2");
    assert_mentions(&text, &["@..$c\n", "Turn 1", "wall in the way", "chaser (hunt): step", "@.c$.\n"]);
}

#[test]
fn bad_keys_actions_and_rules_are_refused() {
    let folder = Folder::with(&[
        ("empty.ron", ""),
        ("verb.ron", "[Wait,\nMvoe(East)]"),
        ("item.ron", "[Drop(\"glod\")]"),
        ("rules/monsters/imp.ron", "(name: 3)"),
    ]);
    folder.assert_refuses("sim --keys hq", &["--keys", "'q'"]);
    folder.assert_refuses("sim --depth 0", &["--depth"]);
    folder.assert_refuses("sim --actions missing.ron", &["missing.ron", "cannot be read"]);
    folder.assert_refuses("sim --actions empty.ron", &["empty.ron", "is empty"]);
    folder.assert_refuses("sim --actions verb.ron", &["verb.ron:2:", "\"Move\""]);
    folder.assert_refuses("sim --actions item.ron", &["item.ron:1:", "\"gold\""]);
    folder.assert_refuses("sim --assets rules", &["imp.ron:1:", "`name` takes text in double quotes"]);
    folder.assert_refuses("sim --assets nowhere", &["nowhere", "cannot be read"]);
}
