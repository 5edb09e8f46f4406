//! The numbers that a player needs and that no description repeats: how much a thing hurts or heals.

use super::impact::damage_among;
use crate::dungeon::Span;
use crate::rules::{Kind, Outcome};

/// The first harm among these outcomes, however deep it lies.
pub(crate) fn harm_of(outcomes: &[Outcome]) -> Option<Span> {
    let direct = damage_among(outcomes).filter(|harm| harm.most > 0);
    direct.or_else(|| {
        outcomes.iter().find_map(|outcome| match outcome {
            Outcome::Fall(harm) => Some(*harm),
            _ => outcome.parts().find_map(|part| harm_of(std::slice::from_ref(part))),
        })
    })
}

/// A sentence for each ability that hurts.
pub(crate) fn attacks_in_words(kind: &Kind) -> Vec<String> {
    let mut sentences = Vec::new();
    for ability in kind.abilities.iter().filter(|ability| !ability.is_kindly()) {
        let Some(harm) = harm_of(&ability.outcomes) else { continue };
        let from = match ability.range.most {
            ..=1 => String::new(),
            cells => format!(" from {cells} cells"),
        };
        let warning = if ability.wind_up.0 > 0 { ", after a warning" } else { "" };
        sentences.push(format!("It can {} for {harm}{from}{warning}.", ability.name));
    }
    sentences
}
