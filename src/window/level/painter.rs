//! Putting pictures, marks and words on the level, each at its size and in its place within a cell.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Viewport;
use super::motion::{Tween, TweenKind};
use super::painting::{Look, Painting};
use crate::art::tiles::chance_of;
use crate::art::{SIDE, STRIP};
use crate::field::{Area, Cell};
use crate::window::icons::Icon;
use crate::window::sprites::Sprites;
use crate::window::storage::Settings;
use crate::window::theme::{self, FONT_PIXELS, Fonts};
use crate::world::CreatureId;

/// What a sprite shows. It lives for as long as that is painted.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    #[default]
    Cursor,
    Creature(CreatureId),
    /// Something that stays on one cell, by name.
    Fixed(&'static str, Cell),
    /// By its place among the turn's events.
    Event(usize),
}

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Hill = 1,
    Ground,
    Stain,
    Remains,
    Shadow,
    Glow,
    Air,
    Tint,
    Mark,
    Trail,
    Item,
    Telegraph,
    Fallen,
    Creature,
    Gauge,
    Badge,
    Bubble,
    Thought,
    Effect,
    Backing,
    Label,
}

#[derive(SystemParam)]
pub(super) struct Painter<'w, 's> {
    commands: Commands<'w, 's>,
    painting: Local<'s, Painting>,
    pub viewport: Res<'w, Viewport>,
    settings: Res<'w, Settings>,
    sprites: Res<'w, Sprites>,
    fonts: Res<'w, Fonts>,
}

/// When the system ends, what it did not paint again goes.
impl Drop for Painter<'_, '_> {
    fn drop(&mut self) {
        self.painting.finish(&mut self.commands);
    }
}

impl Painter<'_, '_> {
    /// What is painted from here on belongs to `subject`.
    pub fn begin(&mut self, subject: Subject) {
        self.painting.subject = subject;
    }

    /// Of a sprite. From far off it is larger than a cell.
    pub fn size(&self) -> f32 {
        if self.viewport.is_far() { 2.0 * SIDE as f32 } else { self.viewport.cell_size }
    }

    /// This many of the art's pixels.
    pub fn pixels(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x, y) * self.size() / SIDE as f32
    }

    pub fn at(&self, cell: Cell) -> Tween {
        self.between(cell, cell, TweenKind::Glide)
    }

    pub fn between(&self, from: Cell, to: Cell, kind: TweenKind) -> Tween {
        Tween { from: self.viewport.centre_of(from), to: self.viewport.centre_of(to), kind }
    }

    fn paint(&mut self, look: Look, tween: Tween, layer: Layer) {
        self.painting.paint(&mut self.commands, look, tween, layer, self.viewport.cell_size);
    }

    /// `size` is in the device's pixels. The system's density is taken out again, so that letters are never resampled.
    fn write(
        &mut self,
        text: String,
        font: Handle<Font>,
        size: f32,
        colour: Color,
        tween: Tween,
        layer: Layer,
    ) {
        let scale = self.viewport.canvas.density;
        self.paint(Look::Text { text, font, colour, size: size.round() / scale, scale }, tween, layer);
    }

    /// `size` is in cells.
    fn glyph(&mut self, icon: &Icon, size: f32, colour: Color, tween: Tween, layer: Layer) {
        let Some(glyph) = icon.glyph else { return };
        self.write(glyph.into(), self.fonts.glyphs.clone(), size * self.size(), colour, tween, layer);
    }

    /// In the pixel font, with a shadow that lifts it off any ground.
    pub fn words(&mut self, text: &str, colour: Color, tween: Tween) {
        let pixel = (self.badge_size() / SIDE as f32)
            .max(self.viewport.canvas.crisp(1, 2.0) * self.viewport.canvas.scale);
        let (font, size) = (self.fonts.pixel.clone(), pixel * FONT_PIXELS as f32);
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            self.write(
                text.into(),
                font.clone(),
                size,
                theme::VOID,
                tween.shifted(way * pixel),
                Layer::Backing,
            );
        }
        self.write(text.into(), font, size, colour, tween, Layer::Label);
    }

    /// One picture, stretched over these cells.
    pub fn spread(&mut self, image: Handle<Image>, area: Area, layer: Layer) {
        let size = Vec2::new(area.width() as f32, area.height() as f32) * self.viewport.cell_size;
        let middle = self.at(area.first()).shifted((size - self.viewport.cell_size) / Vec2::new(2.0, -2.0));
        self.paint(Look::Sprite { image, colour: Color::WHITE, size, flip_x: false }, middle, layer);
    }

    /// A picture with a badge's smaller pixels.
    pub fn small(&mut self, icon: &Icon, colour: Color, tween: Tween, layer: Layer) {
        self.scaled(icon, self.badge_size() / SIDE as f32, colour, tween, layer);
    }

    /// A picture with pixels half as large as a sprite's.
    pub fn tiny(&mut self, icon: &Icon, colour: Color, tween: Tween, layer: Layer) {
        self.scaled(icon, self.tiny_pixel(), colour, tween, layer);
    }

    fn tiny_pixel(&self) -> f32 {
        (self.size() / SIDE as f32 / 2.0).floor().max(1.0)
    }

    fn scaled(&mut self, icon: &Icon, scale: f32, colour: Color, tween: Tween, layer: Layer) {
        let Some(picture) = self.sprites.of(icon, self.settings.glyphs) else {
            return self.glyph(icon, 0.5, icon.colour, tween, layer);
        };
        let size = picture.size * scale;
        self.paint(Look::Sprite { image: picture.image, colour, size, flip_x: false }, tween, layer);
    }

    /// A sprite on its side. A glyph cannot lie down, and is left out.
    pub fn lying(&mut self, icon: &Icon, colour: Color, cell: Cell, layer: Layer) {
        let Some(picture) = self.sprites.of(icon, self.settings.glyphs) else { return };
        let (size, quarters) =
            (self.pixels(picture.size.x, picture.size.y), 1 + 2 * (chance_of(cell) % 2) as u8);
        self.paint(Look::Turned { image: picture.image, colour, size, quarters }, self.at(cell), layer);
    }

    /// `size` is in the art's pixels.
    pub fn block(&mut self, size: Vec2, colour: Color, tween: Tween, layer: Layer) {
        let size = self.pixels(size.x, size.y);
        self.paint(Look::Sprite { image: default(), colour, size, flip_x: false }, tween, layer);
    }

    pub fn tint(&mut self, cell: Cell, colour: Color) {
        let size = Vec2::splat(self.viewport.cell_size);
        self.paint(
            Look::Sprite { image: default(), colour, size, flip_x: false },
            self.at(cell),
            Layer::Tint,
        );
    }

    pub fn mark(&mut self, name: &str, colour: Color, tween: Tween, layer: Layer) {
        let (image, size) = (self.sprites.named("marks", name), Vec2::splat(self.size()));
        self.paint(Look::Sprite { image, colour, size, flip_x: false }, tween, layer);
    }

    /// A mark that points into `to`, `back` pixels short of its middle.
    pub fn arrow(&mut self, name: &str, colour: Color, from: Cell, to: Cell, back: f32) {
        let way = self.pixels((to.x - from.x).signum() as f32, (from.y - to.y).signum() as f32);
        let look = self.pointing(name, colour, to - from, self.badge_size());
        self.paint(look, self.at(to).shifted(way * -back), Layer::Gauge);
    }

    /// A smaller one, on a plate that overhangs a lower corner of `from`, so that it points away from its wearer. The plate parts it from a sprite of any colour.
    pub fn worn_arrow(&mut self, name: &str, plate: Color, from: Cell, to: Cell) {
        let side = SIDE as f32 * self.tiny_pixel();
        // In the smallest cells it would hide whoever wore it.
        if 2.0 * side > self.size() {
            return;
        }
        let across = if to.x > from.x { 1.0 } else { -1.0 };
        let corner = self
            .at(from)
            .shifted(Vec2::new(across, -1.0) * ((self.size() - side) / 2.0 + 2.0 * self.tiny_pixel()));
        let size = Vec2::splat(side);
        self.paint(
            Look::Sprite { image: default(), colour: plate, size, flip_x: false },
            corner,
            Layer::Bubble,
        );
        self.paint(self.pointing(name, Color::WHITE, to - from, side), corner, Layer::Thought);
    }

    /// A mark's pictures point east and north-east.
    fn pointing(&self, name: &str, colour: Color, way: Cell, side: f32) -> Look {
        let quarters = match (way.x.signum(), -way.y.signum()) {
            (1, 0 | 1) => 0,
            (_, 1) => 1,
            (-1, _) => 2,
            _ => 3,
        };
        let name = if way.x != 0 && way.y != 0 { format!("{name}_diagonal") } else { name.into() };
        Look::Turned { image: self.sprites.named("marks", &name), colour, size: Vec2::splat(side), quarters }
    }

    /// About two thirds of a sprite, in whole pixels.
    fn badge_size(&self) -> f32 {
        (self.size() / SIDE as f32 * 0.62).round().max(1.0) * SIDE as f32
    }

    /// A small mark within a creature's own cell: in its upper right corner for a `side` of 1, or left for -1.
    pub fn badge(&mut self, name: &str, colour: Color, side: f32, tween: Tween) {
        let (image, size) = (self.sprites.named("marks", name), Vec2::splat(self.badge_size()));
        // The picture keeps to the middle of its lower half.
        let corner = Vec2::splat(self.size() / 2.0) - size * Vec2::new(3.0, 1.0) / SIDE as f32;
        let place = tween.shifted(corner * Vec2::new(side, 1.0));
        self.paint(Look::Sprite { image, colour, size, flip_x: false }, place, Layer::Badge);
    }

    pub fn has_picture(&self, icon: &Icon) -> bool {
        self.sprites.of(icon, self.settings.glyphs).is_some()
    }

    /// What covers a cell: a terrain or a layer. Its glyph hides what is under it, if it is `opaque`.
    pub fn cover(&mut self, icon: &Icon, cell: Cell, shade: Color, layer: Layer, opaque: bool) {
        let (size, at) = (Vec2::splat(self.size()), self.at(cell));
        if let Some(picture) = self.sprites.of(icon, self.settings.glyphs) {
            let flickers = layer == Layer::Air && !self.settings.reduced_motion;
            let tile = chance_of(cell) % STRIP;
            return self.paint(
                Look::Tile { image: picture.image, colour: shade, size, tile, flickers },
                at,
                layer,
            );
        }
        let colour =
            Color::from(Srgba::from_vec4(icon.colour.to_srgba().to_vec4() * shade.to_srgba().to_vec4()));
        if opaque {
            self.block(Vec2::splat(SIDE as f32), theme::VOID.mix(&colour, 0.16).with_alpha(1.0), at, layer);
        }
        self.glyph(icon, 0.85, colour, at, layer);
    }

    /// A fire or a cloud, a little off the grid. One more tile fills the gap towards each of `joins`, so that
    /// many cells make one mass.
    pub fn billow(&mut self, icon: &Icon, cell: Cell, shade: Color, joins: &[Cell]) {
        let Some(picture) = self.sprites.of(icon, self.settings.glyphs) else { return };
        let (size, flickers) = (Vec2::splat(self.size()), !self.settings.reduced_motion);
        for &step in [Cell::new(0, 0)].iter().chain(joins) {
            let chance = chance_of(cell + cell + step);
            let scatter = Vec2::new((chance % 5) as f32 - 2.0, (chance / 20) as f32 - 1.0);
            let offset = Vec2::new(step.x as f32, -step.y as f32) * (SIDE / 2) as f32 + scatter;
            let look = Look::Tile {
                image: picture.image.clone(),
                colour: shade,
                size,
                tile: chance % STRIP,
                flickers,
            };
            self.paint(look, self.at(cell).shifted(self.pixels(offset.x, offset.y)), Layer::Air);
        }
    }

    pub fn icon(&mut self, icon: &Icon, shade: Color, flip_x: bool, tween: Tween, layer: Layer) {
        if let Some(picture) = self.sprites.of(icon, self.settings.glyphs) {
            // A large sprite keeps its feet in its cell.
            let size = self.pixels(picture.size.x, picture.size.y);
            let tween = tween.shifted(Vec2::Y * (size.y - self.size()) / 2.0);
            return self.paint(
                Look::Sprite { image: picture.image, colour: shade, size, flip_x },
                tween,
                layer,
            );
        }
        // A glyph needs a dark ground, and to hide whatever it stands on.
        if matches!(tween.kind, TweenKind::Glide | TweenKind::Lunge | TweenKind::Flinch) {
            let under = if let Layer::Item = layer { Layer::Mark } else { Layer::Fallen };
            self.block(Vec2::splat(10.0), theme::PANEL, tween, under);
        }
        self.glyph(icon, 0.85, icon.colour.with_alpha(shade.luminance().sqrt()), tween, layer);
    }
}
