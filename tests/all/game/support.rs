//! Scratch folders, small games, and the binary.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use downhill::{Action, Error, Game, Level, Report, Rules, Setup};
use serde_json::Value;
use tempfile::TempDir;

/// A harmless monster that always makes for the player.
pub const CHASER: &str = r#"(name: "chaser", glyph: 'c', damage: (0, 0),
    states: {"hunt": (wants: [(map: "player", weight: 1.0)])})"#;

/// A scratch folder, which is also where the binary runs.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes a zip that holds these files, deflated.
    pub fn zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (path, text) in files {
            zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut zip, text.as_bytes()).unwrap();
        }
        self.write(name, zip.finish().unwrap().into_inner());
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        Rules::load(self.0.path())
    }

    /// Runs `downhill` with no display.
    pub fn run<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_downhill"));
        command.args(args).current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.output().unwrap()
    }

    /// What a command that must succeed prints.
    pub fn text(&self, args: &str) -> String {
        let output = self.run(args.split(' '));
        assert!(output.status.success(), "{args}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// The lines that it prints with `--json`.
    pub fn json(&self, args: &str) -> Vec<Value> {
        self.text(&format!("{args} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn assert_refuses(&self, args: &str, words: &[&str]) {
        let output = self.run(args.split(' '));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{args}: {}: {message}", output.status);
        assert!(output.stdout.is_empty(), "{args} printed a result");
        assert_mentions(&message, words);
    }
}

#[track_caller]
pub fn assert_mentions(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}

/// The shipped rules and these monsters.
pub fn rules_with(monsters: &[&str]) -> Rules {
    let folder = Folder::with(&[]);
    for (number, text) in monsters.iter().enumerate() {
        folder.write(&format!("monsters/{number}.ron"), text);
    }
    folder.rules().unwrap_or_else(|error| panic!("{error}"))
}

pub fn try_start(rules: &Rules, level: &str) -> Result<Game, Error> {
    Game::new(rules, Setup::new(1).level(Level::parse("level.txt", level)?))
}

pub fn start(rules: &Rules, level: &str) -> Game {
    try_start(rules, level).unwrap_or_else(|error| panic!("{error}"))
}

/// Plays `keys`, and reports the last turn.
pub fn press(game: &mut Game, keys: &str) -> Report {
    for key in keys.chars() {
        game.act(Action::from_key(key).unwrap()).unwrap();
    }
    game.report()
}

/// `text` as various editors would save it.
pub fn saved_variously(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("byte-order mark", marked.clone().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("trailing space", text.replace('\n', " \t \n").into()),
        ("no final newline", text.trim_end().into()),
        ("blank lines at the ends", format!("\n\n{text}\n\n").into()),
    ]
}
