//! The glyphs of items and creatures, with a badge for a monster's mood and a bar for its wounds.

use bevy::prelude::*;

use super::Viewport;
use super::shading::Shading;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::window::theme::{self, GlyphFont};
use crate::world::{Floor, Health};

#[derive(Component)]
pub(super) struct Figure;

pub(super) fn place_figures(
    mut commands: Commands,
    viewport: Res<Viewport>,
    shading: Shading,
    font: Res<GlyphFont>,
    old: Query<Entity, With<Figure>>,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let (session, game) = (&shading.session, &shading.session.game);
    if !session.in_run() {
        return;
    }
    let mut pen =
        Pen { commands, viewport: *viewport, font: font.0.clone(), size: viewport.cell_size.max(14.0) };
    // A glyph needs a dark ground to be read on a bright one.
    let is_bright =
        |cell: Cell| shading.overlay.colour(cell).is_some() || shading.terrain(cell) != Some(Terrain::Floor);
    pen.figure(
        game.player_at(),
        '@',
        if game.is_over() { theme::DANGER } else { Color::WHITE },
        is_bright(game.player_at()) || viewport.is_far(),
    );
    pen.wounds(game.player_at(), *game.player());
    if viewport.is_far() {
        return;
    }

    let area = viewport.cells().intersection(game.area());
    let monsters = game.sightings_in(area, session.revealed);
    for seen in &monsters {
        pen.figure(seen.at, seen.kind.glyph, theme::rgb(seen.kind.colour.0), is_bright(seen.at));
        pen.wounds(seen.at, seen.health);
        let (badge, colour) = theme::badge(game.mood(seen));
        pen.text(seen.at, Vec3::new(0.42, 0.36, 4.0), 0.55, badge.into(), colour);
    }
    for &(cell, verdict, colour) in &shading.marks.verdicts {
        pen.block(cell, Vec3::new(0.0, 0.95, 5.0), Vec2::new(1.8, 0.6), theme::VOID);
        pen.text(cell, Vec3::new(0.0, 0.95, 6.0), 0.52, verdict.into(), colour);
    }
    for cell in area.cells().filter(|&cell| {
        cell != game.player_at() && monsters.binary_search_by_key(&cell, |seen| seen.at).is_err()
    }) {
        let item = if session.revealed {
            game.get::<Floor>().top(cell, game.book())
        } else {
            game.knowledge().item(cell)
        };
        if let Some(item) = item.map(|item| &game.book()[item]) {
            pen.figure(
                cell,
                item.glyph,
                theme::rgb(item.colour.0).with_alpha(if shading.is_lit(cell) { 1.0 } else { 0.45 }),
                is_bright(cell),
            );
        }
    }
}

struct Pen<'w, 's> {
    commands: Commands<'w, 's>,
    viewport: Viewport,
    font: Handle<Font>,
    size: f32,
}

impl Pen<'_, '_> {
    /// `offset` is in cells, and its z is the layer.
    fn place(&self, cell: Cell, offset: Vec3) -> Transform {
        Transform::from_translation(
            (self.viewport.centre_of(cell) + offset.truncate() * self.size).round().extend(offset.z),
        )
    }

    fn text(&mut self, cell: Cell, offset: Vec3, scale: f32, text: String, colour: Color) {
        let font = TextFont {
            font: self.font.clone().into(),
            font_size: FontSize::Px((self.size * scale).round()),
            ..default()
        };
        self.commands.spawn((Figure, Text2d(text), font, TextColor(colour), self.place(cell, offset)));
    }

    fn block(&mut self, cell: Cell, offset: Vec3, size: Vec2, colour: Color) {
        self.commands.spawn((Figure, Sprite::from_color(colour, size * self.size), self.place(cell, offset)));
    }

    fn figure(&mut self, cell: Cell, glyph: char, colour: Color, backed: bool) {
        if backed {
            self.block(cell, Vec3::Z, Vec2::splat(0.84), theme::VOID.with_alpha(0.9));
        }
        self.text(cell, 2.0 * Vec3::Z, 0.85, glyph.into(), colour);
    }

    fn wounds(&mut self, cell: Cell, health: Health) {
        if health.is_hurt() {
            let share = health.now as f32 / health.full as f32;
            self.block(cell, Vec3::new(0.0, -0.46, 3.0), Vec2::new(0.84, 0.09), theme::DANGER.darker(0.25));
            self.block(
                cell,
                Vec3::new(0.42 * (share - 1.0), -0.46, 3.5),
                Vec2::new(0.84 * share, 0.09),
                theme::GOOD,
            );
        }
    }
}
