//! Choosing a calling, and boons.

use super::page::{MenuData, Page};
use crate::inspect::capitalised;
use crate::player::career;
use crate::rules::{EffectDef, Trick};
use crate::window::hud::Line;
use crate::window::input::MenuItem;
use crate::window::screen::Screen;
use crate::window::sprites::Icon;
use crate::window::theme;
use crate::world::Effects;

/// What starts a run: the choice of a calling, if there is one to make.
pub(super) fn new_run(data: &MenuData, seed: Option<u64>) -> MenuItem {
    if data.setup.level.is_none() && data.setup.rules.callings().next().is_some() {
        MenuItem::Open(Screen::Callings(seed))
    } else {
        MenuItem::Start(seed)
    }
}

pub(super) fn callings(data: &MenuData, seed: Option<u64>, row: usize) -> Page {
    let rules = &data.setup.rules.0;
    let lines = rules.callings.iter().zip('1'..).map(|(calling, key)| {
        let tricks: Vec<String> = calling.tricks.iter().copied().map(Trick::name).collect();
        Line::entry(
            key,
            format!("{:<14}", capitalised(&calling.name)),
            MenuItem::StartAs(calling.name.clone(), seed),
        )
        .icon(Icon::calling(calling))
        .then(tricks.join(", "), theme::DIM)
    });
    let footer = rules.callings.get(row).into_iter().flat_map(|calling| {
        let pack: Vec<String> =
            calling.carries.0.iter().map(|(item, count)| rules[item.id].counted(count.0)).collect();
        let gifts = calling.under.iter().filter_map(|&effect| rules.effect(effect));
        let gifts = gifts.map(|gift| Line::new(capitalised(&gift.description), theme::COOL).small());
        let kit = Line::dim(format!("Health {}. Starts with {}.", calling.health.0, pack.join(", "))).small();
        [Line::plain(&calling.description)].into_iter().chain(gifts).chain([kit])
    });
    Page { footer: footer.collect(), ..Page::new("Who goes down?", lines) }
}

/// With the calling's own gifts first.
pub(super) fn held(data: &MenuData) -> Vec<EffectDef> {
    let run = data.game.view();
    let lasting = run
        .effects()
        .each(run.rule_set())
        .filter(|it| run.effects().left(it.name) >= Some(Effects::FOR_EVER));
    lasting.filter(|it| !it.description.is_empty()).cloned().collect()
}

pub(super) fn boons(data: &MenuData, row: usize) -> Page {
    let (offer, held) = (career::boons_offered(data.game.view()), held(data));
    let title = |boon: &EffectDef| capitalised(&boon.name.name());
    if offer.is_empty() {
        let lines = held
            .iter()
            .enumerate()
            .map(|(place, it)| Line::plain(title(it)).on_click(MenuItem::Select(place)));
        let footer = held.get(row).map(|it| Line::new(capitalised(&it.description), theme::COOL));
        return Page { footer: footer.into_iter().collect(), ..Page::new("Gifts and boons", lines) };
    }
    // Digits, so that a direction key that is still going down chooses nothing.
    let lines = offer.iter().zip('1'..).flat_map(|(boon, key)| {
        let family = boon.trick.map(|trick| format!("  {}", trick.name())).unwrap_or_default();
        let entry = Line::entry(key, title(boon), MenuItem::Boon(boon.name.name())).then(family, theme::DIM);
        [entry, Line::new(capitalised(&boon.description), theme::COOL).small(), Line::blank()]
    });
    let names: Vec<String> = held.iter().filter(|it| it.is_boon).map(|it| it.name.name()).collect();
    let footer = (!names.is_empty()).then(|| Line::dim(format!("You have {}.", names.join(", "))).small());
    let obstacle = career::obstacle(data.game.view());
    let title = if obstacle.is_some() { "At this depth's shrine" } else { "Choose a boon" };
    Page { footer: obstacle.map(Line::plain).into_iter().chain(footer).collect(), ..Page::new(title, lines) }
}
