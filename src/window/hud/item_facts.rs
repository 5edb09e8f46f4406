//! What an item does, in words.

use super::line::Line;
use crate::inspect::harm_of;
use crate::rules::{Equipment, ItemKind, Outcome};

/// Its description, and then its numbers, which come from the rules so that no description has to repeat them.
pub(crate) fn item_facts(item: &ItemKind) -> Vec<Line> {
    let given = |amount: u32, text: &str| match amount {
        0 => None,
        1 => Some(text.replace("# cells", "# cell").replace('#', "1")),
        _ => Some(text.replace('#', &amount.to_string())),
    };
    let mut facts: Vec<Option<String>> = match item.equipment {
        Some(Equipment::Weapon { damage, reach, sweeps, ambush, noise }) => vec![
            Some(format!("It hits for {damage}.")),
            reach.and_then(|reach| given(reach.0, "It reaches # cells.")),
            sweeps.then(|| "It strikes all beside you.".into()),
            ambush.and_then(|factor| given(factor.0, "A foe off guard takes # times that.")),
            given(noise.0, "It is heard # cells farther."),
        ],
        Some(Equipment::Armour { protection, noise, stealth }) => vec![
            given(protection.0, "It takes # off each blow, in place of other armour."),
            given(noise.0, "Each step carries # cells, and farther to sharp ears."),
            given(stealth.0, "Monsters must come # cells nearer to see you."),
        ],
        Some(Equipment::Bow { damage, range, .. }) => {
            vec![Some(format!("It shoots {} cells, for {damage}.", range.0))]
        }
        None => vec![harm_of(&item.thrown.on_hit).map(|harm| format!("Thrown, it hits for {harm}."))],
    };
    facts.extend(item.consumed.iter().map(|outcome| match outcome {
        Outcome::Heal(amount) => given(amount.0, "It heals #."),
        Outcome::Strengthen(amount) => given(amount.0, "It adds # to your full health."),
        Outcome::Grant(_, turns) if turns.0 < crate::world::Effects::FOR_EVER => {
            given(turns.0, "It lasts # turns.")
        }
        _ => None,
    }));
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    [Line::plain(&item.description)]
        .into_iter()
        .chain((!facts.is_empty()).then(|| Line::dim(facts.join(" "))))
        .collect()
}
