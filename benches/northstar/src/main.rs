//! The plugin against bevy_northstar, with 1,000 agents and octile moves.
//!
//! `cargo run --release --manifest-path benches/northstar/Cargo.toml -- AR0011SR.map`. A second argument, `ours`, leaves northstar out.

mod ours;
mod theirs;

use bevy::prelude::*;
use cpu_time::ProcessTime;
use downhill::field::{Cell, Field, Goal, Grid, Moves, Tile};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

const AGENTS: usize = 1000;
/// A run ends here even if some have yet to arrive.
const MOST_ROUNDS: usize = 1500;
/// An agent that is this near to a moving goal has caught it.
const CATCH: u32 = 3;
const BUDGET: usize = 200_000;

/// An agent leaves the level as it arrives, so that nobody rests on another's way.
struct Task {
    grid: Grid,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    /// Where the one goal that they all chase is in each round. It is empty if each has its own.
    quarry: Vec<Cell>,
}

struct Outcome {
    /// Of processor time, on all threads.
    total_ms: f64,
    worst_ms: f64,
    rounds: usize,
    left: usize,
}

/// `round` plays one, and returns how many agents are left.
fn time(mut round: impl FnMut(usize) -> usize) -> Outcome {
    let mut outcome = Outcome { total_ms: 0.0, worst_ms: 0.0, rounds: 0, left: AGENTS };
    while outcome.left > 0 && outcome.rounds < MOST_ROUNDS {
        let began = ProcessTime::now();
        outcome.left = round(outcome.rounds);
        let ms = began.elapsed().as_secs_f64() * 1e3;
        (outcome.total_ms, outcome.worst_ms) = (outcome.total_ms + ms, outcome.worst_ms.max(ms));
        outcome.rounds += 1;
    }
    outcome
}

fn report(who: &str, run: impl Fn() -> Outcome) {
    let mut runs = vec![run()];
    // The slow ones are in no doubt.
    if runs[0].total_ms < 3000.0 {
        runs.extend([run(), run()]);
    }
    runs.sort_by(|a, b| a.total_ms.total_cmp(&b.total_ms));
    let Outcome { total_ms, worst_ms, rounds, left } = runs[runs.len() / 2];
    println!(
        "{who:<40} {total_ms:>8.0} ms in all, {worst_ms:>7.1} at worst, {rounds:>4} rounds, {left:>3} never arrived"
    );
}

fn read_map(path: &str) -> Grid {
    let text = std::fs::read_to_string(path).expect("the first argument is a Moving AI map");
    let rows = Vec::from_iter(text.lines().skip(4).map(str::as_bytes));
    let is_open = |cell: Cell| matches!(rows[cell.y as usize][cell.x as usize], b'.' | b'G' | b'S');
    Grid::from_fn(rows[0].len() as u32, rows.len() as u32, Moves::Octile, |cell| {
        if is_open(cell) { Tile::FLOOR } else { Tile::WALL }
    })
}

/// The cells of the largest region that a few tries find, in a random order.
fn open_cells(grid: &Grid) -> Vec<Cell> {
    let mut open = Vec::from_iter(grid.area().cells().filter(|&cell| grid.tile(cell) == Tile::FLOOR));
    open.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
    let region_of = |&cell: &Cell| {
        let mut field = Field::new();
        field.fill(grid, [Goal::at(cell)]);
        Vec::from_iter(open.iter().copied().filter(|&other| field.get(other).is_some()))
    };
    open.iter().take(5).map(region_of).max_by_key(Vec::len).expect("the map has floor")
}

/// It walks from one random cell to the next, a step in every other round.
fn wander(grid: &Grid, stops: &[Cell]) -> Vec<Cell> {
    let (mut path, mut field) = (vec![stops[0]], Field::new());
    for pair in stops.windows(2) {
        field.fill(grid, [Goal::at(pair[1])]);
        path.extend(field.path(grid, pair[0]).flat_map(|cell| [cell, cell]));
    }
    path
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let grid = read_map(arguments.first().map_or("", String::as_str));
    let open = open_cells(&grid);
    let chase = wander(&grid, &open[2 * AGENTS..][..20]);
    for (title, quarry) in [("Each with its own goal", Vec::new()), ("All chasing one moving goal", chase)] {
        let (starts, goals) = (open[..AGENTS].to_vec(), open[AGENTS..2 * AGENTS].to_vec());
        let task = Task { grid: grid.clone(), starts, goals, quarry };
        println!("\n{title}");
        report("downhill", || ours::run(&task, None));
        if task.quarry.is_empty() {
            report("downhill, with a budget", || ours::run(&task, Some(BUDGET)));
        }
        for (collides, words) in [(true, "collisions"), (false, "no collisions")] {
            for mode in theirs::MODES.into_iter().filter(|_| arguments.len() == 1) {
                report(&format!("northstar, {mode:?}, {words}"), || theirs::run(&task, mode, collides));
            }
        }
    }
}
