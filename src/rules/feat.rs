//! Feats: tricks worth learning, which open callings and boons. Each is a file in `feats/`.

use serde::Deserialize;

use super::names::{Named, find};
use super::numbers::{Amount, Positive};
use super::resolve::Resolver;
use super::{Effect, ItemSet, LayerSet, RuleSet, Selector};
use crate::dungeon::TerrainId;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only the window shows its words"))]
pub(crate) struct Feat {
    pub name: String,
    pub description: String,
    #[serde(default)]
    pub within: Stretch,
    /// Each must happen this many times within one stretch, and none of `without` before they have.
    pub needs: Vec<(Deed, Positive)>,
    #[serde(default)]
    pub without: Vec<Deed>,
    /// The lowest on which it counts.
    #[serde(default)]
    pub rung: Amount,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(crate) enum Stretch {
    Turn,
    Floor,
    #[default]
    Run,
}

/// Something that can be counted after each turn.
#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Deed {
    /// The player has come to the next depth.
    Descend,
    /// The player has won a whole run, or else a daily one.
    Win,
    WinDaily,
    Boon,
    /// The player has learnt a temperament.
    Learn,
    /// The player's own blow has landed, on any monster or on one that was unaware.
    Blow,
    Ambush,
    Throw(Named<ItemSet>),
    /// The player has lost health.
    Hurt,
    /// The player is under this effect.
    Under(Effect),
    /// One monster has been forced against another.
    Collision,
    /// A cell has turned into this.
    Made(Named<TerrainId>),
    /// A foe in view that the selector picks, for each turn that it does.
    Seen(Selector),
    /// A monster in view, of a kind that the selector picks, has come to this end.
    End(Selector, End),
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum End {
    Fell,
    /// By any creature but the player.
    Slain,
    Terrain(Named<TerrainId>),
    Layer(Named<LayerSet>),
    Effect(Effect),
    Any(Vec<End>),
}

impl End {
    fn resolve(&mut self, resolver: &mut Resolver) {
        match self {
            End::Terrain(terrain) => resolver.terrain(terrain),
            End::Layer(layers) => resolver.layer_set(layers),
            End::Effect(effect) => resolver.effect(*effect),
            End::Any(all) => {
                for end in all {
                    end.resolve(resolver);
                }
            }
            End::Fell | End::Slain => {}
        }
    }
}

impl Feat {
    /// Returns whether these rules have all that it speaks of.
    pub(super) fn resolve(&mut self, mut resolver: Resolver) -> bool {
        if self.needs.is_empty() {
            resolver.fault("needs", "a feat needs at least one deed");
        }
        let deeds = self.needs.iter_mut().map(|(deed, _)| deed).chain(&mut self.without);
        resolver.unless_lacking(|resolver| {
            for deed in deeds {
                deed.resolve(resolver);
            }
        })
    }
}

impl Deed {
    fn resolve(&mut self, resolver: &mut Resolver) {
        match self {
            Deed::Throw(items) => resolver.item_set(items),
            Deed::Under(effect) => resolver.effect(*effect),
            Deed::Made(terrain) => resolver.terrain(terrain),
            Deed::Seen(who) => resolver.creatures(who),
            Deed::End(who, end) => {
                resolver.kinds(who);
                end.resolve(resolver);
            }
            _ => {}
        }
    }
}

impl RuleSet {
    pub fn feat_named(&self, name: &str) -> Result<&Feat, String> {
        let place = find("feat", name, self.feats.iter().map(|feat| &feat.name))?;
        Ok(&self.feats[usize::from(place)])
    }
}

/// Whether a calling or a boon is to be had by one who has done these feats.
pub(crate) fn is_open(opened_by: &Option<String>, done: &[String]) -> bool {
    opened_by.as_ref().is_none_or(|feat| done.iter().any(|other| super::names::same(other, feat)))
}
