//! A monster's weight vector, in words for the player.

use crate::attractors::Term;
use crate::player::{RunView, Sighting};

/// Such as "Wants gold (within 6) more than you. Shuns lava (within 2)."
pub(crate) fn wants_in_words(run: &RunView, seen: &Sighting) -> String {
    let mut terms = Vec::from_iter(seen.wants.iter());
    terms.sort_by(|a, b| b.want.weight().abs().total_cmp(&a.want.weight().abs()));
    let list = |attracts: bool, verb: &str| {
        let mut chosen = terms.iter().filter(|term| term.want.attracts() == attracts).peekable();
        let mut sentence = chosen.peek().map(|_| verb.to_owned())?;
        while let Some(Term { want, motive }) = chosen.next() {
            let about = &run.rule_set()[motive.map].about;
            let about = if motive.map.concerns_quarry() { seen.said_of_quarry(about) } else { about.clone() };
            sentence += &format!(" {about}");
            sentence.extend(want.range().map(|range| format!(" (within {range})")));
            sentence += match chosen.peek() {
                None => ".",
                Some(_) if !attracts => " and",
                Some(next) if next.want.weight() == want.weight() => " as much as",
                Some(_) => " more than",
            };
        }
        Some(sentence)
    };
    let sentences: Vec<String> = [list(true, "Wants"), list(false, "Shuns")].into_iter().flatten().collect();
    if sentences.is_empty() { "Wants nothing for now.".into() } else { sentences.join(" ") }
}
