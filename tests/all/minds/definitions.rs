//! What a designer can do in RON alone.

use std::collections::BTreeSet;
use std::path::Path;

use downhill::{Level, Rules, Setup, Terrain};

use super::play::{HUNTS, Play, monster, plays, rules_with, wanting};

#[test]
fn a_weight_given_as_a_range_differs_between_individuals() {
    // Above 1.0 the gold wins, and below it the player does.
    let rules = rules_with(&[wanting('m', &[HUNTS, r#"(map: "gold", weight: (0.2, 1.8), range: 9)"#])]);
    let level = format!("#@.........#\n{}", "#.##########\n#.....m...$#\n".repeat(16));
    for mut play in plays(&rules, &level) {
        play.wait(3);
        let columns: BTreeSet<i32> = play.now().monsters.iter().map(|monster| monster.at.x).collect();
        assert_eq!(columns, BTreeSet::from([3, 9]));
    }
}

#[test]
fn a_file_that_extends_another_changes_only_what_it_gives() {
    let rules = rules_with(&[
        monster('m', &format!(r#"health: 13, speed: 50, states: {{"hunt": (wants: [{HUNTS}])}}"#)),
        monster('n', r#"extends: "m", speed: 200"#),
    ]);
    let level = "
        #####################
        #m........@........n#
        #####################";
    for mut play in plays(&rules, level) {
        play.wait(4);
        assert_eq!((play.at(0), play.at(1)), ((3, 1), (11, 1)));
        assert_eq!(play.monster(1).health, 13);
    }
}

#[test]
fn the_example_moth_takes_the_near_potion_and_settles_over_the_lava() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/moths");
    let level = Level::open(folder.join("cellar.txt")).unwrap();
    let mut play = Play::new(&Rules::load(&folder).unwrap(), Setup::new(1).level(level));
    play.wait(20);
    let moth = play.monster(0);
    assert_eq!(moth.carries[0].kind, "healing potion");
    assert_eq!((play.game.terrain(moth.at), moth.action), (Terrain::Lava, "wait"));
}

#[test]
fn every_built_in_map_is_wanted_or_shunned_by_a_shipped_kind_or_an_example() {
    let maps = "player gold lava unwatched_gold potions food ammo stairs traps noise last_seen shot cover \
                leader kin lair wander attacker safety quarry foes rally route behind marked unmarked line_of_fire";
    let folders = ["assets/monsters", "assets/habits", "assets/effects", "examples/classics/monsters"];
    let paths = folders
        .iter()
        .flat_map(|it| std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(it).read_dir().unwrap());
    let files: String = paths.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    for map in maps.split_whitespace() {
        assert!(files.contains(&format!(r#"(map: "{map}", weight:"#)), "no kind cares about {map}");
    }
}
