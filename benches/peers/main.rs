//! Downhill against its peers, side by side. Each row checks that the answers agree.
//!
//! `cargo peers` uses generated levels. `cargo peers DIR` adds the Moving AI maps in that folder.
//! A flag with the name of a row, or of a half, runs only that.

mod agents;
mod fills;
mod levels;
mod peers;
mod timing;
mod turns;

use std::cell::LazyCell;
use std::path::PathBuf;

use downhill::field::Moves;
use levels::Arena;

const TABLE_MAPS: [&str; 8] = [
    "den312d",
    "lak303d",
    "brc202d",
    "AR0011SR",
    "8room_000",
    "maze512-1-0",
    "random512-10-0",
    "Berlin_0_1024",
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs benchmarks too, without this flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let folder = arguments.iter().find(|argument| !argument.starts_with("--")).map(PathBuf::from);
    let flags =
        Vec::from_iter(arguments.iter().filter_map(|it| it.strip_prefix("--")).filter(|&it| it != "bench"));
    let chosen = |half: &str, row: &str| flags.is_empty() || flags.contains(&half) || flags.contains(&row);
    let open = |name: &str| folder.as_ref().map(|folder| folder.join(format!("{name}.map")));
    let maps = || -> Vec<Arena> {
        match &folder {
            Some(_) => {
                TABLE_MAPS.iter().filter_map(|name| open(name)).map(|path| Arena::open(&path)).collect()
            }
            None => [64, 256, 512].map(Arena::rubble).into(),
        }
    };

    let arena_or =
        |name: &str, side| open(name).map_or_else(|| Arena::rubble(side), |path| Arena::open(&path));
    let (maps, arena) = (LazyCell::new(maps), LazyCell::new(|| arena_or("AR0011SR", 512)));
    let costly = || maps.iter().map(Arena::with_random_costs).collect::<Vec<_>>();
    let rows: [(&str, &str, &dyn Fn()); _] = [
        ("fills", "unit", &|| fills::unit_costs(&maps)),
        ("fills", "doors", &|| fills::game_levels(&(1..=12).map(Arena::generated).collect::<Vec<_>>())),
        ("fills", "octile", &|| fills::against_heap("Octile moves", &maps, Moves::Octile)),
        ("fills", "costs", &|| fills::against_heap("Costs from 1 to 9", &costly(), Moves::Eight)),
        ("fills", "flee", &|| fills::flee(&maps)),
        ("fills", "range", &fills::short_range),
        ("fills", "mending", &|| fills::mending(&maps)),
        ("turns", "floor", &turns::ordinary_floor),
        ("turns", "monsters", &|| turns::added_monster(&arena)),
        ("turns", "shipped", &|| turns::added_shipped_monster(&arena)),
        ("turns", "agents", &|| agents::added_agent(&arena_or("Berlin_0_1024", 1024))),
        ("turns", "sleepers", &|| turns::added_sleeper(&arena)),
        ("turns", "war", &|| turns::war(&arena)),
        ("turns", "fire", &turns::fire),
        ("turns", "astar", &|| turns::against_a_star(&arena)),
        ("turns", "larger", &turns::larger_level),
        ("turns", "memory", &|| {
            if let Some(path) = open("Berlin_0_1024") {
                turns::peak_memory(&Arena::open(&path), &path);
            }
        }),
    ];
    for (.., measure) in rows.into_iter().filter(|(half, row, _)| chosen(half, row)) {
        measure();
    }
}
