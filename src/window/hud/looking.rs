//! What the sidebar says of the cell that is pointed at.

use super::card::card;
use super::data::HudData;
use super::item_facts::item_facts;
use super::line::Line;
use crate::field::{Area, Cell};
use crate::inspect::{capitalised, harm_of};
use crate::player::{sighting, stairs};
use crate::window::icons::Icon;
use crate::window::theme;
use crate::world::Stack;

pub(super) fn describe(hud: &HudData, cell: Cell) -> Vec<Line> {
    let (game, rules) = (&hud.game, hud.game.view().rule_set());
    if let Some(seen) = sighting::sightings_in(game.view(), Area::around(cell, 0), hud.aids.revealed).first()
    {
        return card(hud, seen);
    }
    if game.view().knowledge().terrain(cell).is_none() && !hud.aids.revealed {
        return Vec::new();
    }
    let stacks: Vec<Stack> = if hud.aids.revealed || game.view().sees(cell) {
        game.view().stacks_at(cell).collect()
    } else {
        Vec::new()
    };
    let mut lines = Vec::new();
    if let Some(glimpse) = game.view().knowledge().glimpses.iter().find(|glimpse| glimpse.at == cell) {
        let (kind, was) =
            (&rules[glimpse.kind], if glimpse.was_awake { "was last seen" } else { "lay asleep" });
        lines
            .push(Line::new(format!("The {} {was} here.", kind.name), theme::COOL).icon(Icon::monster(kind)));
        lines.push(Line::plain(&kind.description));
    }
    for stack in stacks.iter().take(3) {
        let item = &rules[stack.item];
        lines.push(Line::new(stack.in_words(rules), theme::rgb(item.colour.0)).icon(Icon::item(item)));
        lines.extend(item_facts(item));
    }
    if stacks.is_empty()
        && let Some(item) = game.view().knowledge().item(cell)
    {
        lines.push(Line::dim(format!("You remember: {}", rules[item].name)));
    }
    let is_hoard = game.view().situation().floor.0.get(&cell).is_some_and(|pile| !pile.hoard.0.is_empty());
    lines.extend(
        (is_hoard && stacks.iter().any(|stack| rules.is_bait(stack.item)))
            .then(|| Line::plain("It tempts no monster until you have moved it.")),
    );
    lines.extend(place(hud, cell));
    lines
}

/// Its layers and its terrain, and what they will do.
pub(super) fn place(hud: &HudData, cell: Cell) -> Vec<Line> {
    let (run, rules) = (hud.game.view(), hud.game.view().rule_set());
    let harm = |harm| Line::new(format!("It hurts for {harm}."), theme::DANGER);
    let way = run.me().way();
    let (mut lines, in_view) = (Vec::new(), hud.aids.revealed || run.sees(cell));
    for (id, layer) in rules.layers().filter(|(_, layer)| layer.glyph.is_some() && in_view) {
        match run.layers().amount(id, cell) {
            0 => {}
            amount if amount < layer.thick.0 => {
                lines.push(Line::dim(format!("A harmless trace of {}.", layer.title())))
            }
            _ => {
                lines.push(Line::new(capitalised(&layer.title()), theme::rgb(layer.colour.0)));
                lines.push(Line::plain(&layer.description));
                lines.extend(harm_of(&layer.each_turn).filter(|_| way.harmed_by.contains(id)).map(harm));
            }
        }
    }
    let id = match run.knowledge().terrain_id(cell) {
        Some(remembered) if !in_view => remembered,
        _ => run.ground().id(cell),
    };
    let terrain = &rules[id];
    if id.builtin().is_none() || !terrain.description.is_empty() {
        lines.push(Line::new(capitalised(&terrain.title()), theme::ACCENT));
        lines.push(Line::plain(&terrain.description));
        let hurt = harm_of(&terrain.on_enter).or(harm_of(&terrain.each_turn));
        lines.extend(hurt.filter(|_| way.is_harmed_by(id)).map(harm));
    }
    if let Some(look) = stairs::look_below(run, cell) {
        lines.extend([
            Line::new(format!("To the {}", look.name), theme::ACCENT),
            Line::plain(&look.description),
        ]);
        lines
            .extend(stairs::worth(run, cell).map(|it| Line::new(format!("Beside them: {it}."), theme::GOOD)));
    }
    if in_view && run.situation().is_lit(cell) {
        lines.push(Line::dim("It is lit, so what stands here is seen from farther."));
    }
    lines
}
