//! What a bot wears, and what it buys.

use std::mem::discriminant;

use super::outlook::{Outlook, mean};
use super::{Bot, Style};
use crate::player::Action;
use crate::rules::{Equipment, ItemId, ItemKind, Outcome};

/// Gold that one who throws it keeps back from the wares.
const BAIT_MONEY: u32 = 40;

/// Comparable among things worn in the same place. One who plans its fights gets far more out of a weapon that is made for ambushes.
fn merit(equipment: &Equipment, style: Style) -> u32 {
    match *equipment {
        Equipment::Weapon { damage, reach, sweeps, ambush, .. } => {
            let is_for_ambushes = style != Style::Brawler && ambush.is_some_and(|it| it.0 > 3);
            mean(damage)
                * (10 + 2 * u32::from(reach.is_some()) + u32::from(sweeps) + 8 * u32::from(is_for_ambushes))
                / 10
        }
        Equipment::Armour { protection, stealth, .. } => 30 * protection.0 + stealth.0,
        Equipment::Bow { damage, .. } => mean(damage),
    }
}

/// How much better it is than what is worn now.
fn gain(view: &Outlook, item: &ItemKind, style: Style) -> u32 {
    let Some(new) = &item.equipment else { return 0 };
    let worn = view.game.equipped().0.iter().filter_map(|&worn| view.rules[worn].equipment.as_ref());
    let merit = |equipment| merit(equipment, style);
    merit(new).saturating_sub(worn.filter(|&old| discriminant(old) == discriminant(new)).map(merit).sum())
}

fn strengthens(item: &ItemKind) -> bool {
    item.consumed.iter().any(|outcome| matches!(outcome, Outcome::Strengthen(_)))
}

impl Bot {
    /// One that suits its calling, if it can use it.
    pub(super) fn take_boon(&mut self, view: &Outlook) -> Option<Action> {
        let offer = view.game.boons_offered();
        let usable = offer.iter().find(|boon| self.may_use(view, boon.trick));
        usable.map(|boon| Action::Choose(boon.name.name()))
    }
    pub(super) fn improve(&mut self, view: &Outlook) -> Option<Action> {
        if !view.foes.is_empty() {
            return None;
        }
        view.pack().find_map(|(_, item)| match gain(view, item, self.style) {
            0 => strengthens(item).then(|| Action::Use(item.name.clone())),
            _ => Some(Action::Equip(item.name.clone())),
        })
    }

    /// The best buy at the stairs underfoot.
    pub(super) fn shop(&self, view: &Outlook) -> Option<Action> {
        let spare =
            view.pack().filter(|(_, item)| item.equipment.is_some() && gain(view, item, self.style) == 0);
        if let sale @ Some(_) = spare.map(|(_, it)| Action::Sell(it.name.clone())).find(|it| view.allows(it))
        {
            return sale;
        }
        let purse = view.game.gold().saturating_sub(if self.may_bait(view) { BAIT_MONEY } else { 0 });
        let wares = view.game.wares().into_iter().filter(|&(_, price)| price <= purse);
        let (ware, _) = wares
            .map(|(ware, price)| (ware, 100 * u64::from(self.worth(view, ware.item)) / u64::from(price)))
            .filter(|&(_, worth)| worth > 0)
            .max_by_key(|&(_, worth)| worth)?;
        Some(Action::Buy(view.rules[ware.item].name.clone()))
    }

    fn worth(&self, view: &Outlook, id: ItemId) -> u32 {
        let (item, owned) = (&view.rules[id], view.game.carried().count(id));
        let turns_fights = item.trick.is_some() && self.may_use(view, item.trick);
        match item.equipment {
            Some(Equipment::Bow { .. }) => 0,
            Some(_) => 6 * gain(view, item, self.style),
            None if strengthens(item) => 100,
            None if view.rules.is_bait(id) => {
                u32::from(self.may_bait(view)) * 40u32.saturating_sub(10 * owned)
            }
            None if turns_fights => {
                u32::from(self.style != Style::Brawler) * 30u32.saturating_sub(15 * owned)
            }
            None => 3 * item.heals() / (1 + owned / 2),
        }
    }
}
