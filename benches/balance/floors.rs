//! What generated floors are like before anyone has played them.

use std::collections::BTreeSet;
use std::ops::Range;

use downhill::field::{Field, Goal, Grid, Moves, Tile};
use downhill::{Game, Rules, Setup, Terrain};

fn floor(rules: &Rules, seed: u64, depth: u32) -> Game {
    Game::new(rules, Setup::new(seed).depth(depth)).unwrap()
}

/// The median over depths 1 to 9, by the shortest way that is not through a wall.
pub fn steps_to_stairs(rules: &Rules, seeds: Range<u64>) -> f64 {
    let mut steps = Vec::new();
    for game in seeds.flat_map(|seed| (1..=9).map(move |depth| floor(rules, seed, depth))) {
        let tile = |cell| if game.terrain(cell) == Terrain::Wall { Tile::WALL } else { Tile::FLOOR };
        let grid = Grid::from_fn(game.area().width(), game.area().height(), Moves::Eight, tile);
        let mut walk = Field::new();
        walk.fill(
            &grid,
            game.area().cells().filter(|&cell| game.terrain(cell) == Terrain::Stairs).map(Goal::at),
        );
        steps.push(walk.get(game.report().player.at).unwrap().to_hundredths() / 100);
    }
    steps.sort_unstable();
    steps[steps.len() / 2] as f64
}

/// The share of the monsters of depths 8 and 9 whose kind is on depth 1 of any of these seeds.
pub fn repeated_kinds(rules: &Rules, seeds: Range<u64>) -> f64 {
    let kinds = |depth| {
        seeds.clone().flat_map(move |seed| floor(rules, seed, depth).report().monsters).map(|it| it.kind)
    };
    let (first, deep) = (BTreeSet::from_iter(kinds(1)), Vec::from_iter(kinds(8).chain(kinds(9))));
    deep.iter().filter(|&kind| first.contains(kind)).count() as f64 / deep.len() as f64
}
