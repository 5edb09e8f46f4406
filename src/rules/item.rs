//! Kinds of item.

use serde::Deserialize;

use super::names::{Named, same};
use super::numbers::{Amount, Colour, Positive, Radius, Steps, Whole};
use super::{Emissions, ItemId, Outcome, Spawns, Trick};
use crate::dungeon::{Span, TerrainId};
use crate::field::Distance;
use crate::files::{Entries, unknown};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(
    not(feature = "window"),
    expect(dead_code, reason = "only the window shows colour and description")
)]
pub(crate) struct ItemKind {
    pub name: String,
    plural: Option<String>,
    pub glyph: char,
    /// The character that places one in a level file. Several kinds may look alike.
    pub level_glyph: Option<char>,
    #[serde(default)]
    pub colour: Colour,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    tags: Vec<String>,
    /// How many a level glyph stands for.
    pile: Option<Positive>,
    /// How much lower a goal starts for each one beyond `pile`, and at most.
    #[serde(default)]
    pull: (Steps, Steps),
    /// How much lower every pile starts.
    #[serde(default)]
    allure: Steps,
    /// What it costs at the stairs. Left out, it is not sold.
    pub price: Option<Positive>,
    /// Picking it up wins the run, and lava cannot take it.
    #[serde(default)]
    pub prize: bool,
    /// The stairs are sealed while one is on the level, and the player does not have it.
    #[serde(default)]
    pub key: bool,
    /// Told to one who wins by it.
    #[serde(default)]
    pub ending: Vec<String>,
    /// The family that throwing or using it belongs to.
    pub trick: Option<Trick>,
    /// That of its file.
    #[serde(skip)]
    pub(super) rank: u16,
    /// Whether the player leaves it lying.
    #[serde(default)]
    pub heavy: bool,
    /// As in "you read a scroll".
    pub verb: Option<String>,
    /// What using one up does.
    #[serde(default)]
    pub consumed: Vec<Outcome>,
    /// How often it can be used before it is gone.
    pub charges: Option<Whole<1, 1000>>,
    /// Among a monster's `drops`, it remembers the monster's kind.
    #[serde(default)]
    pub remains: bool,
    /// Whether it lies or is carried.
    #[serde(default)]
    pub emits: Emissions,
    /// What it turns into on landing on such terrain.
    #[serde(default)]
    pub becomes: Entries<Named<TerrainId>, Named<ItemId>>,
    pub equipment: Option<Equipment>,
    #[serde(default)]
    pub thrown: Thrown,
    pub spawns: Option<Spawns>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Equipment {
    Weapon {
        damage: Span,
        /// In cells, along the eight directions.
        reach: Option<Whole<1, 10>>,
        /// It strikes all who stand beside the player.
        #[serde(default)]
        sweeps: bool,
        /// In place of the usual factor for a blow on one that is unaware.
        ambush: Option<Whole<1, 100>>,
        /// Added to the noise of each blow.
        #[serde(default)]
        noise: Radius,
    },
    Armour {
        protection: Amount,
        /// Of each step.
        #[serde(default)]
        noise: Radius,
        /// Taken off the sight of monsters.
        #[serde(default)]
        stealth: Radius,
    },
    Bow {
        damage: Span,
        range: Radius,
        ammo: Named<ItemId>,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Thrown {
    pub damage: Span,
    pub noise: Radius,
    /// It breaks, and whatever it hits has consumed it.
    pub shatters: bool,
    /// What befalls whatever it hits. Once loaded, it begins with the damage.
    pub on_hit: Vec<Outcome>,
    /// How many of those thrown are lost. Of two or more, at least one lands.
    pub spills: Amount,
}

impl ItemKind {
    /// The run cannot go on without it, so it is never lost.
    pub fn is_vital(&self) -> bool {
        self.prize || self.key
    }

    pub fn pile(&self) -> u32 {
        self.pile.map_or(1, |pile| pile.0)
    }

    /// What a pile of `count` holds as a goal.
    pub fn start(&self, count: u32) -> Distance {
        let (each, most) = (self.pull.0.0.to_hundredths(), self.pull.1.0.to_hundredths());
        Distance::hundredths(
            -(each * i64::from(count.saturating_sub(self.pile()))).clamp(0, most.max(0)) as i32
        ) - self.allure.0
    }

    pub fn heals(&self) -> u32 {
        self.consumed
            .iter()
            .map(|outcome| if let Outcome::Heal(amount) = outcome { amount.0 } else { 0 })
            .sum()
    }

    /// "an arrow", "3 arrows", "1 gold".
    pub fn counted(&self, count: u32) -> String {
        match (&self.plural, count) {
            (Some(plural), _) if count > 1 || *plural == self.name => format!("{count} {plural}"),
            (_, 1) if self.name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {}", self.name),
            (_, 1) => format!("a {}", self.name),
            _ => format!("{count} {}s", self.name),
        }
    }

    fn labels(&self) -> impl Iterator<Item = &String> + Clone {
        self.tags.iter().chain([&self.name])
    }
}

/// The kinds of item that answer to a name or a tag.
#[derive(Clone, Debug, Default)]
pub(crate) struct ItemSet(pub Vec<ItemId>);

impl ItemSet {
    /// The label that all answer to.
    pub(super) const EVERY: &str = "*";

    pub(super) fn labelled(label: &str, items: &[ItemKind]) -> Result<Self, String> {
        let matches = |item: &ItemKind| label == Self::EVERY || item.labels().any(|other| same(other, label));
        let ids: Vec<ItemId> =
            (0..).zip(items).filter(|(_, item)| matches(item)).map(|(id, _)| ItemId(id)).collect();
        if ids.is_empty() {
            Err(unknown("item or tag", label, items.iter().flat_map(ItemKind::labels)))
        } else {
            Ok(Self(ids))
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn contains(&self, item: ItemId) -> bool {
        self.0.contains(&item)
    }
}
