//! Items, bodies and creatures, with badges for a monster's pace, timer and unwariness, and a bar for its wounds.

use bevy::prelude::*;

use super::level_changed;
use super::motion::{Motion, Stride, Tween, TweenKind};
use super::painter::{Layer, Painter, Subject};
use super::remains::Remains;
use super::shown::ShownLevel;
use crate::art::SIDE;
use crate::field::Cell;
use crate::inspect::pace;
use crate::player::sighting;
use crate::populate::horde;
use crate::window::icons::Icon;
use crate::window::schedule::Frame;
use crate::window::theme;
use crate::world::{Cause, CreatureId, Happening, Health};

const REMEMBERED: Color = Color::srgb(0.5, 0.55, 0.75);
const DEAD: Color = Color::srgba(0.5, 0.4, 0.42, 0.45);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_figures.run_if(level_changed()).in_set(Frame::Draw));
}

fn place_figures(mut painter: Painter, shown: ShownLevel, motion: Res<Motion>, remains: Res<Remains>) {
    let game = &shown.game;
    let place = |painter: &mut Painter, id: CreatureId, at: Cell, icon: Icon, health: Health| {
        let stride =
            motion.strides.get(&id).copied().unwrap_or(Stride { from: at, to: at, faces_left: false });
        let events = if motion.played { game.view().events() } else { &[] };
        let struck = events.iter().find_map(|event| match event.what {
            Happening::Suffered { cause: Cause::Blow(by), .. } if by.id == id => Some(event.at),
            _ => None,
        });
        let glide = painter.between(stride.from, at, TweenKind::Glide);
        let is_wounded = events
            .iter()
            .any(|event| event.who.id == id && matches!(event.what, Happening::Suffered { damage: 1.., .. }));
        let backwards = Cell::new(if stride.faces_left { 1 } else { -1 }, 0);
        let body = match struck {
            Some(target) => painter.between(at, target, TweenKind::Lunge),
            None if is_wounded && health.now > 0 => painter.between(at, at + backwards, TweenKind::Flinch),
            None => glide,
        };
        let faces_left =
            struck.filter(|target| target.x != at.x).map_or(stride.faces_left, |target| target.x < at.x);
        let shade = if health.now == 0 { theme::DANGER } else { Color::WHITE };
        painter.begin(Subject::Creature(id));
        painter.mark(
            "shadow",
            Color::WHITE.with_alpha(0.55),
            glide.shifted(painter.pixels(0.0, -1.0)),
            Layer::Remains,
        );
        painter.icon(&icon, shade, faces_left, body, Layer::Creature);
        wounds(painter, health, glide);
        glide
    };
    let hero = place(
        &mut painter,
        CreatureId::PLAYER,
        game.view().player_at(),
        Icon::hero(game.view()),
        game.view().health(),
    );
    if horde::waves(game.view()).is_some() {
        beacon(&mut painter, hero);
    }
    if painter.viewport.is_far() {
        return;
    }
    // Monsters answer to a light in the hand, so it shows.
    let mut carried = game.view().inventory().0.iter().map(|stack| &game.view().rule_set()[stack.item]);
    if let Some(light) = carried.find(|item| !item.emits.0.is_empty()) {
        let hand = hero.shifted(painter.pixels(5.0, 2.0).round());
        painter.small(&Icon::item(light), Color::WHITE, hand, Layer::Badge);
    }

    let area = painter.viewport.cells().intersection(game.area());
    for seen in sighting::sightings_in(game.view(), area, shown.shows_all()) {
        let tween = place(&mut painter, seen.id, seen.at, Icon::guise(seen.guise), seen.health);
        if seen.is_ally {
            painter.mark("ally", Color::WHITE, tween.shifted(painter.pixels(0.0, -2.0)), Layer::Fallen);
            painter.block(Vec2::splat(SIDE as f32), theme::GOOD.with_alpha(0.22), tween, Layer::Tint);
        } else if seen.is_captive() {
            painter.small(
                &Icon::picture("marks", "chains"),
                Color::WHITE,
                tween.shifted(painter.pixels(0.0, -4.0)),
                Layer::Gauge,
            );
        } else if seen.is_unaware() && shown.in_run() && game.view().has_player() {
            let corner = tween.shifted(painter.pixels(-4.5, -2.5).round());
            painter.small(&Icon::picture("marks", "surprise"), Color::WHITE, corner, Layer::Badge);
        }

        match seen.timer(game.turn()) {
            Some(turns) => timer(&mut painter, turns, tween),
            None if pace(&seen).is_gt() => painter.badge("fast", Color::WHITE, -1.0, tween),
            None => {}
        }
    }
    if let Some(marks) = game.view().marks_on_show() {
        for &cell in &marks.flags {
            painter.begin(Subject::Fixed("flag", cell));
            painter.mark("goal", Color::WHITE, painter.at(cell), Layer::Item);
        }
        for &cell in marks.free.iter().filter(|&&cell| game.turn() == 0 && shown.is_open(cell)) {
            painter.begin(Subject::Fixed("free", cell));
            // A monster's beads may run through the cell, so the dot is larger than they are, and lies over them.
            painter.block(Vec2::splat(3.0), theme::VOID, painter.at(cell), Layer::Item);
            painter.block(Vec2::splat(2.0), theme::GOOD, painter.at(cell), Layer::Telegraph);
        }
    }
    for glimpse in game.view().knowledge().glimpses.iter().filter(|it| !shown.is_lit(it.at)) {
        let place = painter.at(glimpse.at);
        painter.begin(Subject::Fixed("glimpse", glimpse.at));
        painter.icon(
            &Icon::monster(&game.view().rule_set()[glimpse.kind]),
            REMEMBERED,
            false,
            place,
            Layer::Creature,
        );
        if !glimpse.was_awake {
            painter.badge("asleep", REMEMBERED, 1.0, place);
        }
    }
    for cell in area.cells() {
        let item =
            if shown.shows_all() { game.view().top_item(cell) } else { game.view().knowledge().item(cell) };
        if let Some(body) = remains.at(cell, game) {
            painter.begin(Subject::Fixed("remains", cell));
            painter.lying(body, DEAD, cell, Layer::Remains);
        }
        if let Some(item) = item {
            painter.begin(Subject::Fixed("item", cell));
            let shade = if shown.is_lit(cell) { Color::WHITE } else { REMEMBERED };
            painter.icon(
                &Icon::item(&game.view().rule_set()[item]),
                shade,
                false,
                painter.at(cell),
                Layer::Item,
            );
        }
    }
}

/// Four rays that point at the player, who would be lost in a crowd.
fn beacon(painter: &mut Painter, tween: Tween) {
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let ray = tween.shifted(painter.pixels(13.0 * way.x, 13.0 * way.y));
        painter.block(Vec2::splat(3.0) + 7.0 * way.abs(), theme::VOID, ray, Layer::Backing);
        painter.block(Vec2::ONE + 7.0 * way.abs(), Color::WHITE, ray, Layer::Label);
    }
}

/// In the upper left corner. Past nine, the panel has the number.
fn timer(painter: &mut Painter, turns: u32, tween: Tween) {
    let corner = tween.shifted(painter.pixels(-4.5, 3.5).round());
    painter.words(&char::from_digit(turns, 10).unwrap_or('+').to_string(), theme::GOOD, corner);
}

fn wounds(painter: &mut Painter, health: Health, tween: Tween) {
    if health.is_hurt() {
        let left = (10 * health.now).div_ceil(health.full) as f32;
        let colour = if health.is_low() { theme::DANGER } else { theme::GOOD };
        painter.block(
            Vec2::new(12.0, 2.0),
            theme::VOID,
            tween.shifted(painter.pixels(0.0, -5.0)),
            Layer::Gauge,
        );
        painter.block(
            Vec2::new(left, 1.0),
            colour,
            tween.shifted(painter.pixels(left / 2.0 - 5.0, -5.0)),
            Layer::Badge,
        );
    }
}
