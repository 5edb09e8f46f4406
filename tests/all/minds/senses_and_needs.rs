//! What monsters notice, remember and need, apart from any shipped kind.

use super::play::{HUNTS, monster, plays, rules_with};

#[test]
fn speed_is_energy_that_adds_up_to_whole_acts() {
    let level = "
        ##############################
        #@..........................m#
        ##############################";
    for (speed, steps) in [(50, 6), (75, 9), (100, 12), (150, 18), (200, 24)] {
        let runner = monster('m', &format!(r#"speed: {speed}, states: {{"hunt": (wants: [{HUNTS}])}}"#));
        for mut play in plays(&rules_with(&[runner]), level) {
            play.wait(12);
            assert_eq!(play.at(0), (28 - steps, 1), "at speed {speed}");
        }
    }
}

#[test]
fn wounds_heal_at_the_rate_of_the_kind_and_no_further_than_full() {
    let rules = rules_with(&[
        monster('m', r#"health: 6, regeneration: 3, states: {"asleep": ()}"#),
        monster('n', r#"health: 6, regeneration: 0, states: {"asleep": ()}"#),
    ]);
    let level = r#"
        (legend: {'m': Monster(kind: "m", health: 1), 'n': Monster(kind: "n", health: 1)})
        #######
        #@.m.n#
        #######"#;
    for mut play in plays(&rules, level) {
        play.wait(9);
        assert_eq!(play.monster(0).health, 4);
        play.wait(30);
        assert_eq!((play.monster(0).health, play.monster(1).health), (6, 1));
    }
}

#[test]
fn sound_wakes_a_sleeper_by_walking_distance_and_not_through_walls() {
    let sleeper = r#"
        hearing: 2,
        start: "asleep",
        states: {"asleep": (), "listen": (wants: [(map: "noise", weight: 1.0)])},
        transitions: [(to: "listen", when: [HearsNoise])]"#;
    // The stone carries 8 steps. The sleepers are 10, 11 and 26 steps from where it lands.
    let level = "
        #################
        #@...........mm.#
        ###############.#
        #..m............#
        #################";
    for mut play in plays(&rules_with(&[monster('m', sleeper)]), level) {
        play.wait(3);
        assert_eq!(play.states(0), ["asleep"]);
        play.throw("stone", (3, 1));
        play.wait(3);
        assert_eq!([0, 1, 2].map(|id| play.monster(id).state.as_str()), ["listen", "asleep", "asleep"]);
        assert_eq!(play.at(0), (9, 1));
    }
}

#[test]
fn a_follower_succeeds_a_dead_leader_and_the_rest_follow_it() {
    let member = r#"
        health: 1,
        pack: (succession: true),
        start: "follow",
        states: {
            "follow": (wants: [(map: "leader", weight: 1.0)]),
            "lead": (wants: [(map: "stairs", weight: 1.0)]),
        },
        transitions: [(to: "lead", when: [Leads])]"#;
    let level = "
        ##################
        #@m..............#
        #...m...........>#
        #..m.............#
        ##################";
    for mut play in plays(&rules_with(&[monster('m', member)]), level) {
        play.keys("l");
        play.wait(20);
        assert_eq!(play.now().monsters.len(), 2);
        assert_eq!((play.states(1), play.at(1)), (vec!["lead"], (16, 2)));
        assert_eq!((play.states(2), play.at(2).0), (vec!["follow"], 13));
    }
}

#[test]
fn a_hunter_that_loses_sight_searches_the_last_seen_cell_and_gives_up() {
    let searcher = r#"
        start: "home",
        states: {
            "home": (wants: [(map: "lair", weight: 1.0)]),
            "hunt": (wants: [(map: "player", weight: 1.0)]),
            "search": (wants: [(map: "last_seen", weight: 1.0)]),
        },
        transitions: [
            (to: "hunt", when: [SeesPlayer]),
            (from: ["hunt"], to: "search"),
            (from: ["search"], to: "home", when: [Within("last_seen", 0)]),
        ]"#;
    let level = "
        ###########
        #@.......m#
        #.#########
        #.#########
        #.........#
        ###########";
    for mut play in plays(&rules_with(&[monster('m', searcher)]), level) {
        play.keys(".jjjlllll");
        play.wait(20);
        assert_eq!(play.states(0), ["hunt", "search", "home"]);
        assert_eq!(play.path(0).into_iter().min(), Some((1, 1)));
        assert_eq!(play.at(0), (9, 1));
    }
}

#[test]
fn a_wounded_monster_fetches_a_potion_drinks_it_and_returns_to_the_fight() {
    let drinker = r#"
        health: 10,
        start: "hunt",
        states: {
            "hunt": (wants: [(map: "player", weight: 1.0)]),
            "mend": (acts: [Drink], wants: [(map: "potions", weight: 1.0)]),
        },
        transitions: [(to: "mend", when: [HealthBelow(0.5)]), (to: "hunt")]"#;
    let level = r#"
        (legend: {'m': Monster(kind: "m", health: 2)})
        ###########
        #@..m...!!#
        ###########"#;
    for mut play in plays(&rules_with(&[monster('m', drinker)]), level) {
        play.wait(5);
        assert_eq!((play.at(0), play.monster(0).action, play.monster(0).health), ((8, 1), "drink", 10));
        play.wait_until(7, 0, |monster| monster.action == "attack");
        assert_eq!([8, 9].map(|x| play.lying((x, 1), "healing potion")), [0, 1]);
    }
}
