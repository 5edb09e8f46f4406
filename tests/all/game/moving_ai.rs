//! The Moving AI benchmark maps, from the folder that `DOWNHILL_MAPS` names. Their licence keeps
//! them out of the repository.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use downhill::field::{Cell, Field, Goal, Grid, Moves, Tile};
use downhill::{Action, Game, Level, Rules, Setup, Terrain};

use super::support::Folder;

const MAPS: [&str; 10] = [
    "arena",
    "den312d",
    "lak303d",
    "Berlin_0_256",
    "brc202d",
    "AR0011SR",
    "8room_000",
    "maze512-1-0",
    "random512-10-0",
    "Berlin_0_1024",
];
/// A map with more cells is tried on a sample of its trips.
const SMALL: usize = 256 * 256;
const SAMPLE: usize = 100;

struct Trip {
    start: Cell,
    goal: Cell,
    length: f64,
}

impl Trip {
    fn assert_length(&self, map: &str, found: Option<f64>) {
        // This one's lengths have two decimals.
        let tolerance = self.length * 1e-5 + if map == "AR0011SR" { 0.0051 } else { 0.0 };
        let Trip { start, goal, length } = self;
        let close = found.is_some_and(|found| (found - length).abs() <= tolerance);
        assert!(close, "{map}: {start} to {goal} is {length}, not {found:?}");
    }
}

fn file(name: &str) -> PathBuf {
    let folder = std::env::var_os("DOWNHILL_MAPS").expect("DOWNHILL_MAPS names the folder of maps");
    std::path::absolute(Path::new(&folder).join(name)).unwrap()
}

fn open(map: &str) -> Level {
    Level::open(file(&format!("{map}.map"))).unwrap()
}

fn trips(map: &str) -> Vec<Trip> {
    let text = fs::read_to_string(file(&format!("{map}.map.scen"))).unwrap();
    let trip = |line: &str| {
        let columns: Vec<&str> = line.split_whitespace().collect();
        let cell = |at: usize| Cell::new(columns[at].parse().unwrap(), columns[at + 1].parse().unwrap());
        Trip { start: cell(4), goal: cell(6), length: columns[8].parse().unwrap() }
    };
    text.trim().lines().skip(1).map(trip).collect()
}

#[test]
#[ignore = "needs DOWNHILL_MAPS"]
fn octile_lengths_match_the_scenarios() {
    let mut field = Field::new();
    for map in MAPS {
        let (level, trips) = (open(map), trips(map));
        let tile = |cell| if level.terrain(cell) == Terrain::Wall { Tile::WALL } else { Tile::FLOOR };
        let grid = Grid::from_fn(level.area().width(), level.area().height(), Moves::Octile, tile);
        let count = if level.area().len() <= SMALL { trips.len() } else { SAMPLE };
        assert!(trips.len() >= SAMPLE, "{map} has too few trips");
        for trip in (0..count).map(|n| &trips[n * (trips.len() - 1) / (count - 1)]) {
            field.fill(&grid, [Goal::at(trip.goal)]);
            trip.assert_length(map, field.get(trip.start).map(|length| length.to_steps()));
        }
    }
}

#[test]
#[ignore = "needs DOWNHILL_MAPS"]
fn the_map_command_gives_the_last_length_of_each_scenario() {
    for map in MAPS {
        let (path, trip) = (file(&format!("{map}.map")), trips(map).pop().unwrap());
        let goal = format!("{},{}", trip.goal.x, trip.goal.y);
        let args = ["map", path.to_str().unwrap(), "--moves", "octile", "--goal", &goal, "--json"];
        let line: serde_json::Value = serde_json::from_slice(&Folder::with(&[]).run(args).stdout).unwrap();
        trip.assert_length(map, line["values"][trip.start.y as usize][trip.start.x as usize].as_f64());
    }
}

#[test]
#[ignore = "needs DOWNHILL_MAPS"]
fn a_stocked_map_plays() {
    for map in ["den312d", "lak303d", "maze512-1-0"] {
        let setup = Setup::new(1).depth(5).level(open(map)).monsters(200).invulnerable(true);
        let mut game = Game::new(&Rules::shipped(), setup).unwrap();
        assert_eq!(game.report().monsters.len(), 200);
        assert!(game.area().cells().flat_map(|cell| game.items(cell)).any(|item| item.kind == "gold"));
        let mut walkers = BTreeSet::new();
        for _ in 0..50 {
            game.act(Action::Explore).or_else(|_| game.act(Action::Wait)).unwrap();
            let report = game.report();
            let cells: BTreeSet<Cell> =
                report.monsters.iter().map(|it| it.at).chain([report.player.at]).collect();
            assert_eq!(cells.len(), report.monsters.len() + 1, "{map}: two share a cell");
            assert!(cells.iter().all(|&cell| game.terrain(cell) == Terrain::Floor), "{map}");
            walkers.extend(report.monsters.iter().filter(|it| it.action == "step").map(|it| it.id));
        }
        assert!(walkers.len() > 50, "{map}: only {} monsters moved", walkers.len());
    }
}
