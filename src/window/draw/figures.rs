//! Items and creatures, with a badge for a monster's mood and a bar for its wounds.

use bevy::prelude::*;

use super::motion::{Manner, Motion, Stride, Tween};
use super::pen::{Layer, Pen};
use crate::field::Cell;
use crate::inspect::Intents;
use crate::window::sprites::Icon;
use crate::window::{Session, theme};
use crate::world::{ActorId, Cause, Floor, Happening, Health};

const REMEMBERED: Color = Color::srgb(0.5, 0.55, 0.75);

pub(super) fn place_figures(mut pen: Pen, session: Res<Session>, motion: Res<Motion>) {
    let game = &session.game;
    let place = |pen: &mut Pen, id: ActorId, at: Cell, icon: Icon, health: Health| {
        let stride =
            motion.strides.get(&id).copied().unwrap_or(Stride { from: at, to: at, faces_left: false });
        let struck =
            game.view().events().iter().filter(|_| motion.played).find_map(|event| match event.what {
                Happening::Suffered { cause: Cause::Blow(by), .. } if by.id == id => Some(event.at),
                _ => None,
            });
        let glide = pen.between(stride.from, at, Manner::Glide);
        let body = struck.map_or(glide, |target| pen.between(at, target, Manner::Lunge));
        let faces_left =
            struck.filter(|target| target.x != at.x).map_or(stride.faces_left, |target| target.x < at.x);
        let shade = if health.now == 0 { theme::DANGER } else { Color::WHITE };
        pen.icon(&icon, shade, faces_left, body, Layer::Creature);
        wounds(pen, health, glide);
        glide
    };
    place(&mut pen, ActorId::PLAYER, game.view().player_at(), Icon::player(), *game.view().player());
    if pen.viewport.is_far() {
        return;
    }

    let area = pen.viewport.cells().intersection(game.area());
    for seen in game.view().sightings_in(area, session.shows_all()) {
        let tween = place(&mut pen, seen.id, seen.at, Icon::monster(seen.kind), seen.health);
        if let Some(badge) = theme::badge(Intents::foresee(&game).of(game.view(), &seen).mood).mark {
            pen.mark(badge, Color::WHITE, tween.shifted(pen.pixels(4.0, 9.0)), Layer::Badge);
        }
    }
    for cell in area.cells() {
        let item = if session.shows_all() {
            game.view().get::<Floor>().top(cell, game.view().rule_set())
        } else {
            game.view().knowledge().item(cell)
        };
        if let Some(item) = item {
            let shade = if session.is_lit(cell) { Color::WHITE } else { REMEMBERED };
            pen.icon(&Icon::item(&game.view().rule_set()[item]), shade, false, pen.at(cell), Layer::Item);
        }
    }
}

fn wounds(pen: &mut Pen, health: Health, tween: Tween) {
    if health.is_hurt() {
        let left = (10 * health.now).div_ceil(health.full) as f32;
        let colour = if 3 * health.now <= health.full { theme::DANGER } else { theme::GOOD };
        pen.block(Vec2::new(12.0, 3.0), theme::VOID, tween.shifted(pen.pixels(0.0, -6.5)), Layer::Gauge);
        pen.block(
            Vec2::new(left, 1.0),
            colour,
            tween.shifted(pen.pixels(left / 2.0 - 5.0, -6.5)),
            Layer::Badge,
        );
    }
}
