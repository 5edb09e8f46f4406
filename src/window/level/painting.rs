//! Keeping sprites in step with what is painted. A system paints all that it has to show, and only the
//! difference from its last painting is spawned, updated or despawned.

use std::f32::consts::FRAC_PI_2;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::motion::{Breath, Tween, TweenKind};
use super::painter::{Layer, Subject};
use super::scenery::Flicker;

#[derive(Clone, PartialEq)]
pub(super) enum Look {
    Sprite {
        image: Handle<Image>,
        colour: Color,
        size: Vec2,
        flip_x: bool,
    },
    /// Turned anticlockwise by this many quarters.
    Turned {
        image: Handle<Image>,
        colour: Color,
        size: Vec2,
        quarters: u8,
    },
    /// One tile of a strip, or each in turn from that one.
    Tile {
        image: Handle<Image>,
        colour: Color,
        size: Vec2,
        tile: u32,
        flickers: bool,
    },
    Text {
        text: String,
        font: Handle<Font>,
        colour: Color,
        size: f32,
        scale: f32,
    },
}

/// One of a subject's entities.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Part {
    subject: Subject,
    layer: Layer,
    is_text: bool,
    /// Among those that are alike in all else.
    place: usize,
}

#[derive(Default)]
pub(super) struct Painting {
    pub subject: Subject,
    last: HashMap<Part, (Entity, Look, Tween)>,
    next: HashMap<Part, (Entity, Look, Tween)>,
}

impl Painting {
    pub fn paint(&mut self, commands: &mut Commands, look: Look, tween: Tween, layer: Layer, cell_size: f32) {
        let Painting { subject, last, next } = self;
        let mut part =
            Part { subject: *subject, layer, is_text: matches!(look, Look::Text { .. }), place: 0 };
        while next.contains_key(&part) {
            part.place += 1;
        }
        let before = last.remove(&part);
        let entity = before.as_ref().map_or_else(|| commands.spawn_empty().id(), |before| before.0);
        let now = (entity, look.clone(), tween);
        let is_same = before.as_ref() == Some(&now);
        next.insert(part, now);
        if is_same {
            return;
        }

        let mut entity = commands.entity(entity);
        // Of two that overlap in one layer, the lower on the screen is in front.
        let depth = layer as u8 as f32 + if part.is_text { 0.5 } else { 0.25 - tween.to.y * 1e-6 };
        // One that is larger than its cell goes behind, so as not to hide its neighbours.
        let is_large = matches!(look, Look::Sprite { size, .. } if size.y > cell_size);
        let depth = if is_large && layer == Layer::Creature { depth - 0.1 } else { depth };
        let place = Transform::from_translation(tween.to.extend(depth));
        if let (Subject::Creature(id), Layer::Creature, Look::Sprite { size, .. }) =
            (part.subject, layer, &look)
        {
            entity.insert(Breath { phase: id.0, size: *size });
        }
        match look {
            Look::Sprite { image, colour, size, flip_x } => entity.insert((
                Sprite { image, color: colour, flip_x, custom_size: Some(size), ..default() },
                place,
            )),
            Look::Turned { image, colour, size, quarters } => entity.insert((
                Sprite { image, color: colour, custom_size: Some(size), ..default() },
                place.with_rotation(Quat::from_rotation_z(f32::from(quarters) * FRAC_PI_2)),
            )),
            Look::Tile { image, colour, size, tile, flickers } => {
                let rect = Some(Flicker(tile).rect(0));
                entity.insert((
                    Sprite { image, color: colour, rect, custom_size: Some(size), ..default() },
                    place,
                ));
                if flickers { entity.insert(Flicker(tile)) } else { entity.remove::<Flicker>() }
            }
            Look::Text { text, font, colour, size, scale } => {
                let font = TextFont { font: font.into(), font_size: FontSize::Px(size), ..default() };
                entity.insert((
                    Text2d(text),
                    font,
                    TextColor(colour),
                    place.with_scale(Vec3::new(scale, scale, 1.0)),
                ))
            }
        };
        if tween.from == tween.to && tween.kind == TweenKind::Glide {
            entity.remove::<Tween>()
        } else {
            entity.insert(tween)
        };
    }

    /// What has not been painted again goes.
    pub fn finish(&mut self, commands: &mut Commands) {
        let Painting { last, next, .. } = self;
        for (_, (entity, ..)) in last.drain() {
            commands.entity(entity).despawn();
        }
        std::mem::swap(last, next);
    }
}
