//! Outcomes, effects and wants that the classics do not show, and the limits on chains.

use crate::game::support::{Folder, press, rules_with, start};

/// It stands still, and has the ability "it".
fn user(ability: &str) -> String {
    format!(
        r#"(name: "user", glyph: 'u', health: 20, abilities: {{"it": ({ability})}}, states: {{"use": (acts: [Use("it"), Wait])}})"#
    )
}

const DUMMY: &str = r#"(name: "dummy", glyph: 'y', health: 20, states: {"stand": (acts: [Wait])})"#;

/// Each file's folder is told by how it starts.
#[track_caller]
pub fn scene(files: &[&str], header: &str, level: &str) {
    let rows: Vec<&str> = level.split_whitespace().collect();
    let folder = Folder::with(&[
        ("r/monsters/dummy.ron", DUMMY),
        ("r/tests/it.txt", &format!("({header})\n{}", rows.join("\n"))),
    ]);
    for (number, text) in files.iter().enumerate() {
        let path = match text {
            _ if text.starts_with("(hostile") => "sides".into(),
            _ if text.contains("goals:") => format!("attractors/{number}"),
            _ if !text.starts_with("(name: \"") => format!("effects/{number}"),
            _ => format!("monsters/{number}"),
        };
        folder.write(&format!("r/{path}.ron"), text);
    }
    let output = folder.run(["test", "r"]);
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn a_push_or_a_pull_stops_at_harm_or_at_what_is_in_the_way() {
    let once = |outcome| user(&format!("range: (1, 9), cooldown: 99, outcomes: [{outcome}]"));
    scene(&[&once("Push(3)")], r#"expect: [From(1, At("player", (5, 0)))]"#, "u.@.....");
    scene(
        &[&once("Push(3)")],
        r#"expect: [On(1, All([At("player", (3, 0)), Not(Unhurt("player"))]))]"#,
        "u.@^....",
    );
    scene(&[&once("Pull(9)")], r#"expect: [From(1, At("player", (1, 0)))]"#, "u....@");
}

#[test]
fn a_teleport_lands_on_safe_ground_that_is_not_sealed_off() {
    let away = user("cooldown: 99, outcomes: [Teleport(9)]");
    scene(&[&away], r#"expect: [From(1, At("player", (4, 0)))]"#, "u@~^.#...");
}

#[test]
fn outcomes_change_cells_items_kinds_and_sides() {
    let on_dummy = |outcomes| {
        user(&format!(r#"who: Monster("dummy"), range: (1, 5), cooldown: 99, outcomes: [{outcomes}]"#))
    };
    let rich = r#"legend: {'y': Monster(kind: "dummy", health: 10, carries: {"gold": 7})}"#;
    for (outcomes, fact) in [
        (r#"ChangeTerrain("water")"#, r#"StandsOn(1, "water")"#),
        (r#"ChangeTerrain("wall")"#, r#"StandsOn(1, "floor")"#),
        (r#"Drop("*"), Leave("gold", 3)"#, r#"Lies("gold", (2, 0), 10)"#),
        (r#"Steal("gold")"#, r#"All([Carries(0, "gold"), Not(Carries(1, "gold"))])"#),
        (r#"Become("cave hare")"#, r#"All([OfKind(1, "cave hare"), Health(1, 2, 2)])"#),
        (r#"Join("ghouls")"#, r#"OnSide(1, "ghouls")"#),
        (r#"To(Me, [Join("ghouls")]), Convert"#, r#"All([OnSide(0, "ghouls"), OnSide(1, "dungeon")])"#),
        ("Grant(Poisoned, 9), Cure(Poisoned), Wound(3)", "Health(1, 7, 7)"),
        ("Chance(0, [Die]), Chance(1, [Heal(2)])", "Health(1, 12, 12)"),
        (r#"Spawn(kind: "dummy", count: 9, under: (Snared, 5))"#, r#"Count("dummy", 4)"#),
    ] {
        scene(&[&on_dummy(outcomes)], &format!("{rich}, turns: 1, expect: [On(1, {fact})]"), "u.y..#@");
    }
}

#[test]
fn a_wind_up_strikes_its_cells_so_the_clever_dodge_and_the_mindless_can_be_led_in() {
    let blast = user("range: (2, 9), wind_up: 2, radius: 1, cooldown: 99, outcomes: [Wound(5)]");
    let clever = r#"(name: "clever", glyph: 'c', states: {"wary": (wants: [(map: "unmarked", weight: 1.0, passive: true)])})"#;
    let header = r#"actions: [Wait, Move(East), Move(East)], expect: [
        Until(2, All([Marked((5, 1)), Marked((4, 0)), Not(Marked((7, 1))), Label(1, "winding up to it")])),
        From(3, All([Health(0, 15, 15), Unhurt(2), Unhurt("player"), Not(Marked((5, 1)))]))]"#;
    scene(&[&blast, clever], header, ".....y... u....@... .....c... .........");
}

#[test]
fn a_goblin_dodges_a_wind_up_and_comes_on_when_it_has_fallen() {
    let blast = user(
        r#"who: Monster("goblin"), range: (2, 9), wind_up: 3, radius: 1, cooldown: 99, outcomes: [Wound(5)]"#,
    );
    let header = r#"expect: [On(2, InState(1, "dodge")), Always(Unhurt(1)), By(8, InState(1, "hunt"))]"#;
    scene(&[&blast], header, "#...u....... #........... #@......g... #........... #...........");
}

#[test]
fn a_shove_or_a_daze_spoils_a_wind_up() {
    let smash = user("wind_up: 2, radius: 1, cooldown: 99, outcomes: [Wound(5)]");
    let flask = r#"legend: {'@': Player(carries: {"stupor flask": 1})}"#;
    for (action, spoilt) in
        [("Wait", false), ("Shove(East)", true), (r#"Throw("stupor flask", (1, 0))"#, true)]
    {
        let fact = if !spoilt { r#"Not(Unhurt("player"))"# } else { r#"Unhurt("player")"# };
        scene(
            &[&smash],
            &format!("{flask}, actions: [Wait, {action}], turns: 15, expect: [On(4, {fact})]"),
            "@u..",
        );
    }
}

#[test]
fn effects_change_numbers_and_run_outcomes() {
    let chaser = r#"(name: "chaser", glyph: 'c', damage: (2, 2), states: {"hunt": (wants: [(map: "player", weight: 1.0)])})"#;
    let under = r#"legend: {'c': Monster(kind: "chaser", under: {Odd: 3})}"#;
    for (effect, expectation) in [
        ("speed: 200", "On(2, At(0, (2, 0)))"),
        ("speed: 500, damage: 3", r#"On(1, Health("player", 30, 30)), On(2, Health("player", 5, 5))"#),
        ("each_turn: [Wound(2)]", "On(1, Health(0, 8, 8))"),
        ("on_end: [Die]", "Until(2, Alive(0)), On(3, Not(Alive(0)))"),
        ("prevents: [Acting]", r#"Until(2, Label(0, "odd")), On(3, At(0, (6, 0))), On(4, At(0, (5, 0)))"#),
    ] {
        scene(
            &[chaser, &format!("(name: Odd, {effect})")],
            &format!("{under}, turns: 4, expect: [{expectation}]"),
            "@.....c",
        );
    }
}

#[test]
fn an_effect_adds_scales_or_flips_wants_for_as_long_as_it_lasts() {
    let miser = r#"(name: "miser", glyph: 'c', states: {"hunt": (wants: [(map: "player", weight: 1.0), (map: "gold", weight: 0.5, range: 9)])})"#;
    let header = r#"legend: {'c': Monster(kind: "miser", under: {Odd: 3})}, expect: [On(3, At(0, (9, 0))), On(5, At(0, (7, 0)))]"#;
    for effect in [
        r#"scales: {"gold": 5}"#,
        r#"scales: {"player": -1}"#,
        r#"scales: {"player": 0}"#,
        r#"wants: [(map: "stairs", weight: 9)]"#,
    ] {
        scene(&[miser, &format!("(name: Odd, {effect})")], header, "@.....c....$.>");
    }
}

#[test]
fn a_passive_want_neither_bites_nor_takes() {
    let pet = r#"(name: "pet", glyph: 'c', states: {"tag along": (wants: [
        (map: "player", weight: 1.0, passive: true), (map: "gold", weight: 0.1, range: 2, passive: true)])})"#;
    scene(
        &[pet],
        r#"expect: [From(4, At(0, (1, 0))), Never(Does(0, "attack")), Always(Lies("gold", (3, 0), 10))]"#,
        "@..$.c",
    );
}

#[test]
fn goals_can_be_on_carried_items_or_lower_for_the_more_wounded() {
    let seeker = r#"(name: "seeker", glyph: 'c', states: {"seek": (wants: [(map: "it", weight: 1.0, passive: true)])})"#;
    let header = r#"legend: {'Y': Monster(kind: "dummy", health: 2, carries: {"gold": 1})}, expect: [From(6, At(1, (8, 0)))]"#;
    for goal in [r#"of: Carrying("gold")"#, "of: Friend, wounds: -8"] {
        scene(&[seeker, &format!(r#"(name: "it", goals: [({goal})])"#)], header, "y..c.....Y#@");
    }
}

#[test]
fn chances_are_drawn_apart_from_each_other() {
    let gambler = r#"(name: "gambler", glyph: 'c', start: "a", states: {"a": (), "b": (), "c": ()},
        transitions: [(to: "a", when: [Chance(0.5)]), (to: "b", when: [Chance(0.5)]), (to: "c")])"#;
    let mut game = start(&rules_with(&[gambler]), "@#c");
    let states: Vec<String> = (0..800).map(|_| press(&mut game, ".").monsters.remove(0).state).collect();
    let counts = ["a", "b", "c"].map(|name| states.iter().filter(|state| *state == name).count());
    assert!(counts.iter().zip([400, 200, 200]).all(|(count, mean)| count.abs_diff(mean) < 50), "{counts:?}");
}

#[test]
fn an_endless_chain_of_triggers_stops_sixteen_deep() {
    let echo =
        r#"(name: "echo", glyph: 'e', health: 1000, on_hurt: [Wound(1)], states: {"stand": (acts: [Wait])})"#;
    let mut game = start(&rules_with(&[echo]), "(legend: {'@': Player(carries: {})})\n@e");
    let lost = 1000 - press(&mut game, "l").monsters[0].health;
    assert!((16..=17).contains(&lost), "{lost}");
}

#[test]
fn a_chain_that_branches_stops_too() {
    let echo = r#"(name: "echo", glyph: 'e', health: 1000000, on_hurt: [Around(9, Friend, [Wound(1), Around(9, Friend, [Wound(1)])])],
        states: {"stand": (acts: [Wait])})"#;
    let mut game = start(&rules_with(&[echo]), "@eeee\neeeee\neeeee");
    let lost: u32 = press(&mut game, "l").monsters.iter().map(|monster| 1_000_000 - monster.health).sum();
    assert!((1000..20_000).contains(&lost), "{lost}");
}

#[test]
fn spawning_stops_at_five_hundred() {
    let breeder = user(r#"who: Me, outcomes: [Spawn(kind: "user", count: 20)]"#);
    let room = format!("@#{0}\n##{0}\n", ".".repeat(60))
        + &format!("##{}\n", ".".repeat(60)).repeat(30)
        + "##.....u";
    assert_eq!(press(&mut start(&rules_with(&[&breeder]), &room), &".".repeat(40)).monsters.len(), 501);
}

#[test]
fn a_monster_that_is_a_goal_still_finds_the_one_under_its_feet() {
    let map = r#"(name: "damp", goals: [(of: Terrain("water")), (of: Monster("newt"))])"#;
    let newt = r#"(name: "newt", glyph: '9', states: {"seek": (wants: [(map: "damp", weight: 1.0, passive: true)])})"#;
    let header = r#"legend: {'1': Monster(kind: "newt", on: "water")}, expect: [Always(At(0, (2, 0)))]"#;
    scene(&[map, newt], header, "@#1....=");
}
