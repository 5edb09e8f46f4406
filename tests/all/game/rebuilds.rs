//! A map is filled only when it is read and what it is made from has changed.

use downhill::field::Cell;
use downhill::{Action, Direction, Game, Terrain};

use super::support::{CHASER, press, rules_with, start};

const NONE: [&str; 0] = [];

/// It reads three maps, and never moves.
const WATCHER: &str = r#"(name: "watcher", glyph: 'x', speed: 0, states: {"watch": (wants: [
    (map: "player", weight: 1.0), (map: "gold", weight: 1.0), (map: "lava", weight: -1.0, range: 3)])})"#;
const COWARD: &str = r#"(name: "coward", glyph: 'y', damage: (0, 0),
    states: {"flee": (wants: [(map: "player", weight: -1.0)])})"#;

const HALL: &str = "
####################
#@.$..............x#
#.............~..$.#
#+##################
#..................#
####################";

fn hall(monster: &str) -> Game {
    start(&rules_with(&[monster]), HALL)
}

#[test]
fn the_start_builds_only_the_maps_that_are_read() {
    assert_eq!(hall(WATCHER).report().rebuilt, ["player", "gold", "lava"]);
}

#[test]
fn nothing_is_rebuilt_while_the_player_waits_and_monsters_walk() {
    let mut game = start(&rules_with(&[WATCHER, CHASER, COWARD]), "@...y....~..$..........c...x");
    let before = game.report().monsters;
    for _ in 0..10 {
        assert_eq!(press(&mut game, ".").rebuilt, NONE);
    }
    assert_ne!(game.report().monsters[0].at, before[0].at);
}

#[test]
fn a_step_rebuilds_only_the_players_maps() {
    let mut game = start(&rules_with(&[WATCHER, COWARD]), "@...y....x.$.~");
    assert_eq!(press(&mut game, "l").rebuilt, ["player", "player/flee"]);
    assert_eq!(press(&mut game, ".").rebuilt, NONE);
}

#[test]
fn the_players_pickup_rebuilds_the_gold_map_once() {
    let mut game = hall(WATCHER);
    assert_eq!(press(&mut game, "l").rebuilt, ["player"]);
    assert_eq!(press(&mut game, "l").rebuilt, ["player", "gold"]);
    assert_eq!(press(&mut game, ".").rebuilt, NONE);
}

#[test]
fn a_monsters_pickup_rebuilds_the_gold_map_on_the_next_turn() {
    let miser = r#"(name: "miser", glyph: 'm', states: {"loot": (wants: [(map: "gold", weight: 1.0)])})"#;
    let mut game = start(&rules_with(&[miser]), "@#m.$.....$");
    let pickup = press(&mut game, "..");
    assert_eq!((pickup.monsters[0].carries.len(), pickup.rebuilt.len()), (1, 0));
    assert_eq!(press(&mut game, ".").rebuilt, ["gold"]);
    assert_eq!(press(&mut game, ".").rebuilt, NONE);
}

#[test]
fn dropping_another_item_leaves_the_gold_map_alone() {
    let level = format!("(legend: {{'@': Player(carries: {{\"stone\": 1, \"gold\": 5}})}}){HALL}");
    let mut game = start(&rules_with(&[WATCHER]), &level);
    game.act(Action::Drop("stone".into())).unwrap();
    assert_eq!(game.report().rebuilt, NONE);
    game.act(Action::Drop("gold".into())).unwrap();
    assert_eq!(game.report().rebuilt, ["gold"]);
}

#[test]
fn working_a_door_rebuilds_every_map_that_is_read() {
    let mut game = hall(WATCHER);
    assert_eq!(press(&mut game, "jj").rebuilt, ["player", "gold", "lava"]);
    assert_eq!(game.terrain(Cell::new(1, 3)), Terrain::OpenDoor);
    assert_eq!(press(&mut game, ".").rebuilt, NONE);
    game.act(Action::Close(Direction::South)).unwrap();
    assert_eq!(game.report().rebuilt, ["player", "gold", "lava"]);
}

#[test]
fn a_map_is_not_built_until_a_state_reads_it() {
    let mut game = hall(
        r#"(name: "sleeper", glyph: 'x', start: "sleep",
            states: {"sleep": (), "loot": (wants: [(map: "gold", weight: 1.0), (map: "lava", weight: 0.0)])},
            transitions: [(to: "loot", when: [InStateFor(4)])])"#,
    );
    assert_eq!(game.report().rebuilt, NONE);
    for _ in 0..3 {
        assert_eq!(press(&mut game, "l").rebuilt, NONE);
    }
    assert_eq!(press(&mut game, "l").rebuilt, ["gold"]);
}

#[test]
fn monsters_that_remember_one_cell_share_one_map() {
    let seeker = r#"(name: "seeker", glyph: 's', sight: 0,
        states: {"seek": (wants: [(map: "last_seen", weight: 1.0)])})"#;
    let level = r#"(legend: {
            '1': Monster(kind: "seeker", last_seen: (2, 0)),
            '2': Monster(kind: "seeker", last_seen: (3, 1)),
        })
@#..........1..1
##.......2.....1"#;
    let mut game = start(&rules_with(&[seeker]), level);
    assert_eq!(game.report().rebuilt, ["last_seen/2,0", "last_seen/3,1"]);
    for _ in 0..5 {
        let report = press(&mut game, ".");
        assert_eq!((report.monsters[0].action, report.rebuilt.len()), ("step", 0));
    }
}

#[test]
fn ways_of_moving_share_a_map_unless_the_level_tells_them_apart() {
    let rules = rules_with(&[CHASER, r#"(name: "bat", extends: "chaser", glyph: 'b', moves: "flier")"#]);
    assert_eq!(start(&rules, "@....cb").report().rebuilt, ["player"]);
    let mut over_lava = start(&rules, "@=~..cb").report().rebuilt;
    over_lava.sort();
    assert_eq!(over_lava, ["player", "player/flier"]);
}
