//! The real binary on a virtual display, played with real key presses and clicks.
//!
//! It needs Xvfb, xdotool, ImageMagick and a Vulkan driver, so a plain `cargo test` leaves it out.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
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

/// The part of the window that the panels leave, and the pixels a cell. One step of zoom out shows the whole level.
type View = ((u32, u32), u32);
const USUAL: View = ((960, 652), 36);

/// The middle of a cell in the window, where the level is centred.
fn pixel(((width, height), side): View, x: u32, y: u32) -> (u32, u32) {
    ((width - 21 * side) / 2 + x * side + side / 2, (height - 7 * side) / 2 + y * side + side / 2)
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

fn downhill(folder: &Path, display: &str, args: &str) -> Command {
    // A shell's background job ignores Ctrl+C, and its children would too.
    let mut game = Command::new("env");
    game.args(["--default-signal=INT,HUP", env!("CARGO_BIN_EXE_downhill")]);
    game.args(args.split(' ')).args(["--data-dir", "data"]).current_dir(folder);
    game.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY");
    // Only the test of sound puts a server there, so the rest play in silence.
    game.env("PULSE_SERVER", format!("unix:{}", folder.join("speaker").display()));
    game
}

impl Desktop {
    fn start(scale_factor: &str) -> Self {
        Self::start_with(scale_factor, MONSTER, "--seed 1")
    }

    fn start_with(scale_factor: &str, monster: &str, command: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("rules/monsters")).unwrap();
        std::fs::write(folder.path().join("rules/monsters/marcher.ron"), monster).unwrap();
        std::fs::write(folder.path().join("level.txt"), LEVEL).unwrap();
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "2600x1500x24"]).stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        let display =
            format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut game = downhill(
            folder.path(),
            &display,
            &format!("{command} --level level.txt --assets rules --trace trace.jsonl"),
        );
        game.env("WINIT_X11_SCALE_FACTOR", scale_factor);
        let mut desktop = Self { game: Process(game.spawn().unwrap()), _server: server, display, folder };
        desktop
            .wait_for("the window", |it| it.run("xdotool search --onlyvisible --name Downhill windowfocus"));
        desktop
    }

    fn downhill(&self, args: &str) -> Command {
        downhill(self.folder.path(), &self.display, args)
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
        let (x, y) = pixel(USUAL, x, y);
        self.picture().get_pixel(x - 14, y - 14).0
    }

    fn click(&self, view: View, x: u32, y: u32) {
        let (x, y) = pixel(view, x, y);
        self.run(&format!("xdotool mousemove {x} {y} click 1"));
    }

    fn saves(&self) -> String {
        let files = self.path("data/saves").read_dir().unwrap().map(|file| file.unwrap().path());
        let saves = files.filter(|path| path.extension().is_some_and(|it| it == "save")).flat_map(File::open);
        saves.flat_map(|file| std::io::read_to_string(flate2::read::GzDecoder::new(file))).collect()
    }

    fn last_turn(&self) -> Value {
        self.trace().pop().unwrap_or_default()
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn the_window_is_played_by_keys_and_clicks_and_reloads_its_rules() {
    let mut desktop = Desktop::start("1");
    desktop.run("xdotool key minus");
    desktop.wait_for("the floor", |it| matches!(it.colour(3, 2), [30..110, 30..110, 30..110]));

    desktop.run("xdotool key l Right KP_Right k j");
    desktop.wait_for("five turns", |it| it.trace().len() == 6);
    let walked: Vec<Value> = desktop.trace().iter().map(|turn| turn["player"]["at"].clone()).collect();
    assert_eq!(json!(walked), json!([[2, 2], [3, 2], [4, 2], [5, 2], [5, 1], [5, 2]]));

    desktop.run("xdotool key F1 F3");
    desktop.wait_for("a warm cell beside the player", |it| {
        matches!(it.colour(6, 2), [200..=255, 150..=255, 0..100])
    });
    assert!(matches!(desktop.colour(19, 2), [0..60, 0..60, 100..=255]), "the farthest cell is cool");
    assert!(matches!(desktop.colour(9, 4), [70..=255, 20..120, 0..50]), "lava is on no walker's map");
    desktop.run("xdotool key F3");
    desktop.wait_for("the flee map, warm far away", |it| {
        matches!(it.colour(19, 2), [200..=255, 150..=255, 0..100])
    });
    assert_eq!(desktop.trace().len(), 6, "looking costs no turn");

    desktop.click(USUAL, 12, 3);
    desktop.wait_for("the journey's end", |it| it.last_turn()["player"]["at"] == json!([12, 3]));
    assert_eq!(desktop.trace().len(), 6 + 7);

    let file = desktop.path("rules/monsters/marcher.ron");
    let marching = |weight: &str| {
        MONSTER.replace("acts: [Wait]", &format!(r#"wants: [(map: "lava", weight: {weight}, range: 30)]"#))
    };
    let banner = |it: &Desktop| it.picture().get_pixel(3, 3).0 == [70, 16, 20];
    // Breaking the file and mending it tells when the new text has been read.
    let mut steps_under = |text: String| {
        std::fs::write(&file, "(name: ").unwrap();
        desktop.wait_for("the fault's banner", banner);
        let turns = desktop.trace().len();
        desktop.run("xdotool key period");
        desktop.wait_for("a turn under the last good rules", |it| it.trace().len() == turns + 1);
        std::fs::write(&file, text).unwrap();
        desktop.wait_for("the banner to go", |it| !banner(it));
        desktop.run("xdotool key period");
        desktop.wait_for("a turn under the new rules", |it| it.trace().len() == turns + 2);
        desktop.trace()[turns..].iter().map(|turn| turn["monsters"][0]["at"][0].clone()).collect::<Vec<_>>()
    };
    assert_eq!(steps_under(marching("1")), [1, 2]);
    assert_eq!(steps_under(marching("-1")), [3, 2]);
}

#[test]
#[ignore = "needs a virtual display"]
fn a_slider_is_dragged_and_written_to_the_file() {
    let wary = "(name: \"marcher\", glyph: 'm', // kept\r\n  states: {\"go\": (wants: [(map: \"lava\", weight: 1.0)])})";
    let mut desktop = Desktop::start_with("1", wary, "sandbox");
    desktop.run("xdotool key D");
    // Text is drawn in the same colours, but never as a solid block. The topmost thumb is the want's.
    let thumb = |it: &Desktop, colour: [u8; 3]| {
        let picture = it.picture();
        let is_solid =
            |&(x, y): &(u32, u32)| (0..60).all(|n| picture.get_pixel(x + n % 6, y + n / 6).0 == colour);
        (0..400).flat_map(|y| (1000..1265).map(move |x| (x, y))).find(is_solid)
    };
    desktop.wait_for("the slider", |it| thumb(it, [222, 220, 212]).is_some());
    let (x, y) = thumb(&desktop, [222, 220, 212]).unwrap();
    desktop.run(&format!("xdotool mousemove {} {} sleep 1 mousedown 1 sleep 1", x + 3, y + 5));
    // The slider has 124 pixels of travel, from -4 to 4.
    desktop.run("xdotool mousemove_relative -- -20 0 sleep 0.5 mousemove_relative -- -42 0");
    desktop.wait_for("the thumb, moved", |it| {
        thumb(it, [255, 204, 92]).is_some_and(|at| at.0.abs_diff(x - 62) < 2)
    });
    desktop.run("xdotool mouseup 1 key W");
    let file = desktop.path("rules/monsters/marcher.ron");
    desktop.wait_for("the file", |_| std::fs::read_to_string(&file).unwrap() != wary);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), wary.replace("1.0", "-3.0"));
}

#[test]
#[ignore = "needs a virtual display"]
fn letters_work_with_caps_lock_and_on_a_cyrillic_layout() {
    let mut desktop = Desktop::start("1");
    // By X's numbers for the keys: 46 is where a US keyboard has `l`, 44 `j`, and 43 `h`.
    desktop.run("xdotool key Caps_Lock 46 46 Caps_Lock");
    desktop.wait_for("two steps", |it| it.trace().len() >= 3);
    assert!(desktop.run("setxkbmap ru"));
    desktop.run("xdotool key 44 Caps_Lock 43 Caps_Lock");
    desktop.wait_for("two more", |it| it.trace().len() >= 5);
    let walked: Vec<Value> = desktop.trace().iter().map(|turn| turn["player"]["at"].clone()).collect();
    assert_eq!(json!(walked), json!([[2, 2], [3, 2], [4, 2], [4, 3], [3, 3]]));
    desktop.run("xdotool key shift+46");
    desktop.wait_for("a run", |it| it.trace().len() > 7);
}

#[test]
#[ignore = "needs a virtual display"]
fn with_sticky_keys_a_tap_of_shift_holds_for_the_next_key_alone() {
    let mut desktop = Desktop::start("1");
    assert!(desktop.run("xkbset sticky -twokey"));
    desktop.run("xdotool key 50 sleep 0.2 key 46");
    desktop.wait_for("a run to the wall", |it| it.last_turn()["player"]["at"] == json!([19, 2]));
    desktop.run("xdotool key 43 sleep 1 key 44");
    desktop.wait_for("two single steps", |it| it.last_turn()["player"]["at"] == json!([18, 3]));
}

#[test]
#[ignore = "needs a virtual display"]
fn a_click_lands_on_the_cell_under_it_at_each_scale_and_after_a_resize() {
    let resized: View = ((1100 - 320, 640 - 68), 24);
    for (scale_factor, view) in [("1", USUAL), ("1.5", ((1440, 978), 60)), ("2", ((1920, 1304), 84))] {
        let mut desktop = Desktop::start(scale_factor);
        desktop.run("xdotool key minus");
        for (view, x) in [(view, 11), (resized, 4)] {
            let ((width, _), _) = view;
            desktop.wait_for("the panel in its place", |it| {
                let picture = it.picture();
                let is_panel = |x: u32| picture.get_pixel(x, 40).0 == [27, 26, 36];
                (width..width + 32).any(is_panel) && !(width - 32..width).any(is_panel)
            });
            desktop.click(view, x, 1);
            desktop.wait_for("the journey's end", |it| it.last_turn()["player"]["at"] == json!([x, 1]));
            desktop.run("xdotool search --onlyvisible --name Downhill windowsize 1100 640");
        }
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn a_run_is_saved_when_the_game_is_closed_and_continued_from_the_title() {
    for (signals, status) in [("INT", Some(130)), ("HUP HUP TERM", Some(130)), ("KILL", None)] {
        assert_no_turn_is_lost_to(signals, status);
    }
}

fn assert_no_turn_is_lost_to(signals: &str, status: Option<i32>) {
    let mut desktop = Desktop::start("1");
    let turns = rand::random_range(1..20);
    desktop.run(&format!("xdotool key l key --repeat {turns} period"));
    desktop.wait_for("the turns", |it| it.trace().len() == turns + 2);
    let left_off = desktop.last_turn();
    if signals == "KILL" {
        let on_disk = format!("\"turn\":{}}}", turns + 1);
        desktop.wait_for("the last turn on disk", |it| it.saves().contains(&on_disk));
    }
    for signal in signals.split(' ') {
        desktop.run(&format!("kill -{signal} {}", desktop.game.0.id()));
    }
    assert_eq!(desktop.game.0.wait().unwrap().code(), status, "{signals}");

    desktop.game = Process(desktop.downhill("--trace trace.jsonl").spawn().unwrap());
    desktop.wait_for("the window", |it| it.run("xdotool search --onlyvisible --name Downhill windowfocus"));
    desktop.run("xdotool key c");
    desktop.wait_for("the run", |it| it.trace().len() == 1);
    for field in ["turn", "player", "monsters"] {
        assert_eq!(desktop.last_turn()[field], left_off[field]);
    }
}

#[test]
#[ignore = "needs a virtual display"]
fn what_the_machine_lacks_is_named_without_a_backtrace() {
    let desktop = Desktop::start("1");
    for (variable, value, advice) in [
        ("VK_ICD_FILENAMES", "none.json", "mesa-vulkan-drivers"),
        ("DISPLAY", ":987", "display cannot be opened"),
        ("DISPLAY", "", "needs no window"),
    ] {
        let output = desktop.downhill("--seed 1").env(variable, value).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(advice) && !message.contains("panicked"),
            "{message}"
        );
    }
}

/// The peak of each side, in what a null sink has been given since `from` bytes.
fn peaks(desktop: &Desktop, from: usize) -> ([f32; 2], usize) {
    let bytes = std::fs::read(desktop.path("sound.raw")).unwrap();
    let frames = bytes[from..].as_chunks::<8>().0;
    let side = |at: usize| frames.iter().map(move |it| f32::from_le_bytes(it.as_chunks().0[at]).abs());
    ([0, 1].map(|at| side(at).fold(0.0, f32::max)), from + 8 * frames.len())
}

#[test]
#[ignore = "needs a virtual display and PulseAudio"]
fn the_real_binary_is_heard_on_the_right_side_never_clips_in_a_horde_and_can_be_muted() {
    const SECOND: usize = 48_000 * 8;
    let caller = r#"(name: "marcher", glyph: 'm', start: "a", states: {"a": (acts: [Call(1)]), "b": (acts: [Call(1)])},
        transitions: [(from: ["a"], to: "b"), (to: "a")])"#;
    let mut desktop = Desktop::start_with("1", caller, "--seed 1");
    let speaker = start_speaker(&mut desktop);
    let restart = |desktop: &mut Desktop, args: &str| {
        desktop.game = Process(Command::new("true").spawn().unwrap());
        desktop.game = Process(desktop.downhill(args).spawn().unwrap());
        desktop
            .wait_for("the window", |it| it.run("xdotool search --onlyvisible --name Downhill windowfocus"));
    };

    std::fs::write(desktop.path("left.txt"), "m.....@").unwrap();
    restart(&mut desktop, "--level left.txt --assets rules");
    desktop.wait_for("the bed", |it| peaks(it, 0).0[0] > 0.005);
    assert!(peaks(&desktop, 0).0[0] < 0.05);
    desktop.wait_for("a cry from the left", |it| {
        let [left, right] = peaks(it, 0).0;
        it.run("xdotool key period") && left > 0.08 && left > 1.5 * right
    });

    std::fs::write(desktop.path("data/settings.ron"), "(effects: 100, ambience: 100)").unwrap();
    let horde = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/horde.ron")).unwrap();
    let horde =
        horde.replace("monsters: {}", r#"monsters: {"goblin": 300, "wolf": 300, "zombie": 300, "imp": 100}"#);
    std::fs::write(desktop.path("rules/horde.ron"), horde).unwrap();
    restart(&mut desktop, "--assets rules --trace trace.jsonl");
    let from = peaks(&desktop, 0).1;
    desktop.run("xdotool key o o key --repeat 30 --delay 60 period");
    desktop.wait_for("the horde's fight", |it| peaks(it, from).0.iter().any(|&peak| peak > 0.2));
    let (_, fought) = peaks(&desktop, from);
    desktop.wait_for("three seconds more", |it| peaks(it, fought).1 > fought + 3 * SECOND);
    let loudest = peaks(&desktop, from).0;
    println!("A horde's peaks are {loudest:?} of full scale.");
    assert!(loudest.iter().all(|&peak| peak < 0.9), "{loudest:?}");

    restart(&mut desktop, "--assets rules");
    let from = peaks(&desktop, 0).1;
    desktop.wait_for("the title's bed", |it| peaks(it, from).0[0] > 0.0);
    desktop.run("xdotool key i u");
    desktop.wait_for("a second of silence", |it| peaks(it, peaks(it, 0).1 - SECOND).0 == [0.0; 2]);
    desktop.wait_for("the stream to close", |it| {
        let mut streams = Command::new("pactl");
        streams.arg("-s").arg(it.path("speaker")).args(["list", "short", "sink-inputs"]);
        streams.output().unwrap().stdout.is_empty()
    });
    desktop.run("xdotool key u");
    let from = peaks(&desktop, 0).1;
    desktop.wait_for("the bed again", |it| peaks(it, from).0[0] > 0.0);

    drop(speaker);
    let _speaker = start_speaker(&mut desktop);
    desktop.wait_for("the bed, through a new server", |it| peaks(it, 0).0[0] > 0.0);
}

/// A sound server with a null sink, and a recorder that writes what it plays to `sound.raw`.
fn start_speaker(desktop: &mut Desktop) -> [Process; 2] {
    let socket = desktop.path("speaker").display().to_string();
    let mut server = Command::new("pulseaudio");
    server.args("-n --exit-idle-time=-1 --use-pid-file=no".split(' '));
    server.args(["-L", "module-null-sink format=float32le rate=48000"]);
    server.args(["-L", &format!("module-native-protocol-unix auth-anonymous=1 socket={socket}")]);
    server.env("HOME", desktop.path("")).env("XDG_RUNTIME_DIR", desktop.path(""));
    let server = Process(server.spawn().unwrap());
    desktop.wait_for("the sound server", |it| it.run(&format!("pactl -s unix:{socket} list short sinks")));
    let mut recorder = Command::new("parec");
    recorder
        .args(["-s", &socket])
        .args("-d null.monitor --format=float32le --rate=48000 --latency-msec=50".split(' '));
    [Process(recorder.stdout(File::create(desktop.path("sound.raw")).unwrap()).spawn().unwrap()), server]
}

#[test]
#[ignore = "needs a virtual display"]
fn an_idle_window_sleeps_even_after_it_has_shown_flames() {
    let flaming = MONSTER.replace("glyph", r#"emits: {"fire": 6}, moves: "fireproof", glyph"#);
    let mut desktop = Desktop::start_with("1", &flaming, "sandbox");
    desktop.run("xdotool key l");
    desktop.wait_for("a turn", |it| it.trace().len() == 2);
    let status = format!("/proc/{0}/task/{0}/status", desktop.game.0.id());
    let switches = || {
        Vec::from_iter(
            std::fs::read_to_string(&status)
                .unwrap()
                .lines()
                .filter(|it| it.contains("ctxt"))
                .map(String::from),
        )
    };
    desktop.wait_for("two seconds in which its main thread never wakes", |_| {
        let before = switches();
        std::thread::sleep(Duration::from_secs(2));
        switches() == before
    });
}
