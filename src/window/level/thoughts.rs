//! A bubble by each waking monster, with a picture of what it is after.

use bevy::prelude::*;

use super::hill::Longings;
use super::motion::{Motion, TweenKind};
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use super::{MonsterIntents, NextTurn, level_changed};
use crate::field::Cell;
use crate::inspect::Manner;
use crate::player::{Career, Mood, RunView, sighting};
use crate::window::icons::Icon;
use crate::window::schedule::Frame;
use crate::window::screen::{AimPurpose, Screen};
use crate::window::theme;

/// With fewer pixels to a cell than this, a badge for the mood stands in.
const SMALLEST_CELL: f32 = 36.0;
const PAPER: Color = Color::srgb_u8(255, 246, 220);
const ANGER: Color = Color::srgb_u8(255, 130, 118);
const FEUD: Color = Color::srgb_u8(247, 168, 90);
const DREAM: Color = Color::srgb_u8(206, 222, 255);

pub(super) fn plugin(app: &mut App) {
    let changed = level_changed().or_eager(resource_changed::<Longings>).or_eager(state_changed::<Screen>);
    app.add_systems(Update, place_thoughts.run_if(changed).in_set(Frame::Draw));
}

fn place_thoughts(
    mut painter: Painter,
    shown: ShownLevel,
    motion: Res<Motion>,
    intents: Res<MonsterIntents>,
    longings: Res<Longings>,
    next: Res<NextTurn>,
    screen: Res<State<Screen>>,
) {
    if painter.viewport.is_far() {
        return;
    }
    let (run, area) = (shown.game.view(), painter.viewport.cells().intersection(shown.game.area()));
    let monsters = sighting::sightings_in(run, area, shown.shows_all());
    let is_aiming = matches!(screen.get(), Screen::Aim(AimPurpose::Throw(_), _));
    let places = Vec::from_iter(monsters.iter().map(|it| it.at));
    for seen in monsters {
        let from = motion.strides.get(&seen.id).map_or(seen.at, |stride| stride.from);
        let (body, mood) = (painter.between(from, seen.at, TweenKind::Glide), intents.of(run, &seen).mood);
        let has_bubble = !matches!(mood, Mood::Asleep | Mood::Busy | Mood::Friendly)
            && !seen.is_captive()
            // The mark of its blow says more, and a melee has no room for both.
            && !next.blows.iter().any(|it| it.by.id == seen.id && it.at.steps_to(seen.at) == 1 && !is_aiming)
            && painter.viewport.cell_size >= SMALLEST_CELL;
        painter.begin(Subject::Creature(seen.id));
        let Some(longing) = longings.of(seen.id).filter(|_| has_bubble) else {
            if let (_, Some(badge)) = theme::mood(mood) {
                painter.badge(badge, Color::WHITE, 1.0, body);
            }
            continue;
        };

        let icon = Icon::want(longing, run);
        let (shape, colour) = match longing.manner {
            Manner::Dreams => ("dream", DREAM),
            Manner::Seeks if icon == Icon::hero(run) => ("bubble", ANGER),
            Manner::Seeks if longing.map.concerns_quarry() => ("bubble", FEUD),
            _ => ("bubble", PAPER),
        };
        let steps_up = next.strides.iter().any(|it| it.by == seen.id && it.to == seen.at - Cell::new(0, 1));
        let is_overhead = !steps_up && has_room_above(seen.at, &places, run);
        let part = |suffix: &str| Icon::picture("marks", &format!("{shape}{suffix}"));
        let colour = if painter.has_picture(&icon) { colour } else { theme::VOID.mix(&colour, 0.15) };
        let mut pictures = vec![
            (part(if is_overhead { "" } else { "_small" }), colour, Layer::Bubble),
            (icon, Color::WHITE, Layer::Thought),
        ];
        if longing.manner == Manner::Shuns {
            pictures.push((Icon::picture("marks", "shunned"), Color::WHITE, Layer::Effect));
        }

        let shifted = |x: f32, y: f32| body.shifted(painter.pixels(x, y).round());
        let height = if run.rule_set().is_boss(seen.kind) { 18.0 } else { 11.0 };
        let (bubble, tail) = (shifted(0.0, height), shifted(0.0, height - 4.5));
        // The small one keeps to the corner where a badge would be, across from the mark of its move.
        let (corner, doubt) = (shifted(4.5, 4.5), shifted(4.5, height + 2.0));
        if is_overhead {
            if run.get::<Career>().is_puzzled_by(seen.effects) {
                painter.tiny(&Icon::picture("marks", "unknown"), Color::WHITE, doubt, Layer::Effect);
            }
            painter.small(&part("_tail"), colour, tail, Layer::Badge);
            for (icon, colour, layer) in pictures {
                painter.small(&icon, colour, bubble, layer);
            }
        } else {
            for (icon, colour, layer) in pictures {
                painter.tiny(&icon, colour, corner, layer);
            }
        }
    }
}

/// Whether a bubble over this cell would hide nothing. If not, the monster wears a smaller one on its shoulder.
fn has_room_above(at: Cell, monsters: &[Cell], run: &RunView) -> bool {
    let above = at - Cell::new(0, 1);
    !monsters.contains(&above) && above != run.player_at() && run.knowledge().item(above).is_none()
}
