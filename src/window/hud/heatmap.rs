//! The side panel's account of the heatmap.

use super::data::HudData;
use super::line::Line;
use crate::steering::Palette;
use crate::window::input::Command;
use crate::window::theme;

const LEGEND_WIDTH: u32 = 20;

/// Zero is marked where the values cross it.
fn legend(scale: Palette) -> Line {
    let (lowest, highest) = (scale.lowest.to_steps(), scale.highest.to_steps());
    let last = f64::from(LEGEND_WIDTH - 1);
    let zero = (lowest < 0.0 && highest > 0.0).then(|| (last * lowest / (lowest - highest)).round() as u32);
    let swatch = |line: Line, n: u32| {
        if zero == Some(n) {
            line.then('0', theme::TEXT)
        } else {
            line.then('█', theme::rgb(Palette::along(f64::from(n) / last)))
        }
    };
    (0..LEGEND_WIDTH)
        .fold(Line::plain(format!("{lowest:.0} ")), swatch)
        .then(format!(" {highest:.0}"), theme::TEXT)
}

pub(super) fn heatmap(hud: &HudData) -> Vec<Line> {
    let (overlay, mut lines) = (&hud.overlay, Vec::new());
    if let Some((listing, _)) = &overlay.map {
        lines.push(Line::new(&listing.label, theme::ACCENT).then("  ○ goal", theme::DIM));
    }
    lines.push(match (overlay.scale, &overlay.map) {
        (Some(scale), Some(_)) => legend(scale).table(),
        (Some(scale), None) => legend(scale).then("  ✕ false minimum", theme::DIM).table(),
        (None, _) => Line::dim("No cell has a value.").table(),
    });
    let pointed = hud.pointing.cell().and_then(|cell| Some(format!("{cell} holds {}", overlay.value(cell)?)));
    lines.push(Line::plain(pointed.unwrap_or(" ".into())).table());

    match (&overlay.map, &overlay.forecast.account) {
        (Some((listing, took)), _) => {
            let costs = [("Rebuilt", listing.effort), ("All variants:", listing.total)];
            let costs = costs.map(|(what, it)| format!("{what} {} times, {} cells", it.fills, it.cells));
            let rest = [
                format!("Charting it whole took {took:.1?}"),
                format!("Click a monster, or press {}, for why it steps", hud.bindings.key(Command::Explain)),
            ];
            lines.extend(costs.into_iter().chain(rest).map(|text| Line::dim(text).table()));
        }
        (_, Some(account)) => {
            let account = account.lines();
            let scrolled = hud.aids.scroll.min(account.len().saturating_sub(1));
            lines.push(Line::dim("Its next turn, if you wait:").table());
            lines.extend(
                account.into_iter().skip(scrolled).map(|it| Line::new(it.text, theme::tone(it.tone)).table()),
            );
        }
        _ => lines.push(Line::dim("It is gone, or has no next turn.")),
    }
    lines
}
