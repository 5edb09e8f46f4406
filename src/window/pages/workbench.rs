//! The designer's pages, and the side panel's account of the heatmap.

use super::Page;
use super::line::Line;
use crate::dungeon::Terrain;
use crate::heat_scale::HeatScale;
use crate::inspect::list_maps;
use crate::populate::Edit;
use crate::window::control::{Choice, Command};
use crate::window::draw::Overlay;
use crate::window::gallery::Scene;
use crate::window::lens::Lens;
use crate::window::sandbox::Sandbox;
use crate::window::sprites::Icon;
use crate::window::{Session, theme};

const LEGEND_WIDTH: u32 = 20;

pub(super) fn gallery(session: &Session, row: usize) -> Page {
    let scenes = Scene::all(session.data_dir.as_deref());
    let about = match scenes.get(row).map(Scene::level) {
        Some(Ok(level)) => Line::plain(level.caption()),
        Some(Err(error)) => Line::new(error, theme::DANGER),
        None => Line::plain("A first depth, from a random seed."),
    };
    let keys = ('1'..='9').chain(std::iter::repeat(' '));
    let lines = scenes
        .into_iter()
        .zip(keys)
        .map(|(scene, key)| Line::entry(key, scene.title(), Choice::Scene(Some(scene))));
    Page {
        footer: vec![about],
        ..Page::new("Sandbox", lines.chain([Line::entry('0', "a generated level", Choice::Scene(None))]))
    }
}

fn brush_name(brush: Option<&Edit>) -> String {
    match brush {
        None => "none: pick monsters, drag the player".into(),
        Some(Edit::MovePlayer) => "place the player".into(),
        Some(Edit::Wound) => "wound a monster".into(),
        Some(Edit::Erase) => "erase a monster or items".into(),
        Some(Edit::Paint(terrain)) => terrain.name().replace('_', " "),
        Some(Edit::Item(name) | Edit::Monster(name)) => name.clone(),
    }
}

/// Each goes by its glyph, where no earlier one has it.
pub(super) fn brushes(session: &Session) -> Page {
    let rules = session.game.view().rule_set();
    let tools =
        [('0', None), ('1', Some(Edit::Wound)), ('2', Some(Edit::Erase)), ('@', Some(Edit::MovePlayer))];
    let terrain = Terrain::ALL.map(|terrain| (terrain.glyph(), Some(Edit::Paint(terrain))));
    let monsters = rules.kinds.iter().map(|kind| (kind.glyph, Some(Edit::Monster(kind.name.clone()))));
    let mut items: Vec<_> = rules
        .items
        .iter()
        .map(|it| (it.level_glyph.unwrap_or(' '), Some(Edit::Item(it.name.clone()))))
        .collect();
    items.sort_by_key(|(key, _)| *key == ' ');

    let all = tools.into_iter().chain(terrain).chain(monsters).chain(items);
    let lines = all.map(|(key, brush)| {
        let icon = match &brush {
            Some(Edit::Monster(name)) => rules.kind_named(name).ok().map(|kind| Icon::monster(&rules[kind])),
            Some(Edit::Item(name)) => rules.item_named(name).ok().map(|item| Icon::item(&rules[item])),
            _ => None,
        };
        icon.into_iter().fold(Line::entry(key, brush_name(brush.as_ref()), Choice::Brush(brush)), Line::icon)
    });
    Page {
        footer: vec![Line::dim("Type its glyph. Left and Right move by ten.")],
        ..Page::new("Brush", lines)
    }
}

pub(super) fn maps(session: &Session) -> Page {
    let lines = list_maps(&session.game).into_iter().map(|listing| {
        let cost = format!("{:>7} fills {:>11} cells", listing.effort.fills, listing.effort.cells);
        Line::plain(format!("{:<28}", listing.label))
            .then(cost, theme::DIM)
            .choosing(Choice::Show(Lens::Map(listing.label)))
    });
    let about = "Counted since the level began, or was last edited or reloaded. A map is filled only if a monster reads it.";
    Page { footer: vec![Line::dim(about)], ..Page::new("Maps", lines) }
}

pub(super) fn status(session: &Session, sandbox: &Sandbox) -> Vec<Line> {
    let (behind, ahead) = sandbox.timeline.extent();
    let clock =
        format!("Turn {}, {}", session.game.turn(), if session.rolling { "playing" } else { "paused" });
    vec![
        Line::new(format!("{clock:<19}"), theme::ACCENT).then(format!("◀ {behind}   {ahead} ▶"), theme::DIM),
        Line::dim("Brush ").then(brush_name(sandbox.brush.as_ref()), theme::TEXT).small(),
    ]
}

/// Zero is marked where the values cross it.
fn legend(scale: HeatScale) -> Line {
    let (lowest, highest) = (scale.lowest.to_steps(), scale.highest.to_steps());
    let last = f64::from(LEGEND_WIDTH - 1);
    let zero = (lowest < 0.0 && highest > 0.0).then(|| (last * lowest / (lowest - highest)).round() as u32);
    let swatch = |line: Line, n: u32| match zero == Some(n) {
        true => line.then('0', theme::TEXT),
        false => line.then('█', theme::rgb(HeatScale::along(f64::from(n) / last))),
    };
    (0..LEGEND_WIDTH)
        .fold(Line::plain(format!("{lowest:.0} ")), swatch)
        .then(format!(" {highest:.0}"), theme::TEXT)
}

pub(super) fn heatmap(session: &Session, overlay: &Overlay) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some((listing, _)) = &overlay.map {
        lines.push(Line::new(&listing.label, theme::ACCENT).then("  ○ goal", theme::DIM));
    }
    lines.push(match (overlay.scale, &overlay.map) {
        (Some(scale), Some(_)) => legend(scale).small(),
        (Some(scale), None) => legend(scale).then("  ✕ false minimum", theme::DIM).small(),
        (None, _) => Line::dim("No cell has a value.").small(),
    });
    let pointed =
        session.pointed_at().and_then(|cell| Some(format!("{cell} holds {}", overlay.value(cell)?)));
    lines.push(Line::plain(pointed.unwrap_or(" ".into())).small());

    match (&overlay.map, &overlay.forecast.account) {
        (Some((listing, took)), _) => {
            let costs = [("Rebuilt", listing.effort), ("All variants:", listing.total)];
            let costs = costs.map(|(what, it)| format!("{what} {} times, {} cells", it.fills, it.cells));
            let rest = [
                format!("Charting it whole took {took:.1?}"),
                format!(
                    "Click a monster, or press {}, for why it steps",
                    session.bindings.key(Command::Explain)
                ),
            ];
            lines.extend(costs.into_iter().chain(rest).map(|text| Line::dim(text).small()));
        }
        (_, Some(account)) => {
            let account = account.lines();
            let scrolled = session.scroll.min(account.len().saturating_sub(1));
            lines.push(Line::dim("Its next turn, if you wait:").small());
            lines.extend(
                account.into_iter().skip(scrolled).map(|it| Line::new(it.text, theme::tone(it.tone)).small()),
            );
        }
        _ => lines.push(Line::dim("It is gone, or has no next turn.")),
    }
    lines
}
