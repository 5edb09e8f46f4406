//! The recipes in `assets/sounds`, and a designer's own laid over them. It knows nothing of the speaker.
#![cfg_attr(not(feature = "window"), expect(dead_code, reason = "without a window they are only checked"))]

mod recipe;
mod synthesis;

use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::Resource;
pub(crate) use recipe::Recipe;
#[cfg(feature = "window")]
pub(crate) use synthesis::RATE;

use crate::files::{Entries, Error, Folder, LARGEST_ASSET, Problem, hidden_extension, parse_ron};
use crate::rules::{SHIPPED, is_rules_file};

const FOLDER: &str = "sounds";

/// By name, in lower case.
#[derive(Resource, Clone, Default)]
pub(crate) struct Sounds(pub BTreeMap<String, Recipe>);

impl Sounds {
    /// The first of these that has a recipe.
    pub fn first(&self, names: &[String]) -> Option<(&String, &Recipe)> {
        names.iter().find_map(|name| self.0.get_key_value(&name.to_lowercase()))
    }
}

/// A designer's files by path, with what reading each gave. Two are equal if the sounds would be.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct SoundFiles(Vec<(String, Result<String, Problem>)>);

impl SoundFiles {
    /// A folder that cannot be opened is passed over, because reading its rules says so.
    pub fn under(folders: &[PathBuf]) -> Self {
        let mut files = Vec::new();
        for mut folder in folders.iter().flat_map(|path| Folder::open(path)) {
            for name in folder.list(FOLDER).unwrap_or_default() {
                let file = format!("{FOLDER}/{name}");
                let path = folder.path_of(&file);
                if let Some(problem) = hidden_extension(&path) {
                    files.push((path.display().to_string(), Err(problem)));
                } else if is_rules_file(&path) {
                    files.push((path.display().to_string(), folder.text(&file, LARGEST_ASSET)));
                }
            }
        }
        Self(files)
    }

    /// The name of each recipe that can be read, with the path and the text of its file.
    pub fn names(&self) -> Vec<(String, &str, &str)> {
        let mut names = Vec::new();
        for (path, text) in &self.0 {
            let Ok(text) = text else { continue };
            let recipes = parse_ron::<Entries<String, Recipe>>(path, text).map(|it| it.0).unwrap_or_default();
            names.extend(recipes.into_iter().map(|(name, _)| (name, path.as_str(), text.as_str())));
        }
        names
    }

    /// Every recipe in force. A later one replaces an earlier one of its name.
    pub fn read(&self) -> Result<Sounds, Error> {
        let shipped = SHIPPED.get_dir(FOLDER).into_iter().flat_map(|folder| folder.files());
        let shipped = shipped.filter_map(|file| Some(("built-in sounds", Ok(file.contents_utf8()?))));
        let own = self.0.iter().map(|(path, text)| (path.as_str(), text.as_deref().map_err(Problem::clone)));
        let (mut sounds, mut problems) = (Sounds::default(), Vec::new());
        for (path, text) in shipped.chain(own) {
            match text.and_then(|text| parse_ron::<Entries<String, Recipe>>(path, text)) {
                Ok(recipes) => {
                    sounds.0.extend(recipes.0.into_iter().map(|(name, it)| (name.to_lowercase(), it)))
                }
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(sounds) } else { Err(Error(problems)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn own(text: &str) -> Result<Sounds, Error> {
        SoundFiles([("mine.ron".into(), Ok(text.into()))].into()).read()
    }

    #[test]
    fn every_shipped_kind_has_a_voice_every_look_a_bed_and_each_peaks_at_its_volume() {
        let (sounds, rules) = (SoundFiles::default().read().unwrap(), crate::Rules::shipped());
        for kind in &rules.0.kinds {
            let names = [format!("monster/{}", kind.name), format!("side/{}", rules.0.sides.name(kind.side))];
            assert!(sounds.first(&names).is_some(), "{}", kind.name);
        }
        for look in rules.0.looks.iter() {
            assert!(sounds.0.contains_key(&format!("look/{}", look.name)));
        }
        for (name, recipe) in &sounds.0 {
            let peak = recipe.samples().iter().fold(0.0, |peak: f32, it| peak.max(it.abs()));
            assert!((peak - recipe.volume).abs() < 1e-4, "{name}");
            assert_eq!(recipe.caption.is_empty(), name.starts_with("look"), "{name}");
        }
    }

    #[test]
    fn a_designers_recipe_replaces_ours_and_sounds_at_its_pitch() {
        let sounds = own(r#"{"Blow": (tones: [(wave: Sine, pitch: (440, 440), length: 1)])}"#).unwrap();
        let rises = sounds.0["blow"].samples().windows(2).filter(|it| it[0] < 0.0 && it[1] >= 0.0).count();
        assert!((438..=441).contains(&rises), "{rises}");
    }

    #[test]
    fn a_recipe_past_a_limit_is_refused_by_its_field() {
        for (tone, field) in [
            ("length: 99", "length"),
            ("length: 1, start: -1", "start"),
            ("length: 1, volume: NaN", "volume"),
        ] {
            let error = own(&format!(r#"{{"blow": (tones: [(wave: Saw, pitch: (90, 80), {tone})])}}"#))
                .err()
                .unwrap();
            assert!(
                error.to_string().starts_with("mine.ron:1:") && error.to_string().contains(field),
                "{error}"
            );
        }
    }
}
