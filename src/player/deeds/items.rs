//! Using, wearing and dropping what the player carries.

use super::{ME, Plan, deed, refuse_if};
use crate::player::{Refusal, RunView};
use crate::world::{Happening, Stack, handling};

/// All that the player has of that name.
pub(super) fn carried(run: &RunView, name: &str) -> Result<Stack, Refusal> {
    let wanted = run.rule_set().item_named(name)?;
    run.me().carried.first(|item| item == wanted).ok_or_else(|| format!("You have no {name}.").into())
}

pub(super) fn use_up(run: &RunView, name: &str) -> Result<Plan, Refusal> {
    let item = carried(run, name)?.item;
    refuse_if(run.rule_set()[item].consumed.is_empty(), "That is not for eating, drinking or reading.")?;
    deed(move |stage| handling::consume(stage, ME, item))
}

pub(super) fn equip(run: &RunView, name: &str) -> Result<Plan, Refusal> {
    let item = carried(run, name)?.item;
    refuse_if(run.rule_set()[item].equipment.is_none(), "That cannot be equipped.")?;
    deed(move |stage| {
        let is_on = stage.equipped.toggle(item, &stage.rules);
        stage.record(ME, Happening::Equipped(item, is_on));
    })
}

pub(super) fn drop(run: &RunView, name: &str) -> Result<Plan, Refusal> {
    let stack = carried(run, name)?;
    deed(move |stage| handling::drop(stage, ME, stack))
}
