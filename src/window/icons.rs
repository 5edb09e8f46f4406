//! Which picture stands for each thing in the game.

use bevy::prelude::*;

use super::theme;
use crate::art;
use crate::inspect::Longing;
use crate::player::{RunView, career};
use crate::rules::{Builtin, Calling, EffectDef, Faculty, Guise, ItemKind, Kind, LayerDef, TerrainDef};

/// A picture, and the glyph that shows where there is none or the player prefers glyphs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Icon {
    /// The first that has a picture is used.
    pub(super) keys: Vec<String>,
    /// A picture of the interface has none, and shows in glyph mode too.
    pub glyph: Option<char>,
    pub colour: Color,
}

impl Icon {
    fn new(folder: &str, name: &str, glyph: char, colour: Color) -> Self {
        Self { glyph: Some(glyph), colour, ..Self::picture(folder, name) }
    }

    pub fn picture(folder: &str, name: &str) -> Self {
        Self { keys: vec![art::key(folder, name)], glyph: None, colour: Color::WHITE }
    }

    pub fn or(mut self, folder: &str, name: &str) -> Self {
        self.keys.push(art::key(folder, name));
        self
    }

    pub fn player() -> Self {
        Self::new("", "player", '@', Color::WHITE)
    }

    pub fn calling(calling: &Calling) -> Self {
        Self::new("callings", &calling.name, '@', Color::WHITE)
    }

    /// As the player of this run looks.
    pub fn hero(run: &RunView) -> Self {
        career::calling(run).map_or_else(Self::player, Self::calling)
    }

    pub fn monster(kind: &Kind) -> Self {
        Self::guise(kind.guise(None))
    }

    pub fn guise(guise: Guise) -> Self {
        Self::new("monsters", guise.name, guise.glyph, theme::rgb(guise.colour.0))
    }

    pub fn ground(name: &str, terrain: &TerrainDef) -> Self {
        Self::new("ground", name, terrain.glyph(), theme::rgb(terrain.colour.0))
    }

    /// `None` for one that cannot be seen.
    pub fn layer(layer: &LayerDef) -> Option<Self> {
        Some(Self::new("layers", &layer.name, layer.glyph?, theme::rgb(layer.colour.0)))
    }

    pub fn item(item: &ItemKind) -> Self {
        Self::new("items", &item.name, item.glyph, theme::rgb(item.colour.0))
    }

    pub fn boon(boon: &EffectDef) -> Self {
        Self::picture("boons", &boon.name.name()).or("effects", "other")
    }

    /// One with no picture of its own borrows one by what it does.
    pub fn effect(effect: &EffectDef) -> Self {
        let like = if effect.prevents.contains(&Faculty::Acting) {
            "dazed"
        } else if effect.prevents.contains(&Faculty::Stepping) {
            "held"
        } else if effect.wounds() {
            "poisoned"
        } else if effect.side.is_some() {
            "berserk"
        } else if effect.sways_mind() {
            "curious"
        } else {
            "other"
        };
        Self::picture("effects", &effect.name.name()).or("effects", like)
    }

    /// A quarry is shown as itself. A map with no picture of its own shows the first item that it leads to,
    /// or else the monster of its name.
    pub fn want(longing: Longing, run: &RunView) -> Self {
        let rules = run.rule_set();
        let (id, map) = (longing.map, &rules[longing.map]);
        if id.is_one_of(&[Builtin::Quarry, Builtin::Foes, Builtin::Attacker, Builtin::Shot]) {
            return longing.quarry.map_or_else(|| Self::hero(run), |kind| Self::monster(&rules[kind]));
        }
        if map.hunts_player {
            return Self::hero(run);
        }
        let item = map.items.0.first().map(|&item| &rules[item]);
        let glyph = item.map_or(if map.listens { '♪' } else { '?' }, |item| item.glyph);
        let own = Self::new("wants", &map.name, glyph, theme::ACCENT);
        item.iter()
            .fold(own, |icon, item| icon.or("items", &item.name))
            .or("monsters", &map.name)
            .or("wants", "other")
    }
}
