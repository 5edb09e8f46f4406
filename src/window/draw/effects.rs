//! What the last turn's events look like: blows, missiles, deaths and pickups.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::motion::{Manner, Motion, Tween};
use super::pen::{Layer, Pen};
use crate::field::Cell;
use crate::window::sprites::Icon;
use crate::window::{Session, theme};
use crate::world::{Happening, Stack};

pub(super) fn place_effects(mut pen: Pen, session: Res<Session>, motion: Res<Motion>) {
    if !motion.played || pen.viewport.is_far() {
        return;
    }
    let (game, rules, on_screen) = (&session.game, session.game.view().rule_set(), pen.viewport.cells());
    let rising = |pen: &Pen, at: Cell, from: f32, to: f32| {
        let centre = pen.viewport.centre_of(at);
        Tween { from: centre + pen.pixels(0.0, from), to: centre + pen.pixels(0.0, to), manner: Manner::Fade }
    };
    let mut wounds: BTreeMap<Cell, u32> = BTreeMap::new();
    for event in
        game.view().events().iter().filter(|event| on_screen.contains(event.at) && session.is_lit(event.at))
    {
        match event.what {
            Happening::Suffered { damage: damage @ 1.., .. } => {
                *wounds.entry(event.at).or_default() += damage
            }
            Happening::Died(_) if let Some(kind) = event.who.kind => {
                let sinking = rising(&pen, event.at, 0.0, -2.0);
                pen.icon(&Icon::monster(&rules[kind]), theme::DANGER, false, sinking, Layer::Fallen);
            }
            Happening::Loosed { item, to } => {
                let flight = pen.between(event.at, to, Manner::Fly);
                match item {
                    Some(item) => pen.icon(
                        &Icon::item(&rules[item]),
                        Color::WHITE,
                        to.x < event.at.x,
                        flight,
                        Layer::Effect,
                    ),
                    None => pen.mark("missile", Color::WHITE, flight, Layer::Effect),
                }
            }
            Happening::Took(Stack { item, .. })
            | Happening::Stole(Stack { item, .. })
            | Happening::Bought(Stack { item, .. })
            | Happening::Consumed(item) => {
                pen.icon(
                    &Icon::item(&rules[item]),
                    Color::WHITE,
                    false,
                    rising(&pen, event.at, 5.0, 14.0),
                    Layer::Effect,
                );
            }
            _ => {}
        }
    }
    for (at, damage) in wounds {
        let colour = if at == game.view().player_at() { theme::DANGER } else { theme::ACCENT };
        pen.mark("hit", colour, rising(&pen, at, 0.0, 0.0), Layer::Effect);
        let number = rising(&pen, at, 6.0, 14.0).shifted(pen.pixels(-3.0, 0.0));
        pen.text(damage, 0.6, theme::VOID, number.shifted(pen.pixels(0.5, -0.5)), Layer::Backing);
        pen.text(damage, 0.6, colour, number, Layer::Label);
    }
}
