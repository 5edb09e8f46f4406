//! The text of the rules: the embedded files, and the folders laid over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::files::layout::{MANIFEST, RULES_FILES, RULES_FOLDERS};
use crate::files::{Error, Folder, LARGEST_ASSET, Problem, hidden_extension, locate};

pub(crate) static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// Stands for the folder of a file that is kept inside another, and so lies over all the rest.
const INNER: u16 = u16::MAX - 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    /// What errors call it.
    pub name: String,
    pub text: String,
    pub shipped: bool,
    /// The place of its folder among those that are laid over the shipped rules.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub folder: u16,
}

fn is_zero(number: &u16) -> bool {
    *number == 0
}

impl Source {
    /// Of two files that declare one name, the higher in rank wins. The shipped ones have rank 0.
    pub fn rank(&self) -> u16 {
        if self.shipped { 0 } else { self.folder.saturating_add(1) }
    }

    /// The value of a field such as `name`, in lower case.
    pub fn word(&self, field: &str) -> Option<String> {
        Some(self.text[locate(&self.text, &[field.into()])?].trim_matches('"').to_lowercase())
    }

    pub(super) fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.text.as_bytes())
    }
}

/// Files by their path under the assets folder. Two are equal if the rules would be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sources {
    shipped: BTreeMap<String, Source>,
    laid_over: BTreeMap<String, Source>,
    /// Files that a later folder has one of the same path for, the earliest first. That one may build on them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    covered: Vec<(String, Source)>,
}

impl Sources {
    pub fn shipped() -> Self {
        let files = SHIPPED.files().chain(SHIPPED.dirs().flat_map(Dir::files));
        let shipped = files
            .filter(|file| {
                is_rules_file(file.path())
                    && !["window", "sounds"].iter().any(|it| file.path().starts_with(it))
            })
            .filter_map(|file| {
                let path = file.path().to_string_lossy().replace('\\', "/");
                let name = format!("built-in {path}");
                Some((path, Source { name, text: file.contents_utf8()?.into(), shipped: true, folder: 0 }))
            });
        Self { shipped: shipped.collect(), laid_over: BTreeMap::new(), covered: Vec::new() }
    }

    /// Adds those of today's shipped files that these lack, and whose paths pass `test`.
    pub(super) fn add_shipped(&mut self, test: impl Fn(&str) -> bool) {
        for (path, source) in Self::shipped().shipped.into_iter().filter(|(path, _)| test(path)) {
            self.shipped.entry(path).or_insert(source);
        }
    }

    /// Every file with its path, replaced or not.
    pub(super) fn all_versions(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.shipped.iter().chain(&self.laid_over).map(|(path, source)| (path.as_str(), source))
    }

    pub(super) fn text_mut(&mut self, path: &str, shipped: bool) -> &mut String {
        let files = if shipped { &mut self.shipped } else { &mut self.laid_over };
        &mut files.get_mut(path).expect("the path is one of these files'").text
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.shipped.values_mut().chain(self.laid_over.values_mut()).map(|source| &mut source.text)
    }

    /// Whether these are anything but the shipped rules of today.
    pub(super) fn are_altered(&self) -> bool {
        !self.laid_over.is_empty() || self.shipped != Self::shipped().shipped
    }

    /// Whether a designer has changed what generated levels are built from.
    pub fn changes_levels(&self) -> bool {
        let is_changed =
            |path: &String, own: &Source| self.shipped.get(path).is_none_or(|it| it.text != own.text);
        self.laid_over.iter().any(|(path, own)| {
            (path == "depths.ron" || path.starts_with("looks/") || path.starts_with("pieces/"))
                && is_changed(path, own)
        })
    }

    /// The shipped file of this name, and then each folder's.
    pub(super) fn versions(&self, path: &str) -> Vec<&Source> {
        let covered = self.covered.iter().filter(|(other, _)| other == path).map(|(_, source)| source);
        self.shipped.get(path).into_iter().chain(covered).chain(self.laid_over.get(path)).collect()
    }

    pub fn over_shipped(folders: &[PathBuf]) -> Result<Self, Error> {
        let (sources, problems) = Self::readable(folders)?;
        if problems.is_empty() { Ok(sources) } else { Err(Error(problems)) }
    }

    /// Under the assets folder.
    pub(super) fn path_of(&self, source: &Source) -> &str {
        let mut all = self.laid_over.iter().chain(&self.shipped);
        all.find(|(_, other)| other.name == source.name).map_or("", |(path, _)| path)
    }

    /// Puts a designer's file with this text in place of `old`.
    pub(super) fn lay_over(&mut self, old: &Source, text: String) {
        let path = self.path_of(old).to_owned();
        let name = if old.shipped { path.clone() } else { old.name.clone() };
        self.laid_over.insert(path, Source { name, text, shipped: false, folder: old.folder });
    }

    /// Returns the file that had this path, if it is of the same folder.
    fn lay(&mut self, path: String, source: Source) -> Option<Source> {
        let folder = source.folder;
        let old = self.laid_over.insert(path.clone(), source)?;
        if old.folder == folder {
            return Some(old);
        }
        self.covered.push((path, old));
        None
    }

    /// Lays a file over these that is kept inside another, which errors call `owner`.
    pub(super) fn lay_inner(&mut self, owner: &str, path: &str, text: &str) -> Result<(), Problem> {
        let (path, name) = (path.to_lowercase(), format!("{owner}, in {path}"));
        let is_read = match path.split_once('/') {
            Some((folder, file)) => {
                RULES_FOLDERS.contains(&folder) && !file.contains('/') && is_rules_file(Path::new(&path))
            }
            None => RULES_FILES.contains(&path.as_str()),
        };
        if !is_read {
            return Err(Problem::new(
                name,
                "would not be read; give it a path such as \"monsters/hare.ron\"",
            ));
        }
        self.lay(path, Source { name, text: text.into(), shipped: false, folder: INNER });
        Ok(())
    }

    /// The path and the text of each file that differs from the shipped ones.
    #[cfg(feature = "window")]
    pub fn own_files(&self) -> Vec<(String, String)> {
        self.own().map(|(path, own)| (path.into(), own.text.clone())).collect()
    }

    /// Each file in force that is not a shipped one, with its path.
    pub fn laid_over(&self) -> impl Iterator<Item = (&str, &Source)> {
        self.laid_over.iter().map(|(path, source)| (path.as_str(), source))
    }

    /// Each file in force that differs from the shipped ones, with its path.
    pub fn own(&self) -> impl Iterator<Item = (&str, &Source)> {
        let is_own =
            |(path, own): &(&String, &Source)| self.shipped.get(*path).is_none_or(|it| it.text != own.text);
        self.laid_over.iter().filter(is_own).map(|(path, own)| (path.as_str(), own))
    }

    /// The file that declares each name in these folders, by the name in lower case. A piece goes by its file's name.
    pub fn by_name(&self, folders: &[&str]) -> BTreeMap<String, &Source> {
        let mut files =
            Vec::from_iter(folders.iter().flat_map(|folder| self.named_under(&format!("{folder}/"))));
        files.sort_by_key(|(_, source)| source.rank());
        files.into_iter().map(|(stem, source)| (source.word("name").unwrap_or(stem.into()), source)).collect()
    }

    /// A broken file declares nothing, so whatever names what it would have declared fails too. This
    /// leaves out those faults, which go when the broken file is mended.
    pub fn without_knock_ons(&self, problems: Vec<Problem>) -> Vec<Problem> {
        let mut broken = Vec::new();
        for source in self.laid_over.values() {
            let own = Vec::from_iter(problems.iter().filter(|problem| problem.file == source.name));
            if !own.is_empty() {
                broken.push((
                    source.text.to_lowercase(),
                    Vec::from_iter(own.iter().filter_map(|it| it.unknown_name())),
                ));
            }
        }
        let is_knock_on = |problem: &&Problem| {
            let Some(name) = problem.unknown_name() else { return false };
            let spellings = [format!("\"{name}\""), format!("name: {name}"), format!("glyph: '{name}'")]
                .map(|it| it.to_lowercase());
            broken
                .iter()
                .any(|(text, lacks)| !lacks.contains(&name) && spellings.iter().any(|it| text.contains(it)))
        };
        let causes: Vec<Problem> = problems.iter().filter(|it| !is_knock_on(it)).cloned().collect();
        if causes.is_empty() { problems } else { causes }
    }

    /// Leaves out the designer's files that `error` names. Returns whether there were any.
    pub fn leave_out(&mut self, error: &Error) -> bool {
        let is_sound = |source: &Source| error.0.iter().all(|problem| problem.file != source.name);
        let before = self.laid_over.len() + self.covered.len();
        self.laid_over.retain(|_, source| is_sound(source));
        self.covered.retain(|(_, source)| is_sound(source));
        self.laid_over.len() + self.covered.len() < before
    }

    /// As much of these folders as can be read, and what is wrong with the rest. The later ones win.
    pub fn readable(folders: &[PathBuf]) -> Result<(Self, Vec<Problem>), Error> {
        let (mut sources, mut problems) = (Self::shipped(), Vec::new());
        for (path, place) in folders.iter().zip(0..INNER) {
            let mut folder = Folder::open(path)?;
            for inner in [""].into_iter().chain(RULES_FOLDERS) {
                for name in folder.list(inner)? {
                    problems.extend(sources.read_file(&mut folder, place, inner, &name).err());
                }
            }
        }
        problems.dedup();
        Ok((sources, problems))
    }

    /// Takes in the file `name` of the subfolder `inner`, if it is one of rules.
    fn read_file(&mut self, folder: &mut Folder, place: u16, inner: &str, name: &str) -> Result<(), Problem> {
        let own_path = if inner.is_empty() { name.into() } else { format!("{inner}/{name}") };
        let (path, key) = (folder.path_of(&own_path), own_path.to_lowercase());
        let problem = |cause: String| Err(Problem::new(path.display(), cause));
        if inner.is_empty() && RULES_FOLDERS.iter().any(|known| is_misspelt(name, known)) {
            return problem(crate::files::unknown("folder", name, RULES_FOLDERS));
        }
        if let Some(problem) = hidden_extension(&path) {
            return Err(problem);
        }
        if !is_rules_file(Path::new(&own_path)) || key == MANIFEST {
            return Ok(());
        }
        if inner.is_empty() && !RULES_FILES.contains(&key.as_str()) {
            return problem(format!(
                "would not be read here; move it into one of {}/",
                RULES_FOLDERS.join("/, ")
            ));
        }
        let text = folder.text(&own_path, LARGEST_ASSET)?;
        match self.lay(key, Source { name: path.display().to_string(), text, shipped: false, folder: place })
        {
            Some(twin) => problem(format!("differs only in case from {}", twin.name)),
            None => Ok(()),
        }
    }

    /// The files in force whose path starts with `prefix`, in order of path.
    pub(super) fn under(&self, prefix: &str) -> Vec<&Source> {
        self.named_under(prefix).into_iter().map(|(_, source)| source).collect()
    }

    /// The same, each with its path after `prefix` and without its extension.
    pub(super) fn named_under(&self, prefix: &str) -> Vec<(&str, &Source)> {
        let in_force: BTreeMap<_, _> = self.shipped.iter().chain(&self.laid_over).collect();
        let named = in_force.into_iter().filter_map(|(path, source)| {
            let name = path.strip_prefix(prefix)?;
            Some((name.rsplit_once('.').map_or(name, |(stem, _)| stem), source))
        });
        named.collect()
    }

    /// The shipped files there, replaced or not, and those of a folder that a later one has replaced.
    pub(super) fn beneath(&self, prefix: &str) -> Vec<&Source> {
        let all = self.shipped.iter().chain(self.covered.iter().map(|(path, source)| (path, source)));
        all.filter(|(path, _)| path.starts_with(prefix)).map(|(_, source)| source).collect()
    }
}

fn is_misspelt(name: &str, folder: &str) -> bool {
    name != folder && (name.eq_ignore_ascii_case(folder) || folder.strip_suffix('s') == Some(name))
}

/// Editors keep backups and locks beside a file, under names such as `.#a.ron` and `a.ron~`.
pub(crate) fn is_rules_file(path: &Path) -> bool {
    let wanted = if path.parent().is_some_and(|folder| folder.ends_with("pieces")) { "txt" } else { "ron" };
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
        && path.file_name().is_some_and(|name| !name.to_string_lossy().starts_with(['.', '#', '~']))
}
