//! Inside the limits, cost follows the work. It is counted in bytes, and never in time.

use allocation_counter::measure;
use downhill::{Action, Game, Level, Rules, Setup, Terrain};

use super::support::{Folder, assert_mentions, press, rules_with, start};

const MEGABYTE: u64 = 1 << 20;

/// A field of 400 by 400, with the player in a corner and the first `count` of a lattice of this glyph.
fn field_of(glyph: char, count: usize, apart: usize) -> String {
    let across = 390 / apart;
    let cell = |x: usize, y: usize| match (x % apart, y % apart) {
        _ if (x, y) == (399, 399) => '@',
        (0, 0) if x / apart < across && y / apart * across + x / apart < count => glyph,
        _ => '.',
    };
    (0..400).map(|y| (0..400).map(|x| cell(x, y)).chain(['\n']).collect::<String>()).collect()
}

/// The most bytes held at once, over two turns.
fn peak(rules: &Rules, level: &str) -> u64 {
    measure(|| _ = press(&mut start(rules, level), "..")).bytes_max
}

#[test]
fn maps_of_their_own_cost_each_monster_a_box_and_not_the_level() {
    let prey = r#"(name: "imps", goals: [(of: Monster("imp"))])"#;
    for mind in [
        r#"states: {"go": (wants: [(map: "lair", weight: -1.0)])}"#,
        r#"states: {"go": (wants: [(map: "imps", weight: -1.0)])}"#,
        r#"states: {"go": (wants: [(map: "lair", weight: -1.0, range: 1000)])}"#,
        r#"states: {"go": (wants: [(map: "imps", weight: -1.0, range: 1000)])}"#,
        r#"states: {"go": (acts: [Wait])}, transitions: [(to: "go", when: [Within("lair", 1000)])]"#,
    ] {
        let imp = format!(r#"(name: "imp", glyph: 'i', {mind})"#);
        let rules =
            Folder::with(&[("monsters/imp.ron", &imp), ("attractors/imps.ron", prey)]).rules().unwrap();
        // Whole maps for these would take 64 MB or more.
        assert!(peak(&rules, &field_of('i', 100, 9)) < 16 * MEGABYTE, "{mind}");
        let moved = press(&mut start(&rules, &field_of('i', 100, 9)), ".").monsters;
        assert_eq!(moved.iter().any(|it| it.action == "step"), mind.contains("wants"), "{mind}");
    }
}

#[test]
fn ways_that_nobody_uses_cost_no_grids() {
    let folder = Folder::with(&[]);
    for cost in 2..100 {
        folder.write(
            &format!("ways/{cost}.ron"),
            format!(r#"(name: "way {cost}", costs: {{"floor": {cost}}})"#),
        );
    }
    let level = field_of('z', 3, 9);
    assert!(peak(&folder.rules().unwrap(), &level) < peak(&Rules::shipped(), &level) + MEGABYTE);
}

#[test]
fn in_a_din_of_calls_only_the_first_are_worked_out() {
    let rules = rules_with(&[r#"(name: "crier", glyph: 'c', states: {"cry": (acts: [Call(200)])})"#]);
    let cost = |count| {
        let mut game = start(&rules, &field_of('c', count, 3));
        measure(|| game.act(Action::Wait).unwrap()).bytes_total
    };
    assert!(cost(2000) < 3 * cost(200));
}

/// With 200 states, and this many transitions from each.
fn machine(transitions: usize, conditions: impl Fn(usize) -> String) -> Folder {
    let states: String = (0..200).map(|n| format!("\"s{n}\": (),")).collect();
    let exits: String =
        (0..transitions).map(|n| format!("(to: \"s1\", when: [{}]),", conditions(n))).collect();
    let text =
        format!("(name: \"imp\", glyph: 'i', start: \"s0\", states: {{{states}}}, transitions: [{exits}])");
    Folder::with(&[("monsters/imp.ron", &text)])
}

#[test]
fn a_transition_is_kept_once_however_many_states_it_leaves() {
    let folder = machine(1000, |n| (0..10).map(|m| format!("Within(\"gold\", {}),", 10 * n + m)).collect());
    assert!(measure(|| _ = folder.rules().unwrap()).bytes_max < 40 * MEGABYTE);
    let error = machine(1000, |_| "Hurt,".repeat(200)).rules().err().unwrap().to_string();
    assert_mentions(&error, &["imp.ron", "10000 conditions"]);
}

#[test]
fn a_fault_is_told_once_and_a_file_tells_only_so_many() {
    let faults = |folder: Folder| folder.rules().err().unwrap().to_string().lines().count();
    assert_eq!(faults(machine(1000, |_| "Within(\"glod\", 1)".into())), 1);
    assert_eq!(faults(machine(1000, |n| format!("Within(\"glod {n}\", 1)"))), 50);
}

#[test]
fn a_long_chain_of_extends_and_too_many_files_are_blamed_on_the_designers_own() {
    for (count, words) in [(40, "32 long at most"), (1000, "1000 files")] {
        let folder = Folder::with(&[("monsters/a0.ron", r#"(name: "a0", extends: "rat")"#)]);
        for n in 1..count {
            folder.write(&format!("monsters/a{n}.ron"), format!(r#"(name: "a{n}", extends: "a{}")"#, n - 1));
        }
        let error = folder.rules().err().unwrap().to_string();
        assert!(error.contains(words) && !error.contains("built-in"), "{error}");
    }
}

#[test]
fn a_twin_is_found_at_the_end_of_the_longest_legend() {
    let entry = |n: u32| format!("'{}': Terrain(\"floor\"),\n", char::from_u32(0x20000 + n).unwrap());
    let legend: String = (0..49_999).chain([7]).map(entry).collect();
    let error = Level::parse("level.txt", &format!("(legend: {{{legend}}})\n@.")).err().unwrap().to_string();
    assert_mentions(&error, &["level.txt:50000:", "given twice"]);
}

#[test]
fn what_the_manual_forbids_is_refused_in_its_words() {
    let imp = |rest: &str| format!(r#"(name: "imp", glyph: 'i', states: {{"go": (wants: [{rest}])}})"#);
    let nested = format!("{}Hurt{}", "Not(".repeat(200), ")".repeat(200));
    let depths = include_str!("../../../assets/horde.ron").replace("doors: 0", "doors: 101");
    for (file, text, words) in [
        ("monsters/imp.ron", imp(r#"(map: "player", weight: -1, flee: 1.234)"#), "two decimals"),
        (
            "monsters/imp.ron",
            format!("(name: \"imp\", transitions: [(when: [{nested}])])"),
            "nested too deeply",
        ),
        ("monsters/imp.ron", imp("").replace("imp", "imp\\n"), "control character"),
        ("horde.ron", depths, "out of 100 doorways"),
        ("art/player.png", " ".repeat(2 << 20), "larger than 1 MB"),
        ("sounds/mine.ron", r#"{"blow": (volume: 2, tones: [])}"#.into(), "volume 2"),
    ] {
        let output = Folder::with(&[(file, &text)]).run(["check", "."]);
        assert_eq!(output.status.code(), Some(1), "{words}");
        assert_mentions(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), &[file, words]);
    }
}

#[test]
fn a_kind_that_spawns_on_wall_gets_a_niche() {
    let rules = rules_with(&[
        r#"(name: "gargoyle", glyph: 'y', spawns: (on: "wall", frequency: 1000), states: {"perch": ()})"#,
    ]);
    let report = Game::new(&rules, Setup::new(1).depth(3)).unwrap().report();
    assert!(report.monsters.iter().any(|it| it.kind == "gargoyle"));
}

#[test]
fn declared_terrain_loads_as_cheaply_as_floor() {
    let (rules, field) = (Rules::shipped(), field_of('.', 0, 9));
    let cost = |level: String| measure(|| _ = start(&rules, &level)).bytes_max;
    let floor = cost(field.clone());
    for level in [
        field.replace('.', "\""),
        format!("(legend: {{',': Terrain(\"ice\")}})\n{}", field.replace('.', ",")),
    ] {
        assert!(cost(level) < floor + floor / 4);
    }
}

#[test]
fn around_within_around_is_cut_short_and_ten_times_the_crowd_costs_no_more() {
    let echo = r#"(name: Echoing, each_turn: [Around(20, Anyone, [Around(20, Anyone, [Leave("gold", 1), Become("zed")])])])"#;
    let zed = r#"(name: "zed", glyph: 'Q', under: [Echoing], states: {"s": (acts: [Wait])})"#;
    let rules = Folder::with(&[("effects/echoing.ron", echo), ("monsters/zed.ron", zed)]).rules().unwrap();
    for side in [20, 64] {
        let mut game = start(&rules, &format!("@\n{}", format!("{}\n", "Q".repeat(side)).repeat(side)));
        assert!(measure(|| game.act(Action::Wait).unwrap()).bytes_max < 100 * MEGABYTE);
        let piles = game.area().cells().flat_map(|cell| game.items(cell));
        assert!((1000..200_000).contains(&piles.map(|pile| pile.count).sum::<u32>()));
    }
}

#[test]
fn reactions_that_multiply_are_cut_short() {
    let then =
        r#"Around(6, Terrain("floor"), [Around(6, Terrain("floor"), [Emit("mist", 1), Leave("gold", 1)])])"#;
    let mist = format!(r#"(name: "mist", reactions: [(to: "mist", then: [{then}])])"#);
    let rules = Folder::with(&[("layers/mist.ron", &mist)]).rules().unwrap();
    let rows = format!("{}\n", ".".repeat(120)).repeat(120);
    let mut game = start(&rules, &format!("(layers: [(\"mist\", (60, 60), 5)])\n@\n{rows}"));
    press(&mut game, ".....");
    let done: u32 = game.area().cells().flat_map(|cell| game.items(cell)).map(|pile| pile.count).sum();
    assert!((1000..5 * 200_000).contains(&done), "{done}");
}

#[test]
fn a_generator_that_cannot_build_what_was_asked_says_so_and_still_gives_a_cave() {
    let depths = "[(from: 1, level: (layouts: [Caves], open: 35, width: (30, 32), height: (24, 24), loops: (2, 3), \
        doors: 0, lava_pools: (90, 90), water_pools: (0, 0), traps: (0, 0)), monsters: (900, 900), items: (3, 4))]";
    let folder = Folder::with(&[("depths.ron", depths)]);
    let rules = folder.rules().unwrap();
    for seed in 1..=50 {
        let game = Game::new(&rules, Setup::new(seed)).unwrap();
        let open = game.area().cells().filter(|&cell| game.terrain(cell) != Terrain::Wall).count();
        assert!(open > 25 && game.terrain(game.report().player.at) != Terrain::Stairs, "seed {seed}");
    }
    let words = ["`open: 35` left no cave", "of 90 patches of lava", "of 900 monsters"];
    assert_mentions(
        &String::from_utf8_lossy(&folder.run("sim --assets . --turns 0".split(' ')).stderr),
        &words,
    );
    assert_mentions(&folder.text("check ."), &words);
}
