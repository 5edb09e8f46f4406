//! Monsters in each other's way.

use super::play::{FLEES, HUNTS, along, monster, plays, rules_with, wanting};

#[test]
fn kin_part_once_and_do_not_run_from_themselves() {
    let level = "
        ###########
        #.......#@#
        #.......###
        #..mm...#
        #.......#
        #.......#
        #########";
    for mut play in plays(&rules_with(&[wanting('m', &[r#"(map: "kin", weight: -1.0, range: 2)"#])]), level) {
        play.wait(10);
        assert_eq!(play.path(0), [(2, 3); 10]);
        assert_eq!(play.path(1), [(4, 3); 10]);
    }
}

#[test]
fn a_fourth_attacker_goes_round_the_other_three() {
    let level = "
        #########
        #.......#
        #...m...#
        #..@mm..#
        #...m...#
        #.......#
        #########";
    for mut play in plays(&rules_with(&[wanting('m', &[HUNTS])]), level) {
        play.wait(4);
        let (north, south) = ([(5, 2), (5, 1), (4, 1), (3, 2)], [(5, 4), (5, 5), (4, 5), (3, 4)]);
        assert!(play.path(2) == north || play.path(2) == south, "{:?}", play.path(2));
        assert_eq!([0, 1, 3].map(|id| play.times(id, "attack")), [4; 3]);
    }
}

#[test]
fn a_fourth_attacker_tries_the_other_side_when_one_is_walled_off() {
    let level = "
        #########
        #.......#
        #...m...#
        #..@mm..#
        #...m...#
        #########";
    for mut play in plays(&rules_with(&[wanting('m', &[HUNTS])]), level) {
        play.wait_until(8, 2, |fourth| fourth.action == "attack");
    }
}

#[test]
fn a_hunter_trades_places_with_a_sleeper_in_a_corridor() {
    let rules = rules_with(&[wanting('m', &[HUNTS]), monster('z', r#"states: {"asleep": ()}"#)]);
    let level = "
        ###########
        #@...z...m#
        #.#######.#
        #.........#
        ###########";
    for mut play in plays(&rules, level) {
        play.wait(7);
        assert_eq!(play.path(1), along(1, (2..=8).rev()));
        assert_eq!(play.path(0)[2..], [(5, 1), (6, 1), (6, 1), (6, 1), (6, 1)]);
    }
}

#[test]
fn a_queue_moves_off_from_its_front_and_shares_one_map() {
    // Ids run from the west, so the queue heads east to put the first made at its back.
    let level = r#"
        (legend: {'m': Monster(kind: "m", last_seen: (13, 1))})
        ###############
        #...mmm.......#
        #############.#
        #############.#
        #############@#
        ###############"#;
    for mut play in plays(&rules_with(&[wanting('m', &[r#"(map: "last_seen", weight: 1.0)"#])]), level) {
        play.wait(7);
        assert_eq!([0, 1, 2].map(|id| play.at(id)), [(11, 1), (12, 1), (13, 1)]);
        let rebuilt = play.history.iter().flat_map(|report| &report.rebuilt);
        assert_eq!(rebuilt.filter(|map| map.starts_with("last_seen")).count(), 1);
    }
}

#[test]
fn two_that_meet_head_on_trade_places_once() {
    let level = "
        ################
        #@..f..m.......#
        ################";
    for mut play in plays(&rules_with(&[wanting('m', &[HUNTS]), wanting('f', &[FLEES])]), level) {
        play.wait(20);
        assert_eq!((play.at(0), play.at(1)), ((14, 1), (2, 1)));
        assert_eq!((play.times(0, "step"), play.times(1, "step")), (10, 5));
    }
}

#[test]
fn a_hunter_does_not_jump_a_queue_that_ends_at_the_player() {
    let rules = rules_with(&[wanting('m', &[HUNTS]), wanting('q', &[r#"(map: "last_seen", weight: 1.0)"#])]);
    let level = "
        #########
        #@qqq..m#
        #########";
    for mut play in plays(&rules, level) {
        play.wait(20);
        assert_eq!([0, 1, 2, 3].map(|id| play.at(id))[..], along(1, 2..=5));
    }
}

#[test]
fn a_blocked_monster_settles_though_its_state_keeps_changing() {
    let fickle = format!(
        r#"start: "one",
        states: {{"one": (wants: [{HUNTS}]), "other": (wants: [{HUNTS}])}},
        transitions: [(from: ["one"], to: "other"), (to: "one")]"#
    );
    let level = "
        #######
        ####..#
        #@mmm.#
        ####f.#
        #######";
    for mut play in plays(&rules_with(&[wanting('m', &[HUNTS]), monster('f', &fickle)]), level) {
        play.wait(30);
        assert!(play.times(3, "step") > 0);
        assert!(play.life(3).skip(20).all(|it| it.action == "wait"), "{}", play.story(3, 0));
    }
}

#[test]
fn a_hunter_gets_past_a_queue_for_occupied_stairs() {
    let rules = rules_with(&[wanting('m', &[HUNTS]), wanting('q', &[r#"(map: "stairs", weight: 1.0)"#])]);
    let level = "
        ################
        #@....>qqqq...m#
        ################";
    for mut play in plays(&rules, level) {
        play.wait_until(30, 4, |hunter| hunter.action == "attack");
        play.wait(20);
        let mut queue = [0, 1, 2, 3].map(|id| play.at(id));
        queue.sort_unstable();
        assert_eq!(queue[..], along(1, 6..=9));
    }
}
