//! The sandbox's scenes, and the puzzles: those that are shipped, those of mods, and those in the data folder.

use std::path::{Path, PathBuf};

use crate::Level;
use crate::files::{Error, Folder, Problem, read_text, write_new};
use crate::puzzle::Deal;
use crate::rules::SHIPPED;

const SAVED: &str = "levels";
/// Their folder, among the assets and in the data folder.
pub(crate) const PUZZLES: &str = "puzzles";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    path: PathBuf,
    /// `None` for one on disk.
    text: Option<&'static str>,
}

impl Scene {
    pub fn all(data_dir: Option<&Path>, mods: &[PathBuf]) -> Vec<Scene> {
        Self::under("scenes", mods, data_dir.map(|folder| (folder, SAVED)))
    }

    /// Each stands with the others of the chapter that it names.
    pub fn puzzles(data_dir: Option<&Path>, mods: &[PathBuf]) -> Vec<Scene> {
        let mut chapters: Vec<(String, Vec<Scene>)> = Vec::new();
        for puzzle in Self::under(PUZZLES, mods, data_dir.map(|folder| (folder, PUZZLES))) {
            let name = puzzle.level().and_then(|level| Ok(Deal::of(&level)?.chapter)).unwrap_or_default();
            match chapters.iter_mut().find(|(other, _)| *other == name) {
                Some((_, chapter)) => chapter.push(puzzle),
                None => chapters.push((name, vec![puzzle])),
            }
        }
        chapters.into_iter().flat_map(|(_, chapter)| chapter).collect()
    }

    /// Those in the subfolder `inner` of the shipped assets and of each mod, and then the player's own.
    fn under(inner: &str, mods: &[PathBuf], saved: Option<(&Path, &str)>) -> Vec<Scene> {
        let shipped = SHIPPED.get_dir(inner).into_iter().flat_map(|folder| folder.files());
        let mut scenes = Vec::from_iter(
            shipped.map(|file| Scene { path: file.path().into(), text: file.contents_utf8() }),
        );
        scenes.sort_by_key(|scene| scene.path.clone());
        for (path, inner) in mods.iter().map(|path| (path.as_path(), inner)).chain(saved) {
            let Ok(folder) = Folder::open(path) else { continue };
            for name in
                folder.list(inner).unwrap_or_default().into_iter().filter(|name| !name.starts_with('.'))
            {
                let path = folder.path_of(&format!("{inner}/{name}"));
                // A folder that `init` wrote has a copy of each shipped one.
                let shipped =
                    SHIPPED.get_file(format!("{inner}/{name}")).and_then(|file| file.contents_utf8());
                if shipped.is_none() || shipped != read_text(&path).ok().as_deref() {
                    scenes.push(Scene::at(path));
                }
            }
        }
        scenes.retain(|scene| scene.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")));
        scenes
    }

    pub fn at(path: PathBuf) -> Scene {
        Scene { path, text: None }
    }

    pub fn title(&self) -> String {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let name = name.trim_start_matches(|it: char| self.text.is_some() && !it.is_alphabetic());
        name.replace('_', " ")
    }

    pub fn level(&self) -> Result<Level, Error> {
        self.text.map_or_else(|| Level::open(&self.path), |text| Level::parse(&self.title(), text))
    }
}

/// Always under a new name, so nothing is ever overwritten.
pub(crate) fn save_level(data_dir: &Path, text: &str) -> Result<PathBuf, Problem> {
    save_as_new(&data_dir.join(SAVED), (1..).map(|number| format!("sandbox-{number:03}")), text)
}

/// Under the first of these names that is free.
pub(crate) fn save_as_new(
    folder: &Path,
    names: impl Iterator<Item = String>,
    text: &str,
) -> Result<PathBuf, Problem> {
    let path = names.map(|name| folder.join(name + ".txt")).find(|path| !path.exists()).unwrap_or_default();
    let written = std::fs::create_dir_all(folder).and_then(|()| write_new(&path, text.as_bytes()));
    written.map_err(|error| Problem::unwritten(&path, &error)).map(|()| path)
}
