//! A lone monster, on small levels where the plain sum of maps goes wrong.

use super::play::{FLEES, HUNTS, Play, Xy, along, monster, plays, rules_with, wanting};

const WANTS_GOLD: &str = r#"(map: "gold", weight: 1.0)"#;
const SHUNS_LAVA: &str = r#"(map: "lava", weight: -1.5, range: 3)"#;

/// The level after `turns`, with `m` wanting these things.
fn after(turns: usize, wants: &[&str], level: &str) -> impl Iterator<Item = Play> + use<> {
    plays(&rules_with(&[wanting('m', wants)]), level).map(move |mut play| {
        play.wait(turns);
        play
    })
}

/// It first stands at `end` on `turn`, and never leaves.
#[track_caller]
fn assert_rests(play: &Play, end: Xy, turn: usize) {
    let path = play.path(0);
    assert_eq!(path.iter().position(|&at| at == end), Some(turn - 1), "{path:?}");
    assert!(path[turn..].iter().all(|&at| at == end), "{path:?}");
}

#[test]
fn a_tug_of_war_goes_to_the_lead() {
    let level = "
        #################
        #@.......m.....$#
        #################";
    for play in after(7, &[HUNTS, WANTS_GOLD], level) {
        assert_eq!(play.path(0), along(1, (2..=8).rev()));
        assert_eq!(play.lying((15, 1), "gold"), 10);
    }
}

#[test]
fn greed_with_a_range_takes_the_near_pile_and_leaves_the_far_one() {
    let level = "
        #####################
        #@.......m.........$#
        ######.##############
        ######$##############
        #####################";
    for play in after(11, &[HUNTS, r#"(map: "gold", weight: 2.0, range: 6)"#], level) {
        let detour = [(8, 1), (7, 1), (6, 1), (6, 2), (6, 3), (6, 2), (6, 1), (5, 1), (4, 1), (3, 1), (2, 1)];
        assert_eq!(play.path(0), detour);
        assert_eq!((play.lying((6, 3), "gold"), play.lying((19, 1), "gold")), (0, 10));
    }
}

#[test]
fn a_walker_goes_round_lava() {
    let level = "
        #############
        #...........#
        #.....~.....#
        #.....~.....#
        #@....~....m#
        #############";
    for play in after(9, &[HUNTS], level) {
        assert_eq!(play.path(0), [(10, 4), (9, 4), (8, 3), (7, 2), (6, 1), (5, 1), (4, 1), (3, 2), (2, 3)]);
    }
}

#[test]
fn a_commitment_carries_a_hunter_past_what_it_fears() {
    let level = "
        #################
        #######~#########
        #@.............m#
        #################";
    for play in after(13, &[HUNTS, SHUNS_LAVA], level) {
        assert_eq!(play.path(0), along(2, (2..=14).rev()));
    }
}

#[test]
fn gold_out_of_reach_changes_nothing_at_any_weight() {
    let level = "
        ###########
        #@....m#$.#
        ###########";
    for weight in ["0.5", "0.0", "-0.5"] {
        for play in after(4, &[HUNTS, &format!(r#"(map: "gold", weight: {weight}, range: 6)"#)], level) {
            assert_eq!(play.path(0), along(1, (2..=5).rev()), "at weight {weight}");
        }
    }
}

#[test]
fn flight_leads_past_the_player_and_out_of_the_door() {
    let level = "
        #########################
        ##.######################
        ##.######################
        #.m.#####################
        #.@.'...................#
        #...###################.#
        #######################.#
        #.......................#
        #########################";
    for play in after(60, &[FLEES], level) {
        assert_eq!(play.path(0)[..2], [(3, 4), (4, 4)]);
        assert_rests(&play, (1, 7), 46);
    }
}

#[test]
fn flight_takes_the_open_way_when_the_player_blocks_the_better_one() {
    let level = "
        #########################
        #......m@...............#
        #...###################.#
        #...###################.#
        #######################.#
        ############............#
        #########################";
    for play in after(20, &[FLEES], level) {
        assert_eq!(play.path(0)[..4], along(1, (3..=6).rev()));
        assert!([(3, 3), (1, 1)].contains(&play.at(0)), "{:?}", play.path(0));
        assert_rests(&play, play.at(0), 6);
    }
}

#[test]
fn flight_finds_the_way_out_of_an_alcove() {
    let level = "
        #################
        #@..............#
        #####m###########
        #################";
    for play in after(20, &[FLEES], level) {
        assert_eq!(play.path(0)[0], (5, 1));
        assert_rests(&play, (15, 1), 11);
    }
}

#[test]
fn the_timid_do_not_pace_at_the_edge_of_sight() {
    let timid = r#"
        sight: 8,
        start: "loot",
        states: {
            "loot": (wants: [(map: "unwatched_gold", weight: 1.0)]),
            "flee": (wants: [(map: "player", weight: -1.0)]),
        },
        transitions: [(to: "flee", when: [SeesPlayer]), (to: "loot", when: [UnseenFor(10)])]"#;
    let level = "
        #####################
        #@.$....m...........#
        #####################";
    for mut play in plays(&rules_with(&[monster('m', timid)]), level) {
        play.wait(60);
        assert_rests(&play, (19, 1), 11);
        assert_eq!(play.states(0), ["flee", "loot"]);
    }
}

#[test]
fn an_archer_comes_round_the_wall_for_a_clear_shot() {
    let archer = monster(
        'm',
        r#"abilities: {"shoot": (range: (3, 5), missile: true, outcomes: [Strike])}, states: {"aim": (acts: [UseAny], wants: [(map: "shot", weight: 1.0)])}"#,
    );
    let level = "
        ###########
        #@.#....m.#
        #..#.######
        #....######
        #..########
        #..########
        ###########";
    for mut play in plays(&rules_with(&[archer]), level) {
        play.wait_until(15, 0, |archer| archer.action == "shoot");
        assert!(play.at(0).0 <= 2, "{}", play.story(0, 0));
        assert!((3..=5).contains(&play.steps_from_player(0)));
    }
}

#[test]
fn flight_comes_to_rest_beside_what_it_shuns() {
    let level = "
        #############
        #@..m......~#
        #############";
    for play in after(40, &[FLEES, SHUNS_LAVA], level) {
        assert_rests(&play, (10, 1), 6);
    }
}

#[test]
fn a_looter_takes_the_gold_underfoot_and_goes_for_the_next_pile() {
    let level = r#"
        (legend: {'@': Player(carries: {"gold": 10})})
        ############
        #@..m.....$#
        ############"#;
    for mut play in plays(&rules_with(&[wanting('m', &[WANTS_GOLD])]), level) {
        play.throw("gold", (4, 1));
        assert_eq!((play.at(0), play.monster(0).action), ((4, 1), "take"));
        play.wait(6);
        assert_eq!(play.path(0)[1..], along(1, 5..=10));
        assert_eq!(play.monster(0).carries[0].count, 5 + 10);
    }
}
