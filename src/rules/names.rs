//! Turning names into ids, and gathering what is wrong on the way.

use std::collections::{BTreeMap, BTreeSet};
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
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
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
pub(super) struct Faults(pub Vec<Problem>, Gathered, Strictness);

/// The rules in a save or a recording must still open, whatever has been refused since.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Strictness {
    #[default]
    Today,
    Stored,
}

/// What has no file of its own, and is gathered from the outcomes that name it.
#[derive(Default)]
struct Gathered {
    labels: [Labels; 2],
    sayings: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    Flag,
    Signal,
}

/// A flag is declared by being remembered and a signal by being raised, so those that are asked about are checked last.
#[derive(Default)]
struct Labels {
    declared: Vec<String>,
    /// A designer's files by name, each with those that it asks about.
    asked: BTreeMap<String, (Source, BTreeSet<String>)>,
}

impl Faults {
    /// Ids are 16 bits wide, and every turn walks these lists.
    const MOST_FILES: usize = 1000;

    /// Placing a fault takes a pass over its file, and nobody reads more than these.
    const MOST_A_FILE: usize = 50;

    pub fn new(strictness: Strictness) -> Self {
        Self(Vec::new(), Gathered::default(), strictness)
    }

    pub fn is_strict(&self) -> bool {
        self.2 == Strictness::Today
    }

    pub fn parse<'a, T: DeserializeOwned>(&mut self, sources: Vec<&'a Source>) -> Vec<(&'a Source, T)> {
        let mut sources: Vec<_> = sources.into_iter().map(|source| (source, ())).collect();
        self.refuse_more_than(Self::MOST_FILES, "files in a folder", &mut sources);
        let parsed = sources.into_iter().map(|(source, ())| source).filter_map(|source| {
            let value = parse_ron(&source.name, &source.text).map_err(|problem| self.0.push(problem));
            Some((source, value.ok()?))
        });
        parsed.collect()
    }

    /// Records a fault at the first `needle` in the file.
    pub fn add(&mut self, source: &Source, needle: &str, cause: impl Display) {
        if !source.shipped && self.0.iter().filter(|it| it.file == source.name).count() >= Self::MOST_A_FILE {
            return;
        }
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

    /// It also puts the name in lower case.
    pub fn note_label(&mut self, label: Label, source: &Source, name: &mut String, declares: bool) {
        let labels = &mut self.1.labels[label as usize];
        if declares {
            labels.declared.push(name.clone());
        } else if !source.shipped {
            let of_file = labels.asked.entry(source.name.clone());
            of_file.or_insert_with(|| (source.clone(), BTreeSet::new())).1.insert(name.clone());
        }
        *name = name.to_lowercase();
    }

    /// Returns the known ones. A designer may replace whatever declared one that a shipped file asks about.
    pub fn refuse_unknown(&mut self, label: Label) -> Vec<String> {
        let Labels { declared, asked } = std::mem::take(&mut self.1.labels[label as usize]);
        let (what, outcome) = [("flag", "Remember"), ("signal", "Signal")][label as usize];
        let known: BTreeSet<String> = declared.iter().map(|name| name.to_lowercase()).collect();
        let asked = asked.values().flat_map(|(source, names)| names.iter().map(move |name| (name, source)));
        for (name, source) in
            asked.filter(|(name, _)| !known.contains(&name.to_lowercase())).take(Self::MOST_A_FILE)
        {
            let cause = if declared.is_empty() {
                format!("nothing does {outcome}({name:?})")
            } else {
                format!("{} (nothing does {outcome}({name:?}))", unknown(what, name, &declared))
            };
            self.add(source, &format!("{name:?}"), cause);
        }
        declared
    }

    /// Gives the words their place among the rules' sayings.
    pub fn note_saying(&mut self, source: &Source, saying: &mut Named<u16>) {
        const MOST: usize = 5000;
        let (words, sayings) = (&saying.name, &mut self.1.sayings);
        let place = sayings.iter().position(|other| other == words).unwrap_or(sayings.len());
        if place == MOST {
            return self.add(source, "Say", format!("the rules may have {MOST} different sayings at most"));
        } else if place == sayings.len() {
            sayings.push(words.clone());
        }
        saying.id = place as u16;
        if words.replace("{user}", "").replace("{target}", "").contains(['{', '}']) {
            self.add(source, words, "only {user} and {target} may stand in braces");
        } else if words.trim().is_empty() || words.contains(char::is_control) {
            self.add(source, "Say", "`Say` takes one line of words");
        }
    }

    pub fn take_sayings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.1.sayings)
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
        // The shipped ones stay, or what names them would seem at fault too.
        let mut room = most.saturating_sub(files.iter().filter(|(source, _)| source.shipped).count());
        files.retain(|(source, _)| {
            if source.shipped {
                return true;
            }
            let fits = room > 0;
            room = room.saturating_sub(1);
            fits
        });
    }

    pub fn refuse_twins<'a>(&mut self, what: &str, named: impl Iterator<Item = (&'a Source, &'a String)>) {
        let mut named: Vec<_> = named.collect();
        // The fault belongs with the file that the user can change.
        named.sort_by_key(|(source, _)| !source.shipped);
        for (place, (source, name)) in named.iter().enumerate() {
            if name.trim().is_empty() {
                self.add(source, "name", "the name is empty");
            } else if name.contains(char::is_control) && self.is_strict() {
                self.add(source, "name", format!("the name {name:?} has a control character"));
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
