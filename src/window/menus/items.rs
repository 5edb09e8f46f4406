//! The inventory, and the wares.

use super::page::{MenuData, Page};
use crate::player::deeds::trade;
use crate::player::{sighting, stairs};
use crate::populate::NEAR_ENOUGH;
use crate::rules::{ItemId, ItemKind};
use crate::window::hud::{Insert, Line, item_facts};
use crate::window::icons::Icon;
use crate::window::input::{Command, MenuItem};
use crate::window::screen::{ItemVerb, Screen};
use crate::window::theme;

fn offers(item: &ItemKind, verb: ItemVerb) -> bool {
    match verb {
        ItemVerb::Use => !item.consumed.is_empty(),
        ItemVerb::Equip => item.equipment.is_some(),
        ItemVerb::Throw | ItemVerb::Drop | ItemVerb::Buy | ItemVerb::Sell => true,
    }
}

pub(super) fn inventory(data: &MenuData, verb: Option<ItemVerb>, row: usize) -> Page {
    let (rules, equipped) = (data.game.view().rule_set(), data.game.view().equipped());
    let letter_of = |item: ItemId| data.stats.letters.of_item(&rules[item].name).unwrap_or((usize::MAX, ' '));
    let lettered = data.game.view().inventory().0.iter().map(|stack| (stack, letter_of(stack.item)));
    let mut stacks: Vec<_> =
        lettered.filter(|(stack, _)| verb.is_none_or(|verb| offers(&rules[stack.item], verb))).collect();
    let fetches = |item: ItemId| {
        if verb == Some(ItemVerb::Sell) { trade::resale_price(data.game.view(), item) } else { None }
    };
    stacks.retain(|(stack, _)| verb != Some(ItemVerb::Sell) || fetches(stack.item).is_some());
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
        let worn = match (equipped.0.contains(&stack.item), stack.count) {
            (false, _) => "",
            (true, 1) => " (equipped)",
            (true, _) => " (one equipped)",
        };
        Line::entry(letter, "", choice)
            .icon(Icon::item(item))
            .then(stack.in_words(rules), theme::TEXT)
            .then(fetches(stack.item).map_or(worn.into(), |price| format!("  {price}")), theme::GOOD)
    });
    let has_gifts = verb.is_none() && !super::career::held(data).is_empty();
    let lines =
        lines.chain(has_gifts.then(|| Line::entry('1', "Gifts and boons", MenuItem::Open(Screen::Gifts))));
    let nothing = Vec::from_iter(stacks.is_empty().then(|| Line::dim("You have nothing for that.")));
    let footer = stacks.get(row).map_or(nothing, |(stack, _)| item_facts(&rules[stack.item]));
    let title = match verb {
        Some(ItemVerb::Throw) => "Throw what?",
        Some(ItemVerb::Sell) => "Sell what?",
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
    Page { footer: item_facts(&rules[id]), ..Page::new(name, lines) }
}

pub(super) fn wares(data: &MenuData, row: usize) -> Page {
    let (rules, wares, gold) =
        (data.game.view().rule_set(), trade::wares(data.game.view()), trade::gold(data.game.view()));
    let on_sale = |name: &str| wares.iter().find(|(ware, _)| rules[ware.item].name == name);
    // What is sold keeps its row, so that nothing moves under a finger or the pointer.
    let lines = data.stats.letters.wares().enumerate().map(|(place, (letter, name))| {
        let Some(&(ware, price)) = on_sale(name) else {
            let icon = rules.item_named(name).ok().map(|item| Icon::item(&rules[item]));
            let sold = Line::entry(letter, "", MenuItem::Select(place))
                .then(name, theme::DIM)
                .insert(Insert::Break)
                .then("sold", theme::DIM);
            return icon.into_iter().fold(sold, Line::icon);
        };
        let item = &rules[ware.item];
        Line::entry(letter, "", MenuItem::Apply(ItemVerb::Buy, item.name.clone()))
            .icon(Icon::item(item))
            .then(item.counted(ware.count), if price <= gold { theme::TEXT } else { theme::DIM })
            .insert(Insert::Break)
            .then(price, if price <= gold { theme::ACCENT } else { theme::DANGER })
    });
    let leave = Line::new(format!("{}  ", data.bindings.key(Command::Stairs)), theme::ACCENT);
    let run = data.game.view();
    let has_spares = run.inventory().0.iter().any(|stack| trade::resale_price(run, stack.item).is_some());
    let sell = Line::entry('1', "Sell spare gear", MenuItem::Open(Screen::Inventory(Some(ItemVerb::Sell))));
    let here = stairs::look_below(run, run.player_at());
    let down =
        leave.then(here.map_or("Go down".into(), |look| format!("Down to the {}", look.name)), theme::TEXT);
    let others = stairs::exits(run).filter(|&(at, _)| at != run.player_at()).zip('2'..).flat_map(
        |((at, look), key)| {
            let way = match run.knowledge().terrain(at) {
                Some(_) => Line::entry(key, format!("Or walk to the {}", look.name), MenuItem::Travel(at)),
                None => Line::dim(format!("Or find the stairs to the {}", look.name)),
            };
            let worth =
                stairs::worth(run, at).map(|it| Line::new(format!("Beside them: {it}."), theme::GOOD));
            [way, Line::dim(&look.description)].into_iter().chain(worth)
        },
    );
    let lines =
        lines.chain(has_spares.then_some(sell)).chain([Line::blank(), down.on_click(MenuItem::Descend)]);
    let lines = lines.chain(here.map(|look| Line::dim(&look.description))).chain(others);
    let allies = sighting::sightings(run, true).into_iter().filter(|it| it.is_ally);
    let strays = allies.filter(|it| it.at.steps_to(run.player_at()) > NEAR_ENOUGH as u32).count();
    let lines = lines.chain(
        (strays > 0).then(|| Line::new(format!("Allies too far off to follow: {strays}"), theme::DANGER)),
    );
    let parting = vec![Line::dim("There is no way back up, and what you leave here you will miss below.")];
    let chosen = data.stats.letters.wares().nth(row).and_then(|(_, name)| rules.item_named(name).ok());
    let footer = chosen.map_or(parting, |item| item_facts(&rules[item]));
    let named = chosen.map(|item| Line::new(&rules[item].name, theme::ACCENT));
    Page { footer: named.into_iter().chain(footer).collect(), ..Page::new("For sale", lines) }
}
