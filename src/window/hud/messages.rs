//! Which of the log's messages are on the screen.

use super::data::HudData;
use super::line::Line;
use crate::inspect::Tone;
use crate::window::screen::Mode;
use crate::window::theme;

const MOST: usize = 3;
const MOST_HINTS: usize = 2;
/// A message leaves after this many turns, and a hint after more.
const TURNS_SHOWN: u32 = 2;
const TURNS_FOR_A_HINT: u32 = 12;

/// A designer's tables fill the side panel, and the messages then go to the foot of the level.
pub(super) fn are_in_sidebar(hud: &HudData) -> bool {
    hud.mode() != Mode::Sandbox && !hud.aids.is_explaining()
}

pub(super) fn latest(hud: &HudData) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut entries = Vec::from_iter(hud.log.last(MOST).iter().filter(|it| it.message.tone != Tone::Hint));
    // A hint may have come between two that are the same.
    entries.reverse();
    entries.dedup_by(|a, b| a.message.text == b.message.text);
    for entry in entries.into_iter().rev() {
        match entry.turn.abs_diff(hud.game.turn()) {
            0 => lines.push(Line::new(entry.text(), theme::tone(entry.message.tone))),
            1..=TURNS_SHOWN => lines.push(Line::dim(entry.text())),
            _ => {}
        }
    }
    lines
}

/// Those of the last turn that had any.
pub(super) fn hints(hud: &HudData) -> Vec<Line> {
    let recent =
        hud.log.0.iter().rev().take_while(|entry| entry.turn.abs_diff(hud.game.turn()) <= TURNS_FOR_A_HINT);
    let mut hints = Vec::from_iter(recent.filter(|entry| entry.message.tone == Tone::Hint).take(MOST_HINTS));
    let latest = hints.first().map(|entry| entry.turn);
    hints.retain(|entry| Some(entry.turn) == latest);
    hints.iter().rev().map(|hint| Line::new(hint.text(), theme::tone(Tone::Hint))).collect()
}
