//! Rules in the spellings of earlier releases are refused in a folder, and still open in a save or a recording.

use super::folder_with;
use crate::rules::{Effect, ListedAct, Rules, Sources};

fn stored(files: &[(&str, &str)]) -> Rules {
    let sources = Sources::over_shipped(&[folder_with(files).path().into()]).unwrap();
    assert!(Rules::from_sources(&sources).is_err(), "a folder may not spell it so");
    let rules = Rules::from_stored(&sources).unwrap_or_else(|error| panic!("{error}"));
    assert!(Rules::from_stored(&rules.0.sources).unwrap().0.sources == rules.0.sources, "once is enough");
    rules
}

fn said(rules: &Rules, kind: &str) -> String {
    let kind = &rules.0[rules.0.kind_named(kind).unwrap()];
    let abilities = kind.abilities.iter().map(|it| format!("{} {} {:?}", it.name, it.range, it.outcomes));
    format!("{:?} {:?}", Vec::from_iter(abilities), kind.on_hit)
}

#[test]
fn shoots_inflicts_and_the_acts_shoot_and_steal_become_abilities_and_outcomes() {
    let old = r#"// A comment, with a ) in it.
        Monster(name: "a", glyph: 'a', damage: (2, 4), inflicts: Some((Poisoned, 4)), // another
            shoots: (inflicts: (Snared, 3)), states: {"a": (acts: [Shoot, Steal("gold"), Attack])})"#;
    let heir = r#"(name: "b", extends: "a", damage: (7, 8))"#;
    let plain = r#"(name: "c", glyph: 'c', states: {"a": (acts: [Shoot])})"#;
    let rules = stored(&[("monsters/a.ron", old), ("monsters/b.ron", heir), ("monsters/c.ron", plain)]);

    let new = r#"(name: "a", glyph: 'a', on_hit: [Grant(Poisoned, 4)], states: {"a": ()}, abilities: {
        "shoot": (range: (3, 5), missile: true, outcomes: [Damage((2, 4)), Grant(Snared, 3)]),
        "steal gold": (outcomes: [Steal("gold")])})"#;
    let today = Rules::load(folder_with(&[("monsters/a.ron", new)]).path()).unwrap();
    assert_eq!(said(&rules, "a"), said(&today, "a"));
    let damage = |kind| {
        rules.0[rules.0.kind_named(kind).unwrap()]
            .abilities
            .iter()
            .find_map(|it| crate::inspect::harm_of(&it.outcomes))
            .unwrap()
            .to_string()
    };
    assert_eq!(["a", "b", "c"].map(damage), ["2-4", "7-8", "1-3"]);
    let acts = &rules.0[rules.0.kind_named("a").unwrap()].states[0].acts;
    assert!(
        matches!(&acts[..], [ListedAct::Use(a), ListedAct::Use(b), ListedAct::Attack] if (a.id, b.id) == (0, 1))
    );
}

#[test]
fn spread_and_what_a_thrown_item_inflicts_become_outcomes() {
    let item =
        r#"(name: "a", glyph: '!', consumed: [Spread(Afraid, 15, 7)], thrown: (inflicts: (Snared, 7)))"#;
    let new = r#"(name: "a", glyph: '!', consumed: [Around(7, Not(Player), [Grant(Afraid, 15)])],
        thrown: (on_hit: [Damage((0, 0)), Grant(Snared, 7)]))"#;
    let said = |rules: Rules| {
        let item = &rules.0[rules.0.item_named("a").unwrap()];
        format!("{:?} {:?}", item.consumed, item.thrown.on_hit)
    };
    let today = Rules::load(folder_with(&[("items/a.ron", new)]).path()).unwrap();
    assert_eq!(said(stored(&[("items/a.ron", item)])), said(today));
}

#[test]
fn what_was_in_game_ron_moves_to_the_terrains_and_effects() {
    let game = include_str!("../../tests/fixtures/rules-1/game.ron")
        .replace("(15, 20)", "(31, 32)")
        .replace("(4, 7)", "(41, 42)")
        .replace("wading_noise: 3", "wading_noise: 9")
        .replace("levitation: \"flier\"", "levitation: \"swimmer\"")
        .replace("terrified", "aghast");
    let Rules(rules) = stored(&[("game.ron", &game)]);
    let terrain = |name| &rules[rules.terrain_named(name).unwrap()];
    assert!(format!("{:?}", terrain("lava").each_turn).contains("31") && terrain("lava").plunge.of(100) == 0);
    assert!(format!("{:?}", terrain("trap").on_enter).contains("41") && terrain("water").noise.0 == 9);
    assert_eq!(rules.effect(Effect::new("Levitating")).unwrap().moves.as_ref().unwrap().name, "swimmer");
    let kind = &rules.kinds[0];
    assert_eq!(kind.state(kind.compelled_state(Effect::new("Afraid")).unwrap()).doing, "aghast");
}
