//! What few creatures have, kept apart so that the rest cost nothing for it.

use std::ops::{Deref, DerefMut};

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use super::CreatureId;
use super::self_preservation::Beating;
use crate::field::Cell;
use crate::rules::{Effect, ItemId};

/// A creature's [`Notes`], which take no room until one is made.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Notebook(Option<Box<Notes>>);

impl Deref for Notebook {
    type Target = Notes;

    #[inline]
    fn deref(&self) -> &Notes {
        static BLANK: Notes = Notes {
            flags: Vec::new(),
            visited: Vec::new(),
            route: Vec::new(),
            post: None,
            cooldowns: Vec::new(),
            wind_up: None,
            corrosion: Vec::new(),
            learnt: Vec::new(),
            givers: Vec::new(),
            beating: None,
            tie: None,
            in_tow: Vec::new(),
        };
        self.0.as_deref().unwrap_or(&BLANK)
    }
}

impl DerefMut for Notebook {
    fn deref_mut(&mut self) -> &mut Notes {
        self.0.get_or_insert_default()
    }
}

impl Notebook {
    pub fn is_empty(&self) -> bool {
        self.0.as_deref().is_none_or(|notes| *notes == Notes::default())
    }
}

/// Abilities go by name, so that these outlive a change of rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    /// In lower case.
    pub flags: Vec<String>,
    /// The newest last.
    pub visited: Vec<Cell>,
    /// The next waypoint first.
    pub route: Vec<Cell>,
    /// Where the player has told it to be. With none, an ally follows.
    pub post: Option<Cell>,
    /// The turn on which each ability is ready again.
    pub cooldowns: Vec<(String, u32)>,
    pub wind_up: Option<Box<WindUp>>,
    /// The protection that each kind of the player's armour has lost.
    pub corrosion: Vec<(ItemId, u32)>,
    /// The effects that will not take hold again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub learnt: Vec<Effect>,
    /// Who is to blame for each effect that does harm as time passes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub givers: Vec<(Effect, CreatureId)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beating: Option<Beating>,
    /// Whom it goes with, and the effect for whose time it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie: Option<(CreatureId, Effect)>,
    /// Those who have been tied to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub in_tow: Vec<CreatureId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WindUp {
    pub ability: String,
    pub due: u32,
    /// It is spoilt if the user is moved from here.
    pub from: Cell,
    pub aim: Cell,
    pub marked: Vec<Cell>,
}

impl Notes {
    pub(super) const MOST_VISITED: usize = 16;

    #[inline]
    pub fn is_tied(&self) -> bool {
        self.tie.is_some() || !self.in_tow.is_empty()
    }

    /// For going to another level, where the same ids are other creatures'.
    pub fn forget_others(&mut self) {
        self.givers.retain(|&(_, giver)| giver == CreatureId::PLAYER);
        (self.tie, self.in_tow) = (None, Vec::new());
    }

    pub fn ready_on(&self, ability: &str) -> u32 {
        self.cooldowns.iter().find(|(name, _)| name == ability).map_or(0, |&(_, turn)| turn)
    }

    pub fn corrosion_of(&self, item: ItemId) -> u32 {
        self.corrosion.iter().find(|(other, _)| *other == item).map_or(0, |&(_, lost)| lost)
    }
}
