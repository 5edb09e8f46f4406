//! A bad reference is refused with its place and the nearest name, and old spellings still load.

use crate::game::support::{Folder, assert_mentions, press, rules_with, start};

fn refusal(file: &str, text: &str) -> String {
    Folder::with(&[(file, text)]).rules().unwrap_err().to_string()
}

#[test]
fn a_bad_name_in_a_monster_is_refused_with_its_line_and_the_nearest() {
    for (field, nearest) in [
        (r#"side: "gobins""#, "goblins"),
        ("on_hit: [Grant(Poisened, 2)]", "Poisoned"),
        (r#"on_hurt: [To(Me, [Spawn(kind: "zombi")])]"#, "zombie"),
        (r#"on_hurt: [Around(2, Hurt(Monster("brutes")), [Die])]"#, "brute"),
        (r#"on_death: [Leave("glod", 1)]"#, "gold"),
        (r#"on_death: [Join("gouls")]"#, "ghouls"),
        (
            r#"abilities: {"blink": (outcomes: [Blink])}, transitions: [(to: "a", when: [Ready("blnik")])]"#,
            "blink",
        ),
        (r#"transitions: [(to: "a", when: [Remembers("alarn")], then: [Remember("alarm")])]"#, "alarm"),
        (r#"transitions: [(to: "a", when: [Arrived("nose")])]"#, "noise"),
        (r#"transitions: [(to: "a", when: [Sees(Under(Pray))])]"#, "Prey"),
        (r#"transitions: [(habit: "hunst")]"#, "hunts"),
    ] {
        let text = format!("(name: \"a\", glyph: 'a', states: {{\"a\": ()}},\n{field})");
        assert_mentions(
            &refusal("monsters/a.ron", &text),
            &["a.ron:2:", &format!("did you mean \"{nearest}\"?")],
        );
    }
}

#[test]
fn so_is_one_in_any_other_file() {
    for (file, text, nearest) in [
        ("items/a.ron", "(name: \"a\", glyph: '!',\ntrick: Bate)", "Bait"),
        ("sides.ron", "(hostile: {\"a\":\n[\"wolfs\"]})", "wolves"),
        ("effects/a.ron", "(name: Odd,\nscales: {\"glod\": 2})", "gold"),
        ("effects/a.ron", "(name: Odd,\nmoves: \"flyer\")", "flier"),
        ("effects/a.ron", "(name: Odd,\ncompels: [(wants: [(map: \"rally \", weight: 1)])])", "rally"),
        ("items/a.ron", "(name: \"a\", glyph: '!',\nthrown: (on_hit: [Cure(Snarred)]))", "Snared"),
        ("attractors/a.ron", "(name: \"a\",\ngoals: [(of: Side(\"ghoul\"))])", "ghouls"),
    ] {
        assert_mentions(&refusal(file, text), &[".ron:2:", &format!("did you mean \"{nearest}\"?")]);
    }
}

#[test]
fn selectors_of_cells_and_of_creatures_do_not_mix() {
    let goal = |of| refusal("attractors/a.ron", &format!("(name: \"a\", goals: [{of}])"));
    assert_mentions(&goal("(of: All([Foe, Open(2)]))"), &["Open(2) picks cells"]);
    assert_mentions(&goal("(of: InSight(Foe)), (of: Player)"), &["must be the only goal"]);
}

#[test]
fn a_name_in_the_users_folder_wins() {
    let folder = Folder::with(&[
        ("monsters/a.ron", r#"(name: "Goblin", glyph: 'G', states: {"a": ()})"#),
        ("attractors/a.ron", r#"(name: "gold", goals: [(of: Player)])"#),
        ("items/mine.ron", r#"(name: "charm flask", glyph: '!', level_glyph: '"', tags: ["mine"])"#),
        ("attractors/mine.ron", r#"(name: "foes", goals: [(of: Item("mine"))])"#),
        (
            "monsters/mine.ron",
            r#"(name: "c", glyph: 'c', states: {"a": (wants: [(map: "foes", weight: 1)])})"#,
        ),
    ]);
    let report = press(&mut start(&folder.rules().unwrap(), "@.c.\""), "..");
    assert_eq!(report.monsters[0].carries[0].kind, "charm flask");
    assert_eq!(
        folder
            .rules()
            .unwrap()
            .monsters()
            .filter(|name| name.eq_ignore_ascii_case("goblin"))
            .collect::<Vec<_>>(),
        ["Goblin"]
    );
}

#[test]
fn an_ability_replaces_the_inherited_one_of_its_name() {
    let sniper = r#"(name: "sniper", extends: "archer", glyph: 'x', speed: 100, abilities: {"shoot": (range: (7, 7), missile: true, outcomes: [Damage((9, 9))])})"#;
    let report = press(&mut start(&rules_with(&[sniper]), "@......x"), ".");
    assert_eq!((report.monsters[0].action, report.player.health), ("shoot", 21));
}

#[test]
fn a_file_that_replaces_the_goblins_transitions_keeps_all_its_states() {
    let sulker = r#"(name: "sulker", extends: "goblin", glyph: 'x', transitions: [(to: "prowl", when: [InStateFor(3)])])"#;
    let mut game = start(&rules_with(&[sulker]), "@......x");
    assert_eq!([".", ".."].map(|keys| press(&mut game, keys).monsters.remove(0).state), ["loot", "prowl"]);
}
