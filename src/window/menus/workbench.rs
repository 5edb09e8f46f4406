//! The designer's pages: the gallery, brushes, maps, and what a scene expects.

use std::collections::BTreeSet;

use super::page::{MenuData, Page};
use crate::dungeon::Terrain;
use crate::inspect::list_maps;
use crate::player::sighting;
use crate::populate::Edit;
use crate::rules::{ItemId, TerrainDef};
use crate::window::aids::HeatmapSource;
use crate::window::hud::{Line, brush_name};
use crate::window::icons::Icon;
use crate::window::input::MenuItem;
use crate::window::screen::Screen;
use crate::window::storage::Scene;
use crate::window::theme;
use crate::workbench::{Wish, Wished};

pub(super) const SEARCH_KEY: &str = "/";

pub(super) fn gallery(data: &MenuData, row: usize) -> Page {
    let scenes = Scene::all(data.data_dir.as_deref(), &data.watched.all_folders());
    let about = match scenes.get(row).map(Scene::level) {
        Some(Ok(level)) => Line::plain(level.caption()),
        Some(Err(error)) => Line::new(error, theme::DANGER),
        None => Line::plain("A first depth, from a random seed."),
    };
    let keys = ('1'..='9').chain(std::iter::repeat(' '));
    let lines = scenes
        .into_iter()
        .zip(keys)
        .map(|(scene, key)| Line::entry(key, scene.title(), MenuItem::Scene(Some(scene))));
    Page {
        footer: vec![about],
        ..Page::new("Sandbox", lines.chain([Line::entry('0', "a generated level", MenuItem::Scene(None))]))
    }
}

/// Each goes by its glyph, where no earlier one has it.
pub(super) fn brushes(data: &MenuData, search: Option<&str>) -> Page {
    let rules = data.game.view().rule_set();
    let tools =
        [('0', None), ('1', Some(Edit::Wound)), ('2', Some(Edit::Erase)), ('@', Some(Edit::MovePlayer))];
    let paint = |it: &TerrainDef| (it.glyph(), Some(Edit::Paint(it.name.clone())));
    let (terrain, declared) = rules.terrains.split_at(Terrain::ALL.len());
    let layers = rules.layers.iter().filter(|it| it.shines.is_none());
    let layers = layers.map(|it| (it.glyph.unwrap_or(' '), Some(Edit::Layer(it.name.clone()))));
    let monsters = rules.kinds.iter().map(|kind| (kind.glyph, Some(Edit::Monster(kind.name.clone()))));
    let mut items: Vec<_> = rules
        .items
        .iter()
        .map(|it| (it.level_glyph.unwrap_or(' '), Some(Edit::Item(it.name.clone()))))
        .collect();
    items.sort_by_key(|(key, _)| *key == ' ');

    let all = tools.into_iter().chain(terrain.iter().map(paint)).chain(monsters).chain(items);
    let all = all.chain(declared.iter().map(paint)).chain(layers);
    let typed = search.unwrap_or_default().to_lowercase();
    let mut found: Vec<_> =
        all.filter_map(|it| Some((brush_name(it.1.as_ref()).to_lowercase().find(&typed)?, it))).collect();
    found.sort_by_key(|(at, _)| *at > 0);
    let lines = found.into_iter().map(|(_, (key, brush))| {
        let key = if search.is_some() { ' ' } else { key };
        let icon = match &brush {
            Some(Edit::Monster(name)) => rules.kind_named(name).ok().map(|kind| Icon::monster(&rules[kind])),
            Some(Edit::Item(name)) => rules.item_named(name).ok().map(|item| Icon::item(&rules[item])),
            _ => None,
        };
        icon.into_iter()
            .fold(Line::entry(key, brush_name(brush.as_ref()), MenuItem::Brush(brush)), Line::icon)
    });
    Page {
        footer: vec![match search {
            Some(typed) => Line::dim("Search: ").then(format!("{typed}_"), theme::ACCENT),
            None => Line::dim(format!("Type its glyph, or {SEARCH_KEY} to search by name.")),
        }],
        ..Page::new("Brush", lines)
    }
}

pub(super) fn wishes(data: &MenuData) -> Option<Page> {
    let (sandbox, run) = (data.sandbox.as_ref()?, data.game.view());
    let subject = data.aids.monster().and_then(|id| sighting::sighting(run, id));
    let mut lines = Vec::new();
    if let Some(subject) = &subject {
        let turns = sandbox.turns_wished_for();
        lines.push(Line::dim(format!("Within {turns} turns, the {} should:", subject.kind.name)));
        lines.push(Line::entry('c', "reach a cell…", MenuItem::WishForCell));
        let wanted = subject.kind.states.iter().flat_map(|state| &state.wants).filter(|want| !want.standing);
        let is_about = |item: &&ItemId| {
            subject.carried.count(**item) > 0
                || run.situation().floor.loose().any(|(_, it)| it.item == **item)
        };
        let items: BTreeSet<_> =
            wanted.flat_map(|want| &run.rule_set()[want.map.id].items.0).filter(is_about).collect();
        let states = || subject.kind.own_states().iter().map(|state| state.name.clone());
        let all = [Wish::Approach, Wish::KeepAway(3), Wish::KeepAway(5), Wish::Attack, Wish::NeverAttack]
            .into_iter()
            .chain(items.into_iter().map(|&item| Wish::Carry(run.rule_set()[item].name.clone())))
            .chain([Wish::Survive, Wish::Die])
            .chain(states().map(Wish::Enter))
            .chain(states().map(Wish::Avoid));
        lines.extend(all.map(|wish| {
            let wished = Wished { monster: subject.id, turns, wish };
            let tick = if sandbox.wishes.contains(&wished) { "■  " } else { "□  " };
            Line::new(tick, theme::ACCENT)
                .then(wished.wish.in_words(), theme::TEXT)
                .on_click(MenuItem::Wish(wished))
        }));
    }
    let marked = sandbox.wishes.iter().map(|it| {
        let text = format!("■ monster {} should {}, in {} turns", it.monster.0, it.wish.in_words(), it.turns);
        Line::new(text, theme::ACCENT).on_click(MenuItem::Wish(it.clone()))
    });
    let save = Line::entry('s', "Save the scene", MenuItem::SaveScene);
    let footer = match (sandbox.wishes.is_empty(), subject) {
        (true, None) => vec![Line::dim("Click a monster first.")],
        (true, _) => vec![Line::dim("To set another time, step to it first.")],
        (false, _) => marked.collect(),
    };
    lines.splice(
        ..0,
        [save, Line::entry('p', "Make it a puzzle…", MenuItem::Open(Screen::Dealing)), Line::plain("")],
    );
    Some(Page { footer, ..Page::new("What should happen?", lines) })
}

pub(super) fn maps(data: &MenuData) -> Page {
    let lines = list_maps(&data.game).into_iter().map(|listing| {
        let cost = format!("{:>7} fills {:>11} cells", listing.effort.fills, listing.effort.cells);
        Line::plain(format!("{:<28}", listing.label))
            .then(cost, theme::DIM)
            .table()
            .on_click(MenuItem::Show(HeatmapSource::Map(listing.label)))
    });
    let about = "Counted since the level began, or was last edited or reloaded. A map is filled only if a monster reads it.";
    Page { footer: vec![Line::dim(about)], ..Page::new("Maps", lines) }
}
