//! The real binary on a virtual display, played with real key presses and clicks.
//!
//! It needs Xvfb, xdotool, ImageMagick and a Vulkan driver, so a plain `cargo test` leaves it out.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

const LEVEL: &str = "\
#####################
#...................#
#.@.................#
#...................#
#########~###########
#m..................#
#####################";
const MONSTER: &str = r#"(name: "marcher", glyph: 'm', states: {"still": (acts: [Wait])})"#;

/// The middle of a cell in the window: the level is centred beside the panels, at 24 pixels a cell.
fn pixel(x: u32, y: u32) -> (u32, u32) {
    ((976 - 21 * 24) / 2 + x * 24 + 12, (598 - 7 * 24) / 2 + y * 24 + 12)
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    folder: tempfile::TempDir,
}

impl Desktop {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("rules/monsters")).unwrap();
        std::fs::write(folder.path().join("rules/monsters/marcher.ron"), MONSTER).unwrap();
        std::fs::write(folder.path().join("level.txt"), LEVEL).unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]).stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let display =
            format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut game = Command::new(env!("CARGO_BIN_EXE_downhill"));
        game.args("--seed 1 --level level.txt --assets rules --trace trace.jsonl --data-dir data".split(' '));
        game.current_dir(folder.path()).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
        Self { game: Process(game.spawn().unwrap()), _server: server, display, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn run(&self, line: &str) -> bool {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command
            .args(words)
            .env("DISPLAY", &self.display)
            .current_dir(self.folder.path())
            .status()
            .unwrap()
            .success()
    }

    /// The limit is only there to end a hang: a software renderer may take many seconds to start.
    fn wait_for(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        for _ in 0..400 {
            if done(self) {
                return;
            }
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game ended while waiting for {what}");
            std::thread::sleep(Duration::from_millis(250));
        }
        panic!("never saw {what}; the trace ends {:?}", self.trace().last());
    }

    fn trace(&self) -> Vec<Value> {
        let text = std::fs::read_to_string(self.path("trace.jsonl")).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    fn picture(&self) -> image::RgbImage {
        assert!(self.run("import -silent -window root shot.png"));
        image::open(self.path("shot.png")).unwrap().into_rgb8()
    }

    /// Near the cell's corner, clear of any glyph, number or arrow.
    fn colour(&self, x: u32, y: u32) -> [u8; 3] {
        self.picture().get_pixel(pixel(x, y).0 - 10, pixel(x, y).1 - 10).0
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn the_window_is_played_by_keys_and_clicks_and_reloads_its_rules() {
    let mut desktop = Desktop::start();
    desktop.wait_for("the window", |it| it.run("xdotool search --onlyvisible --name Downhill windowfocus"));
    desktop.wait_for("the floor", |it| matches!(it.colour(3, 2), [30..80, 30..80, 30..80]));

    desktop.run("xdotool key l Right KP_Right k j");
    desktop.wait_for("five turns", |it| it.trace().len() == 6);
    let walked: Vec<Value> = desktop.trace().iter().map(|turn| turn["player"]["at"].clone()).collect();
    assert_eq!(json!(walked), json!([[2, 2], [3, 2], [4, 2], [5, 2], [5, 1], [5, 2]]));

    desktop.run("xdotool key F1 F3");
    desktop.wait_for("a warm cell beside the player", |it| {
        matches!(it.colour(6, 2), [200..=255, 150..=255, 0..100])
    });
    assert!(matches!(desktop.colour(19, 2), [0..60, 0..60, 100..=255]), "the farthest cell is cool");
    assert!(matches!(desktop.colour(9, 4), [150..=255, 50..120, 0..50]), "lava is on no walker's map");
    desktop.run("xdotool key F3");
    desktop.wait_for("the flee map, warm far away", |it| {
        matches!(it.colour(19, 2), [200..=255, 150..=255, 0..100])
    });
    assert_eq!(desktop.trace().len(), 6, "looking costs no turn");

    let (x, y) = pixel(12, 3);
    desktop.run(&format!("xdotool mousemove {x} {y} click 1"));
    desktop.wait_for("the journey's end", |it| it.trace().last().unwrap()["player"]["at"] == json!([12, 3]));
    assert_eq!(desktop.trace().len(), 6 + 7);

    let banner = |it: &Desktop| it.picture().get_pixel(3, 3).0 == [70, 16, 20];
    std::fs::write(desktop.path("rules/monsters/marcher.ron"), "(name: ").unwrap();
    desktop.wait_for("the fault's banner", banner);
    let marching = MONSTER.replace("acts: [Wait]", r#"wants: [(map: "lava", weight: 1)]"#);
    std::fs::write(desktop.path("rules/monsters/marcher.ron"), marching).unwrap();
    desktop.wait_for("the banner to go", |it| !banner(it));
    desktop.run("xdotool key period");
    desktop.wait_for("a step under the new rules", |it| {
        it.trace().last().unwrap()["monsters"][0]["at"] == json!([2, 5])
    });
}
