//! Downhill against its peers, side by side. Each row checks that the answers agree.
//!
//! `cargo peers` uses generated levels. `cargo peers DIR` adds the Moving AI maps in that folder.

mod fills;
mod levels;
mod peers;
mod timing;
mod turns;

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
    let chosen = |part: &str| {
        arguments.iter().any(|it| *it == format!("--{part}"))
            || arguments.iter().all(|it| it != "--fills" && it != "--turns")
    };
    let open = |name: &str| folder.as_ref().map(|folder| folder.join(format!("{name}.map")));
    let maps: Vec<Arena> = match &folder {
        Some(_) => TABLE_MAPS.iter().filter_map(|name| open(name)).map(|path| Arena::open(&path)).collect(),
        None => [64, 256, 512].map(Arena::rubble).into(),
    };

    if chosen("fills") {
        fills::unit_costs(&maps);
        fills::game_levels(&(1..=12).map(Arena::generated).collect::<Vec<_>>());
        fills::against_heap("Octile moves", &maps, Moves::Octile);
        fills::against_heap(
            "Costs from 1 to 9",
            &maps.iter().map(Arena::with_random_costs).collect::<Vec<_>>(),
            Moves::Eight,
        );
        fills::flee(&maps);
        fills::short_range();
    }
    if chosen("turns") {
        let arena = open("AR0011SR").map_or_else(|| Arena::rubble(512), |path| Arena::open(&path));
        turns::added_monster(&arena);
        turns::against_a_star(&arena);
        turns::larger_level();
        open("Berlin_0_1024").into_iter().for_each(|path| turns::peak_memory(&path));
    }
}
