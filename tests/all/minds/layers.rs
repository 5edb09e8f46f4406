//! Terrain and layers, as a designer declares them and as they are kept.

use downhill::field::Cell;
use downhill::{Action, Direction, Game, Level, Rules, Setup, Terrain};

use crate::game::support::{Folder, assert_mentions, press, start, try_start};

const MEADOW: &str = r#"(legend: {'@': Player(carries: {"torch": 1, "smoke pot": 1})}, layers: [("fire", (6, 2), 4)])
################
#@..""""""""=.j#
#...""""""""=..#
#.&.""";;---:.g#
#######+########
#......¤......z#
################"#;

fn amount(game: &Game, layer: &str, cell: Cell) -> u32 {
    game.layers(cell).find(|(name, _)| *name == layer).map_or(0, |(_, amount)| amount)
}

fn layers(game: &Game) -> Vec<(String, Vec<(String, u32)>)> {
    let of = |cell| game.layers(cell).map(|(name, amount)| (name.into(), amount)).collect();
    game.area().cells().map(|cell| (game.terrain_name(cell).into(), of(cell))).collect()
}

fn stored(game: &Game) -> downhill::Snapshot {
    serde_json::from_str(&serde_json::to_string(&game.snapshot()).unwrap()).unwrap()
}

#[test]
fn the_example_adds_a_terrain_a_layer_and_a_monster() {
    let output = Folder::with(&[]).run(["test", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/spores")]);
    assert_mentions(&String::from_utf8_lossy(&output.stdout), &["1 passed"]);
    assert!(output.status.success());
}

/// A restored game works its light out from nothing, so this holds the piecemeal updates to that.
#[test]
fn a_burning_level_goes_on_alike_from_any_snapshot() {
    let rules = Rules::shipped();
    let generated = (1..=3).map(|seed| Setup::new(seed).depth(7));
    for setup in generated.chain([Setup::new(1).level(Level::parse("meadow", MEADOW).unwrap())]) {
        let mut game = Game::new(&rules, setup.invulnerable(true)).unwrap();
        _ = game.act(Action::Use("unlit torch".into()));
        for turn in 0..60 {
            let mut copy = Game::restore(&rules, &stored(&game)).unwrap();
            assert!(layers(&copy) == layers(&game), "turn {turn}");
            let at = game.report().player.at;
            let action = if turn == 45 {
                Action::Throw("torch".into(), at + Cell::new(2, 0))
            } else {
                Action::Explore
            };
            for run in [&mut game, &mut copy] {
                run.act(action.clone()).or_else(|_| run.act(Action::Wait)).unwrap();
            }
            assert_eq!(game.hash(), copy.hash(), "turn {turn}");
        }
    }
}

#[test]
fn a_fire_burns_its_fuel_lights_the_room_and_goes_out() {
    let mut game = start(
        &Rules::shipped(),
        &format!("(layers: [(\"fire\", (24, 0), 4)])\n@{}{}", ".".repeat(20), ";".repeat(7)),
    );
    press(&mut game, "..");
    let burning: Vec<i32> = (0..28).filter(|&x| amount(&game, "fire", Cell::new(x, 0)) > 0).collect();
    assert_eq!(burning, [22, 23, 24, 25, 26]);
    assert_eq!([22, 21, 17, 16].map(|x| amount(&game, "light", Cell::new(x, 0))), [60, 50, 10, 0]);
    press(&mut game, &".".repeat(80));
    assert!((1..28).all(|x| game.layers(Cell::new(x, 0)).next().is_none()));
    assert_eq!(
        (game.terrain_name(Cell::new(27, 0)), game.terrain(Cell::new(27, 0))),
        ("ash", Terrain::Floor)
    );
}

#[test]
fn terrain_and_layers_keep_their_names_under_other_rules() {
    let mut game = start(&Rules::shipped(), MEADOW);
    press(&mut game, "....");
    let more = Folder::with(&[("terrain/a.ron", "(name: \"a\")"), ("layers/a.ron", "(name: \"a\")")]);
    assert!(layers(&Game::restore(&more.rules().unwrap(), &stored(&game)).unwrap()) == layers(&game));
}

#[test]
fn a_monster_that_falls_is_on_the_next_depth_with_what_it_carried() {
    let level = "(legend: {'O': Monster(kind: \"ogre\", state: \"asleep\", carries: {\"bell\": 7})})\n>@O:";
    let mut game = start(&Rules::shipped(), level);
    game.act(Action::Shove(Direction::East)).unwrap();
    assert!(game.report().monsters.is_empty());
    let mut game = Game::restore(&Rules::shipped(), &stored(&game)).unwrap();
    let below = press(&mut game, "h>");
    let ogre = below.monsters.iter().find(|it| it.kind == "ogre" && !it.carries.is_empty()).unwrap();
    assert_eq!((ogre.carries[0].kind.as_str(), ogre.carries[0].count), ("bell", 7));
}

#[test]
fn the_prize_never_falls_and_nobody_falls_from_the_bottom() {
    let level = "(legend: {'z': Monster(kind: \"zombie\", carries: {\"crown\": 1})})\n..@z:";
    let mut game = start(&Rules::shipped(), level);
    game.act(Action::Shove(Direction::East)).unwrap();
    assert_eq!(game.terrain_name(game.report().monsters[0].at), "floor");

    let bottom = Setup::new(1).depth(10).level(Level::parse("pit", ".@:").unwrap());
    let mut game = Game::new(&Rules::shipped(), bottom).unwrap();
    game.act(Action::Plunge(Direction::East)).unwrap();
    assert_eq!((game.depth(), game.report().player.at), (10, Cell::new(1, 0)));
}

/// Bridges and all else that can change or harm are taken as gone.
#[test]
fn the_stairs_can_be_reached_whatever_burns_or_falls() {
    let (rules, mut met) = (Rules::shipped(), std::collections::BTreeSet::new());
    for seed in 0..90 {
        let game = Game::new(&rules, Setup::new(seed).depth(1 + seed as u32 % 9)).unwrap();
        met.extend(game.area().cells().map(|cell| game.terrain_name(cell).to_owned()));
        let lasting = [
            "floor",
            "closed_door",
            "open_door",
            "stairs",
            "tall_grass",
            "flat_grass",
            "oil",
            "vent",
            "bones",
            "glowcap",
            "shrine",
        ];
        let (mut open, mut reached) = (vec![game.report().player.at], std::collections::BTreeSet::new());
        while let Some(cell) = open.pop() {
            if lasting.contains(&game.terrain_name(cell)) && reached.insert(cell) {
                open.extend(&cell.neighbours()[..4]);
            }
        }
        assert!(reached.iter().any(|&cell| game.terrain(cell) == Terrain::Stairs), "seed {seed}");
    }
    for terrain in ["tall_grass", "oil", "bridge", "web", "ice", "chasm", "brazier", "plate", "vent"] {
        assert!(met.contains(terrain), "no level has {terrain}");
    }
}

#[test]
fn a_bad_terrain_or_layer_is_refused_with_its_line_and_cause() {
    for (file, field, cause) in [
        ("terrain", r#"on_enter: [ChangeTerrain("ahs")]"#, "\"ash\""),
        ("terrain", r#"emits: {"smok": 3}"#, "\"smoke\""),
        ("terrain", r#"reactions: [(to: "fier", then: [])]"#, "\"fire\""),
        ("terrain", r#"on_enter: [Emit("light", 3)]"#, "shines"),
        ("layers", "thick: 200", "never count"),
        ("layers", "shines: 1", "the limit is 20"),
        ("layers", "drifts: 1.5", "between 0 and 1"),
    ] {
        let folder = Folder::with(&[(&format!("{file}/a.ron"), &format!("(name: \"a\",\n{field})"))]);
        assert_mentions(&folder.rules().unwrap_err().to_string(), &["a.ron:2:", cause]);
    }
    for (level, cause) in [
        ("(legend: {'1': Terrain(\"oill\")})\n@1", "\"oil\""),
        ("(layers: [(\"fire\", (1, 0), 99)])\n@.", "between 1 and 10"),
        ("(layers: [(\"fire\", (9, 0), 1)])\n@.", "off the level"),
        ("(legend: {'@': Player(on: \"brazier\")})\n@.", "nothing can be on"),
    ] {
        assert_mentions(&try_start(&Rules::shipped(), level).err().unwrap().to_string(), &[cause]);
    }
}

#[test]
fn a_designers_own_light_map_torch_and_glyphs_win() {
    let moth = r#"(name: "moth", glyph: 'x', states: {"fly": (wants: [(map: "light", weight: 1)])})"#;
    let folder = Folder::with(&[
        ("attractors/lamp.ron", r#"(name: "light", goals: [(of: Item("torch"))])"#),
        ("items/brand.ron", r#"(name: "torch", glyph: ';', level_glyph: ';', heavy: true)"#),
        ("monsters/moth.ron", moth),
    ]);
    let mut game = start(&folder.rules().unwrap(), "@#~..x...;");
    assert_eq!(press(&mut game, "...").monsters[0].at, Cell::new(8, 0));
}

#[test]
fn terrain_that_sets_itself_off_without_end_stops() {
    let mirror = r#"(name: "mirror", glyph: 'm', on_enter: [Teleport(3), Slide, Strike, Push(2), Around(2, Terrain("mirror"), [Slide])])"#;
    let mut game = start(&Folder::with(&[("terrain/a.ron", mirror)]).rules().unwrap(), "@mmmmmm\nmmmmmmz");
    assert_eq!(press(&mut game, "l...").turn, 4);
}
