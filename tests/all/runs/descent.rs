//! The way down: wares, followers, wanderers and set pieces.

use downhill::{Action, Game, Setup, Terrain};

use super::{carried, game};
use crate::game::support::{Folder, assert_mentions, press};

/// One small empty depth, with these fields added.
fn depths(fields: &str) -> String {
    format!(
        "[(from: 1, monsters: (1, 1), items: (0, 0), {fields} level: (width: (40, 40), height: (24, 24),
        loops: (2, 2), doors: 0, lava_pools: (0, 0), water_pools: (0, 0), traps: (0, 0)))]"
    )
}

#[test]
fn only_a_hunter_in_reach_follows_down_and_it_keeps_its_wounds() {
    let level = r#"
        (legend: {'@': Player(on: "stairs"), 'z': Monster(kind: "zombie", health: 3), 'Z': Monster(kind: "zombie", health: 4),
                  'r': Monster(kind: "zombie", health: 5, state: "asleep")})
        r@z.Z"#;
    let below = press(&mut game(1, level), ">");
    let near = below.monsters.iter().filter(|it| it.kind == "zombie" && it.health < 14);
    assert_eq!(near.map(|it| (it.health, it.at.steps_to(below.player.at))).collect::<Vec<_>>(), [(3, 1)]);
}

#[test]
fn resting_draws_a_wanderer_sooner_than_walking_does() {
    let rules = Folder::with(&[("depths.ron", &depths(""))]).rules().unwrap();
    let turns_until_one = |keys: &str| {
        let mut game = Game::new(&rules, Setup::new(2).invulnerable(true)).unwrap();
        let newcomer = game.report().monsters.len() as u32;
        keys.chars().cycle().take(2000).position(|key| {
            let _ = game.act(Action::from_key(key).unwrap());
            game.report().monsters.iter().any(|monster| monster.id == newcomer)
        })
    };
    assert!(2 * turns_until_one(".").unwrap() <= turns_until_one("hl").unwrap());
}

#[test]
fn wares_are_sold_once_at_the_stairs_to_one_who_can_pay() {
    let folder = Folder::with(&[
        ("depths.ron", &depths(r#"staples: ["pearl", "crown jewel"],"#)),
        ("items/pearl.ron", "(name: \"pearl\", glyph: 'o', price: 30)"),
        ("items/jewel.ron", "(name: \"crown jewel\", glyph: 'o', price: 900)"),
    ]);
    let level = "(legend: {'@': Player(on: \"stairs\", carries: {\"gold\": 70})})\n@";
    let setup = Setup::new(1).invulnerable(true).level(downhill::Level::parse("", level).unwrap());
    let mut game = Game::new(&folder.rules().unwrap(), setup).unwrap();
    press(&mut game, ">");
    let buy = |game: &mut Game, item: &str| game.act(Action::Buy(item.into())).map_err(|it| it.to_string());
    assert_eq!(buy(&mut game, "pearl"), Err("No pearl is for sale here.".into()));

    let stairs = game.area().cells().find(|&cell| game.terrain(cell) == Terrain::Stairs).unwrap();
    let mut moved = serde_json::to_value(game.snapshot()).unwrap();
    moved["player"]["at"] = serde_json::json!(stairs);
    let mut game = Game::restore(game.rules(), &serde_json::from_value(moved).unwrap()).unwrap();
    assert_eq!(buy(&mut game, "crown jewel"), Err("That costs 900, and you have 70.".into()));
    assert_eq!(buy(&mut game, "pearl"), Ok(()));
    assert_eq!((carried(&game, "gold"), carried(&game, "pearl")), (40, 1));
    assert!(buy(&mut game, "pearl").is_err());
}

#[test]
fn a_designers_piece_is_built_in_and_a_bad_one_is_explained() {
    let with_piece = |piece: &str| {
        Folder::with(&[("depths.ron", &depths(r#"centrepiece: "cell","#)), ("pieces/cell.txt", piece)])
            .rules()
    };
    let game = Game::new(&with_piece("###\n+D#\n###").unwrap(), Setup::new(1)).unwrap();
    assert!(game.report().monsters.iter().any(|monster| monster.kind == "drake"));

    for (piece, cause) in [
        ("###\n#.#\n###", "needs a way in"),
        ("#####\n+.~.#\n#####", "cell.txt:2:4"),
        ("###\n+7#\n###", "unknown glyph '7'"),
        (&".".repeat(39), "needs a level of 45×7"),
    ] {
        assert_mentions(&with_piece(piece).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn no_prize_is_gear_that_the_player_has() {
    let depths = r#"[(from: 1, monsters: (0, 0), items: (0, 0),
        encounters: (to_fork: 1, to_shrine: 1, prizes: ["maul", "glaive"]),
        level: (width: (40, 40), height: (24, 24), loops: (2, 2), doors: 0, lava_pools: (0, 0), water_pools: (0, 0), traps: (0, 0)))]"#;
    let rules = Folder::with(&[("depths.ron", depths)]).rules().unwrap();
    let level = "(legend: {'@': Player(on: \"stairs\", carries: {\"maul\": 1})})\n@";
    for seed in 0..8 {
        let setup = Setup::new(seed).level(downhill::Level::parse("", level).unwrap());
        let mut game = Game::new(&rules, setup).unwrap();
        game.act(Action::Descend).unwrap();
        let lies =
            |kind: &str| game.area().cells().any(|cell| game.items(cell).iter().any(|it| it.kind == kind));
        assert!(lies("glaive") && !lies("maul"), "seed {seed}");
    }
}
