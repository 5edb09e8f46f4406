//! Buying and selling at the stairs.

use super::items::carried;
use super::{ME, Plan, refuse_if};
use crate::dungeon::Terrain;
use crate::player::{Refusal, RunView};
use crate::rules::ItemId;
use crate::world::{Happening, Stack, Stage, Wares, handling};

/// What is for sale, with the prices. It can be seen only from the stairs.
pub(crate) fn wares(run: &RunView) -> Vec<(Stack, u32)> {
    if run.terrain(run.player_at()) != Terrain::Stairs {
        return Vec::new();
    }
    run.get::<Wares>().0.iter().filter_map(|&ware| Some((ware, run.rule_set()[ware.item].price?.0))).collect()
}

pub(crate) fn gold(run: &RunView) -> u32 {
    run.me().carried.count(run.rule_set().game.currency.id)
}

/// What one would fetch, if it is gear that is carried and not worn.
pub(crate) fn resale_price(run: &RunView, item: ItemId) -> Option<u32> {
    let (rules, is_worn) = (run.rule_set(), run.situation().equipped.0.contains(&item));
    let is_spare = rules[item].equipment.is_some() && run.me().carried.count(item) > is_worn.into();
    let price = rules.game.resale.of(rules[item].price?.0);
    (is_spare && price > 0).then_some(price)
}

pub(super) fn buy(run: &RunView, name: &str) -> Result<Plan, Refusal> {
    let item = run.rule_set().item_named(name)?;
    let Some((ware, price)) = wares(run).into_iter().find(|(ware, _)| ware.item == item) else {
        return Err(format!("No {name} is for sale here.").into());
    };
    refuse_if(price > gold(run), &format!("That costs {price}, and you have {}.", gold(run)))?;
    Ok(Plan::Trade(Box::new(move |stage| {
        if let Some(place) = stage.wares.0.iter().position(|&other| other == ware) {
            stage.wares.0.remove(place);
        }
        exchange(stage, Stack::of(stage.rules.game.currency.id, price), ware);
        stage.record(ME, Happening::Bought(ware));
        if stage.equipped.has_room_for(item, &stage.rules) {
            stage.equipped.toggle(item, &stage.rules);
            stage.record(ME, Happening::Equipped(item, true));
        }
    })))
}

pub(super) fn sell(run: &RunView, name: &str) -> Result<Plan, Refusal> {
    let item = carried(run, name)?.item;
    refuse_if(run.terrain(run.player_at()) != Terrain::Stairs, "Gear is sold at the stairs.")?;
    let price = resale_price(run, item).ok_or("Only spare gear can be sold.")?;
    Ok(Plan::Trade(Box::new(move |stage| {
        exchange(stage, Stack::one(item), Stack::of(stage.rules.game.currency.id, price));
        stage.record(ME, Happening::Sold(item, price));
    })))
}

fn exchange(stage: &mut Stage, given: Stack, got: Stack) {
    handling::give_up(stage, ME, given);
    if let Some(mut me) = stage.creature_mut(ME) {
        me.carried.add(got);
    }
}
