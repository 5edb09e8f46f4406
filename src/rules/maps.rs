//! The names of the maps, and the attractors that designers declare.

use serde::Deserialize;

use super::numbers::{Steps, Whole};
use super::{ItemKind, ItemSet, MapId, Selector};

macro_rules! builtin_maps {
    ($($map:ident: $name:literal, $about:literal, $tag:expr;)*) => {
        /// The attractors that are written in Rust.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin { $($map),* }

        impl Builtin {
            pub const ALL: [Builtin; Builtin::COUNT] = [$(Builtin::$map),*];
        }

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
    Quarry: "quarry", "you", None;
    Foes: "foes", "its foes", None;
    Rally: "rally", "to be where you have told it", None;
    Route: "route", "the next point of its round", None;
    Behind: "behind", "the way that it came", None;
    Marked: "marked", "the cells that are about to be struck", None;
    Unmarked: "unmarked", "to be clear of what is about to strike", None;
    LineOfFire: "line_of_fire", "your line of fire", None;
}

impl Builtin {
    pub const COUNT: usize = BUILTIN.len();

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
    /// As a positive lead, this map attacks these.
    #[serde(skip)]
    pub prey: Vec<Selector>,
    /// The player is always among its goals.
    #[serde(skip)]
    pub hunts_player: bool,
    /// Its goals depend on the reader's side, or on the reader itself.
    #[serde(skip)]
    pub by_side: bool,
    #[serde(skip)]
    pub personal: bool,
    /// It is one layer's amounts, and not the way to its goals.
    #[serde(skip)]
    pub slope: bool,
    /// A new noise is news on this map, as a new item is on an item's.
    #[serde(skip)]
    pub listens: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GoalRule {
    pub of: Selector,
    #[serde(default)]
    pub start: Steps,
    /// The goal lies this many cells ahead of a creature that is moving.
    #[serde(default)]
    pub ahead: Whole<0, 50>,
    /// Added to the start, times the share of its health that a creature has lost.
    #[serde(default)]
    pub wounds: Steps,
}

impl MapDef {
    pub(super) fn builtins(items: &[ItemKind]) -> Vec<MapDef> {
        let define = |(&(name, about, tag), id): (&(&str, &str, Option<&str>), u16)| MapDef {
            name: name.into(),
            about: about.into(),
            items: tag.and_then(|tag| ItemSet::labelled(tag, items).ok()).unwrap_or_default(),
            hunts_player: MapId(id) == Builtin::Player.id(),
            prey: match MapId(id) {
                id if id == Builtin::Player.id() => vec![Selector::Player],
                id if id == Builtin::Quarry.id() || id == Builtin::Foes.id() => vec![Selector::Foe],
                _ => Vec::new(),
            },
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
        for GoalRule { of, .. } in &self.goals {
            self.hunts_player |= *of == Selector::Player;
            self.by_side |= of.depends_on_side();
            self.personal |= of.is_personal();
            note_items(of, &mut self.items);
            if !of.picks_cells() && !of.implies(&|who| matches!(who, Selector::Friend | Selector::Me)) {
                self.prey.push(of.clone());
            }
        }
    }

    pub fn is_creature(&self) -> bool {
        !self.prey.is_empty()
    }
}

fn note_items(selector: &Selector, items: &mut ItemSet) {
    match selector {
        Selector::Item(named) => items.0.extend(&named.id.0),
        Selector::Not(_) | Selector::On(_) => {}
        _ => {
            for part in selector.parts().iter() {
                note_items(part, items);
            }
        }
    }
}

impl MapId {
    pub fn is_one_of(self, maps: &[Builtin]) -> bool {
        maps.iter().any(|map| map.id() == self)
    }

    /// Whether going there is going after the reader's quarry.
    pub fn leads_to_quarry(self) -> bool {
        self.is_one_of(&[Builtin::Quarry, Builtin::Foes, Builtin::LastSeen, Builtin::Attacker])
    }

    /// Whether it is about the reader's quarry at all.
    pub fn concerns_quarry(self) -> bool {
        self.leads_to_quarry() || self.is_one_of(&[Builtin::Shot, Builtin::Safety])
    }
}
