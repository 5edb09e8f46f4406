//! Kinds of item, and the timed effects that items and blows can give.

use serde::{Deserialize, Serialize};

use super::names::{Named, same};
use super::numbers::{Amount, Colour, Positive, Radius, Steps};
use super::{ItemId, Spawns};
use crate::dungeon::Span;
use crate::field::Distance;
use crate::files::unknown;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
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
    /// Whether the player leaves it lying.
    #[serde(default)]
    pub heavy: bool,
    /// What drinking or eating one does.
    #[serde(default)]
    pub consumed: Vec<Outcome>,
    pub equipment: Option<Equipment>,
    #[serde(default)]
    pub thrown: Thrown,
    pub spawns: Option<Spawns>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Outcome {
    Heal(Positive),
    Grant(Effect, Positive),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Equipment {
    Weapon { damage: Span },
    Armour { protection: Amount },
    Bow { damage: Span, range: Radius, ammo: Named<ItemId> },
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Thrown {
    pub damage: Span,
    pub noise: Radius,
    /// It breaks, and whatever it hits has consumed it.
    pub shatters: bool,
}

/// Something that holds for a creature for a number of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Effect {
    /// Moves as a flier.
    Levitating,
    /// Loses one health a turn, and regains none.
    Poisoned,
    /// Cannot step, but can strike.
    Snared,
    /// Does nothing at all.
    Busy,
}

impl Effect {
    pub fn name(self) -> &'static str {
        ["levitating", "poisoned", "snared", "busy"][self as usize]
    }
}

impl ItemKind {
    pub fn pile(&self) -> u32 {
        self.pile.map_or(1, |pile| pile.0)
    }

    /// What a pile of `count` holds as a goal.
    pub fn start(&self, count: u32) -> Distance {
        let (each, most) = (self.pull.0.0.to_hundredths(), self.pull.1.0.to_hundredths());
        Distance::hundredths(
            -(each * i64::from(count.saturating_sub(self.pile()))).clamp(0, most.max(0)) as i32
        )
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
pub(crate) struct ItemSet(pub(super) Vec<ItemId>);

impl ItemSet {
    pub(super) fn labelled(label: &str, items: &[ItemKind]) -> Result<Self, String> {
        let matches = |item: &ItemKind| item.labels().any(|other| same(other, label));
        let ids: Vec<ItemId> =
            (0..).zip(items).filter(|(_, item)| matches(item)).map(|(id, _)| ItemId(id)).collect();
        match ids.is_empty() {
            true => Err(unknown("item or tag", label, items.iter().flat_map(ItemKind::labels))),
            false => Ok(Self(ids)),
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
