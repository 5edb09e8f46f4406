//! Putting sprites and text on the level. All of them are made afresh when the session changes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Viewport;
use super::motion::{Manner, Tween};
use crate::art::SIDE;
use crate::field::Cell;
use crate::window::Session;
use crate::window::sprites::{Icon, Sprites};
use crate::window::theme::{self, GlyphFont};

#[derive(Component)]
pub(super) struct Drawn;

/// From the bottom up.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Tint = 1,
    Mark,
    Item,
    Fallen,
    Creature,
    Gauge,
    Badge,
    Effect,
    Backing,
    Label,
}

pub(super) fn clear(mut commands: Commands, drawn: Query<Entity, With<Drawn>>) {
    drawn.iter().for_each(|entity| commands.entity(entity).despawn());
}

#[derive(SystemParam)]
pub(super) struct Pen<'w, 's> {
    commands: Commands<'w, 's>,
    pub viewport: Res<'w, Viewport>,
    session: Res<'w, Session>,
    sprites: Res<'w, Sprites>,
    font: Res<'w, GlyphFont>,
}

impl Tween {
    pub fn shifted(self, by: Vec2) -> Self {
        Self { from: self.from + by, to: self.to + by, ..self }
    }
}

impl Pen<'_, '_> {
    /// Of a sprite. From far off it is larger than a cell.
    pub fn size(&self) -> f32 {
        if self.viewport.is_far() { 2.0 * SIDE as f32 } else { self.viewport.cell_size }
    }

    /// This many of the art's pixels.
    pub fn pixels(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.size() / SIDE as f32
    }

    pub fn at(&self, cell: Cell) -> Tween {
        self.between(cell, cell, Manner::Glide)
    }

    pub fn between(&self, from: Cell, to: Cell, manner: Manner) -> Tween {
        Tween { from: self.viewport.centre_of(from), to: self.viewport.centre_of(to), manner }
    }

    fn spawn(&mut self, what: impl Bundle, tween: Tween, layer: Layer, scale: f32) {
        let transform = Transform::from_translation(tween.to.extend(layer as u8 as f32))
            .with_scale(Vec3::new(scale, scale, 1.0));
        let mut entity = self.commands.spawn((Drawn, what, transform));
        if tween.from != tween.to || tween.manner != Manner::Glide {
            entity.insert(tween);
        }
    }

    /// `size` is in cells. The system's density is taken out again, so that glyphs are never resampled.
    pub fn text(&mut self, text: impl ToString, size: f32, colour: Color, tween: Tween, layer: Layer) {
        let density = self.viewport.canvas.density;
        let font_size = FontSize::Px((size * self.size()).round() / density);
        let font = TextFont { font: self.font.0.clone().into(), font_size, ..default() };
        self.spawn((Text2d(text.to_string()), font, TextColor(colour)), tween, layer, density);
    }

    /// `size` is in the art's pixels.
    pub fn block(&mut self, size: Vec2, colour: Color, tween: Tween, layer: Layer) {
        self.spawn(Sprite::from_color(colour, self.pixels(size.x, size.y)), tween, layer, 1.0);
    }

    pub fn tint(&mut self, cell: Cell, colour: Color) {
        self.spawn(
            Sprite::from_color(colour, Vec2::splat(self.viewport.cell_size)),
            self.at(cell),
            Layer::Tint,
            1.0,
        );
    }

    pub fn mark(&mut self, name: &str, colour: Color, tween: Tween, layer: Layer) {
        let (image, custom_size) = (self.sprites.named("marks", name), Some(Vec2::splat(self.size())));
        self.spawn(Sprite { image, color: colour, custom_size, ..default() }, tween, layer, 1.0);
    }

    pub fn icon(&mut self, icon: &Icon, shade: Color, flip_x: bool, tween: Tween, layer: Layer) {
        if let Some(image) = self.sprites.of(icon, self.session.settings.glyphs) {
            let custom_size = Some(Vec2::splat(self.size()));
            return self.spawn(
                Sprite { image, color: shade, flip_x, custom_size, ..default() },
                tween,
                layer,
                1.0,
            );
        }
        // A glyph needs a dark ground, and to hide whatever it stands on.
        if tween.manner == Manner::Glide || tween.manner == Manner::Lunge {
            let under = if let Layer::Item = layer { Layer::Mark } else { Layer::Fallen };
            self.block(Vec2::splat(10.0), theme::PANEL, tween, under);
        }
        self.text(icon.glyph, 0.85, icon.colour.with_alpha(shade.luminance().sqrt()), tween, layer);
    }
}
