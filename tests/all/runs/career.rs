//! Callings, boons, and selling gear.

use std::collections::BTreeSet;

use downhill::{Action, Game, Level, Rules, Setup};

use super::{carried, game};
use crate::game::support::{Folder, assert_mentions};

fn on_the_stairs(rules: &Rules, seed: u64, calling: &str) -> Game {
    let level = Level::parse("test", "(legend: {'@': Player(on: \"stairs\")})\n@^").unwrap();
    Game::new(rules, Setup::new(seed).level(level).calling(calling)).unwrap()
}

#[test]
fn a_calling_is_healed_and_topped_up_by_the_stairs_and_not_by_rest() {
    let mut game = on_the_stairs(&Rules::shipped(), 1, "Houndmaster");
    let (full, haunches) = (game.report().player.health, carried(&game, "haunch"));
    for key in "lh".chars() {
        game.act(Action::from_key(key).unwrap()).unwrap();
    }
    let hurt = game.report().player.health;
    game.act(Action::Throw("haunch".into(), (1, 0).into())).unwrap();
    for _ in 0..30 {
        game.act(Action::Wait).unwrap();
    }
    assert!(hurt < full && game.report().player.health == hurt && haunches == 2);
    game.act(Action::Descend).unwrap();
    assert_eq!((game.report().player.health, carried(&game, "haunch")), (full, haunches));
}

/// With the player put on the level's shrine.
fn at_the_shrine(game: &Game) -> Game {
    let mut moved = serde_json::to_value(game.snapshot()).unwrap();
    moved["player"]["at"] = moved["place"]["shrine"].clone();
    Game::restore(game.rules(), &serde_json::from_value(moved).unwrap()).unwrap()
}

#[test]
fn each_descent_offers_three_of_at_least_thirty_boons_and_one_can_be_taken() {
    let (rules, mut all) = (Rules::shipped(), BTreeSet::new());
    for (seed, calling) in (0..60).zip(rules.callings().collect::<Vec<_>>().into_iter().cycle()) {
        let mut game = on_the_stairs(&rules, seed, calling);
        assert!(game.boons_offered().is_empty());
        game.act(Action::Descend).unwrap();
        let mut game = at_the_shrine(&game);
        let offer = game.boons_offered();
        assert_eq!(BTreeSet::from_iter(&offer).len(), 3);
        let places = |game: &Game| game.report().monsters.iter().map(|it| it.at).collect::<Vec<_>>();
        let before = places(&game);
        game.act(Action::Choose(offer[1].clone())).unwrap();
        assert!(places(&game).starts_with(&before), "nothing moves meanwhile");
        assert_mentions(&game.act(Action::Choose(offer[0].clone())).unwrap_err().to_string(), &["on offer"]);
        all.extend(offer);
    }
    assert!(all.len() >= 30, "{all:?}");
}

#[test]
fn a_designers_calling_and_boon_are_played_and_a_boons_supply_comes_at_once() {
    let game_rules = include_str!("../../../assets/game.ron").replace("boons: 3", "boons: 1");
    let folder = Folder::with(&[
        ("game.ron", &game_rules),
        ("callings/baker.ron", r#"(name: "baker", health: 7, carries: {"sword": 1}, tricks: [Noise])"#),
        ("boons/echo.ron", r#"(name: Yeast, trick: Noise, on: {Arrival: [Give("bell", 2)]})"#),
        ("boons/ringing_stones.ron", "(name: Flour)"),
        ("boons/thunder_stones.ron", "(name: Salt)"),
    ]);
    let mut game = on_the_stairs(&folder.rules().unwrap(), 1, "baker");
    game.act(Action::Descend).unwrap();
    assert_eq!((game.report().player.health, game.boons_offered()), (7, vec!["yeast".into()]));
    let mut game = at_the_shrine(&game);
    game.act(Action::Choose("Yeast".into())).unwrap();
    assert_eq!(carried(&game, "bell"), 2);

    let unknown = Game::new(&Rules::shipped(), Setup::new(1).calling("wardn")).err().unwrap();
    assert_mentions(&unknown.to_string(), &["did you mean \"warden\""]);
}

#[test]
fn only_spare_gear_is_sold_and_only_at_the_stairs() {
    let mut game = game(1, "(legend: {'@': Player(carries: {\"sword\": 2, \"ration\": 1})})\n@>");
    let sell = |game: &mut Game, item: &str| game.act(Action::Sell(item.into())).map_err(|it| it.to_string());
    assert_eq!(sell(&mut game, "sword"), Err("Gear is sold at the stairs.".into()));
    game.act(Action::from_key('l').unwrap()).unwrap();
    assert_eq!(sell(&mut game, "sword"), Ok(()));
    for kept in ["sword", "ration"] {
        assert_eq!(sell(&mut game, kept), Err("Only spare gear can be sold.".into()));
    }
    assert_eq!((carried(&game, "sword"), carried(&game, "gold")), (1, 38));
}

#[test]
fn a_designers_item_keeps_a_glyph_that_a_later_monster_has_taken() {
    let rules = Folder::with(&[("items/bead.ron", "(name: \"bead\", glyph: 'b', level_glyph: 'b')")]).rules();
    let game = crate::game::support::start(&rules.unwrap(), "@b");
    assert_eq!((game.report().monsters.len(), &*game.items((1, 0).into())[0].kind), (0, "bead"));
}
