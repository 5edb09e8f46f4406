//! The text of the rules: the embedded files, and a folder laid over them.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use crate::files::{Error, Problem, hidden_extension, read_text};

pub(crate) static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const FOLDERS: [&str; 15] = [
    "monsters",
    "habits",
    "effects",
    "items",
    "attractors",
    "terrain",
    "layers",
    "ways",
    "pieces",
    "looks",
    "callings",
    "boons",
    "temperaments",
    "rungs",
    "feats",
];
const LARGEST_FILE: usize = 1 << 20;
const FILES: [&str; 5] = ["game.ron", "sides.ron", "tricks.ron", "depths.ron", "horde.ron"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    /// What errors call it.
    pub name: String,
    pub text: String,
    pub shipped: bool,
}

impl Source {
    pub(super) fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(self.text.as_bytes())
    }
}

/// Files by their path under the assets folder. Two are equal if the rules would be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sources {
    shipped: BTreeMap<String, Source>,
    laid_over: BTreeMap<String, Source>,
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
                Some((path, Source { name, text: file.contents_utf8()?.into(), shipped: true }))
            });
        Self { shipped: shipped.collect(), laid_over: BTreeMap::new() }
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

    /// The shipped file of this name, and then the designer's.
    pub(super) fn versions(&self, path: &str) -> Vec<&Source> {
        self.shipped.get(path).into_iter().chain(self.laid_over.get(path)).collect()
    }

    pub fn over_shipped(folder: &Path) -> Result<Self, Error> {
        let (sources, problems) = Self::readable(folder)?;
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
        self.laid_over.insert(path, Source { name, text, shipped: false });
    }

    /// Lays a file over these that is kept inside another, which errors call `owner`.
    pub(super) fn lay_inner(&mut self, owner: &str, path: &str, text: &str) -> Result<(), Problem> {
        let (path, name) = (path.to_lowercase(), format!("{owner}, in {path}"));
        let is_read = match path.split_once('/') {
            Some((folder, file)) => {
                FOLDERS.contains(&folder) && !file.contains('/') && is_rules_file(Path::new(&path))
            }
            None => FILES.contains(&path.as_str()),
        };
        if !is_read {
            return Err(Problem::new(
                name,
                "would not be read; give it a path such as \"monsters/hare.ron\"",
            ));
        }
        self.laid_over.insert(path, Source { name, text: text.into(), shipped: false });
        Ok(())
    }

    /// The path and the text of each file that differs from the shipped ones.
    #[cfg(feature = "window")]
    pub fn own_files(&self) -> Vec<(String, String)> {
        let is_own =
            |(path, own): &(&String, &Source)| self.shipped.get(*path).is_none_or(|it| it.text != own.text);
        self.laid_over.iter().filter(is_own).map(|(path, own)| (path.clone(), own.text.clone())).collect()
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
            let spellings = [format!("\"{name}\""), format!("name: {name}")].map(|it| it.to_lowercase());
            broken
                .iter()
                .any(|(text, lacks)| !lacks.contains(&name) && spellings.iter().any(|it| text.contains(it)))
        };
        let causes: Vec<Problem> = problems.iter().filter(|it| !is_knock_on(it)).cloned().collect();
        if causes.is_empty() { problems } else { causes }
    }

    /// Leaves out the designer's files that `error` names. Returns whether there were any.
    pub fn leave_out(&mut self, error: &Error) -> bool {
        let before = self.laid_over.len();
        self.laid_over.retain(|_, source| error.0.iter().all(|problem| problem.file != source.name));
        self.laid_over.len() < before
    }

    /// As much of `folder` as can be read, and what is wrong with the rest.
    pub fn readable(folder: &Path) -> Result<(Self, Vec<Problem>), Error> {
        let mut sources = Self::shipped();
        let mut problems = Vec::new();
        for inner in
            [""].into_iter().chain(FOLDERS).filter(|inner| inner.is_empty() || folder.join(inner).exists())
        {
            for name in list(&folder.join(inner))? {
                let path = folder.join(inner).join(&name);
                if inner.is_empty() && FOLDERS.iter().any(|known| is_misspelt(&name, known)) {
                    problems
                        .push(Problem::new(path.display(), crate::files::unknown("folder", &name, FOLDERS)));
                }
                if let Some(problem) = hidden_extension(&path) {
                    problems.push(problem);
                    continue;
                }
                if !is_rules_file(&Path::new(inner).join(&name)) {
                    continue;
                }
                let key = Path::new(inner).join(name.to_lowercase()).to_string_lossy().replace('\\', "/");
                match read_text(&path) {
                    Ok(_) if inner.is_empty() && !FILES.contains(&key.as_str()) => {
                        let cause =
                            format!("would not be read here; move it into one of {}/", FOLDERS.join("/, "));
                        problems.push(Problem::new(path.display(), cause));
                    }
                    Ok(text) if text.len() > LARGEST_FILE => {
                        problems.push(Problem::new(
                            path.display(),
                            "is larger than 1 MB, the most for a file of rules",
                        ));
                    }
                    Ok(text) => {
                        let source = Source { name: path.display().to_string(), text, shipped: false };
                        if let Some(twin) = sources.laid_over.insert(key, source) {
                            problems.push(Problem::new(
                                path.display(),
                                format!("differs only in case from {}", twin.name),
                            ));
                        }
                    }
                    Err(problem) => problems.push(problem),
                }
            }
        }
        Ok((sources, problems))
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

    /// The shipped files there, replaced or not.
    pub(super) fn shipped_under(&self, prefix: &str) -> Vec<&Source> {
        self.shipped.iter().filter(|(path, _)| path.starts_with(prefix)).map(|(_, source)| source).collect()
    }
}

fn list(folder: &Path) -> Result<Vec<String>, Problem> {
    let names = std::fs::read_dir(folder).and_then(|entries| {
        entries
            .map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))
            .collect::<Result<Vec<_>, _>>()
    });
    let mut names = names
        .map_err(|error| Problem::new(folder.display(), format!("cannot be read as a folder: {error}")))?;
    names.sort();
    Ok(names)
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
