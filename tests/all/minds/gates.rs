//! Signals and gates, in set pieces and on generated levels.

use downhill::{Game, Setup};

use crate::game::support::{Folder, assert_mentions};

const GATE: (&str, &str) = (
    "terrain/gate.ron",
    r#"(name: "gate", glyph: '╫', obstacle: true, answers: {"Raise": [ChangeTerrain("floor")]})"#,
);
const LEVER: (&str, &str) =
    ("terrain/lever.ron", r#"(name: "lever", glyph: '⌐', obstacle: true, on_enter: [Signal("raise")])"#);

fn load_piece(rows: &str) -> Result<downhill::Rules, String> {
    Folder::with(&[GATE, LEVER, ("pieces/v.txt", rows)]).rules().map_err(|error| error.to_string())
}

#[test]
fn a_piece_loads_only_if_something_within_reach_opens_its_gate() {
    assert!(load_piece("##⌐####\n+..╫.!#\n#######").is_ok());
    for rows in ["#######\n+..╫.!#\n#######", "#####⌐#\n+..╫.!#\n#######"] {
        assert_mentions(&load_piece(rows).unwrap_err(), &["v.txt", "no gate that can be opened"]);
    }
    assert_mentions(&load_piece("##⌐####\n+..╫..+\n#######").unwrap_err(), &["behind a gate"]);
}

#[test]
fn a_signal_that_nothing_raises_is_refused() {
    assert_mentions(
        &Folder::with(&[GATE]).rules().unwrap_err().to_string(),
        &["gate.ron", "Signal(\"Raise\")"],
    );
}

#[test]
fn a_generated_level_keeps_its_vault_and_a_bot_opens_it() {
    let vault = "(legend: {'c': Item(kind: \"crown\")})\n##⌐####\n+..╫.c#\n#######";
    let depths = r#"[(from: 1, level: (width: (30, 30), height: (24, 24), loops: (1, 1), doors: 0, lava_pools: (0, 0), water_pools: (0, 0), traps: (0, 0), bottom: true), monsters: (0, 0), items: (0, 0), centrepiece: "v")]"#;
    let folder = Folder::with(&[GATE, LEVER, ("pieces/v.txt", vault), ("depths.ron", depths)]);
    let game = Game::new(&folder.rules().unwrap(), Setup::new(1)).unwrap();
    let crown =
        game.area().cells().find(|&cell| game.items(cell).iter().any(|it| it.kind == "crown")).unwrap();
    assert_eq!(game.terrain_name(crown), "floor");
    for run in folder.json("autoplay --assets . --seeds 1..4") {
        assert_eq!(run["outcome"], "won", "{run}");
    }
}
