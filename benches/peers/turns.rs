//! The rows about whole turns.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use downhill::field::{Area, Cell, Field, Goal, Tile};
use downhill::{Action, Direction, Game, Level, Rules, Setup};

use crate::levels::Arena;
use crate::peers::Exits;
use crate::timing::{median, medians, nanoseconds, race};

const TURNS: u32 = 40;
const CROWDS: [usize; 3] = [100, 1000, 10_000];
const RULES: &str = "benches/peers/rules";
/// The searchers have each lost the player at the nearest of this many places.
const SIGHTINGS: usize = 64;

/// The monsters in `rules/`, by glyph. Those of one group start side by side.
const MIX: &[&str] = &["Lfff", "h", "h", "A", "A", "?", "?"];

fn rules() -> Rules {
    Rules::load(Path::new(env!("CARGO_MANIFEST_DIR")).join(RULES)).expect("the benchmark's rules load")
}

fn level(arena: &Arena, groups: &[&str], monsters: usize) -> Level {
    Level::parse(&arena.name, &level_text(arena, groups, monsters)).expect("the level is well formed")
}

fn level_text(arena: &Arena, groups: &[&str], monsters: usize) -> String {
    let spots = arena.spots(arena.open.len());
    let sightings = &spots[1..=SIGHTINGS];
    let searcher = |place: usize| char::from_u32(0x100 + place as u32).unwrap_or_default();
    let mut text = String::from("(legend: {");
    for (place, cell) in sightings.iter().enumerate() {
        let _ = write!(text, "'{}': Monster(kind: \"bench searcher\", last_seen: {cell}),", searcher(place));
    }
    text += "})\n";

    let mut glyphs = BTreeMap::from([(spots[0], '@')]);
    let mut unused = spots.iter().copied();
    for group in groups.iter().cycle() {
        let room = |&cell: &Cell| {
            arena.grid.exits(cell).count() == 8
                && cell.neighbours().iter().chain([&cell]).all(|near| !glyphs.contains_key(near))
        };
        let Some(cell) = unused.find(room).filter(|_| glyphs.len() <= monsters) else { break };
        let nearest = (0..SIGHTINGS).min_by_key(|&place| sightings[place].steps_to(cell)).unwrap_or(0);
        let members = group.chars().map(|glyph| if glyph == '?' { searcher(nearest) } else { glyph });
        glyphs.extend(
            [cell].into_iter().chain(cell.neighbours()).zip(members).take(monsters + 1 - glyphs.len()),
        );
    }
    assert_eq!(glyphs.len(), monsters + 1, "the level is too small");
    for cell in arena.grid.area().cells() {
        text.push(*glyphs.get(&cell).unwrap_or(if arena.grid.tile(cell) == Tile::WALL {
            &'#'
        } else {
            &'.'
        }));
        text.extend((cell.x as u32 + 1 == arena.grid.area().width()).then_some('\n'));
    }
    text
}

/// Nanoseconds a turn in one game. The player steps on every turn that it can.
fn time_turns(rules: &Rules, level: &Level, monsters: Option<u32>) -> f64 {
    let setup = Setup::new(1).depth(5).level(level.clone()).invulnerable(true);
    let mut game =
        Game::new(rules, monsters.into_iter().fold(setup, Setup::monsters)).expect("the level can be played");
    let time = nanoseconds(|| {
        for turn in 0..TURNS as usize {
            let mut ways = Direction::ALL.into_iter().cycle().skip(turn / 5).take(8);
            assert!(ways.any(|way| game.act(Action::Move(way)).is_ok()) || game.act(Action::Wait).is_ok());
        }
    });
    time / f64::from(TURNS)
}

/// Prints what each one added costs, given the nanoseconds that a round takes with so many.
/// The unit is bracket-pathfinding's time for a cell, taken just before and after the longest game.
pub fn each_added(what: &str, arena: &Arena, [few, some, many]: [usize; 3], time: impl Fn(usize) -> f64) {
    let (exits, goal) = (Exits::new(&arena.grid), arena.spots(1)[0]);
    let mut map = exits.bracket_map();
    let mut cell = || race([&mut || exits.bracket(&mut map, goal)])[0] / arena.open.len() as f64;
    let [least, middle, most, each, cell, cells] = medians(|| {
        let (least, middle, before, most, after) = (time(few), time(some), cell(), time(many), cell());
        let (each, cell) = ((most - least) / (many - few) as f64, before.midpoint(after));
        [least / 1e6, middle / 1e6, most / 1e6, each, cell, each / cell]
    });
    println!(
        "\n{what} on {}: {least:.2} ms with {few}, {middle:.2} with {some}, {most:.2} with {many}",
        arena.name
    );
    println!("=> {each:.0} ns for each added one, or {cells:.1} cells of {cell:.0} ns");
}

/// Prints how much longer a turn takes on the second level than on the first.
fn compare(what: &str, levels: [Level; 2], time: impl Fn(&Rules, &Level) -> f64) {
    let rules = rules();
    let [first, second, ratio] = medians(|| {
        let [first, second] = levels.each_ref().map(|level| time(&rules, level) / 1e6);
        [first, second, second / first]
    });
    println!("\n{what}: {first:.2} ms a turn, then {second:.2} ms\n=> {ratio:.2}× the time");
}

fn each_added_of(what: &str, arena: &Arena, groups: &[&str]) {
    let (rules, levels) = (rules(), BTreeMap::from(CROWDS.map(|count| (count, level(arena, groups, count)))));
    each_added(what, arena, CROWDS, |count| time_turns(&rules, &levels[&count], None));
}

pub fn added_sleeper(arena: &Arena) {
    each_added_of("Sleepers", arena, &["Z"]);
}

pub fn war(arena: &Arena) {
    let levels = [&["h"][..], &["R", "B"]].map(|groups| level(arena, groups, 10_000));
    compare("10,000 hunting, and two sides of 5,000 at war", levels, |rules, level| {
        time_turns(rules, level, None)
    });
}

/// A meadow of 40 by 25, alight from end to end, for the turns that it burns.
pub fn fire() {
    const BURNS: usize = 6;
    let meadow = |cell: &Cell| (10..50).contains(&cell.x) && (10..35).contains(&cell.y);
    let levels = [64, 1024].map(|side| {
        let area = Area::sized(side, side);
        let flames: String =
            area.cells().filter(meadow).map(|cell| format!("(\"fire\", {cell}, 7),")).collect();
        let mut text = format!("(layers: [{flames}])\n@");
        for cell in area.cells().skip(1) {
            text.push(if meadow(&cell) { '"' } else { '.' });
            text.extend((cell.x as u32 + 1 == side).then_some('\n'));
        }
        Level::parse("meadow", &text).expect("the level is well formed")
    });
    compare("A fire of 1,000 cells on 64², and on 1024²", levels, |rules, level| {
        let mut game = Game::new(rules, Setup::new(1).level(level.clone())).expect("the level can be played");
        let time = nanoseconds(|| (0..BURNS).for_each(|_| assert!(game.act(Action::Wait).is_ok())));
        assert_eq!(game.terrain_name(Cell::new(20, 20)), "ash");
        time / BURNS as f64
    });
}

pub fn added_monster(arena: &Arena) {
    each_added_of("The fixed mix", arena, MIX);
}

pub fn added_shipped_monster(arena: &Arena) {
    let rows = (0..arena.grid.area().height() as i32).map(|y| {
        (0..arena.grid.area().width() as i32)
            .map(|x| if arena.grid.tile(Cell::new(x, y)) == Tile::WALL { '#' } else { '.' })
            .collect::<String>()
    });
    let bare =
        Level::parse(&arena.name, &rows.collect::<Vec<_>>().join("\n")).expect("the level is well formed");
    let rules = Rules::shipped();
    each_added("The shipped kinds", arena, CROWDS, |count| time_turns(&rules, &bare, Some(count as u32)));
}

pub fn against_a_star(arena: &Arena) {
    let level = level(arena, &["h"], 1000);
    let [ours] = medians(|| [time_turns(&rules(), &level, None)]);
    let report = Game::new(&rules(), Setup::new(1).level(level)).expect("the level can be played").report();
    let (exits, mut field) = (Exits::new(&arena.grid), Field::new());
    field.fill(&arena.grid, [Goal::at(report.player.at)]);
    let search_all = || {
        for hunter in &report.monsters {
            assert_eq!(
                exits.a_star(hunter.at, report.player.at).map(f64::from),
                field.get(hunter.at).map(|steps| steps.to_steps())
            );
        }
    };
    let theirs = median((0..3).map(|_| nanoseconds(search_all)).collect());
    println!(
        "\n1,000 hunters: {:.2} ms a turn, against {:.0} ms for one A* each\n=> {:.0}× faster",
        ours / 1e6,
        theirs / 1e6,
        theirs / ours
    );
}

pub fn larger_level() {
    let levels = [(256, 1000), (810, 10_000)].map(|(side, count)| level(&Arena::rubble(side), MIX, count));
    compare("Ten times the area and the monsters", levels, |rules, level| time_turns(rules, level, None));
}

/// Linux keeps the peak for as long as the process lives, and it lives until we read its output.
pub fn peak_memory(arena: &Arena, map: &Path) {
    let mix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mix.txt");
    std::fs::write(&mix, level_text(arena, MIX, 10_000)).expect("the target folder can be written");
    peak_of_sim(
        "The fixed mix",
        &[&mix, "--assets".as_ref(), &Path::new(env!("CARGO_MANIFEST_DIR")).join(RULES)],
    );
    peak_of_sim("The shipped kinds", &[map, "--monsters=10000".as_ref()]);
}

fn peak_of_sim(what: &str, arguments: &[&Path]) {
    let mut sim = std::process::Command::new(env!("CARGO_BIN_EXE_downhill"));
    sim.arg("sim")
        .args(arguments)
        .args("--depth 5 --turns 40 --invulnerable --last --json --keys".split(' '));
    let mut child =
        sim.arg("hhjjllkk".repeat(5)).stdout(std::process::Stdio::piped()).spawn().expect("the binary runs");
    let mut output = child.stdout.take().expect("the output is piped");
    std::io::Read::read_exact(&mut output, &mut [0]).expect("sim prints its last turn");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    drop(output);
    assert!(child.wait().is_ok_and(|status| status.success()));
    match status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok())
    {
        Some(kilobytes) => {
            println!("\n{what}: sim with 10,000 monsters\n=> {:.0} MB at the peak", kilobytes * 1024.0 / 1e6)
        }
        None => println!("\nPeak memory is measured on Linux only."),
    }
}

/// What a search pays for: a turn, and going back to a snapshot, on whole floors and on encounters by themselves.
pub fn ordinary_floor() {
    const STEPS: usize = 10;
    let rules = Rules::shipped();
    let floors = Vec::from_iter((1..=10).map(|depth| Setup::new(depth.into()).depth(depth)));
    let alone = |name| {
        Setup::new(1).level(Level::parse(name, &format!("(piece: {name:?})")).expect("it has no rows"))
    };
    let encounters = Vec::from(["larder", "tomb", "forge", "hoard"].map(alone));
    for (what, setups) in [("An ordinary floor", floors), ("One encounter", encounters)] {
        let start = |setup: Setup| {
            Game::new(&rules, setup.calling("warden").invulnerable(true)).expect("it is shipped")
        };
        let mut games = Vec::from_iter(setups.into_iter().map(start));
        let [turn, fork] = medians(|| {
            let (mut turns, mut forks) = (0.0, 0.0);
            for game in &mut games {
                let mut snapshot = None;
                forks += nanoseconds(|| snapshot = Some(game.snapshot()));
                turns += nanoseconds(|| (0..STEPS).for_each(|_| step_on(game)));
                forks += nanoseconds(|| {
                    game.resume(&snapshot.expect("it was taken")).expect("the rules are the same")
                });
            }
            [turns / STEPS as f64, forks].map(|time| time / games.len() as f64 / 1e3)
        });
        println!("\n{what}\n=> {turn:.0} µs a turn, and {fork:.0} µs to take a snapshot and go back to it");
    }
}

fn step_on(game: &mut Game) {
    let mut ways = Direction::ALL.into_iter().cycle().skip(2 + game.turn() as usize / 5).take(8);
    assert!(ways.any(|way| game.act(Action::Move(way)).is_ok()) || game.act(Action::Wait).is_ok());
}
