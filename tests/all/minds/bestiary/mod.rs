//! Each shipped kind does what its description says. Kinds that live in packs have their own file.

use downhill::{Rules, Terrain};

use super::play::{Play, plays};

mod packs;

fn shipped(level: &str) -> impl Iterator<Item = Play> + use<> {
    plays(&Rules::shipped(), level)
}

#[test]
fn an_archer_keeps_its_range_runs_out_and_goes_for_its_arrows() {
    let level = "
        ##############
        #............#
        #.....@.a....#
        #............#
        ##############";
    for mut play in shipped(level) {
        play.wait_until(12, 0, |archer| archer.carries.is_empty());
        assert_eq!((play.times(0, "shoot"), play.lying((6, 2), "arrow")), (4, 4));
        assert_eq!(play.steps_from_player(0), 3);
        // Off the arrows, and away from the archer.
        play.keys("hhhh");
        play.wait_until(15, 0, |archer| archer.action == "shoot");
        assert_eq!(play.states(0), ["aim", "fetch", "aim"]);
    }
}

#[test]
fn an_archer_with_every_firing_position_taken_stops_hovering_and_queues() {
    let level = "
        ###########
        #@zzzzz..a#
        ###########";
    for mut play in shipped(level) {
        play.wait(30);
        assert_eq!((play.states(5), play.at(5)), (vec!["aim", "press"], (7, 1)));
    }
}

#[test]
fn a_blind_stalker_passes_the_player_to_get_to_a_thrown_stone() {
    let level = "
        ################
        #B.............#
        #..............#
        #..............#
        #.....@........#
        ################";
    for mut play in shipped(level) {
        play.throw("stone", (12, 1));
        play.wait_until(11, 0, |stalker| stalker.at == (12, 1).into());
        assert_eq!(play.states(0), ["track"]);
    }
}

#[test]
fn a_drake_leaves_its_hoard_for_a_thrown_coin_and_brings_it_home() {
    let level = r#"
        (legend: {'@': Player(carries: {"gold": 10})})
        ################
        #D.............#
        #..............#
        #.............@#
        ################"#;
    for mut play in shipped(level) {
        play.wait(20);
        assert_eq!((play.at(0), play.lying((1, 1), "gold")), ((1, 1), 120));
        play.throw("gold", (8, 1));
        play.wait(30);
        assert_eq!(play.states(0), ["return", "guard", "fetch", "return", "guard"]);
        assert_eq!((play.at(0), play.lying((1, 1), "gold")), ((1, 1), 125));
    }
}

#[test]
fn an_eel_bites_at_the_edge_of_the_water_and_never_leaves_it() {
    let level = "
        ##########
        #...=====#
        #.@.====e#
        #...=====#
        ##########";
    for mut play in shipped(level) {
        play.wait(10);
        assert_eq!(play.times(0, "attack"), 0);
        play.keys("l");
        play.wait_until(6, 0, |eel| eel.action == "attack");
        play.keys("h");
        play.wait(10);
        assert_eq!(play.times(0, "attack"), 1);
        assert!(play.life(0).all(|eel| play.game.terrain(eel.at) == Terrain::Water));
    }
}

#[test]
fn a_hungry_ghoul_eats_a_corpse_before_it_hunts() {
    let level = r#"
        (legend: {'%': Item(kind: "corpse")})
        ###########
        #@..G....%#
        ###########"#;
    for mut play in shipped(level) {
        play.wait_until(6, 0, |ghoul| ghoul.action == "eat");
        play.wait(5);
        assert_eq!((play.at(0), play.lying((9, 1), "corpse")), ((9, 1), 0));
        play.wait_until(12, 0, |ghoul| ghoul.action == "attack");
        assert_eq!(play.states(0), ["feed", "hunt"]);
    }
}

#[test]
fn a_goblin_turns_from_the_player_for_gold_thrown_past_it() {
    let level = r#"
        (legend: {'@': Player(carries: {"gold": 10})})
        ############
        #@.....g...#
        #..........#
        #..........#
        ############"#;
    for mut play in shipped(level) {
        play.wait(3);
        play.throw("gold", (8, 3));
        play.wait_until(15, 0, |goblin| goblin.action == "attack");
        assert_eq!(play.lying((8, 3), "gold"), 0);
        assert_eq!(play.monster(0).carries[0].kind, "gold");
    }
}

#[test]
fn a_wounded_goblin_runs_for_a_potion() {
    let level = r#"
        (legend: {'g': Monster(kind: "goblin", health: 2)})
        ################
        #@.g...........#
        #######.########
        #######!########
        ################"#;
    for mut play in shipped(level) {
        play.wait_until(12, 0, |goblin| goblin.action == "drink");
        assert_eq!((play.states(0), play.monster(0).health), (vec!["flee"], 9));
    }
}

#[test]
fn a_hobgoblin_turns_only_for_gold_within_four_steps() {
    let far = "
        ############
        #@...H....$#
        ############";
    let near = "
        ############
        #@...H...$.#
        ############";
    for (level, piles_taken) in [(far, 0), (near, 1)] {
        for mut play in shipped(level) {
            play.wait_until(18, 0, |hobgoblin| hobgoblin.action == "attack");
            assert_eq!(play.monster(0).carries.len(), piles_taken, "{level}");
        }
    }
}

#[test]
fn a_hurt_jackal_limps_off_heals_and_only_then_comes_back() {
    let level = r#"
        (legend: {'j': Monster(kind: "jackal", health: 1)})
        ####################
        #@.j...............#
        ####################"#;
    for mut play in shipped(level) {
        play.wait(10);
        assert!((4..13).contains(&play.at(0).0), "it flees, but slower than the player");
        play.wait_until(60, 0, |jackal| jackal.state == "wander");
        assert_eq!((play.states(0), play.monster(0).health), (vec!["flee", "hide", "wander"], 5));
    }
}

#[test]
fn a_kobold_runs_for_a_brute_who_comes_to_where_the_player_was() {
    let level = "
        ##########################
        #@..k...................H#
        ##########################";
    for mut play in shipped(level) {
        play.wait_until(35, 0, |kobold| kobold.action == "call");
        play.wait_until(30, 1, |brute| brute.action == "attack");
        assert_eq!(play.states(0)[..3], ["run", "tell", "flee"]);
        assert!(play.states(1).ends_with(&["search", "hunt"]), "{:?}", play.states(1));
    }
}

#[test]
fn a_lurker_slides_out_of_sight_and_springs_when_the_player_comes_close() {
    let level = "
        ############
        #@......l..#
        ########.###
        ########.###
        ############";
    for mut play in shipped(level) {
        play.wait(10);
        assert_eq!((play.states(0), play.at(0)), (vec!["lurk"], (8, 2)));
        play.keys("lllllll");
        play.wait(2);
        assert_eq!(play.states(0), ["lurk", "spring", "hunt"]);
        assert!(play.times(0, "attack") >= 2);
    }
}

#[test]
fn a_hurt_salamander_heals_in_the_lava_and_comes_out_again() {
    let level = r#"
        (legend: {'s': Monster(kind: "salamander", health: 4)})
        ###########
        #@.s....~~#
        ###########"#;
    for mut play in shipped(level) {
        play.wait(15);
        assert_eq!(play.game.terrain(play.monster(0).at), Terrain::Lava);
        play.wait_until(60, 0, |salamander| salamander.action == "attack");
        assert_eq!(play.monster(0).health, 22);
    }
}

#[test]
fn a_sentinel_can_be_drawn_off_the_stairs_and_marches_back() {
    let level = "
        ########################
        #>.S....@..............#
        ########################";
    for mut play in shipped(level) {
        play.wait(10);
        assert_eq!(play.at(0), (1, 1));
        play.keys("hhh");
        play.keys(&"l".repeat(17));
        play.wait(40);
        assert_eq!(play.states(0), ["return", "guard", "hunt", "return", "guard"]);
        assert!(play.path(0).contains(&(6, 1)));
        assert_eq!(play.at(0), (1, 1));
    }
}

#[test]
fn a_spider_sleeps_until_the_player_is_close_then_snares_and_bites() {
    let level = "
        ##########
        #...@..p.#
        ##########";
    for mut play in shipped(level) {
        play.wait(10);
        assert_eq!(play.states(0), ["asleep"]);
        play.keys("l");
        play.wait_until(2, 0, |spider| spider.action == "shoot");
        assert!(!play.attempt(downhill::Action::from_key('h').unwrap()), "the player is snared");
        play.wait_until(3, 0, |spider| spider.action == "attack");
        assert_eq!(play.times(0, "shoot"), 1);
    }
}

#[test]
fn a_thief_steals_and_hoards_at_a_lair_that_the_player_can_raid() {
    let level = r#"
        (legend: {'@': Player(carries: {"gold": 30, "sword": 1})})
        ###########
        #@.......t#
        ###########"#;
    for mut play in shipped(level) {
        play.wait_until(25, 0, |thief| thief.action == "stash");
        assert_eq!((play.times(0, "steal"), play.lying((9, 1), "gold")), (1, 30));
        while play.now().player.at.x < 9 {
            play.keys("l");
        }
        assert!(play.now().player.carries.iter().any(|it| it.kind == "gold" && it.count == 30));
    }
}

#[test]
fn a_zombie_comes_for_an_unseen_player_through_doors_and_over_traps() {
    let level = "
        ################
        #@.....+..^...z#
        ########.#.#####
        ########...#####
        ################";
    for mut play in shipped(level) {
        play.wait_until(20, 0, |zombie| zombie.action == "attack");
        assert_eq!(play.times(0, "open"), 1);
        assert!(play.monster(0).health < 14);
    }
}

#[test]
fn an_ogre_eats_a_kobold() {
    let level = r#"
        (legend: {'O': Monster(kind: "ogre"), 'k': Monster(kind: "kobold")})
        #####
        #@#O#
        ###k#
        #####"#;
    for mut play in shipped(level) {
        play.wait_until(80, 0, |ogre| ogre.action == "eat");
        assert_eq!(play.now().monsters.len(), 1);
    }
}

#[test]
fn a_reaver_counts_faster_than_a_hobgoblin() {
    let delay = |glyph: char| {
        let level = format!("(legend: {{'@': Player(carries: {{\"gold\": 10}})}})\n@{glyph}");
        let mut play = shipped(&level).next().unwrap();
        play.wait(1);
        play.throw("gold", (1, 0));
        play.wait_until(9, 0, |it| it.action == "attack");
        play.now().turn
    };
    assert_eq!(delay('R') + 2, delay('H'));
}

#[test]
fn the_miser_king_calls_his_guards_and_stoops_for_a_coin() {
    let level = r#"
        (legend: {'@': Player(carries: {"gold": 10}), 'R': Monster(kind: "reaver", state: "asleep")})
        ###########
        #@....K..R#
        ###########"#;
    for mut play in shipped(level) {
        play.wait_until(12, 0, |king| king.action == "attack");
        play.throw("gold", (2, 1));
        play.wait(2);
        assert_eq!(play.states(0), ["roar", "hunt", "grab"]);
        assert_eq!(play.monster(1).state, "hunt");
    }
}

#[test]
fn a_cave_hare_runs_into_a_dead_end_and_leaves_a_haunch() {
    let level = "
        ##########
        #........#
        #.########
        #.@.h..###
        ##########";
    for mut play in shipped(level) {
        play.keys("lll");
        assert_eq!(play.at(0), (6, 3));
        play.keys("ll");
        assert!(play.lying((6, 3), "haunch") == 1 || play.now().player.at == (6, 3).into());
    }
}
