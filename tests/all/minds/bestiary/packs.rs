//! The shipped kinds that follow or lead.

use super::shipped;

#[test]
fn wolves_fan_out_and_surround_the_player() {
    let level = "
        ###############
        #.............#
        #..........w..#
        #...@......ww.#
        #..........wW.#
        #.............#
        ###############";
    for mut play in shipped(level) {
        play.wait(20);
        assert!((0..5).all(|id| play.monster(id).action == "attack"), "{:?}", play.now());
        let rows: Vec<i32> = (0..4).map(|id| play.at(id).1).collect();
        assert!(rows.contains(&2) && rows.contains(&4), "{rows:?}");
    }
}

#[test]
fn wolves_run_when_their_leader_dies() {
    let level = r#"
        (legend: {'W': Monster(kind: "dire wolf", health: 1)})
        ####################
        #@W.ww.............#
        ####################"#;
    for mut play in shipped(level) {
        play.keys("l");
        play.wait(30);
        for id in [1, 2] {
            assert_eq!(play.states(id), ["flee", "cower"]);
            assert!(play.steps_from_player(id) > 10);
        }
    }
}

#[test]
fn a_dire_wolf_howls_once_and_brings_wolves_that_have_not_seen_the_player() {
    let level = "
        ############
        #@......W..#
        ##########.#
        #########ww#
        ############";
    for mut play in shipped(level) {
        play.wait(20);
        assert_eq!((play.times(0, "call"), play.states(0)), (1, vec!["howl", "hunt"]));
        assert_eq!(play.states(1), ["follow", "search", "hunt"]);
    }
}

#[test]
fn rats_sleep_until_their_king_is_killed_and_the_next_takes_over() {
    let level = r#"
        (legend: {'r': Monster(kind: "rat", health: 1)})
        ############
        #@...r.#.rr#
        ######.###.#
        ######.....#
        ############"#;
    for mut play in shipped(level) {
        play.wait(10);
        assert!((0..3).all(|id| play.states(id) == ["asleep"]));
        play.throw("dagger", (5, 1));
        play.throw("stone", (6, 1));
        play.wait(2);
        assert_eq!(play.now().monsters.len(), 2);
        assert_eq!([1, 2].map(|id| play.monster(id).state.as_str()), ["wander", "follow"]);
    }
}

#[test]
fn wasps_sting_near_their_queen_and_turn_back_when_the_player_retreats() {
    let level = "
        ############################
        #.v........................#
        #Q.v......@................#
        #.v........................#
        ############################";
    for mut play in shipped(level) {
        play.wait(10);
        assert_eq!(play.states(2), ["swarm"]);
        play.keys("hhh");
        play.wait_until(5, 2, |wasp| wasp.action == "attack");
        play.keys(&"l".repeat(18));
        play.wait(20);
        assert_eq!(play.states(2), ["swarm", "sting", "swarm"]);
        assert!(play.monster(2).at.steps_to(play.monster(1).at) <= 3);
    }
}

#[test]
fn a_wasp_queen_keeps_to_her_nest_and_her_death_leaves_the_swarm_dazed() {
    let level = r#"
        (legend: {'Q': Monster(kind: "wasp queen", health: 1)})
        ############
        #v.........#
        #..Q......@#
        #v.........#
        ############"#;
    for mut play in shipped(level) {
        play.wait(10);
        assert_eq!(play.path(1), [(3, 2); 10]);
        play.throw("dagger", (3, 2));
        play.wait(1);
        assert_eq!([0, 2].map(|id| play.monster(id).state.as_str()), ["dazed"; 2]);
    }
}
