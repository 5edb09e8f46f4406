//! What the last turn's events look like: blows, missiles, deaths and pickups.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::labels::Labels;
use super::level_changed;
use super::motion::{Motion, Tween, TweenKind};
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use crate::field::Cell;
use crate::window::icons::Icon;
use crate::window::schedule::Frame;
use crate::window::screen::Screen;
use crate::window::theme;
use crate::world::{Happening, Stack};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        place_effects.run_if(level_changed().or_eager(state_changed::<Screen>)).in_set(Frame::Draw),
    );
}

fn place_effects(mut painter: Painter, shown: ShownLevel, motion: Res<Motion>, screen: Res<State<Screen>>) {
    // While a throw is aimed, the last turn's numbers would be taken for the next's.
    if !motion.played || matches!(screen.get(), Screen::Aim(..)) || painter.viewport.is_far() {
        return;
    }
    let (game, rules, on_screen) = (&shown.game, shown.game.view().rule_set(), painter.viewport.cells());
    let rising = |painter: &Painter, at: Cell, from: f32, to: f32| {
        let centre = painter.viewport.centre_of(at);
        Tween {
            from: centre + painter.pixels(0.0, from),
            to: centre + painter.pixels(0.0, to),
            kind: TweenKind::Fade,
        }
    };
    let mut wounds: BTreeMap<Cell, u32> = BTreeMap::new();
    let events = game.view().events().iter().enumerate();
    for (place, event) in events.filter(|(_, event)| on_screen.contains(event.at) && shown.is_lit(event.at)) {
        painter.begin(Subject::Event(place));
        match event.what {
            Happening::Suffered { damage: damage @ 1.., .. } => {
                *wounds.entry(event.at).or_default() += damage
            }
            Happening::Died(_) if let Some(kind) = event.who.kind => {
                let falling = Tween { kind: TweenKind::Topple, ..rising(&painter, event.at, 2.0, 0.0) };
                painter.icon(&Icon::monster(&rules[kind]), theme::DANGER, false, falling, Layer::Fallen);
                if rules.is_boss(&rules[kind]) {
                    burst(&mut painter, event.at);
                }
            }
            Happening::Loosed { item, to } => {
                let flight = painter.between(event.at, to, TweenKind::Fly);
                match item {
                    Some(item) => painter.icon(
                        &Icon::item(&rules[item]),
                        Color::WHITE,
                        to.x < event.at.x,
                        flight,
                        Layer::Effect,
                    ),
                    None => painter.mark("missile", Color::WHITE, flight, Layer::Effect),
                }
            }
            Happening::Took(Stack { item, .. })
            | Happening::Stole(Stack { item, .. })
            | Happening::Bought(Stack { item, .. })
            | Happening::Consumed(item) => {
                painter.icon(
                    &Icon::item(&rules[item]),
                    Color::WHITE,
                    false,
                    rising(&painter, event.at, 5.0, 14.0),
                    Layer::Fallen,
                );
            }
            _ => {}
        }
    }
    let mut labels = Labels::default();
    for (at, damage) in wounds {
        painter.begin(Subject::Fixed("wound", at));
        let colour = if at == game.view().player_at() { theme::DANGER } else { theme::ACCENT };
        // With reduced motion it would stay, and hide the creature.
        let layer = if motion.is_playing() { Layer::Effect } else { Layer::Fallen };
        painter.mark("hit", colour, rising(&painter, at, 0.0, 0.0), layer);
        labels.put(&mut painter, &shown, at, &format!("-{damage}"), colour, TweenKind::Fade);
    }
}

/// Two rings of sparks, flying out from a boss's death.
fn burst(painter: &mut Painter, at: Cell) {
    let from = painter.viewport.centre_of(at);
    for spark in 0..32 {
        let (reach, colour) = if spark % 2 == 0 { (60.0, theme::ACCENT) } else { (36.0, theme::TEXT) };
        let way = Vec2::from_angle(spark as f32 * std::f32::consts::TAU / 32.0);
        let flight = Tween { from, to: from + way * painter.pixels(reach, reach), kind: TweenKind::Fade };
        painter.block(Vec2::splat(2.0), colour, flight, Layer::Effect);
    }
}
