//! What every generated level has.

use std::collections::BTreeSet;
use std::ops::Range;

use downhill::field::Cell;
use downhill::{Game, Rules, Setup, Terrain};

use super::support::Folder;

/// Takes out of `cells` all that `from` is joined to, by the first `sides` of its neighbours.
fn take_region(cells: &mut BTreeSet<Cell>, from: Cell, sides: usize) -> usize {
    let (before, mut open) = (cells.len(), vec![from]);
    while let Some(cell) = open.pop() {
        if cells.remove(&cell) {
            open.extend(&cell.neighbours()[..sides]);
        }
    }
    before - cells.len()
}

fn cells(game: &Game, wanted: impl Fn(Terrain) -> bool) -> BTreeSet<Cell> {
    game.area().cells().filter(|&cell| wanted(game.terrain(cell))).collect()
}

fn is_connected(game: &Game) -> bool {
    use Terrain::*;
    let mut safe = cells(game, |terrain| matches!(terrain, Floor | ClosedDoor | OpenDoor | Stairs));
    take_region(&mut safe, game.report().player.at, 4);
    safe.is_empty()
}

/// A loop goes round an island of rock that is more than a pillar.
fn has_loop(game: &Game) -> bool {
    let mut rock = cells(game, |terrain| terrain == Terrain::Wall);
    take_region(&mut rock, Cell::new(0, 0), 8);
    std::iter::from_fn(|| rock.first().copied().map(|cell| take_region(&mut rock, cell, 8)))
        .any(|size| size > 8)
}

fn assert_sound(seeds: Range<u64>) {
    let rules = Rules::shipped();
    let (mut faults, mut with_loops) = (Vec::new(), 0);
    for seed in seeds.clone() {
        let depth = 1 + seed as u32 % 10;
        let game = Game::new(&rules, Setup::new(seed).depth(depth)).unwrap();
        let maze = Game::new(&rules, Setup::new(seed).depth(depth).monsters(1)).unwrap();
        let count = |terrain| cells(&game, |other| other == terrain).len();
        let has_gold = |cell| game.items(cell).iter().any(|item| item.kind == "gold");
        let monsters = game.report().monsters.into_iter().filter(|it| game.terrain(it.at) == Terrain::Floor);
        let bearers = monsters.filter(|it| it.carries.iter().any(|item| item.kind == "crown"));
        let checks = [
            ("size", game.area().width() <= 110 && game.area().height() <= 80),
            ("connection", is_connected(&game)),
            ("stairs", count(Terrain::Stairs) == if depth == 10 { 0 } else { 2 }),
            ("prize", bearers.count() == usize::from(depth == 10)),
            ("maze's connection", is_connected(&maze)),
            (
                "maze's stairs",
                depth == 10 || cells(&maze, |it| it == Terrain::Stairs).len() == 2.min(10 - depth as usize),
            ),
            ("gold", game.area().cells().any(has_gold)),
            ("monsters", !game.report().monsters.is_empty()),
        ];
        with_loops += usize::from(has_loop(&maze));
        faults.extend(checks.iter().filter(|(_, holds)| !holds).map(|(what, _)| (seed, depth, *what)));
    }
    assert_eq!(faults, []);
    assert!(10 * with_loops >= 9 * seeds.count(), "{with_loops}");
}

#[test]
fn levels_are_connected_and_have_stairs_or_the_prize_and_gold() {
    assert_sound(0..48);
}

#[test]
#[ignore = "slow"]
fn a_thousand_more_levels_are_as_sound() {
    assert_sound(48..1048);
}

#[test]
fn the_seed_and_the_depth_decide_the_level() {
    let rules = Rules::shipped();
    let rock = |seed, depth| {
        cells(&Game::new(&rules, Setup::new(seed).depth(depth)).unwrap(), |terrain| terrain == Terrain::Wall)
    };
    assert_eq!(rock(1, 1), rock(1, 1));
    assert_ne!(rock(1, 1), rock(2, 1));
    assert_ne!(rock(1, 1), rock(1, 2));
}

#[test]
fn the_smallest_and_most_crowded_blueprint_is_still_connected() {
    let depths =
        "[(from: 1, monsters: (500, 500), items: (500, 500), level: (width: (24, 24), height: (24, 24),
        loops: (99, 99), doors: 100, lava_pools: (99, 99), water_pools: (99, 99), traps: (99, 99)))]";
    let rules = Folder::with(&[("depths.ron", depths)]).rules().unwrap();
    for seed in 0..20 {
        let game = Game::new(&rules, Setup::new(seed)).unwrap();
        assert!(is_connected(&game) && game.area().width() == 24, "seed {seed}");
    }
}
