//! `tricks.ron`: the families of trick. Items, boons and callings say which they belong to.

use serde::Deserialize;

use super::RuleSet;
use super::names::same;
use crate::files::{Entries, Word, unknown};

/// A family's name.
pub(crate) type Trick = Word;

pub(super) type TricksFile = Entries<Trick, TrickDef>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Trick", default, deny_unknown_fields)]
pub(crate) struct TrickDef {
    pub covers: Vec<Ploy>,
    /// Whether it works by moving the goals of maps, or the monsters on them.
    pub plays_the_maps: bool,
}

/// A move of the player's that is a trick, though it uses no item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Ploy {
    Shove,
    /// A blow on a sleeper.
    Ambush,
    /// A step up to a captive.
    Rescue,
}

/// A later file's family replaces an earlier one's of the same name.
pub(super) fn merge(files: impl Iterator<Item = TricksFile>) -> Vec<(Trick, TrickDef)> {
    let mut all: Vec<(Trick, TrickDef)> = Vec::new();
    for (name, trick) in files.flat_map(|file| file.0) {
        match all.iter_mut().find(|(other, _)| *other == name) {
            Some((_, old)) => *old = trick,
            None => all.push((name, trick)),
        }
    }
    all
}

impl RuleSet {
    pub fn trick_named(&self, name: &str) -> Result<Trick, String> {
        let mut names = self.tricks.iter().map(|&(trick, _)| trick);
        let found = names.find(|trick| same(trick.as_str(), name));
        found.ok_or_else(|| unknown("trick", name, self.tricks.iter().map(|(trick, _)| trick.name())))
    }

    pub fn trick_covering(&self, ploy: Ploy) -> Option<Trick> {
        self.tricks.iter().find(|(_, trick)| trick.covers.contains(&ploy)).map(|&(name, _)| name)
    }

    pub fn plays_the_maps(&self, trick: Trick) -> bool {
        self.tricks.iter().any(|(name, definition)| *name == trick && definition.plays_the_maps)
    }
}
