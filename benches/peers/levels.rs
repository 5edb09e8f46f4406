//! The levels that the benchmark runs on.

use std::path::Path;

use downhill::field::{Area, Cell, Field, Goal, Grid, Moves, Tile};
use downhill::{Game, Level, Rules, Setup, Terrain};
use rand::rngs::Xoshiro256PlusPlus as Stream;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub struct Arena {
    pub name: String,
    pub grid: Grid,
    /// The largest connected part that a few tries found.
    pub open: Vec<Cell>,
}

impl Arena {
    fn new(name: String, area: Area, tile: impl FnMut(Cell) -> Tile) -> Self {
        let grid = Grid::from_fn(area.width(), area.height(), Moves::Eight, tile);
        let passable: Vec<Cell> = area.cells().filter(|&cell| grid.tile(cell).cost().is_some()).collect();
        let regions = passable.sample(&mut Stream::seed_from_u64(1), 4).map(|&cell| {
            let mut field = Field::new();
            field.fill(&grid, [Goal::at(cell)]);
            passable.iter().copied().filter(|&cell| field.get(cell).is_some()).collect::<Vec<_>>()
        });
        let open = regions.max_by_key(Vec::len).expect("the level has floor");
        Self { name, grid, open }
    }

    pub fn open(path: &Path) -> Self {
        let level = Level::open(path).unwrap_or_else(|error| {
            eprintln!("{error}");
            std::process::exit(1)
        });
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self::new(name, level.area(), |cell| walker(level.terrain(cell)))
    }

    /// One of the game's own, with doors and water.
    pub fn generated(seed: u64) -> Self {
        let game = Game::new(&Rules::shipped(), Setup::new(seed).depth(6)).expect("a depth can be generated");
        Self::new(format!("seed {seed}"), game.area(), |cell| walker(game.terrain(cell)))
    }

    /// Open floor, with blocks of wall strewn over a fifth of it.
    pub fn rubble(side: u32) -> Self {
        let block =
            |cell: Cell| Stream::seed_from_u64((cell.x / 4 * 4096 + cell.y / 4) as u64).random_ratio(1, 5);
        Self::new(format!("rubble {side}"), Area::sized(side, side), |cell| {
            if block(cell) { Tile::WALL } else { Tile::FLOOR }
        })
    }

    pub fn with_random_costs(&self) -> Self {
        let mut stream = Stream::seed_from_u64(2);
        Self::new(self.name.clone(), self.grid.area(), |cell| match self.grid.tile(cell) {
            Tile::FLOOR => Tile::costing(stream.random_range(1..=9)),
            other => other,
        })
    }

    pub fn grid_for(&self, moves: Moves) -> Grid {
        Grid::from_fn(self.grid.area().width(), self.grid.area().height(), moves, |cell| self.grid.tile(cell))
    }

    /// Distinct open cells, the same each time.
    pub fn spots(&self, count: usize) -> Vec<Cell> {
        self.open.sample(&mut Stream::seed_from_u64(3), count).copied().collect()
    }

    /// Enough goals that a processor cannot learn a small level's branches by heart.
    pub fn goals(&self) -> Vec<Cell> {
        self.spots((400_000 / self.open.len()).clamp(1, 16))
    }
}

fn walker(terrain: Terrain) -> Tile {
    match terrain {
        Terrain::Wall => Tile::WALL,
        Terrain::Lava => Tile::GAP,
        Terrain::ClosedDoor | Terrain::Water => Tile::costing(2),
        _ => Tile::FLOOR,
    }
}
