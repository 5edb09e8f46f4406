//! The mods in the data folder: which are on, in what order, and which of those are in force.

use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{FileFault, Watched};
use crate::art::ArtFiles;
use crate::files::{Error, Problem, Unreadable, Vault, parse_ron, read_text};
use crate::inspect::Tone;
use crate::mods::{About, clashes, emptiness, looks_like_a_mod};
use crate::rules::Rules;
use crate::sounds::SoundFiles;
use crate::window::log::Log;
use crate::window::run::{CurrentGame, NewGameSetup, scenery};
use crate::window::schedule::{AddInputMessage, InputPhase, Respond};
use crate::window::screen::{Screen, ScreenStack};

const FOLDER: &str = "mods";
const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<ModChange>().add_systems(Respond, change_mods.in_set(InputPhase::Begin));
    let look_again =
        |mut queue: ResMut<crate::window::schedule::InputQueue>| queue.push_next(ModChange::LookAgain);
    app.add_systems(OnEnter(Screen::Mods), look_again);
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) enum ModChange {
    LookAgain,
    /// Each by its row. One that is switched on goes last, and so wins.
    Switch(usize),
    Move {
        row: usize,
        by: isize,
    },
}

pub(crate) struct Mod {
    /// The name of its folder or zip.
    file: String,
    pub about: About,
    pub is_on: bool,
    /// Why it is left out, or would be.
    pub fault: Option<Error>,
}

#[derive(Resource)]
pub(crate) struct Mods {
    /// `None` if there is no data folder, or `--assets` stands in their place.
    data_dir: Option<PathBuf>,
    /// One that has gone from the folder keeps its place here, in case it comes back.
    chosen: Chosen,
    /// Those that are on come first, in their order.
    pub all: Vec<Mod>,
    pub in_force: Vec<PathBuf>,
    pub rules: Rules,
    pub clashes: Vec<String>,
}

/// What `mods.ron` holds.
#[derive(Default, Serialize, Deserialize)]
struct Chosen {
    version: u32,
    #[serde(default)]
    on: Vec<String>,
}

fn file(data_dir: &Path) -> Vault {
    Vault(data_dir.join("mods.ron"))
}

fn parse(path: &Path) -> Result<Chosen, Unreadable> {
    let name = path.display().to_string();
    let chosen: Chosen =
        read_text(path).and_then(|text| parse_ron(&name, &text)).map_err(Unreadable::Damaged)?;
    if chosen.version > VERSION {
        return Err(Unreadable::Refused(Problem::new(name, "is from a newer version of Downhill")));
    }
    Ok(chosen)
}

/// The rules under these mods, if the last of them can be played over the rest.
fn try_out(folders: &[PathBuf]) -> Result<Rules, Error> {
    let (rules, last) = (Rules::load_all(folders)?, &folders[folders.len() - 1..]);
    ArtFiles::under(last).decode()?;
    SoundFiles::under(last).read()?;
    scenery(&rules, 1, None)?;
    Ok(rules)
}

impl Mods {
    /// With what to tell the player.
    pub fn open(data_dir: Option<PathBuf>) -> (Self, Vec<String>) {
        let opened = data_dir.as_deref().map(|folder| file(folder).read(parse));
        let (chosen, mut notes) =
            opened.map(|it| (it.value.unwrap_or_default(), it.notes)).unwrap_or_default();
        let (all, in_force, clashes) = default();
        let mut mods = Self { data_dir, chosen, all, in_force, rules: Rules::shipped(), clashes };
        mods.load();
        for broken in mods.all.iter().filter(|it| it.is_on && it.fault.is_some()) {
            notes.push(format!(
                "The mod \"{}\" is broken, and is left out. The page of mods says why.",
                broken.about.name
            ));
        }
        (mods, notes)
    }

    pub fn folder(&self) -> Option<PathBuf> {
        self.data_dir.as_ref().map(|folder| folder.join(FOLDER))
    }

    /// Lists the folder, and lays each mod that is on over those before it.
    fn load(&mut self) {
        let entries = self.folder().into_iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let mut paths =
            Vec::from_iter(entries.map(|entry| entry.path()).filter(|path| looks_like_a_mod(path)));
        let file_of = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let place_of = |path: &PathBuf| self.chosen.on.iter().position(|file| *file == file_of(path));
        paths.sort_by_key(|path| (place_of(path).unwrap_or(usize::MAX), path.clone()));

        let (mut all, mut in_force, mut rules) = (Vec::new(), Vec::new(), Rules::shipped());
        for path in paths {
            let (about, is_on) = (About::read(&path), place_of(&path).is_some());
            let mut fault = about.clone().err().or_else(|| emptiness(&path)).map(Error::from);
            if is_on && fault.is_none() {
                let with_it = [&in_force[..], std::slice::from_ref(&path)].concat();
                fault = try_out(&with_it).map(|loaded| (in_force, rules) = (with_it, loaded)).err();
            }
            all.push(Mod {
                file: file_of(&path),
                about: about.unwrap_or_else(|_| About::unread(&path)),
                is_on,
                fault,
            });
        }
        (self.clashes, self.all, self.in_force, self.rules) = (clashes(&in_force), all, in_force, rules);
    }

    /// Returns the file of the mod that was changed.
    fn choose(&mut self, change: ModChange) -> Option<String> {
        let place_of = |row: usize| {
            self.chosen.on.iter().position(|file| Some(file) == self.all.get(row).map(|it| &it.file))
        };
        match change {
            ModChange::LookAgain => None,
            ModChange::Switch(row) => {
                let file = self.all.get(row)?.file.clone();
                match place_of(row) {
                    Some(place) => drop(self.chosen.on.remove(place)),
                    None => self.chosen.on.push(file.clone()),
                }
                Some(file)
            }
            ModChange::Move { row, by } => {
                let (place, other) = (place_of(row)?, place_of(row.checked_add_signed(by)?)?);
                self.chosen.on.swap(place, other);
                Some(self.all[row].file.clone())
            }
        }
    }

    /// Returns what to tell the player of the file.
    fn store(&mut self) -> Vec<String> {
        let Some(file) = self.data_dir.as_deref().map(file) else { return Vec::new() };
        let mut opened = file.read(parse);
        if !opened.refused {
            self.chosen.version = VERSION;
            let text = ron::ser::to_string_pretty(&self.chosen, default()).expect("names are plain data");
            opened.notes.extend(file.write(|file| writeln!(file, "{text}")).err().map(|it| it.to_string()));
        }
        opened.notes
    }
}

fn change_mods(
    mut changes: MessageReader<ModChange>,
    watched: Res<Watched>,
    mut mods: ResMut<Mods>,
    mut setup: ResMut<NewGameSetup>,
    mut game: ResMut<CurrentGame>,
    mut fault: ResMut<FileFault>,
    mut screens: ResMut<ScreenStack>,
    mut log: ResMut<Log>,
) {
    let Some(&change) = changes.read().last() else { return };
    let (had_some, changed) = (!mods.in_force.is_empty(), mods.choose(change));
    let mut notes = if changed.is_some() { mods.store() } else { Vec::new() };
    // The page names this folder, so it should be there to drop a mod into.
    if let Some(folder) = mods.folder() {
        notes.extend(
            std::fs::create_dir_all(&folder)
                .err()
                .map(|error| Problem::unwritten(&folder, &error).to_string()),
        );
    }
    for note in notes {
        log.add(note, Tone::Danger, game.turn());
    }
    mods.load();
    let row = mods.all.iter().position(|it| Some(&it.file) == changed.as_ref()).unwrap_or(screens.row());
    screens.select(row);
    if had_some || !mods.in_force.is_empty() {
        (setup.rules, setup.own_rules, fault.rules) = (mods.rules.clone(), !mods.in_force.is_empty(), None);
        watched.lay_mods(mods.in_force.clone());
        // The bestiary lists the monsters of the game behind the title.
        if let Err(error) = game.reload(&mods.rules) {
            log.add(error, Tone::Danger, game.turn());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::player::{Action, Direction};
    use crate::window::Options;
    use crate::window::input::{Command, MenuItem};
    use crate::window::testing::TestWindow;

    fn launch(data_dir: &Path) -> TestWindow {
        TestWindow::open(Options { data_dir: Some(data_dir.into()), ..default() })
    }

    fn add_mod(data_dir: &Path, name: &str, fields: &str) {
        let folder = data_dir.join(FOLDER).join(name).join("monsters");
        fs::create_dir_all(&folder).unwrap();
        let mite = format!(r#"(name: "mite", glyph: 'μ', {fields}, states: {{"idle": (acts: [Wait])}})"#);
        fs::write(folder.join("mite.ron"), mite).unwrap();
    }

    fn mites_health(rules: &Rules) -> Option<u32> {
        rules.0.kind_named("mite").ok().map(|kind| rules.0[kind].health)
    }

    #[test]
    fn mods_are_switched_on_ordered_and_remembered_and_a_broken_one_is_left_out() {
        let data = tempfile::tempdir().unwrap();
        let health = |window: &TestWindow| mites_health(&window.get::<NewGameSetup>().rules);
        let mut window = launch(data.path());
        assert!(window.get::<Log>().0.is_empty());
        for (name, fields) in [("a", "health: 3"), ("b", "health: 4"), ("c", "helth: 5")] {
            add_mod(data.path(), name, fields);
        }
        window.send(MenuItem::Open(Screen::Mods));
        assert_eq!((window.get::<Mods>().all.len(), health(&window)), (3, None));
        for row in 0..3 {
            window.send(MenuItem::Mods(ModChange::Switch(row)));
        }
        assert_eq!(health(&window), Some(4));
        assert!(window.says("b wins over a for monsters/mite.ron") && window.says("did you mean \"health\""));

        window.send(MenuItem::Select(1));
        window.send(Command::Move(Direction::West));
        assert_eq!(health(&window), Some(3));
        let mut again = launch(data.path());
        assert!(health(&again) == Some(3) && again.says("The mod \"c\" is broken"));
    }

    #[test]
    fn a_saved_run_stays_whole_when_its_mod_is_deleted() {
        let data = tempfile::tempdir().unwrap();
        add_mod(data.path(), "a", "health: 3");
        fs::write(data.path().join("mods.ron"), include_str!("../../../tests/fixtures/mods-1.ron")).unwrap();
        let mut window = launch(data.path());
        window.send(MenuItem::Start(Some(1)));
        window.play(|game| game.act(Action::Wait)).unwrap();
        fs::remove_dir_all(data.path().join(FOLDER)).unwrap();
        window.notice_files();
        let before = window.game().hash();
        window.send(MenuItem::ToTitle);
        drop(window);

        let mut window = launch(data.path());
        assert_eq!(mites_health(&window.get::<NewGameSetup>().rules), None);
        let save = window.get::<super::super::SavedRuns>()[0].path.clone();
        window.send(MenuItem::Resume(save));
        assert_eq!((window.game().hash(), mites_health(window.game().rules())), (before, Some(3)));
    }
}
