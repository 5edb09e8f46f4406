//! `game.ron` and `depths.ron`: the player, noise, hazards, and what each depth holds.

use serde::Deserialize;

use super::names::Named;
use super::numbers::{Amount, Positive, Radius, Whole};
use super::{ItemId, WayId};
use crate::dungeon::{Blueprint, Span, Terrain};
use crate::files::Entries;

/// The shipped file says what each field changes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameRules {
    pub player: PlayerRules,
    pub levitation: Named<WayId>,
    pub sound: Named<WayId>,
    pub fight_noise: Radius,
    pub door_noise: Radius,
    pub noise_fades_every: Whole<1, 100>,
    pub lava_damage: Span,
    pub trap_damage: Span,
    pub unaware_damage_factor: Whole<1, 100>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerRules {
    pub health: Positive,
    pub damage: Span,
    pub sight: Radius,
    pub regeneration: Amount,
    pub moves: Named<WayId>,
    pub throw_range: Radius,
    pub carries: Entries<Named<ItemId>, Amount>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DepthRules {
    /// The first depth that this entry describes.
    pub from: u32,
    pub level: Blueprint,
    pub monsters: Span,
    pub items: Span,
}

/// Where and how often a kind of monster or item turns up.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Spawns {
    pub depths: Span,
    /// Against the others of that depth. 0 is never.
    pub frequency: Whole<0, 1000>,
    /// Items only: how many in a pile.
    pub count: Option<Span>,
    /// Monsters only: start on this terrain, and only on levels that have it.
    pub on: Option<Terrain>,
}

impl Default for Spawns {
    fn default() -> Self {
        Self { depths: Span::new(1, Span::LIMIT), frequency: Whole(10), count: None, on: None }
    }
}

impl Spawns {
    pub fn frequency_at(self, depth: u32) -> u32 {
        if self.depths.contains(depth) { self.frequency.0 } else { 0 }
    }
}
