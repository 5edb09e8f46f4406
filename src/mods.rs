//! Mods: folders or zips of assets, each with a name, and what happens where two of them meet.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::art::ArtFiles;
use crate::files::layout::{MANIFEST, MERGED_FILES, is_read};
use crate::files::{Folder, LARGEST_ASSET, Problem, parse_ron};
use crate::rules::Sources;
use crate::sounds::SoundFiles;

/// What a mod says of itself, in `mod.ron`.
#[derive(Clone, Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window shows more than the name"))]
pub(crate) struct About {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub author: Option<String>,
    pub version: Option<String>,
}

impl About {
    /// One with no `mod.ron` goes by the name of its folder or zip.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let mut folder = Folder::open(path)?;
        let Some(file) = folder.list("")?.into_iter().find(|name| name.eq_ignore_ascii_case(MANIFEST)) else {
            return Ok(Self::unread(path));
        };
        let shown = folder.path_of(&file).display().to_string();
        let about: Self = parse_ron(&shown, &folder.text(&file, LARGEST_ASSET)?)?;
        if about.name.trim().is_empty() { Err(Problem::new(shown, "the name is empty")) } else { Ok(about) }
    }

    pub fn unread(path: &Path) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        Self { name: name.into(), description: String::new(), author: None, version: None }
    }
}

/// Whether a folder of mods would list this.
#[cfg(feature = "window")]
pub(crate) fn looks_like_a_mod(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !name.starts_with('.') && name != "__macosx" && (path.is_dir() || name.ends_with(".zip"))
}

/// The mods that lie inside a folder which has nothing of its own for the game to read.
pub(crate) fn mods_within(path: &Path) -> Vec<String> {
    let Ok(folder) = Folder::open(path) else { return Vec::new() };
    let mut names = Vec::from_iter(folder.list("").unwrap_or_default());
    if names.iter().any(|name| is_read(name)) {
        return Vec::new();
    }
    names.retain(|name| {
        let inside = folder.list(name).unwrap_or_default();
        name.to_lowercase().ends_with(".zip") || inside.iter().any(|it| is_read(it) || it == MANIFEST)
    });
    names
}

/// Says so if the game would read nothing at all from this folder.
pub(crate) fn emptiness(path: &Path) -> Option<Problem> {
    if Folder::open(path).ok()?.list("").ok()?.iter().any(|name| is_read(name)) {
        return None;
    }
    let cause = match &mods_within(path)[..] {
        [] => "nothing in it is read. A mod has folders such as monsters/ at its top".into(),
        inner => format!(
            "nothing in it is read, because the files lie a level too deep, in {}. A mod has folders such as monsters/ at its top",
            inner.join(", ")
        ),
    };
    Some(Problem::new(path.display(), cause))
}

/// Something that one mod brings, and that another could replace.
struct Part {
    /// As the player is told of it.
    title: String,
    /// Parts that share one of these take each other's place.
    keys: Vec<String>,
    /// The text of a file of rules.
    text: Option<String>,
    /// It extends the monster of its own name, so what it replaces still counts.
    builds_on: bool,
}

fn parts(path: &Path) -> Vec<Part> {
    let (folders, mut parts) = ([path.to_owned()], Vec::new());
    let sources = Sources::readable(&folders).map(|(sources, _)| sources);
    for (file, source) in
        sources.iter().flat_map(Sources::laid_over).filter(|(it, _)| !MERGED_FILES.contains(it))
    {
        let name = source.word("name");
        let named = file.split_once('/').zip(name.as_ref()).map(|((folder, _), name)| match folder {
            "boons" | "temperaments" | "rungs" => format!("effects: {name}"),
            _ => format!("{folder}: {name}"),
        });
        parts.push(Part {
            title: file.into(),
            keys: named.into_iter().chain([file.into()]).collect(),
            text: Some(source.text.clone()),
            builds_on: name.is_some() && name == source.word("extends"),
        });
    }
    let (art, sounds) = (ArtFiles::under(&folders), SoundFiles::under(&folders));
    let pictures = art.files().map(|(key, _)| format!("the picture {key}"));
    let sounds = sounds.names().into_iter().map(|(name, ..)| format!("the sound {}", name.to_lowercase()));
    for title in pictures.chain(sounds) {
        parts.push(Part { keys: vec![title.clone()], title, text: None, builds_on: false });
    }
    parts
}

/// A sentence for each two of these mods of which the later replaces something of the earlier's.
pub(crate) fn clashes(folders: &[PathBuf]) -> Vec<String> {
    if folders.len() < 2 {
        return Vec::new();
    }
    // For each key, the mod that has brought it last and the text that it gave.
    let mut owners: BTreeMap<String, (usize, Option<String>)> = BTreeMap::new();
    let mut replaced: BTreeMap<(usize, usize), Vec<String>> = BTreeMap::new();
    for (winner, path) in folders.iter().enumerate() {
        for part in parts(path) {
            let before = Vec::from_iter(
                part.keys.iter().filter_map(|key| owners.insert(key.clone(), (winner, part.text.clone()))),
            );
            let loser = before
                .iter()
                .find(|(owner, text)| *owner != winner && (text.is_none() || *text != part.text));
            if let Some(&(loser, _)) = loser {
                let title = if part.builds_on {
                    format!("the fields that it gives in {}", part.title)
                } else {
                    part.title
                };
                replaced.entry((winner, loser)).or_default().push(title);
            }
        }
    }
    let name =
        |place: usize| About::read(&folders[place]).unwrap_or_else(|_| About::unread(&folders[place])).name;
    let tell = |((winner, loser), titles): ((usize, usize), Vec<String>)| {
        const MOST_NAMED: usize = 4;
        let rest =
            titles.len().checked_sub(MOST_NAMED).filter(|&rest| rest > 0).map(|rest| format!("{rest} more"));
        let titles = Vec::from_iter(titles.into_iter().take(MOST_NAMED).chain(rest));
        format!("{} wins over {} for {}.", name(winner), name(loser), titles.join(", "))
    };
    replaced.into_iter().map(tell).collect()
}
