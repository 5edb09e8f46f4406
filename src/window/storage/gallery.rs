//! The sandbox's scenes: those that are shipped, and those that the designer has saved.

use std::path::{Path, PathBuf};

use crate::Level;
use crate::files::{Error, Problem, write_new};
use crate::rules::SHIPPED;

const SAVED: &str = "levels";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scene {
    path: PathBuf,
    /// `None` for one on disk.
    text: Option<&'static str>,
}

impl Scene {
    pub fn all(data_dir: Option<&Path>) -> Vec<Scene> {
        let shipped = SHIPPED.get_dir("scenes").into_iter().flat_map(|folder| folder.files());
        let shipped = shipped.map(|file| Scene { path: file.path().into(), text: file.contents_utf8() });
        let saved = data_dir.into_iter().flat_map(|folder| folder.join(SAVED).read_dir()).flatten().flatten();
        let mut scenes: Vec<Scene> =
            shipped.chain(saved.map(|entry| Scene { path: entry.path(), text: None })).collect();
        scenes.retain(|scene| scene.path.extension().is_some_and(|extension| extension == "txt"));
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
