//! A monster's weight vector, in words for the player.

use crate::attractors::MapWant;
use crate::player::{RunView, Sighting};

/// Such as "Wants gold (within 6) more than you. Shuns lava (within 2)."
pub(crate) fn wants_in_words(run: &RunView, seen: &Sighting) -> String {
    let mut wants = seen.weights.0.clone();
    wants.sort_by_key(|want| std::cmp::Reverse(want.weight().abs().to_bits()));
    let list = |attracts: bool, verb: &str| {
        let mut chosen = wants.iter().filter(|want| want.attracts() == attracts).peekable();
        let mut sentence = chosen.peek().map(|_| verb.to_owned())?;
        while let Some(want) = chosen.next() {
            let about = &run.rule_set()[want.map()].about;
            sentence = format!(
                "{sentence} {}",
                if want.map().concerns_quarry() { seen.said_of_quarry(about) } else { about.clone() }
            );
            sentence.extend(want.range().map(|range| format!(" (within {range})")));
            sentence += match chosen.peek() {
                None => ".",
                Some(_) if !attracts => " and",
                Some(next) if next.weight() == want.weight() => " as much as",
                Some(_) => " more than",
            };
        }
        Some(sentence)
    };
    let sentences: Vec<String> = [list(true, "Wants"), list(false, "Shuns")].into_iter().flatten().collect();
    if sentences.is_empty() { "Wants nothing for now.".into() } else { sentences.join(" ") }
}
