//! The inventory, the wares, and what each item does.

use super::Page;
use super::line::Line;
use crate::rules::{Equipment, ItemKind, Outcome};
use crate::window::control::{Choice, Command};
use crate::window::screen::{Screen, Verb};
use crate::window::sprites::Icon;
use crate::window::{Session, theme};
use crate::world::{Carried, Equipped};

/// Not `j` or `k`, which move through a menu.
const LETTERS: &str = "abcdefghlmnopqrstuvwxyzABCDEFGHLMNOPQRSTUVWXYZ";

/// Its numbers come from the rules, so that no description has to repeat them.
pub(super) fn about(item: &ItemKind) -> Vec<Line> {
    let given = |amount: u32, text: &str| (amount > 0).then(|| text.replace('#', &amount.to_string()));
    let mut facts: Vec<Option<String>> = match item.equipment {
        Some(Equipment::Weapon { damage, reach, sweeps, ambush, noise }) => vec![
            Some(format!("Deals {damage}.")),
            reach.and_then(|reach| given(reach.0, "Reaches # cells.")),
            sweeps.then(|| "Strikes all beside you.".into()),
            ambush.and_then(|factor| given(factor.0, "×# on the unaware.")),
            given(noise.0, "Noise +#."),
        ],
        Some(Equipment::Armour { protection, noise, stealth }) => vec![
            given(protection.0, "Takes # off each blow."),
            given(noise.0, "Noise # a step."),
            given(stealth.0, "Their sight is # shorter."),
        ],
        Some(Equipment::Bow { damage, range, .. }) => {
            vec![Some(format!("Shoots {} cells, for {damage}.", range.0))]
        }
        None => Vec::new(),
    };
    facts.extend(item.consumed.iter().map(|outcome| match *outcome {
        Outcome::Heal(amount) => given(amount.0, "Heals #."),
        Outcome::Strengthen(amount) => given(amount.0, "Adds # to full health."),
        Outcome::Grant(effect, turns) => Some(format!("{} turns {}.", turns.0, effect.name())),
        Outcome::Spread(effect, turns, radius) => {
            Some(format!("Others within {}: {} turns {}.", radius.0, turns.0, effect.name()))
        }
        Outcome::Reveal => None,
    }));
    facts.push(item.thrown.inflicts.map(|(effect, turns)| format!("{} turns {}.", turns.0, effect.name())));
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let facts = (!facts.is_empty()).then(|| Line::plain(facts.join(" ")));
    facts.into_iter().chain([Line::dim(&item.description)]).collect()
}

fn offers(item: &ItemKind, verb: Verb) -> bool {
    match verb {
        Verb::Use => !item.consumed.is_empty(),
        Verb::Equip => item.equipment.is_some(),
        Verb::Throw | Verb::Drop | Verb::Buy => true,
    }
}

pub(super) fn inventory(session: &Session, verb: Option<Verb>, row: usize) -> Page {
    let (rules, equipped) = (session.game.view().rule_set(), session.game.view().get::<Equipped>());
    // An item keeps its letter whichever verb is asked for.
    let lettered =
        session.game.view().player::<Carried>().0.iter().zip(LETTERS.chars().chain(std::iter::repeat(' ')));
    let mut stacks: Vec<_> =
        lettered.filter(|(stack, _)| verb.is_none_or(|verb| offers(&rules[stack.item], verb))).collect();
    // A hasty Enter must not throw the weapon in hand.
    stacks.sort_by_key(|(stack, _)| verb == Some(Verb::Throw) && equipped.0.contains(&stack.item));
    let lines = stacks.iter().map(|&(stack, letter)| {
        let item = &rules[stack.item];
        let choice = verb.map_or_else(
            || Choice::Open(Screen::Item(item.name.clone())),
            |verb| Choice::Apply(verb, item.name.clone()),
        );
        let worn = if equipped.0.contains(&stack.item) { " (equipped)" } else { "" };
        Line::entry(letter, "", choice)
            .icon(Icon::item(item))
            .then(item.counted(stack.count), theme::TEXT)
            .then(worn, theme::GOOD)
    });
    let nothing = vec![Line::dim("You have nothing for that.")];
    let footer = stacks.get(row).map_or(nothing, |(stack, _)| about(&rules[stack.item]));
    let title = match verb {
        Some(Verb::Throw) => "Throw what?",
        Some(_) => "Use what?",
        None => "Inventory",
    };
    Page { footer, ..Page::new(title, lines) }
}

pub(super) fn item(session: &Session, name: &str) -> Page {
    let rules = session.game.view().rule_set();
    let Ok(id) = rules.item_named(name) else { return Page::new(name, []) };
    let equip = if session.game.view().get::<Equipped>().0.contains(&id) { "Put away" } else { "Equip" };
    let verbs = [
        ('u', "Use", Verb::Use),
        ('e', equip, Verb::Equip),
        ('t', "Throw", Verb::Throw),
        ('d', "Drop", Verb::Drop),
    ];
    let lines = verbs
        .into_iter()
        .filter(|verb| offers(&rules[id], verb.2))
        .map(|(letter, text, verb)| Line::entry(letter, text, Choice::Apply(verb, name.into())));
    Page { footer: about(&rules[id]), ..Page::new(name, lines) }
}

pub(super) fn wares(session: &Session, row: usize) -> Page {
    let (rules, wares, gold) =
        (session.game.view().rule_set(), session.game.view().wares(), session.game.view().gold());
    let lines = wares.iter().zip(LETTERS.chars()).map(|(&(ware, price), letter)| {
        let item = &rules[ware.item];
        Line::entry(letter, "", Choice::Apply(Verb::Buy, item.name.clone()))
            .icon(Icon::item(item))
            .then(
                format!("{:<26}", item.counted(ware.count)),
                if price <= gold { theme::TEXT } else { theme::DIM },
            )
            .then(format!("{price:>4}"), if price <= gold { theme::ACCENT } else { theme::DANGER })
    });
    let leave = Line::new(format!("{}  ", session.bindings.key(Command::Stairs)), theme::ACCENT);
    let lines = lines.chain([Line::blank(), leave.then("Go down", theme::TEXT).choosing(Choice::Descend)]);
    let parting = vec![Line::dim("There is no way back up. Keep some gold to throw.")];
    let footer = wares.get(row).map_or(parting, |(ware, _)| about(&rules[ware.item]));
    Page { footer, ..Page::new(format!("For sale. You have {gold} gold"), lines) }
}
