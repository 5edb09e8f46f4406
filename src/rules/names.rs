//! Turning names into ids, and gathering what is wrong on the way.

use std::fmt::{self, Display};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use super::sources::Source;
use crate::dungeon::Terrain;
use crate::files::{Problem, parse_ron, unknown};

/// A name as it was written and, once the rules are loaded, what it stands for.
#[derive(Clone, Default)]
pub(crate) struct Named<Id> {
    pub name: String,
    pub id: Id,
}

impl<Id: Default> Named<Id> {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), id: Id::default() }
    }
}

impl<Id> PartialEq for Named<Id> {
    fn eq(&self, other: &Self) -> bool {
        same(&self.name, &other.name)
    }
}

impl<Id> fmt::Debug for Named<Id> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.name)
    }
}

impl<'de, Id: Default> Deserialize<'de> for Named<Id> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self { name, id: Id::default() })
    }
}

/// Names ignore letter case.
pub(super) fn same(a: &str, b: &str) -> bool {
    match a.is_ascii() && b.is_ascii() {
        true => a.eq_ignore_ascii_case(b),
        false => a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase)),
    }
}

pub(super) fn find<S: AsRef<str>>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = S> + Clone,
) -> Result<u16, String> {
    let place = known.clone().position(|other| same(other.as_ref(), name));
    place.map(|place| place as u16).ok_or_else(|| unknown(what, name, known))
}

/// The faults found so far. Loading carries on past each, so that all are reported in one go.
#[derive(Default)]
pub(super) struct Faults(pub Vec<Problem>, Flags);

/// A flag is declared by being remembered, so those that are asked about are checked last.
#[derive(Default)]
struct Flags {
    remembered: Vec<String>,
    asked: Vec<(String, Source)>,
}

impl Faults {
    /// Ids are 16 bits wide, and every turn walks these lists.
    const MOST_FILES: usize = 1000;

    pub fn parse<'a, T: DeserializeOwned>(&mut self, sources: Vec<&'a Source>) -> Vec<(&'a Source, T)> {
        if let Some(source) = sources.get(Self::MOST_FILES) {
            self.add(source, "", format!("a folder may hold {} files at most", Self::MOST_FILES));
        }
        let parsed = sources.into_iter().take(Self::MOST_FILES).filter_map(|source| {
            let value = parse_ron(&source.name, &source.text).map_err(|problem| self.0.push(problem));
            Some((source, value.ok()?))
        });
        parsed.collect()
    }

    /// Records a fault at the first `needle` in the file.
    pub fn add(&mut self, source: &Source, needle: &str, cause: impl Display) {
        let problem = Problem::new(&source.name, cause);
        let problem = if needle.is_empty() { problem } else { problem.at_first(needle, &source.text) };
        if !self.0.contains(&problem) {
            self.0.push(problem);
        }
    }

    pub fn resolve<Id>(
        &mut self,
        source: &Source,
        named: &mut Named<Id>,
        lookup: impl FnOnce(&str) -> Result<Id, String>,
    ) {
        match lookup(&named.name) {
            Ok(id) => named.id = id,
            Err(cause) => self.add(source, &format!("\"{}\"", named.name), cause),
        }
    }

    pub fn note_flag(&mut self, source: &Source, flag: &mut String, remembers: bool) {
        if remembers {
            self.1.remembered.push(flag.clone());
        } else if !self.1.asked.iter().any(|(other, its)| other == flag && its.name == source.name) {
            self.1.asked.push((flag.clone(), source.clone()));
        }
        *flag = flag.to_lowercase();
    }

    /// Returns the known ones. A designer may replace whatever remembered a flag that a shipped file asks about.
    pub fn refuse_unknown_flags(&mut self) -> Vec<String> {
        let Flags { remembered, asked } = std::mem::take(&mut self.1);
        for (flag, source) in asked
            .iter()
            .filter(|(flag, source)| !source.shipped && !remembered.iter().any(|other| same(other, flag)))
        {
            let cause = match remembered.is_empty() {
                true => format!("nothing does Remember({flag:?})"),
                false => unknown("flag", flag, &remembered),
            };
            self.add(source, &format!("{flag:?}"), cause);
        }
        remembered
    }

    pub fn refuse_reserved(&mut self, source: &Source, field: &str, glyph: char) {
        if glyph == '@' || glyph.is_whitespace() || glyph.is_control() || Terrain::from_glyph(glyph).is_some()
        {
            self.add(source, field, format!("the glyph {glyph:?} means something else in a level file"));
        }
    }

    /// The fault belongs with a designer's file.
    pub fn refuse_more_than<T>(&mut self, most: usize, what: &str, files: &mut Vec<(&Source, T)>) {
        if let Some((source, _)) = files.iter().rfind(|(source, _)| files.len() > most && !source.shipped) {
            self.add(source, "", format!("there may be {most} {what} at most, counting the shipped ones"));
        }
        files.truncate(most);
    }

    pub fn refuse_twins<'a>(&mut self, what: &str, named: impl Iterator<Item = (&'a Source, &'a String)>) {
        let mut named: Vec<_> = named.collect();
        // The fault belongs with the file that the user can change.
        named.sort_by_key(|(source, _)| !source.shipped);
        for (place, (source, name)) in named.iter().enumerate() {
            if name.trim().is_empty() {
                self.add(source, "name", "the name is empty");
            } else if let Some((first, _)) = named[..place].iter().find(|(_, other)| same(other, name)) {
                self.add(
                    source,
                    "name",
                    format!("two {what} are named \"{name}\": this one and {}", first.name),
                );
            }
        }
    }
}
