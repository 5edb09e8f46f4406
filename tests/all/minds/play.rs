//! Plays a level that is drawn in a test, and remembers every turn of it.

use std::fs;
use std::path::Path;

use downhill::{Action, Game, Level, MonsterReport, Report, Rules, Setup};

pub type Xy = (i32, i32);

pub const HUNTS: &str = r#"(map: "player", weight: 1.0)"#;
pub const FLEES: &str = r#"(map: "player", weight: -1.0)"#;

/// The shipped rules with these files, given by path and text, laid over them.
pub fn rules_with(files: &[(impl AsRef<Path>, impl AsRef<str>)]) -> Rules {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.as_ref()).unwrap();
    }
    Rules::load(folder.path()).unwrap_or_else(|error| panic!("{error}"))
}

/// The file of a monster that is named for its glyph.
pub fn monster(glyph: char, fields: &str) -> (String, String) {
    (format!("monsters/{glyph}.ron"), format!(r#"(name: "{glyph}", glyph: '{glyph}', {fields})"#))
}

/// The file of a monster with one state.
pub fn wanting(glyph: char, wants: &[&str]) -> (String, String) {
    monster(glyph, &format!(r#"states: {{"only": (wants: [{}])}}"#, wants.join(", ")))
}

/// The text of a file in `assets`.
pub fn shipped_file(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(path)).unwrap()
}

/// The same level under several seeds, so that ties break in several ways. Indentation is dropped.
pub fn plays(rules: &Rules, level: &str) -> impl Iterator<Item = Play> + use<> {
    let rows: Vec<&str> = level.trim().lines().map(str::trim).collect();
    let level = Level::parse("test", &rows.join("\n")).unwrap_or_else(|error| panic!("{error}"));
    let rules = rules.clone();
    (0..6).map(move |seed| Play::new(&rules, Setup::new(seed).level(level.clone())))
}

/// A game whose player cannot die.
pub struct Play {
    pub game: Game,
    /// Indexed by turn.
    pub history: Vec<Report>,
}

impl Play {
    pub fn new(rules: &Rules, setup: Setup) -> Self {
        let game = Game::new(rules, setup.invulnerable(true)).unwrap_or_else(|error| panic!("{error}"));
        Self { history: vec![game.report()], game }
    }

    /// Returns whether the action was allowed.
    pub fn attempt(&mut self, action: Action) -> bool {
        let allowed = self.game.act(action).is_ok();
        if allowed {
            self.history.push(self.game.report());
        }
        allowed
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) {
        assert!(self.attempt(action.clone()), "{action:?} was refused on turn {}", self.game.turn());
    }

    #[track_caller]
    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.act(Action::from_key(key).unwrap());
        }
    }

    pub fn wait(&mut self, turns: usize) {
        self.keys(&".".repeat(turns));
    }

    /// Waits for a monster to pass `test`, and fails if it has not within `turns`.
    #[track_caller]
    pub fn wait_until(&mut self, turns: usize, id: u32, test: impl Fn(&MonsterReport) -> bool) {
        for _ in 0..turns {
            self.wait(1);
            if test(self.monster(id)) {
                return;
            }
        }
        panic!("not within {turns} turns: {}", self.story(id, 0));
    }

    pub fn throw(&mut self, item: &str, at: Xy) {
        self.act(Action::Throw(item.into(), at.into()));
    }

    pub fn now(&self) -> &Report {
        self.history.last().unwrap()
    }

    #[track_caller]
    pub fn monster(&self, id: u32) -> &MonsterReport {
        self.now().monsters.iter().find(|monster| monster.id == id).expect("it is alive")
    }

    pub fn at(&self, id: u32) -> Xy {
        self.monster(id).at.into()
    }

    pub fn steps_from_player(&self, id: u32) -> u32 {
        self.monster(id).at.steps_to(self.now().player.at)
    }

    /// A monster on each turn of its life, from turn 0.
    pub fn life(&self, id: u32) -> impl Iterator<Item = &MonsterReport> {
        self.history.iter().filter_map(move |report| report.monsters.iter().find(|monster| monster.id == id))
    }

    /// Where it stood after each turn, from turn 1.
    pub fn path(&self, id: u32) -> Vec<Xy> {
        self.life(id).skip(1).map(|monster| monster.at.into()).collect()
    }

    /// The states that it went through, from turn 1.
    pub fn states(&self, id: u32) -> Vec<&str> {
        let mut states: Vec<&str> = self.life(id).skip(1).map(|monster| monster.state.as_str()).collect();
        states.dedup();
        states
    }

    /// On how many turns it did this.
    pub fn times(&self, id: u32, action: &str) -> usize {
        self.life(id).filter(|monster| monster.action == action).count()
    }

    /// How many of an item lie in a cell.
    pub fn lying(&self, at: Xy, item: &str) -> u32 {
        self.game.items(at.into()).iter().filter(|it| it.kind == item).map(|it| it.count).sum()
    }

    /// What a monster did from turn `since`, for the message of a failure.
    pub fn story(&self, id: u32, since: usize) -> String {
        let mut turns: Vec<String> =
            self.life(id).skip(since).map(|it| format!("{} {} {}", it.at, it.state, it.action)).collect();
        turns.dedup();
        turns.truncate(16);
        turns.join(", ")
    }

    /// The cells round a monster, drawn as `*`, and who stood in them on `turn`.
    pub fn picture(&self, id: u32, turn: usize) -> String {
        let report = &self.history[turn];
        let centre = report.monsters.iter().find(|it| it.id == id).or(self.life(id).next()).unwrap().at;
        let (mut rows, mut others) = (String::new(), String::new());
        for y in centre.y - 4..=centre.y + 4 {
            for x in centre.x - 9..=centre.x + 9 {
                let cell = (x, y).into();
                rows.push(match report.monsters.iter().find(|monster| monster.at == cell) {
                    _ if cell == centre => '*',
                    _ if cell == report.player.at => '@',
                    Some(other) => {
                        others += &format!("; {} {cell} {}", other.kind, other.state);
                        'm'
                    }
                    None => self.game.terrain(cell).glyph(),
                });
            }
            rows.push('\n');
        }
        format!("{rows}* {centre}{others}")
    }
}

/// The cells of row `y`, in the order given.
pub fn along(y: i32, xs: impl Iterator<Item = i32>) -> Vec<Xy> {
    xs.map(|x| (x, y)).collect()
}
