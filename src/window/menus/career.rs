//! Choosing a calling and boons, and meeting a boss.

use super::page::{MenuData, Page};
use super::progress::top_rung;
use crate::inspect::{attacks_in_words, capitalised};
use crate::player::{Career, career};
use crate::rules::{EffectDef, is_open};
use crate::window::hud::{Insert, Line, Shape};
use crate::window::icons::Icon;
use crate::window::input::MenuItem;
use crate::window::screen::Screen;
use crate::window::theme;
use crate::world::Effects;

/// The smallest window has room for this many cards side by side. More are listed.
const MOST_CARDS: usize = 4;
pub(super) const EARNS_NOTHING: &str = "With a mod or a level file, a run earns no feat and no rung.";
const CARD_WIDTH: f32 = 230.0;

struct Card {
    key: char,
    picture: (Icon, f32),
    title: String,
    text: String,
    item: MenuItem,
}

/// Digits choose them, so that a direction key that is still going down chooses nothing.
fn cards(title: &str, cards: Vec<Card>) -> Page {
    if cards.len() > MOST_CARDS {
        let row = |it: Card| {
            let name =
                Line::entry(it.key, "", it.item).picture(it.picture.0, 4.0).then(it.title, theme::ACCENT);
            name.tab(140.0).then(it.text, theme::TEXT)
        };
        return Page { width: 960.0, ..Page::new(title, cards.into_iter().map(row)) };
    }
    let width = (cards.len() as f32 * (CARD_WIDTH + theme::GAP) + 36.0).max(520.0);
    let lines = cards.into_iter().map(|Card { key, picture: (icon, zoom), title, text, item }| {
        let line = Line::default()
            .insert(Insert::Key(format!(" {key}")))
            .picture(icon, zoom)
            .then(title, theme::ACCENT);
        let line =
            line.insert(Insert::Break).then(text, theme::TEXT).shaped(Shape::Tile("frame", CARD_WIDTH));
        Line { letter: Some(key), ..line.on_click(item) }
    });
    Page { width, ..Page::new(title, lines) }
}

/// What starts a run: the choice of a calling, if there is one to make.
pub(super) fn new_run(data: &MenuData, seed: Option<u64>) -> MenuItem {
    if data.setup.level.is_none() && data.setup.rules.callings().next().is_some() {
        MenuItem::Open(Screen::Callings(seed))
    } else {
        MenuItem::Start(seed)
    }
}

pub(super) fn callings(data: &MenuData, seed: Option<u64>, row: usize) -> Page {
    let (rules, done) = (&data.setup.rules.0, data.records.feats_done());
    let (mut open, shut): (Vec<_>, Vec<_>) =
        rules.callings.iter().partition(|it| is_open(&it.opened_by, &done));
    // Those that everyone has keep their keys.
    open.sort_by_key(|calling| calling.opened_by.is_some());
    let offered = open.iter().zip('1'..).map(|(calling, key)| Card {
        key,
        picture: (Icon::calling(calling), 8.0),
        title: capitalised(&calling.name),
        text: calling.description.clone(),
        item: match top_rung(data, &calling.name) {
            0 => MenuItem::StartAs { calling: calling.name.clone(), rung: 0, seed },
            _ => MenuItem::Open(Screen::Ladder(calling.name.clone(), seed)),
        },
    });
    let to_open = shut.iter().filter_map(|calling| {
        let feat = rules.feat_named(calling.opened_by.as_ref()?).ok()?;
        Some(
            Line::dim(format!("To open the {}: {}", calling.name, feat.description))
                .icon(Icon::calling(calling)),
        )
    });
    let warning = data.setup.own_rules.then(|| Line::new(EARNS_NOTHING, theme::ACCENT));
    let footer = open.get(row).into_iter().flat_map(|calling| {
        let pack: Vec<String> =
            calling.carries.0.iter().map(|(item, count)| rules[item.id].counted(count.0)).collect();
        let gifts = calling.under.iter().filter_map(|&effect| rules.effect(effect));
        let gifts = gifts.map(|gift| Line::new(capitalised(&gift.description), theme::COOL));
        let kit = Line::dim(format!("Health {}. Starts with {}.", calling.health.0, pack.join(", ")));
        gifts.chain([kit])
    });
    Page {
        footer: footer.chain(to_open).chain(warning).collect(),
        ..cards("Who goes down?", offered.collect())
    }
}

/// With the calling's own gifts first.
pub(super) fn held(data: &MenuData) -> Vec<EffectDef> {
    let run = data.game.view();
    let lasting = run
        .effects()
        .each(run.rule_set())
        .filter(|it| run.effects().left(it.name) >= Some(Effects::FOR_EVER));
    let rungs = run.rule_set().ladder().take(run.get::<Career>().rung as usize);
    lasting.chain(rungs).filter(|it| !it.description.is_empty()).cloned().collect()
}

fn title(boon: &EffectDef) -> String {
    capitalised(&boon.name.name())
}

pub(super) fn gifts(data: &MenuData, row: usize) -> Page {
    let held = held(data);
    let lines =
        held.iter().enumerate().map(|(place, it)| Line::plain(title(it)).on_click(MenuItem::Select(place)));
    let footer = held.get(row).map(|it| Line::new(capitalised(&it.description), theme::COOL));
    Page { footer: footer.into_iter().collect(), ..Page::new("Gifts and boons", lines) }
}

pub(super) fn boons(data: &MenuData, row: usize) -> Page {
    let (offer, held) = (career::boons_offered(data.game.view()), held(data));
    if offer.is_empty() {
        return gifts(data, row);
    }
    let offered = offer.iter().zip('1'..).map(|(boon, key)| Card {
        key,
        picture: (Icon::boon(boon), 5.0),
        title: title(boon),
        text: capitalised(&boon.description),
        item: MenuItem::Boon(boon.name.name()),
    });
    let offered = offered.collect();
    let names: Vec<String> = held.iter().filter(|it| it.is_boon()).map(|it| it.name.name()).collect();
    let footer = (!names.is_empty()).then(|| Line::dim(format!("You have {}.", names.join(", "))));
    let obstacle = career::obstacle(data.game.view());
    let title = if obstacle.is_some() { "At this depth's shrine" } else { "Choose a boon" };
    Page {
        is_read_only: obstacle.is_some(),
        footer: obstacle
            .map(Line::plain)
            .into_iter()
            .chain(footer)
            .map(|line| line.shaped(Shape::Centred))
            .collect(),
        ..cards(title, offered)
    }
}

pub(super) fn entrance(data: &MenuData, boss: &str) -> Option<Page> {
    let rules = data.game.view().rule_set();
    let kind = &rules[rules.kind_named(boss).ok()?];
    let head = [
        Line::default().picture(Icon::monster(kind), 10.0),
        Line::new(format!("The {boss}"), theme::DANGER).heading(),
        Line::new(&kind.description, theme::ACCENT),
        Line::blank(),
    ];
    let head = head.into_iter().chain(attacks_in_words(kind).into_iter().map(Line::plain));
    Some(Page { head: head.map(|line| line.shaped(Shape::Centred)).collect(), ..Page::new("", []) })
}
