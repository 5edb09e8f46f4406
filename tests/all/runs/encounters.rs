//! Floors of encounters, and the answers that the solver has found to each.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use downhill::field::{Cell, Field, Goal, Grid, Moves, Tile};
use downhill::{Action, Game, Level, Rules, Setup, Terrain};

use crate::game::support::{Folder, assert_mentions};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each shipped one but the bosses', by name, with its text.
fn shipped() -> BTreeMap<String, String> {
    let depths = include_str!("../../../assets/depths.ron");
    let files = Path::new(ROOT).join("assets/pieces").read_dir().unwrap().flatten().map(|file| file.path());
    let all = files.map(|path| {
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), std::fs::read_to_string(path).unwrap())
    });
    all.filter(|(name, text)| text.contains("encounter:") && !depths.contains(&format!("{name:?}"))).collect()
}

#[test]
fn there_are_forty_encounters_and_ten_are_vaults() {
    let all = shipped();
    let vaults = all.values().filter(|text| text.contains("Prize")).count();
    assert!(all.len() >= 40 && vaults >= 10, "{}, {vaults}", all.len());
}

#[test]
fn the_stored_answers_still_work() {
    let output = Folder::with(&[]).run(["test", &format!("{ROOT}/tests/answers")]);
    let report = String::from_utf8(output.stdout).unwrap();
    let failures = Vec::from_iter(report.lines().filter(|line| !line.starts_with("ok")));
    assert!(output.status.success(), "tools/answers.py finds new ones.\n{}", failures.join("\n"));
}

#[test]
fn each_has_an_answer_for_every_calling_and_two_with_no_family_in_common() {
    let files = Vec::from_iter(Path::new(ROOT).join("tests/answers/tests").read_dir().unwrap().flatten());
    let scenes = Vec::from_iter(files.iter().map(|file| std::fs::read_to_string(file.path()).unwrap()));
    for name in shipped().into_keys() {
        let own = Vec::from_iter(scenes.iter().filter(|scene| scene.contains(&format!("piece: {name:?}"))));
        for calling in Rules::shipped().callings() {
            assert!(
                own.iter().any(|scene| scene.contains(&format!("calling: {calling:?}"))),
                "{name}, {calling}"
            );
        }
        let listed = own.iter().map(|scene| scene["// Tricks: ".len()..].split_once('.').unwrap().0);
        let families =
            Vec::from_iter(listed.filter(|&it| it != "none").map(|it| BTreeSet::from_iter(it.split(", "))));
        assert!(
            families.iter().any(|one| families.iter().any(|other| one.is_disjoint(other))),
            "{name}: {families:?}"
        );
    }
}

#[test]
#[ignore = "plays every encounter with every calling"]
fn trading_blows_is_no_answer_to_any() {
    let folder = Folder::with(&[]);
    let mut won = Vec::new();
    for name in shipped().into_keys() {
        folder.write("trial.txt", format!("(piece: {name:?})"));
        for calling in Rules::shipped().callings() {
            let runs = folder
                .json(&format!("autoplay --bot brawler --level trial.txt --calling {calling} --seeds 1..3"));
            if runs.iter().filter(|run| run["depth"] != 1).count() >= 2 {
                won.push(format!("{name} as {calling}"));
            }
        }
    }
    assert_eq!(won, [""; 0]);
}

fn walk_from(game: &Game, start: Cell) -> Field {
    let tile = |cell| if game.terrain(cell) == Terrain::Wall { Tile::WALL } else { Tile::FLOOR };
    let mut walk = Field::new();
    walk.fill(
        &Grid::from_fn(game.area().width(), game.area().height(), Moves::Eight, tile),
        [Goal::at(start)],
    );
    walk
}

#[test]
fn the_stairs_lie_beyond_monsters_and_the_shrine_beyond_more() {
    let rules = Rules::shipped();
    for (seed, depth) in (0..36).map(|seed| (seed, 1 + seed as u32 % 9)) {
        let game = Game::new(&rules, Setup::new(seed).depth(depth)).unwrap();
        let report = game.report();
        let walk = walk_from(&game, report.player.at);
        let steps = |cell: Cell| walk.get(cell).unwrap().to_hundredths() / 100;
        let nearest = |name: &str| {
            game.area().cells().filter(|&it| game.terrain_name(it) == name).map(steps).min().unwrap()
        };
        let (stairs, shrine) = (nearest("stairs"), nearest("shrine"));
        let has_monster =
            |range: std::ops::Range<i64>| report.monsters.iter().any(|it| range.contains(&steps(it.at)));
        assert!(stairs >= 20 && has_monster(0..stairs) && !has_monster(0..8), "seed {seed}");
        assert!(
            [4, 7].contains(&depth) || (shrine > stairs && has_monster(stairs - 8..shrine)),
            "seed {seed}"
        );
        assert!((2..=29).contains(&report.monsters.len()), "seed {seed}: {}", report.monsters.len());
    }
}

#[test]
fn nothing_stirs_far_from_its_place_or_is_hurt_until_the_player_comes() {
    let rules = Rules::shipped();
    for name in shipped().into_keys() {
        for seed in [1, 9, 17] {
            let level = Level::parse(&name, &format!("(piece: {name:?})")).unwrap();
            let mut game = Game::new(&rules, Setup::new(seed).level(level)).unwrap();
            let before = game.report();
            (0..40).for_each(|_| game.act(Action::Wait).unwrap());
            let after = game.report();
            let healths =
                |report: &downhill::Report| Vec::from_iter(report.monsters.iter().map(|it| it.health));
            assert_eq!(
                (healths(&after), after.player.health),
                (healths(&before), before.player.health),
                "{name}, seed {seed}"
            );
            for (now, then) in after.monsters.iter().zip(&before.monsters) {
                assert!(now.at.steps_to(then.at) <= 5, "{name}, seed {seed}: the {} strays", now.kind);
            }
        }
    }
}

const GROTTO: &str = r#"(
    encounter: (depths: (1, 1)),
    legend: {'M': OneOf([Monster(kind: "drake"), Monster(kind: "golem")]), '~': OneOf([Terrain("water"), Terrain("lava"), Terrain("ice")])},
)
#######
#..~..#
......M
#######"#;

#[test]
fn a_designers_encounter_turns_up_with_its_slots_filled_in_every_way() {
    let rules = Folder::with(&[("pieces/grotto.txt", GROTTO)]).rules().unwrap();
    let mut met = BTreeSet::new();
    for seed in 0..40 {
        met.extend(
            Game::new(&rules, Setup::new(seed)).unwrap().report().monsters.into_iter().map(|it| it.kind),
        );
    }
    assert!(met.contains("drake") && met.contains("golem"), "{met:?}");

    let filling = |seed| {
        let game =
            Game::new(&rules, Setup::new(seed).level(Level::parse("grotto", GROTTO).unwrap())).unwrap();
        let keeper = game.report().monsters.remove(0);
        (keeper.kind, game.terrain_name(keeper.at + Cell::new(-3, -1)).to_owned())
    };
    assert_eq!(BTreeSet::from_iter((0..6).map(|way| filling(1 + 8 * way))).len(), 6);
    assert_eq!(filling(1), filling(8));
}

#[test]
fn a_bad_encounter_is_explained() {
    for (from, to, words) in [
        ("......M", "......#", "a way in and a way out"),
        ("\"golem\"", "\"golm\"", "did you mean \"golem\""),
        ("(1, 1))", "(1, 1), looks: [\"cript\"])", "did you mean \"crypt\""),
        ("Terrain(\"ice\")", "Prize", "may not hold"),
    ] {
        let refusal = Folder::with(&[("pieces/grotto.txt", &GROTTO.replace(from, to))]).rules().unwrap_err();
        assert_mentions(&refusal.to_string(), &["grotto.txt", words]);
    }
}

#[test]
fn either_of_two_twins_leads_to_the_stairs() {
    let rules = Rules::shipped();
    for (seed, depth) in (0..24).map(|seed| (seed, [1, 3, 5, 8][seed as usize % 4])) {
        let game = Game::new(&rules, Setup::new(seed).depth(depth)).unwrap();
        let is_open = |cell| game.terrain(cell) != Terrain::Wall;
        let is_doorway = |&cell: &Cell| {
            is_open(cell) && !is_open(cell + Cell::new(0, 1)) && !is_open(cell - Cell::new(0, 1))
        };
        let (start, stairs) = (game.report().player.at, game.area().cells());
        let stairs = Vec::from_iter(stairs.filter(|&it| game.terrain(it) == Terrain::Stairs).map(Goal::at));
        let way_without = |shut: Option<Cell>| {
            let tile = |cell| if is_open(cell) && Some(cell) != shut { Tile::FLOOR } else { Tile::WALL };
            let grid = Grid::from_fn(game.area().width(), game.area().height(), Moves::Eight, tile);
            let mut walk = Field::new();
            walk.fill(&grid, stairs.iter().copied());
            walk.get(start)?;
            Some(Vec::from_iter(std::iter::successors(Some(start), |&at| walk.downhill(&grid, at))))
        };
        // One room has two doors, and a passage outside each.
        let doorways = way_without(None).unwrap().into_iter().filter(is_doorway);
        assert!(doorways.filter(|&it| way_without(Some(it)).is_some()).count() >= 6, "seed {seed}");
    }
}
