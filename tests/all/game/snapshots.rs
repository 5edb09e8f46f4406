//! A snapshot holds the whole run, and outlives a change of rules.

use downhill::field::Cell;
use downhill::{Action, Direction, Game, Level, Rules, Setup, Snapshot};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::support::{CHASER, Folder, assert_mentions, press, rules_with, start};

fn through_json(game: &Game) -> Game {
    let snapshot: Snapshot = serde_json::from_str(&serde_json::to_string(&game.snapshot()).unwrap()).unwrap();
    Game::restore(game.rules(), &snapshot).unwrap()
}

fn random_action(game: &Game, dice: &mut StdRng) -> Action {
    let (player, direction) = (game.report().player, Direction::ALL[dice.random_range(0..8)]);
    match (dice.random_range(0..20), player.carries.last()) {
        (0, Some(item)) => Action::Throw(item.kind.clone(), player.at + direction.step() + direction.step()),
        (1, _) => Action::Close(direction),
        (2, _) => Action::Wait,
        (3..=8, _) => Action::Move(direction),
        _ => Action::Explore,
    }
}

/// Plays one game straight through, and beside it one that is restored at random turns.
fn assert_restoring_changes_nothing(rules: &Rules, setup: Setup, turns: u32) -> Game {
    let [mut straight, mut restored] =
        [setup.clone(), setup].map(|setup| Game::new(rules, setup.invulnerable(true)).unwrap());
    let mut dice = StdRng::seed_from_u64(straight.hash());
    while straight.turn() < turns {
        for action in [Action::Descend, random_action(&straight, &mut dice)] {
            assert_eq!(straight.act(action.clone()), restored.act(action));
        }
        for (expected, found) in straight.report().monsters.iter().zip(&restored.report().monsters) {
            assert_eq!(expected, found, "turn {}", straight.turn());
        }
        if dice.random_range(0..12) == 0 {
            restored = through_json(&restored);
        }
    }
    assert_eq!(straight.hash(), restored.hash());
    straight
}

#[test]
fn a_game_restored_at_random_turns_ends_on_the_same_hash() {
    for depth in [1, 3, 5, 8] {
        let setup = Setup::new(depth.into()).depth(depth);
        assert_restoring_changes_nothing(&Rules::shipped(), setup.clone(), 150);
        assert_restoring_changes_nothing(&Rules::shipped(), setup.monsters(60), 100);
    }
}

#[test]
fn restoring_changes_nothing_across_the_stairs() {
    let setup = Setup::new(3).level(Level::parse("stairs", "@>").unwrap());
    assert!(assert_restoring_changes_nothing(&Rules::shipped(), setup, 100).depth() > 1);
}

/// A restored game crops its maps afresh, so nothing may depend on where the old crop ended.
#[test]
fn restoring_changes_nothing_for_a_monster_that_pushes_past_sleepers_far_from_its_lair() {
    let rules = rules_with(&[
        r#"(name: "homer", glyph: 'h', states: {"home": (wants: [(map: "lair", weight: 1.0)])})"#,
        r#"(name: "log", glyph: 'o', states: {"sleep": ()})"#,
    ]);
    let mut level = String::from("(legend: {'h': Monster(kind: \"homer\", lair: (0, 0))})\n");
    level += &format!("{}{}h\n", ".".repeat(60), "o".repeat(90));
    level += &".\n".repeat(60);
    level += "#@";
    let end =
        assert_restoring_changes_nothing(&rules, Setup::new(1).level(Level::parse("", &level).unwrap()), 80);
    assert!(end.report().monsters[90].at.x <= 70);
}

#[test]
fn the_hash_tells_games_apart() {
    let [mut one, mut other] = [(); 2].map(|()| start(&rules_with(&[CHASER]), ".@.....c"));
    assert_eq!(one.hash(), other.hash());
    press(&mut one, "l");
    press(&mut other, "h");
    assert_ne!(one.hash(), other.hash());
}

#[test]
fn reloading_the_same_rules_changes_nothing() {
    let mut game = Game::new(&Rules::shipped(), Setup::new(4).depth(4).invulnerable(true)).unwrap();
    press(&mut game, &".".repeat(30));
    let before = game.hash();
    game.reload(&Rules::shipped()).unwrap();
    assert_eq!(game.hash(), before);
}

#[test]
fn reloaded_weights_apply_on_the_next_turn() {
    let mut game = start(&rules_with(&[CHASER]), "@.....c.....");
    assert_eq!(press(&mut game, ".").monsters[0].at, Cell::new(5, 0));
    game.reload(&rules_with(&[&CHASER.replace("1.0", "-1.0")])).unwrap();
    assert_eq!(press(&mut game, "..").monsters[0].at, Cell::new(7, 0));
}

#[test]
fn a_reload_keeps_a_state_by_name_and_restarts_a_monster_whose_state_is_gone() {
    let with_states = |states: &str| {
        rules_with(&[&format!(r#"(name: "imp", glyph: 'i', start: "rest", states: {{{states}}})"#)])
    };
    let level = "(legend: {'i': Monster(kind: \"imp\", state: \"sulk\")})\n@..i";
    let mut game = start(&with_states(r#""rest": (), "sulk": ()"#), level);
    game.reload(&with_states(r#""sulk": (), "new": (), "rest": ()"#)).unwrap();
    assert_eq!(press(&mut game, ".").monsters[0].state, "sulk");
    game.reload(&with_states(r#""new": (), "rest": ()"#)).unwrap();
    assert_eq!(press(&mut game, ".").monsters[0].state, "rest");
}

#[test]
fn a_reload_removes_kinds_that_are_gone_and_keeps_the_ids_of_the_rest() {
    let leader = r#"(name: "boss", glyph: 'b', states: {"rest": ()})"#;
    let level =
        "(legend: {'b': Monster(kind: \"boss\", pack: \"a\"), 'c': Monster(kind: \"chaser\", pack: \"a\")})
@..b...c";
    let mut game = start(&rules_with(&[leader, CHASER]), level);
    game.reload(&rules_with(&[CHASER])).unwrap();
    let monsters = press(&mut game, "....").monsters;
    let left: Vec<_> = monsters.iter().map(|it| (it.id, it.kind.as_str(), it.at.x)).collect();
    assert_eq!(left, [(1, "chaser", 3)]);
}

#[test]
fn a_reload_keeps_items_by_name_and_health_by_share() {
    let folder = Folder::with(&[
        ("monsters/chaser.ron", CHASER),
        ("items/acorn.ron", r#"(name: "acorn", glyph: ',', level_glyph: ',')"#),
    ]);
    let mut game =
        start(&folder.rules().unwrap(), "(legend: {'c': Monster(kind: \"chaser\", health: 5)})\n@,$c");
    let carried = game.report().player.carries;
    game.reload(&rules_with(&[&CHASER.replace("damage", "health: 40, damage")])).unwrap();
    assert_eq!(game.items(Cell::new(1, 0)), []);
    assert_eq!(game.items(Cell::new(2, 0))[0].kind, "gold");
    assert_eq!((game.report().player.carries, game.report().monsters[0].health), (carried, 20));
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let game = start(&rules_with(&[CHASER]), "@..c");
    for (at, cause) in [([9, 9], "off the level"), ([0, 0], "shares a cell")] {
        let mut saved = serde_json::to_value(game.snapshot()).unwrap();
        saved["monsters"][0]["body"]["at"] = json!(at);
        let refusal = Game::restore(game.rules(), &serde_json::from_value(saved).unwrap()).err().unwrap();
        assert_mentions(&refusal.to_string(), &["snapshot", cause]);
    }
}

/// It is large enough for monsters to think, and for maps to be filled, on several threads.
#[test]
fn a_restored_horde_goes_on_as_it_would_have() {
    let rules = Rules::shipped();
    let level = Level::parse("plain", &vec![".".repeat(320); 320].join("\n")).unwrap();
    let setup = Setup::new(1).depth(5).level(level).monsters(4400).invulnerable(true);
    let mut game = Game::new(&rules, setup).unwrap();
    let play = |game: &mut downhill::Game| (0..4).for_each(|_| game.act(Action::Wait).unwrap());
    play(&mut game);
    let mut restored = Game::restore(&rules, &game.snapshot()).unwrap();
    play(&mut game);
    play(&mut restored);
    assert!(game.report().monsters.len() > 3000);
    assert_eq!(restored.hash(), game.hash());
}
