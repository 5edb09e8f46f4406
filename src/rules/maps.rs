//! The names of the maps, and the attractors that designers declare.

use serde::Deserialize;

use super::names::Named;
use super::numbers::Steps;
use super::{Effect, ItemKind, ItemSet, KindId, MapId};
use crate::dungeon::Terrain;

macro_rules! builtin_maps {
    ($($map:ident: $name:literal, $about:literal, $tag:expr;)*) => {
        /// The attractors that are written in Rust.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin { $($map),* }

        const BUILTIN: &[(&str, &str, Option<&str>)] = &[$(($name, $about, $tag)),*];
    };
}

// Each has its name in RON, what the player calls it, and the tag of the items that are its goals.
builtin_maps! {
    Player: "player", "you", None;
    Gold: "gold", "gold", Some("gold");
    Lava: "lava", "lava", None;
    UnwatchedGold: "unwatched_gold", "gold that you cannot see", Some("gold");
    Potions: "potions", "potions", Some("potion");
    Food: "food", "food", Some("food");
    Ammo: "ammo", "arrows", Some("ammo");
    Stairs: "stairs", "the stairs", None;
    Traps: "traps", "traps", None;
    Noise: "noise", "noise", None;
    LastSeen: "last_seen", "the place where it last saw you", None;
    Shot: "shot", "a clear shot at you", None;
    Cover: "cover", "cover", None;
    Leader: "leader", "its leader", None;
    Kin: "kin", "its own kind", None;
    Lair: "lair", "its lair", None;
    Wander: "wander", "somewhere else", None;
    Attacker: "attacker", "the place that it was attacked from", None;
    Safety: "safety", "to be out of your reach", None;
}

impl Builtin {
    pub const COUNT: usize = BUILTIN.len();
    /// Those after these came later than designers' folders, so a declared map may share their names.
    pub(super) const RESERVED: usize = Builtin::Wander as usize + 1;

    pub const fn id(self) -> MapId {
        MapId(self as u16)
    }
}

/// What a mind needs to know of a map, whoever fills it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MapDef {
    pub name: String,
    /// What the player calls it, as in "wants gold".
    #[serde(default)]
    pub about: String,
    /// Empty for a built-in map.
    pub goals: Vec<GoalRule>,
    /// A positive want for this map picks these up.
    #[serde(skip)]
    pub items: ItemSet,
    /// As a positive lead, this map attacks the player, or these kinds.
    #[serde(skip)]
    pub hunts_player: bool,
    #[serde(skip)]
    pub prey: Vec<KindId>,
    /// Or whoever is under these effects.
    #[serde(skip)]
    pub marks: Vec<Effect>,
    /// A new noise is news on this map, as a new item is on an item's.
    #[serde(skip)]
    pub listens: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GoalRule {
    pub of: Subject,
    #[serde(default)]
    pub start: Steps,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Subject {
    Player,
    Item(Named<ItemSet>),
    Terrain(Terrain),
    Monster(Named<Vec<KindId>>),
    /// Any creature under this effect.
    Under(Effect),
}

impl MapDef {
    pub(super) fn builtins(items: &[ItemKind]) -> Vec<MapDef> {
        let define = |(&(name, about, tag), id): (&(&str, &str, Option<&str>), u16)| MapDef {
            name: name.into(),
            about: about.into(),
            items: tag.and_then(|tag| ItemSet::labelled(tag, items).ok()).unwrap_or_default(),
            hunts_player: MapId(id) == Builtin::Player.id(),
            listens: MapId(id) == Builtin::Noise.id(),
            ..MapDef::default()
        };
        BUILTIN.iter().zip(0..).map(define).collect()
    }

    /// Works out what a declared map is to a mind, from its resolved goals.
    pub(super) fn summarise(&mut self) {
        if self.about.is_empty() {
            self.about = self.name.replace('_', " ");
        }
        for goal in &self.goals {
            match &goal.of {
                Subject::Player => self.hunts_player = true,
                Subject::Item(items) => self.items.0.extend(&items.id.0),
                Subject::Monster(kinds) => self.prey.extend(&kinds.id),
                Subject::Under(effect) => self.marks.push(*effect),
                Subject::Terrain(_) => {}
            }
        }
    }

    /// Whether going there is going after the player.
    pub fn is_pursuit(&self, id: MapId) -> bool {
        self.hunts_player || [Builtin::LastSeen, Builtin::Attacker].iter().any(|map| map.id() == id)
    }

    pub fn is_creature(&self) -> bool {
        self.hunts_player || !self.prey.is_empty() || !self.marks.is_empty()
    }
}
