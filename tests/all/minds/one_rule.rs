//! The rules for blame, layering and sides, where a scene needs rules of its own to show them.

use crate::game::support::Folder;

#[track_caller]
fn assert_scene(files: &[(&str, &str)], scene: &str) {
    let folder = Folder::with(files);
    folder.write("tests/scene.txt", scene);
    let output = folder.run(["test", "."]);
    let [report, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(report.contains("1 passed, 0 failed"), "{report}{errors}");
}

#[test]
fn a_stashed_key_stays_within_reach() {
    let hoarder = r#"(name: "hoarder", glyph: '1', moves: "flier", carries: {"seal": 1},
        states: {"home": (acts: [Stash("*")], wants: [(map: "lair", weight: 1.0)])})"#;
    assert_scene(
        &[("monsters/hoarder.ron", hoarder)],
        r#"(legend: {'1': Monster(kind: "hoarder", lair: (8, 0))}, expect: [From(10, Lies("seal", (4, 0), 1))])
@1...~~~~~"#,
    );
}

#[test]
fn an_effect_adds_to_a_way_of_moving_unless_it_says_only() {
    let effects = [
        ("effects/wading.ron", r#"(name: Wading, moves: "walker")"#),
        ("effects/grounded.ron", r#"(name: Grounded, moves_only: "walker")"#),
    ];
    assert_scene(
        &effects,
        r#"(legend: {'1': Monster(kind: "bat", on: "lava", under: {Wading: 9, Snared: 9}), '2': Monster(kind: "bat", on: "lava", under: {Grounded: 9, Snared: 9})},
            turns: 3, expect: [Always(Unhurt(0)), By(1, Not(Alive(1)))])
@#1#2"#,
    );
}

#[test]
fn what_a_charmed_monster_spawns_is_lent_for_no_longer() {
    let mother = r#"(name: "mother", glyph: '1', fixed: true, states: {"a": (acts: [Wait])},
        on_hurt: [Spawn(kind: "zombie")])"#;
    assert_scene(
        &[("monsters/mother.ron", mother)],
        r#"(legend: {'1': Monster(kind: "mother", under: {Loyal: 6, Poisoned: 2})}, invulnerable: true, turns: 12,
            actions: [Wait, Wait, Wait, Wait, Wait, Wait, Wait, Wait, Wait, Order(Follow)],
            expect: [From(1, Count("zombie", 1)), On(10, Refused), By(12, Says("the zombie hits you"))])
@....1."#,
    );
}

#[test]
fn a_lent_side_ends_on_the_depth_below_too() {
    use downhill::{Action, Direction, Order, Rules};
    let level = r#"(legend: {'1': Monster(kind: "ghoul", on: "chasm", under: {Loyal: 8, Snared: 2}), '@': Player(health: 9999)})
@>.1"#;
    let mut game = crate::game::support::start(&Rules::shipped(), level);
    for action in [Action::Move(Direction::East), Action::Descend, Action::Order(Order::Follow)] {
        game.act(action).unwrap();
    }
    for _ in 0..10 {
        game.act(Action::Wait).unwrap();
    }
    assert!(game.act(Action::Order(Order::Follow)).is_err());
}

#[test]
fn a_kill_is_the_players_through_gas_a_trap_a_fire_that_spreads_and_an_ally() {
    let tally = [("effects/tally.ron", r#"(name: Tally, on: {Kill: [Say("a notch for {target}.")]})"#)];
    for (action, rows) in [
        (r#"Throw("poison flask", (6, 0))"#, "@......1."),
        (r#"Throw("stone", (6, 0))"#, "@.....□1."),
        (r#"Throw("fire flask", (3, 0))"#, "@..;;;;;;;;;;;;1"),
        ("Wait", "@..d1"),
    ] {
        let scene = format!(
            r#"(legend: {{
                '@': Player(carries: {{"poison flask": 1, "fire flask": 1, "stone": 1}}, under: {{Tally: 99}}),
                '1': Monster(kind: "zombie", on: "oil", health: 3, under: {{Snared: 99}}),
                'd': Monster(kind: "hound", under: {{Loyal: 99}}),
            }}, invulnerable: true, actions: [{action}], turns: 25, expect: [Times(1, Says("a notch for the zombie"))])
{rows}"#
        );
        assert_scene(&tally, &scene);
    }
}

#[test]
fn words_for_the_log_name_only_their_user_and_target() {
    let folder = Folder::with(&[("effects/e.ron", r#"(name: E, each_turn: [Say("{victim} groans")])"#)]);
    assert!(folder.rules().unwrap_err().to_string().contains("only {user} and {target}"));
}
