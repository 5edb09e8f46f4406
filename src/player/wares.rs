//! What gold buys: a few things for sale at each level's stairs, one lot of each.

use bevy::prelude::*;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::view::RunView;
use crate::dungeon::{Terrain, stream};
use crate::rules::{ItemId, RuleSet};
use crate::world::{ActorId, Carried, Clock, Equipped, Happening, Stack, Stage};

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
                let spawns = rules[*item].spawns.as_ref().filter(|_| !items.contains(item));
                spawns.map_or(0, |spawns| spawns.frequency_at(clock.depth.saturating_add(FORESIGHT)))
            };
            let Ok(&item) = all.choose_weighted(&mut stream, chance) else { break };
            items.push(item);
        }
        let lot = |item: ItemId| {
            let usual = rules[item].spawns.as_ref().and_then(|spawns| spawns.count);
            Stack { item, count: usual.map_or(rules[item].pile(), |count| count.most.max(1)) }
        };
        Self(items.into_iter().map(lot).collect())
    }

    pub(crate) fn sell(&mut self, ware: Stack, stage: &mut Stage) {
        self.0.iter().position(|&other| other == ware).into_iter().for_each(|place| _ = self.0.remove(place));
        let price = stage.rules[ware.item].price.map_or(0, |price| price.0);
        stage.give_up(ActorId::PLAYER, Stack { item: stage.rules.game.currency.id, count: price });
        stage.body(ActorId::PLAYER).into_iter().for_each(|mut body| body.carried.add(ware));
        stage.record(ActorId::PLAYER, Happening::Bought(ware));
        if stage.equipped.has_room_for(ware.item, &stage.rules) {
            stage.equipped.toggle(ware.item, &stage.rules);
            stage.record(ActorId::PLAYER, Happening::Equipped(ware.item, true));
        }
    }
}

pub(super) fn buy_back(item: ItemId, price: u32, stage: &mut Stage) {
    let coins = Stack { item: stage.rules.game.currency.id, count: price };
    stage.give_up(ActorId::PLAYER, Stack::one(item));
    stage.body(ActorId::PLAYER).into_iter().for_each(|mut body| body.carried.add(coins));
    stage.record(ActorId::PLAYER, Happening::Sold(item, price));
}

impl RunView {
    /// What one would fetch, if it is gear that is carried and not worn.
    pub(crate) fn resale_price(&self, item: ItemId) -> Option<u32> {
        let (rules, worn) = (self.rule_set(), self.get::<Equipped>().0.contains(&item));
        let is_spare = rules[item].equipment.is_some() && self.player::<Carried>().count(item) > worn.into();
        Some(rules.game.resale.of(rules[item].price?.0)).filter(|&price| is_spare && price > 0)
    }

    /// With their prices. They can be seen only from the stairs.
    pub(crate) fn wares(&self) -> Vec<(Stack, u32)> {
        let shown =
            self.get::<Wares>().0.iter().filter(|_| self.terrain(self.player_at()) == Terrain::Stairs);
        shown.filter_map(|&ware| Some((ware, self.rule_set()[ware.item].price?.0))).collect()
    }

    pub(crate) fn gold(&self) -> u32 {
        self.player::<Carried>().count(self.rule_set().game.currency.id)
    }

    pub(crate) fn affordable(&self, name: &str) -> Result<Stack, Refusal> {
        let item = self.rule_set().item_named(name)?;
        match self.wares().into_iter().find(|(ware, _)| ware.item == item) {
            None => Err(format!("No {name} is for sale here.").into()),
            Some((_, price)) if price > self.gold() => {
                Err(format!("That costs {price}, and you have {}.", self.gold()).into())
            }
            Some((ware, _)) => Ok(ware),
        }
    }
}
