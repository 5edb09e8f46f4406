//! The sandbox's scenes, and the puzzles: those that are shipped, and those in the data folder.

use std::path::{Path, PathBuf};

use crate::Level;
use crate::files::{Error, Problem, write_new};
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
    pub fn all(data_dir: Option<&Path>) -> Vec<Scene> {
        Self::under("scenes", data_dir.map(|folder| folder.join(SAVED)))
    }

    pub fn puzzles(data_dir: Option<&Path>) -> Vec<Scene> {
        Self::under(PUZZLES, data_dir.map(|folder| folder.join(PUZZLES)))
    }

    fn under(shipped: &str, saved: Option<PathBuf>) -> Vec<Scene> {
        let shipped = SHIPPED.get_dir(shipped).into_iter().flat_map(|folder| folder.files());
        let shipped = shipped.map(|file| Scene { path: file.path().into(), text: file.contents_utf8() });
        let saved = saved.into_iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let mut scenes: Vec<Scene> =
            shipped.chain(saved.map(|entry| Scene { path: entry.path(), text: None })).collect();
        scenes.retain(|scene| scene.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt")));
        scenes.sort_by_key(|scene| (scene.text.is_none(), scene.path.clone()));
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
