//! The inventory, and the wares.

use super::page::{MenuData, Page};
use crate::rules::{ItemId, ItemKind};
use crate::window::hud::{Line, item_facts};
use crate::window::input::{Command, MenuItem};
use crate::window::screen::{ItemVerb, Screen};
use crate::window::sprites::Icon;
use crate::window::theme;

fn offers(item: &ItemKind, verb: ItemVerb) -> bool {
    match verb {
        ItemVerb::Use => !item.consumed.is_empty(),
        ItemVerb::Equip => item.equipment.is_some(),
        ItemVerb::Throw | ItemVerb::Drop | ItemVerb::Buy => true,
    }
}

pub(super) fn inventory(data: &MenuData, verb: Option<ItemVerb>, row: usize) -> Page {
    let (rules, equipped) = (data.game.view().rule_set(), data.game.view().equipped());
    let letter_of = |item: ItemId| data.stats.letters.of_item(&rules[item].name).unwrap_or((usize::MAX, ' '));
    let lettered = data.game.view().inventory().0.iter().map(|stack| (stack, letter_of(stack.item)));
    let mut stacks: Vec<_> =
        lettered.filter(|(stack, _)| verb.is_none_or(|verb| offers(&rules[stack.item], verb))).collect();
    // A hasty Enter throws bait, and never the weapon in hand.
    let reluctance = |item: ItemId| {
        let is_spent = rules[item].equipment.is_some() || rules[item].thrown.noise.0 == 0;
        (item != rules.game.currency.id, !rules.is_bait(item), equipped.0.contains(&item), is_spent)
    };
    stacks.sort_by_key(|&(stack, (place, _))| {
        ((verb == Some(ItemVerb::Throw)).then(|| reluctance(stack.item)), place)
    });
    let lines = stacks.iter().map(|&(stack, (_, letter))| {
        let item = &rules[stack.item];
        let choice = verb.map_or_else(
            || MenuItem::Open(Screen::Item(item.name.clone())),
            |verb| MenuItem::Apply(verb, item.name.clone()),
        );
        let worn = if equipped.0.contains(&stack.item) { " (equipped)" } else { "" };
        Line::entry(letter, "", choice)
            .icon(Icon::item(item))
            .then(item.counted(stack.count), theme::TEXT)
            .then(worn, theme::GOOD)
    });
    let nothing = vec![Line::dim("You have nothing for that.")];
    let footer = stacks.get(row).map_or(nothing, |(stack, _)| item_facts(&rules[stack.item], rules));
    let title = match verb {
        Some(ItemVerb::Throw) => "Throw what?",
        Some(_) => "Use what?",
        None => "Inventory",
    };
    Page { footer, ..Page::new(title, lines) }
}

pub(super) fn item(data: &MenuData, name: &str) -> Page {
    let rules = data.game.view().rule_set();
    let Ok(id) = rules.item_named(name) else { return Page::new(name, []) };
    let equip = if data.game.view().equipped().0.contains(&id) { "Put away" } else { "Equip" };
    let verbs = [
        ('u', "Use", ItemVerb::Use),
        ('e', equip, ItemVerb::Equip),
        ('t', "Throw", ItemVerb::Throw),
        ('d', "Drop", ItemVerb::Drop),
    ];
    let lines = verbs
        .into_iter()
        .filter(|verb| offers(&rules[id], verb.2))
        .map(|(letter, text, verb)| Line::entry(letter, text, MenuItem::Apply(verb, name.into())));
    Page { footer: item_facts(&rules[id], rules), ..Page::new(name, lines) }
}

pub(super) fn wares(data: &MenuData, row: usize) -> Page {
    let (rules, wares, gold) =
        (data.game.view().rule_set(), data.game.view().wares(), data.game.view().gold());
    let on_sale = |name: &str| wares.iter().find(|(ware, _)| rules[ware.item].name == name);
    // What is sold keeps its row, so that nothing moves under a finger or the pointer.
    let lines = data.stats.letters.wares().enumerate().map(|(place, (letter, name))| {
        let Some(&(ware, price)) = on_sale(name) else {
            let icon = rules.item_named(name).ok().map(|item| Icon::item(&rules[item]));
            let sold =
                Line::entry(letter, "", MenuItem::Select(place)).then(format!("{name:<20}sold"), theme::DIM);
            return icon.into_iter().fold(sold, Line::icon);
        };
        let item = &rules[ware.item];
        Line::entry(letter, "", MenuItem::Apply(ItemVerb::Buy, item.name.clone()))
            .icon(Icon::item(item))
            .then(
                format!("{:<20}", item.counted(ware.count)),
                if price <= gold { theme::TEXT } else { theme::DIM },
            )
            .then(format!("{price:>4}"), if price <= gold { theme::ACCENT } else { theme::DANGER })
    });
    let leave = Line::new(format!("{}  ", data.bindings.key(Command::Stairs)), theme::ACCENT);
    let lines = lines.chain([Line::blank(), leave.then("Go down", theme::TEXT).on_click(MenuItem::Descend)]);
    let parting = vec![Line::dim("There is no way back up. Keep some gold to throw.")];
    let chosen = data.stats.letters.wares().nth(row).and_then(|(_, name)| rules.item_named(name).ok());
    let footer = chosen.map_or(parting, |item| item_facts(&rules[item], rules));
    Page { footer, ..Page::new("For sale", lines) }
}
