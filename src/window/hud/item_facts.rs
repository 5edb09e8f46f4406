//! What an item does, in words.

use super::line::Line;
use crate::inspect::{capitalised, outcomes_in_words};
use crate::rules::{Equipment, ItemKind, RuleSet};

/// Its numbers come from the rules, so that no description has to repeat them.
pub(crate) fn item_facts(item: &ItemKind, rules: &RuleSet) -> Vec<Line> {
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
            given(protection.0, "Takes # off each blow, in place of other armour."),
            given(noise.0, "Noise # a step."),
            given(stealth.0, "Their sight is # shorter."),
        ],
        Some(Equipment::Bow { damage, range, .. }) => {
            vec![Some(format!("Shoots {} cells, for {damage}.", range.0))]
        }
        None => Vec::new(),
    };
    let [used, thrown] =
        [&item.consumed, &item.thrown.on_hit].map(|outcomes| outcomes_in_words(outcomes, rules));
    facts.push((!used.is_empty()).then(|| capitalised(&used) + "."));
    facts.push((!thrown.is_empty()).then(|| format!("Thrown: {thrown}.")));
    facts.extend(
        item.emits.0.iter().map(|(layer, _)| Some(format!("Gives off {}.", rules[layer.id].title()))),
    );
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let facts = (!facts.is_empty()).then(|| Line::plain(facts.join(" ")));
    facts.into_iter().chain([Line::dim(&item.description)]).collect()
}
