//! Changing a kind's numbers: in memory to try them, and in its file to keep them. Both make the
//! same change to the same text.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Dial, Kind, Rules};
use crate::files::{Error, Key, Problem, locate, rewrite, write_new};

/// All go by name, so that it outlives an edit to the file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tweak {
    pub kind: String,
    pub dial: String,
    pub from: f64,
    pub to: f64,
}

impl Rules {
    /// The kind and the number that `tweak` is for, if that still has the value that it started from.
    pub(crate) fn target_of(&self, tweak: &Tweak) -> Option<(&Kind, &Dial)> {
        let kind = &self.0[self.0.kind_named(&tweak.kind).ok()?];
        Some((kind, kind.dials.iter().find(|dial| dial.name == tweak.dial && dial.value == tweak.from)?))
    }

    pub(crate) fn tweaked(&self, tweaks: &[Tweak]) -> Result<Rules, Error> {
        if tweaks.is_empty() {
            return Ok(self.clone());
        }
        let mut sources = super::Sources::clone(&self.0.sources);
        for kind in self.kinds_tweaked(tweaks)? {
            let text = if kind.source.shipped { extension_of(kind) } else { kind.source.text.clone() };
            sources.lay_over(&kind.source, self.retuned(kind, &text, tweaks)?);
        }
        Rules::from_sources(&sources)
    }

    fn kinds_tweaked(&self, tweaks: &[Tweak]) -> Result<Vec<&Kind>, Problem> {
        let mut seen = BTreeSet::new();
        let kinds = tweaks.iter().map(|tweak| {
            let cause = || format!("{:?} has been edited meanwhile, so nothing is written", tweak.dial);
            self.target_of(tweak).map(|(kind, _)| kind).ok_or_else(|| Problem::new(&tweak.kind, cause()))
        });
        kinds.filter(|kind| kind.as_ref().map_or(true, |kind| seen.insert(&kind.name))).collect()
    }

    fn retuned(&self, kind: &Kind, text: &str, tweaks: &[Tweak]) -> Result<String, Problem> {
        let targets = tweaks.iter().filter_map(|tweak| Some((self.target_of(tweak)?, tweak.to)));
        let mut own = targets.filter(|((other, _), _)| other.name == kind.name);
        let text = own.try_fold(text.to_owned(), |text, ((_, dial), to)| with_number(text, dial, to));
        text.ok_or_else(|| Problem::new(&kind.source.name, "is in a form that cannot be written back"))
    }
}

/// Writes to the files of the last of `folders` as they are now, so an edit to anything else stays. Returns those files.
pub(crate) fn write_tweaks(folders: &[PathBuf], tweaks: &[Tweak]) -> Result<Vec<PathBuf>, Error> {
    let Some(folder) = folders.last() else { return Ok(Vec::new()) };
    if folder.is_file() {
        return Err(
            Problem::new(folder.display(), "is a zip, which is never written to. Unpack it first").into()
        );
    }
    let rules = Rules::load_all(folders)?;
    rules.tweaked(tweaks)?;
    let write = |kind: &Kind| -> Result<PathBuf, Error> {
        if usize::from(kind.source.rank()) == folders.len() {
            let path = PathBuf::from(&kind.source.name);
            rewrite(&path, &kind.source.text, |text| rules.retuned(kind, text, tweaks))?;
            return Ok(path);
        }
        let path = folder.join(rules.0.sources.path_of(&kind.source));
        let text = rules.retuned(kind, &extension_of(kind), tweaks)?;
        let written =
            std::fs::create_dir_all(path.with_file_name("")).and_then(|()| write_new(&path, text.as_bytes()));
        written.map_err(|error| Problem::unwritten(&path, &error))?;
        Ok(path)
    };
    rules.kinds_tweaked(tweaks)?.into_iter().map(write).collect()
}

/// A file that extends the kind, and changes nothing.
fn extension_of(kind: &Kind) -> String {
    format!("(\n    name: {0:?},\n    extends: {0:?},\n)\n", kind.name)
}

/// A number that the file does not itself give goes under `tuned`.
fn with_number(mut text: String, dial: &Dial, value: f64) -> Option<String> {
    let (find, number) = (|path: &[Key]| locate(&text, path), dial.written(value));
    let line = ["\r\n", "\r"].into_iter().find(|end| text.contains(end)).unwrap_or("\n");
    let entry = format!("{line}        {:?}: {number},", dial.name);
    let weight = || find(&[dial.path.split_last()?.1, &["weight".into()]].concat());
    let tuned = find(&["tuned".into(), dial.name.as_str().into()]);
    let (bytes, new) = if let Some(old) = tuned.or_else(|| find(&dial.path)) {
        (old, number)
    } else if let Some(weight) = weight() {
        (weight.end..weight.end, format!(", range: {number}"))
    } else if let Some(map) = find(&["tuned".into()]) {
        (map.start + 1..map.start + 1, entry)
    } else {
        let name = find(&["extends".into()]).or_else(|| find(&["name".into()]))?;
        (name.end..name.end, format!(",{line}    tuned: {{{entry}{line}    }}"))
    };
    text.replace_range(bytes, &new);
    Some(text)
}
