//! Callings: who the player can be. Each is a file in `callings/`.

use serde::Deserialize;

use super::names::{Named, find};
use super::numbers::{Amount, Positive};
use super::resolve::Resolver;
use super::{Effect, ItemId, RuleSet, Trick};
use crate::files::Entries;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window shows its words"))]
pub(crate) struct Calling {
    pub name: String,
    #[serde(default)]
    pub description: String,
    /// Told to one who wins.
    #[serde(default)]
    pub ending: String,
    /// One boon of each offer is of these.
    #[serde(default)]
    pub tricks: Vec<Trick>,
    /// These two are in place of those in `game.ron`.
    pub health: Positive,
    pub carries: Entries<Named<ItemId>, Amount>,
    /// For the whole run.
    #[serde(default)]
    pub under: Vec<Effect>,
    /// The feat without which the window does not offer it, and no seed chooses it.
    pub opened_by: Option<String>,
}

impl Calling {
    pub(super) fn resolve(&mut self, mut resolver: Resolver) {
        self.carries.0.retain_mut(|(item, _)| resolver.unless_lacking(|it| it.item(item)));
        for &trick in &self.tricks {
            resolver.trick(trick);
        }
        resolver.opener(&mut self.opened_by);
        self.under.retain(|&effect| resolver.unless_lacking(|it| it.effect(effect)));
    }
}

impl RuleSet {
    pub fn calling_named(&self, name: &str) -> Result<&Calling, String> {
        let place = find("calling", name, self.callings.iter().map(|calling| &calling.name))?;
        Ok(&self.callings[usize::from(place)])
    }
}
