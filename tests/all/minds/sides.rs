//! Sides, grudges and allies.

use downhill::{Action, Order, Rules};

use super::outcomes::scene;
use crate::game::support::{Folder, assert_mentions, press, rules_with, start};

const ALLY: &str = r#"'H': Monster(kind: "hobgoblin", under: {Loyal: 999})"#;

#[test]
fn shipped_sides_fight_with_no_player_near_and_say_so() {
    let expect = r#"expect: [On(1, All([Quarry(0, 1), Quarry(1, 0)])), By(20, Not(Alive(0)))]"#;
    scene(&[], expect, "@#g....G");
    let across_lava = r#"expect: [On(1, Label(1, "the goblin")), On(1, Badge(1, Calm)), Until(3, Not(Is("player", Hunted)))]"#;
    scene(&[], across_lava, "@~~~~~~g....G");
}

#[test]
fn a_monster_avenges_itself_on_one_of_its_own_side() {
    let bully = r#"(name: "bully", glyph: 'b', side: "goblins", health: 25, abilities: {"jab": (who: Friend, cooldown: 99, outcomes: [Damage((1, 1))])},
        states: {"jab": (acts: [Use("jab"), Wait])})"#;
    scene(
        &[bully],
        "expect: [On(2, Quarry(1, 0)), By(7, Not(Alive(0))), Never(InState(1, \"charge\"))]",
        "@#bH",
    );
}

#[test]
fn one_shot_from_out_of_its_reach_takes_cover_from_a_monster_too() {
    let header = r#"legend: {'z': Monster(kind: "ghoul")}, turns: 30, expect: [By(8, InState(1, "shelter")), From(12, Not(Does(0, "shoot")))]"#;
    scene(&[], header, "a.~.z.#@ ####..## #####.##");
}

#[test]
fn a_war_costs_a_map_for_each_side() {
    let folder = Folder::with(&[(
        "war.txt",
        &format!("@#\n##\n{}", format!("{0}..............{1}\n", "ηηηηη", "ZZZZZ").repeat(20)),
    )]);
    let lines = folder.json(concat!(
        "sim war.txt --turns 3 --assets ",
        env!("CARGO_MANIFEST_DIR"),
        "/examples/classics"
    ));
    assert_eq!(lines[3]["rebuilt"], serde_json::json!(["foes/north", "foes/south"]));
}

#[test]
fn a_file_that_names_no_side_minds_only_the_player() {
    let old = r#"(name: "old", glyph: 'c', states: {"hunt": (wants: [(map: "last_seen", weight: 1.0)])})"#;
    scene(&[old], "expect: [Until(3, Unhurt(0)), Never(Quarry(0, 1)), Never(Quarry(1, 0))]", "@....cG");
}

#[test]
fn an_ally_follows_stays_and_goes_where_it_is_told() {
    let actions = "[Move(East), Move(East), Move(East), Order(Stay), Move(East), Move(East), Order(GoTo((0, 1))), Wait, Wait, Wait, Order(Follow)]";
    let expect = r#"[On(3, Near(0, "player", 2)), On(6, Not(Near(0, "player", 3))), On(10, At(0, (0, 1))), From(16, Near(0, "player", 2))]"#;
    scene(&[], &format!("legend: {{{ALLY}}}, actions: {actions}, expect: {expect}"), "H@....... .........");
}

#[test]
fn an_ally_comes_downstairs_only_if_it_is_following() {
    for (first, count) in [("Wait", 1), ("Order(Stay)", 0)] {
        let header = format!(
            r#"legend: {{{ALLY}}}, actions: [{first}, Move(East), Descend], turns: 3, expect: [Times({count}, Says("comes down with you"))]"#
        );
        scene(&[], &header, "H..@>");
    }
}

#[test]
fn an_ally_fights_from_beside_the_line_of_fire() {
    let header = format!(
        r#"legend: {{{ALLY}}}, expect: [By(6, Does(0, "attack")), Until(6, Not(Any([At(0, (3, 1)), At(0, (4, 1)), At(0, (5, 1))])))]"#
    );
    let awake = r#"(name: "post", glyph: 'p', health: 99, states: {"stand": (acts: [Wait])})"#;
    scene(&[awake], &header, "........ @H....p. ........");
}

#[test]
fn nothing_is_thrown_through_an_ally_and_one_that_is_attacked_turns() {
    let throw = |aim| format!(r#"legend: {{{ALLY}}}, actions: [Throw("stone", {aim})]"#);
    scene(&[], &format!("{}, expect: [On(1, Refused), Always(Unhurt(0))]", throw("(4, 0)")), "@.H..");
    scene(
        &[],
        &format!(
            r#"{}, turns: 3, expect: [On(1, OnSide(0, "goblins")), By(3, Does(0, "attack"))]"#,
            throw("(2, 0)")
        ),
        "@.H..",
    );
}

#[test]
fn a_charm_wears_off_and_a_captive_is_freed_for_good() {
    let flask = r#"legend: {'@': Player(carries: {"charm flask": 1})}, actions: [Throw("charm flask", (3, 0))], invulnerable: true, turns: 65"#;
    scene(
        &[],
        &format!(
            r#"{flask}, expect: [Until(58, All([Badge(0, Friendly), Not(Does(0, "attack"))])), By(65, Does(0, "attack"))]"#
        ),
        "@..g",
    );
    let gaol = r#"legend: {'g': Monster(kind: "goblin", under: {Captive: 1000000})}, actions: [Wait, Move(East), Move(East)], turns: 200"#;
    scene(
        &[],
        &format!(r#"{gaol}, expect: [Until(2, At(0, (3, 0))), From(3, OnSide(0, "adventurers"))]"#),
        "@..g",
    );
}

#[test]
fn an_ally_is_no_threat_to_exploring_even_in_a_corridor() {
    let mut game = start(&Rules::shipped(), &format!("(legend: {{{ALLY}}})\n@H{}", ".".repeat(30)));
    assert_eq!(press(&mut game, &"x".repeat(15)).player.at.x, 15);
}

#[test]
fn an_order_with_no_allies_is_refused() {
    let refusal = start(&rules_with(&[]), "@.g").act(Action::Order(Order::Stay)).unwrap_err();
    assert_mentions(&refusal.to_string(), &["no allies"]);
}

#[test]
fn the_explanation_has_the_side_the_quarry_and_the_abilities() {
    let lines = Folder::with(&[("it.txt", "@#a...G")]).json("sim it.txt --turns 1 --explain 0");
    let explain = &lines[1]["explain"];
    assert_eq!((&explain["side"], &explain["quarry"]), (&"goblins".into(), &"ghoul 1".into()));
    assert_eq!(
        explain["abilities"],
        serde_json::json!([{"name": "shoot", "ready_in": 0, "has_target": true}])
    );
}
