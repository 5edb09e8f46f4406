//! Layers: an amount on each cell, such as of fire, smoke, light or scent. Each is a file in `layers/`.

use serde::Deserialize;

use super::names::{Named, find, same};
use super::numbers::{Colour, Share, Whole};
use super::{GoalRule, LayerId, MapDef, Outcome, RuleSet, Selector};
use crate::files::Entries;

/// A set of layers is a bit for each.
pub(super) const MOST_LAYERS: usize = u32::BITS as usize;

pub(crate) type Volume = Whole<1, 10_000>;

/// What something gives off each turn.
pub(crate) type Emissions = Entries<Named<LayerId>, Volume>;

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Layer", deny_unknown_fields)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window shows colour and description")
)]
pub(crate) struct LayerDef {
    pub name: String,
    #[serde(default)]
    tags: Vec<String>,
    /// With none, it cannot be seen.
    pub glyph: Option<char>,
    #[serde(default)]
    pub colour: Colour,
    #[serde(default)]
    pub description: String,
    /// For the log, before whoever it hurts, as "the fire burns".
    pub says: Option<String>,
    #[serde(default = "whole::<100>")]
    pub most: Volume,
    /// From this amount it counts: it hides, afflicts, sets off reactions and is a goal.
    #[serde(default = "whole::<1>")]
    pub thick: Volume,
    /// Lost each turn.
    #[serde(default)]
    pub fades: Whole<0, 10_000>,
    /// The share that is dealt out to the open cells round it each turn.
    #[serde(default)]
    pub drifts: Share,
    /// It is light: it is there only while its source is, and this much less for each step away.
    pub shines: Option<Volume>,
    #[serde(default)]
    pub hides: bool,
    /// Its map is the amounts themselves, and not the way to them.
    #[serde(default)]
    pub slope: bool,
    harmful: Option<bool>,
    /// Creatures that give it off.
    #[serde(default)]
    pub left_by: Vec<(Selector, Volume)>,
    #[serde(default)]
    pub emits: Emissions,
    #[serde(default)]
    pub each_turn: Vec<Outcome>,
    #[serde(default)]
    pub reactions: Vec<Reaction>,
}

fn whole<const N: u32>() -> Volume {
    Whole(N)
}

/// What a terrain or a layer does when a layer comes to it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    pub to: Named<LayerSet>,
    /// The chance each turn that the next cell is near enough. The same cell always is.
    #[serde(default)]
    pub beside: Share,
    pub then: Vec<Outcome>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LayerSet(pub u32);

impl LayerSet {
    #[inline]
    pub fn contains(self, layer: LayerId) -> bool {
        self.0 >> layer.0 & 1 == 1
    }

    #[inline]
    pub fn ids(self) -> impl Iterator<Item = LayerId> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| LayerId(left.trailing_zeros() as u16))?;
            left &= left - 1;
            Some(lowest)
        })
    }

    pub fn of(layers: &[LayerDef], test: impl Fn(&LayerDef) -> bool) -> Self {
        Self(layers.iter().zip(0..).map(|(layer, place)| u32::from(test(layer)) << place).sum())
    }

    pub(super) fn labelled(label: &str, layers: &[LayerDef]) -> Result<Self, String> {
        find("layer or tag", label, layers.iter().flat_map(LayerDef::labels))?;
        Ok(Self::of(layers, |layer| layer.labels().any(|other| same(other, label))))
    }
}

impl LayerDef {
    /// As the player reads it.
    pub fn title(&self) -> String {
        self.name.replace('_', " ")
    }

    /// Whether routes keep out of it.
    pub fn is_harmful(&self) -> bool {
        self.harmful.unwrap_or_else(|| self.each_turn.iter().any(|it| it.is_harmful(&[])))
    }

    /// Where several share a cell, the greatest shows on top.
    pub fn prominence(&self) -> impl Ord + use<> {
        (self.is_harmful(), !self.emits.0.is_empty(), self.hides, self.left_by.is_empty())
    }

    fn labels(&self) -> impl Iterator<Item = &String> + Clone {
        [&self.name].into_iter().chain(&self.tags)
    }
}

/// Each layer is a map, and so is each tag.
pub(super) fn maps(layers: &[LayerDef]) -> Vec<MapDef> {
    let mut maps: Vec<MapDef> = Vec::new();
    for label in layers.iter().map(|it| &it.name).chain(layers.iter().flat_map(|it| &it.tags)) {
        if maps.iter().all(|map| !same(&map.name, label)) {
            let set =
                Named { name: label.clone(), id: LayerSet::labelled(label, layers).unwrap_or_default() };
            let slope = set.id.ids().all(|id| layers[usize::from(id.0)].slope);
            let goal = GoalRule { of: Selector::Layer(set), ..GoalRule::default() };
            maps.push_mut(MapDef { name: label.clone(), goals: vec![goal], slope, ..MapDef::default() })
                .summarise();
        }
    }
    maps
}

impl RuleSet {
    pub fn layer_named(&self, name: &str) -> Result<LayerId, String> {
        find("layer", name, self.layers.iter().map(|it| &it.name)).map(LayerId)
    }
}
