//! A bubble by each waking monster, with a picture of what it is after.

use bevy::prelude::*;

use super::hill::Longings;
use super::motion::{Motion, TweenKind};
use super::painter::{Layer, Painter, Subject};
use super::shown::ShownLevel;
use super::{MonsterIntents, level_changed};
use crate::field::Cell;
use crate::inspect::Manner;
use crate::player::{Mood, Sighting, sighting};
use crate::window::icons::Icon;
use crate::window::schedule::Frame;
use crate::window::theme;

/// With fewer pixels to a cell than this, a badge for the mood stands in.
const SMALLEST_CELL: f32 = 36.0;
/// With more hunters than this, their bubbles would hide the fight, and each has only a red badge.
const MOST_HUNTERS: usize = 3;
/// Where a bubble may float, the best first.
const SIDES: [(i32, i32); 8] = [(0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (0, 1)];
const PAPER: Color = Color::srgb_u8(255, 246, 220);
const ANGER: Color = Color::srgb_u8(255, 130, 118);
const DREAM: Color = Color::srgb_u8(206, 222, 255);

pub(super) fn plugin(app: &mut App) {
    let changed = level_changed().or_eager(resource_changed::<Longings>);
    app.add_systems(Update, place_thoughts.run_if(changed).in_set(Frame::Draw));
}

fn place_thoughts(
    mut painter: Painter,
    shown: ShownLevel,
    motion: Res<Motion>,
    intents: Res<MonsterIntents>,
    longings: Res<Longings>,
) {
    if painter.viewport.is_far() {
        return;
    }
    let (run, area) = (shown.game.view(), painter.viewport.cells().intersection(shown.game.area()));
    let monsters = sighting::sightings_in(run, area, shown.shows_all());
    let mut taken = Vec::from_iter(monsters.iter().map(|it| it.at).chain([run.player_at()]));
    let bosses = monsters.iter().filter(|it| run.rule_set().is_boss(it.kind));
    let heads = Vec::from_iter(bosses.map(|it| it.at - Cell::new(0, 1)));
    let holds_something = |cell: Cell| {
        heads.contains(&cell)
            || run.knowledge().item(cell).is_some()
            || shown.terrain_id(cell).is_some_and(|id| run.rule_set()[id].obstacle)
    };
    let is_hunter = |seen: &Sighting| {
        let longing = longings.of(seen.id).filter(|it| it.manner == Manner::Seeks);
        longing.is_some_and(|it| Icon::want(it, run) == Icon::hero(run))
    };
    let is_mobbed = monsters.iter().filter(|it| is_hunter(it)).count() > MOST_HUNTERS;
    for seen in monsters {
        let from = motion.strides.get(&seen.id).map_or(seen.at, |stride| stride.from);
        let (body, mood) = (painter.between(from, seen.at, TweenKind::Glide), intents.of(run, &seen).mood);
        let has_bubble = !matches!(mood, Mood::Asleep | Mood::Busy | Mood::Friendly)
            && !seen.is_captive()
            && !(is_mobbed && mood == Mood::Hostile && is_hunter(&seen))
            && painter.viewport.cell_size >= SMALLEST_CELL;
        let longing = longings.of(seen.id).filter(|_| has_bubble);
        let sides =
            SIDES.iter().map(|&(x, y)| Cell::new(x, y)).filter(|&side| !taken.contains(&(seen.at + side)));
        let side = longing.and_then(|_| sides.min_by_key(|&side| holds_something(seen.at + side)));
        painter.begin(Subject::Creature(seen.id));
        let (Some(longing), Some(side)) = (longing, side) else {
            if let (_, Some(badge)) = theme::mood(mood) {
                painter.badge(badge, Color::WHITE, 1.0, body);
            }
            continue;
        };
        taken.push(seen.at + side);

        let icon = Icon::want(longing, run);
        let (shape, colour) = match longing.manner {
            Manner::Dreams => ("dream", DREAM),
            _ if is_hunter(&seen) => ("bubble", ANGER),
            _ => ("bubble", PAPER),
        };
        let way = Vec2::new(side.x as f32, -side.y as f32).normalize();
        let height = if run.rule_set().is_boss(seen.kind) { 18.0 } else { 11.0 };
        let along = |pixels: f32| body.shifted((way * painter.pixels(pixels, pixels)).round());
        let (bubble, tail) = (along(height), along(height - 5.0));
        let colour = if painter.has_picture(&icon) { colour } else { theme::VOID.mix(&colour, 0.15) };
        painter.small(&Icon::picture("marks", "tail"), colour, tail, Layer::Badge);
        painter.small(&Icon::picture("marks", shape), colour, bubble, Layer::Bubble);
        painter.small(&icon, Color::WHITE, bubble, Layer::Thought);
        if longing.manner == Manner::Shuns {
            painter.small(&Icon::picture("marks", "shunned"), Color::WHITE, bubble, Layer::Effect);
        }
    }
}
