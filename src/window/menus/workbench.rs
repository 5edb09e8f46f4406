//! The designer's pages: scenes, brushes and maps.

use super::page::{MenuData, Page};
use crate::dungeon::Terrain;
use crate::inspect::list_maps;
use crate::populate::Edit;
use crate::rules::TerrainDef;
use crate::window::aids::HeatmapSource;
use crate::window::hud::{Line, brush_name};
use crate::window::input::MenuItem;
use crate::window::sprites::Icon;
use crate::window::storage::Scene;
use crate::window::theme;

pub(super) fn gallery(data: &MenuData, row: usize) -> Page {
    let scenes = Scene::all(data.data_dir.as_deref());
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
pub(super) fn brushes(data: &MenuData) -> Page {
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
    let lines = all.map(|(key, brush)| {
        let icon = match &brush {
            Some(Edit::Monster(name)) => rules.kind_named(name).ok().map(|kind| Icon::monster(&rules[kind])),
            Some(Edit::Item(name)) => rules.item_named(name).ok().map(|item| Icon::item(&rules[item])),
            _ => None,
        };
        icon.into_iter()
            .fold(Line::entry(key, brush_name(brush.as_ref()), MenuItem::Brush(brush)), Line::icon)
    });
    Page {
        footer: vec![Line::dim("Type its glyph. Left and Right move by ten.")],
        ..Page::new("Brush", lines)
    }
}

pub(super) fn maps(data: &MenuData) -> Page {
    let lines = list_maps(&data.game).into_iter().map(|listing| {
        let cost = format!("{:>7} fills {:>11} cells", listing.effort.fills, listing.effort.cells);
        Line::plain(format!("{:<28}", listing.label))
            .then(cost, theme::DIM)
            .on_click(MenuItem::Show(HeatmapSource::Map(listing.label)))
    });
    let about = "Counted since the level began, or was last edited or reloaded. A map is filled only if a monster reads it.";
    Page { footer: vec![Line::dim(about)], ..Page::new("Maps", lines) }
}
