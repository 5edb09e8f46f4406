//! What gold buys: a few things for sale at each level's stairs, one lot of each.

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::{Clock, Stack};
use crate::dungeon::stream;
use crate::rules::{ItemId, RuleSet};

/// Things are for sale this many depths before they are first found.
const FORESIGHT: u32 = 1;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Wares(pub(crate) Vec<Stack>);

impl Wares {
    pub(crate) fn stock(rules: &RuleSet, clock: Clock) -> Self {
        let (depth, mut stream) = (rules.depth(clock.depth), stream(clock.seed, "wares", clock.depth));
        let mut items: Vec<ItemId> = depth.staples.iter().map(|item| item.id).collect();
        let all: Vec<ItemId> =
            rules.items().filter(|(_, item)| item.price.is_some()).map(|(id, _)| id).collect();
        for _ in 0..depth.wares.roll(&mut stream) {
            let chance = |item: &ItemId| {
                let spawns = if !items.contains(item) { rules[*item].spawns.as_ref() } else { None };
                spawns.map_or(0, |spawns| spawns.frequency_at(clock.depth.saturating_add(FORESIGHT)))
            };
            let Ok(&item) = all.choose_weighted(&mut stream, chance) else { break };
            items.push(item);
        }
        let lot = |item: ItemId| {
            let usual = rules[item].spawns.as_ref().and_then(|spawns| spawns.count);
            Stack::of(item, usual.map_or(rules[item].pile(), |count| count.most.max(1)))
        };
        Self(items.into_iter().map(lot).collect())
    }
}
