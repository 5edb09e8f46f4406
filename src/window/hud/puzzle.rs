//! What the panels say in a puzzle: its goal, the hand, every monster's mind, and the line under the level.

use super::data::HudData;
use super::line::{Insert, Line};
use super::mind::mind;
use crate::dungeon::Terrain;
use crate::inspect::capitalised;
use crate::player::{Sighting, sighting};
use crate::window::puzzle::Attempt;
use crate::window::screen::Screen;
use crate::window::theme;

pub(super) fn panel(hud: &HudData, attempt: &Attempt) -> Vec<Line> {
    let (run, puzzle) = (hud.game.view(), &attempt.puzzle);
    let par = attempt.answer.as_ref().map_or("?".into(), |answer| answer.len().to_string());
    let mut lines = vec![
        Line::new(capitalised(&attempt.title), theme::ACCENT),
        Line::dim(format!("Edits {}, par {par}", attempt.made.len()))
            .insert(Insert::Break)
            .then(format!("Turn {} of {}", run.turn(), puzzle.script.turns()), theme::DIM),
        Line::rule(),
    ];
    let mut played = Vec::from_iter(attempt.made.iter().map(|&edit| &puzzle.edits[edit].card));
    for card in &puzzle.deal.hand {
        let is_played =
            played.iter().position(|&other| other == card).map(|place| played.remove(place)).is_some();
        let (mark, colour) = if is_played { ("□ ", theme::DIM) } else { ("■ ", theme::COOL) };
        lines.push(Line::new(mark, colour).then(card.in_words(run.rule_set()), colour));
    }

    if run
        .ground()
        .id(attempt.cursor)
        .builtin()
        .is_none_or(|terrain| !matches!(terrain, Terrain::Floor | Terrain::Wall))
    {
        lines.push(Line::rule());
        lines.extend(super::looking::place(hud, attempt.cursor));
    }

    // The one whose hill is shown comes first, and whole. Of the rest, those that are alike share an entry.
    let subject = hud.hill.0.as_ref().and_then(|land| sighting::sighting(run, land.subject));
    if let Some(subject) = &subject {
        lines.push(Line::rule());
        lines.extend(entry(hud, subject, 1, true));
        let height = hud.hill.0.as_ref().and_then(|land| land.height(attempt.cursor));
        lines.extend(
            height.map(|it| Line::dim(format!("Height at the cursor: {}", (it * 10.0).round() / 10.0))),
        );
    }
    let mut others = sighting::sightings(run, true);
    others.retain(|it| Some(it.id) != subject.map(|subject| subject.id));
    others.sort_by_key(|it| it.id);
    let entries = Vec::from_iter(others.iter().map(|it| entry(hud, it, 1, false)));
    for (place, own) in entries.iter().enumerate() {
        if !entries[..place].contains(own) {
            lines.push(Line::rule());
            lines.extend(entry(
                hud,
                &others[place],
                entries.iter().filter(|&other| other == own).count(),
                false,
            ));
        }
    }
    lines
}

/// A monster that has stalled no longer goes by the hill that is drawn, so that is said.
fn entry(hud: &HudData, seen: &Sighting, count: usize, is_whole: bool) -> Vec<Line> {
    let (run, mut lines) = (hud.game.view(), mind(hud.game.view(), seen, count, is_whole));
    if let Some(lead) = hud.longings.of(seen.id).filter(|it| it.is_committed && seen.wants.weights.len() > 1)
    {
        let words = format!("stalled, so it heeds only {}", run.rule_set()[lead.map].about);
        lines.insert(1, Line::new(words, theme::STRANGE));
    }
    lines
}

pub(super) fn strip(hud: &HudData, attempt: &Attempt) -> Vec<Line> {
    let (puzzle, goal) = (&attempt.puzzle, Line::new(attempt.puzzle.level.caption(), theme::ACCENT));
    let advice = match &attempt.remark {
        Some(remark) => Line::new(remark, theme::COOL),
        None if *hud.screen() == Screen::Solved => Line::default(),
        None => Line::plain(hud.bindings.spell_out(&puzzle.deal.lesson)),
    };
    vec![goal, advice]
}
