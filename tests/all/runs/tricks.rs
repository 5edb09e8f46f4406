//! Each trick changes how an encounter ends. The same level is played with it and without.

use downhill::Action;
use downhill::Action::{Close, Move, Shove, Strike, Wait};
use downhill::Direction::{self, East, West};

use super::{STRIKE, game, throw};
use crate::game::support::press;

const SEEDS: u64 = 12;

/// Plays `opening`, then trades blows with whatever comes. Returns in how many games the player lives.
fn survivals(level: &str, opening: &[Action]) -> u64 {
    let survives = |&seed: &u64| {
        let mut game = game(seed, level);
        for action in opening.iter() {
            let _ = game.act(action.clone());
        }
        for _ in 0..40 {
            let _ = Direction::ALL.map(Strike).into_iter().chain([Wait]).any(|it| game.act(it).is_ok());
        }
        game.report().player.health > 0
    };
    (0..SEEDS).filter(survives).count() as u64
}

#[track_caller]
fn assert_decides(level: &str, without: &[Action], with: &[Action]) {
    assert_eq!((survivals(level, without), survivals(level, with)), (0, SEEDS));
}

fn repeated(actions: &[Action], times: usize) -> Vec<Action> {
    actions.iter().cycle().take(actions.len() * times).cloned().collect()
}

#[test]
fn gold_wins_a_fight_with_a_hobgoblin() {
    let level = r#"
        (legend: {'@': Player(health: 10, carries: {"stiletto": 1, "gold": 20})})
        @H.."#;
    assert_decides(level, &[], &repeated(&[throw("gold", 1, 0), STRIKE], 2));
}

#[test]
fn food_wins_a_fight_with_an_ogre() {
    let level = r#"
        (legend: {'@': Player(health: 45, carries: {"stiletto": 1, "haunch": 2})})
        @O.."#;
    assert_decides(level, &[], &repeated(&[throw("haunch", 1, 0), STRIKE], 2));
}

#[test]
fn bait_turns_a_goblin_that_is_already_beside_the_player() {
    let level = r#"
        (legend: {'@': Player(carries: {"gold": 10})})
        .@g...
        ......"#;
    let after = |action: Action| {
        let mut game = game(1, level);
        press(&mut game, ".");
        game.act(action).unwrap();
        game.report().monsters[0].action
    };
    assert_eq!((after(Wait), after(throw("gold", 3, 1))), ("attack", "step"));
}

#[test]
fn a_stone_draws_a_blind_stalker_off_the_stairs() {
    let level = r#"
        (legend: {'@': Player(health: 3, carries: {"stone": 1}), 'B': Monster(kind: "blind stalker", on: "stairs")})
        #########.#
        #########.#
        #.........#
        #@........#
        #.........#
        ###.#######
        ###B#######"#;
    let gets_down = |seed: u64, first: &[Action]| {
        let mut game = game(seed, level);
        let walk = "lljjj>".chars().filter_map(Action::from_key);
        for action in first.iter().cloned().chain(walk) {
            let _ = game.act(action);
        }
        game.depth() == 2 && !game.is_over()
    };
    let misdirection = [vec![throw("stone", 9, 3)], vec![Wait; 7]].concat();
    assert!((0..SEEDS).all(|seed| !gets_down(seed, &[]) && gets_down(seed, &misdirection)));
}

#[test]
fn a_closed_door_keeps_the_wolves_out() {
    let level = "
        ##########
        #..#...ww#
        #.@'...wW#
        #..#...ww#
        ##########";
    assert_decides(&format!("(legend: {{'@': Player(health: 6)}}){level}"), &[], &[Close(East)]);
}

#[test]
fn a_zombie_led_over_traps_never_arrives() {
    let level = r#"
        (legend: {'@': Player(health: 2, carries: {"levitation potion": 1})})
        .^^^^@......z"#;
    let crossing = [vec![Action::Use("levitation potion".into())], vec![Move(West); 5]].concat();
    assert_decides(level, &[], &crossing);
}

#[test]
fn a_shove_into_lava_kills_what_blows_would_not() {
    let level = "(legend: {'@': Player(health: 10)})\n..@H~";
    assert_decides(level, &[], &[Shove(East)]);
}

#[test]
fn the_heavy_can_be_shoved_only_while_distracted() {
    let mut game = game(1, "..@O~");
    assert!(game.act(Shove(East)).unwrap_err().to_string().contains("too heavy"));
    game.act(throw("ration", 3, 0)).unwrap();
    press(&mut game, ".");
    game.act(Shove(East)).unwrap();
    assert!(game.report().monsters[0].health <= 56 - 19 - 15);
}

#[test]
fn sleepers_are_passed_in_leather_and_not_in_plate() {
    let level = |armour: &str| {
        format!(
            r#"(legend: {{'@': Player(carries: {{"{armour}": 1}}), 'O': Monster(kind: "ogre", state: "asleep")}})
            @..........
            .....O....."#
        )
    };
    let walk = vec![Move(East); 10];
    assert_eq!([level("plate coat"), level("leather jerkin")].map(|it| survivals(&it, &walk)), [0, SEEDS]);
}

#[test]
fn the_king_falls_neither_to_steel_alone_nor_to_the_same_trick_twice() {
    let level = r#"
        (legend: {'@': Player(health: 80, carries: {"sword": 1, "mail shirt": 1, "gold": 90})})
        ..###
        .@K~~
        ..###"#;
    assert_eq!(survivals(level, &[]), 0);

    for seed in 0..SEEDS {
        let (mut game, mut shoves) = (game(seed, level), 0);
        for turn in 0..30 {
            let report = game.report();
            let is_beside = report.monsters[0].at == report.player.at + East.step();
            let is_shoved = is_beside && game.act(Shove(East)).is_ok();
            shoves += u32::from(is_shoved);
            _ = is_shoved || game.act(if turn % 4 == 2 { throw("gold", 2, 1) } else { Wait }).is_ok();
        }
        assert_eq!((shoves, &*game.report().monsters[0].kind), (1, "miser king"));
    }
}
