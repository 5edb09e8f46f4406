//! Animation. It only trails the game, so it never delays a key, and the next key finishes it.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::FLICKER_FRAME;
use super::{Derived, Viewport};
use crate::art::SIDE;
use crate::field::Cell;
use crate::player::sighting;
use crate::window::aids::Aids;
use crate::window::autopilot::Autopilot;
use crate::window::run::CurrentGame;
use crate::window::schedule::Frame;
use crate::window::storage::Settings;
use crate::world::CreatureId;

/// In seconds.
const GLIDE: f32 = 0.11;
const FLIGHT: f32 = 0.2;
const FADE: f32 = 0.7;
/// With reduced motion, what would fade stays at this much of its way until the next turn.
const STILL: f32 = 0.35;
const LONGEST_GLIDE: u32 = 3;
/// On a new depth the view drops by this many cells.
const DROP: f32 = 3.0;
/// In frames of a flame.
const BREATH: u32 = 8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Motion>();
    app.add_systems(Update, (keep_time.in_set(Derived::Contents), (animate, breathe).in_set(Frame::Build)));
}

#[derive(Resource, Default)]
pub(crate) struct Motion {
    /// The game's depth and turn.
    shown: (u32, u32),
    age: f32,
    /// Whether a turn was played, as against a jump or an edit.
    pub(super) played: bool,
    /// Where each creature on screen stood and stands, and whether it faces left.
    pub(super) strides: BTreeMap<CreatureId, Stride>,
    camera: [Vec2; 2],
    has_descended: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub from: Cell,
    pub to: Cell,
    pub faces_left: bool,
}

/// How something moves between two points.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Tween {
    pub from: Vec2,
    pub to: Vec2,
    pub kind: TweenKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TweenKind {
    Glide,
    /// Part of the way there, and back.
    Lunge,
    /// A short jolt, and a flash of red.
    Flinch,
    /// It keels over as it fades.
    Topple,
    /// It is gone once it arrives.
    Fly,
    Fade,
}

/// A creature's sprite, which sinks a little for half of each breath.
#[derive(Component)]
pub(crate) struct Breath {
    pub phase: u32,
    pub size: Vec2,
}

impl Tween {
    pub fn shifted(self, by: Vec2) -> Self {
        Self { from: self.from + by, to: self.to + by, ..self }
    }
}

impl Motion {
    pub fn is_playing(&self) -> bool {
        self.age < FADE
    }
}

fn keep_time(
    time: Res<Time<Real>>,
    game: Res<CurrentGame>,
    aids: Res<Aids>,
    autopilot: Res<Autopilot>,
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    window: Single<&Window>,
    mut keys: MessageReader<KeyboardInput>,
    mut motion: ResMut<Motion>,
) {
    let pressed = keys.read().filter(|key| key.state.is_pressed()).count() > 0;
    motion.age = if pressed { FADE } else { (motion.age + time.delta_secs()).min(FADE) };
    let (depth, turn) = motion.shown;
    if !game.is_changed() {
        if motion.camera[1] != viewport.camera() {
            motion.camera = [viewport.camera(); 2];
        }
        return;
    }
    motion.shown = (game.depth(), game.turn());
    motion.played = game.depth() == depth && game.turn() > turn;
    let may_move = window.focused && !settings.reduced_motion && !viewport.is_far();
    let animated = motion.played && may_move;
    motion.has_descended = may_move && game.depth() == depth + 1 && game.turn() == turn + 1;
    motion.age = if animated || motion.has_descended { 0.0 } else { FADE };

    // On a journey, steps come faster than they could glide.
    let glides = animated && autopilot.journey.is_none() && autopilot.bot.is_none();
    let monsters = sighting::sightings_in(
        game.view(),
        if viewport.is_far() { default() } else { viewport.cells() },
        aids.revealed,
    );
    let places =
        monsters.iter().map(|seen| (seen.id, seen.at)).chain([(CreatureId::PLAYER, game.view().player_at())]);
    let stride = |(id, to): (CreatureId, Cell)| {
        let last = motion.strides.get(&id).filter(|last| last.to.steps_to(to) <= LONGEST_GLIDE);
        let heading = last.map_or(game.view().player_at().x - to.x, |last| to.x - last.to.x);
        let faces_left = heading < 0 || (heading == 0 && last.is_some_and(|last| last.faces_left));
        (
            id,
            Stride {
                from: match last {
                    Some(last) if glides => last.to,
                    _ => to,
                },
                to,
                faces_left,
            },
        )
    };
    motion.strides = places.map(stride).collect();
    let near = (motion.camera[1] - viewport.camera()).abs().max_element() <= viewport.cell_size;
    motion.camera = [if glides && near { motion.camera[1] } else { viewport.camera() }, viewport.camera()];
    if motion.has_descended {
        motion.camera[0].y += DROP * viewport.cell_size;
    }
}

fn animate(
    motion: Res<Motion>,
    settings: Res<Settings>,
    mut camera: Single<&mut Transform, (With<Camera2d>, Without<Tween>)>,
    mut moving: Query<(&Tween, &mut Transform, Option<&mut Sprite>, Option<&mut TextColor>)>,
) {
    let along = |time: f32| (motion.age / time).min(1.0);
    let lingering = |time: f32| if settings.reduced_motion { STILL } else { along(time) };
    // Whole pixels from where it will rest, so that the art stays crisp on the way.
    let between = |from: Vec2, to: Vec2, share: f32| to + ((from - to) * (1.0 - share)).round();
    let panned = if motion.has_descended { 1.0 - (1.0 - along(FADE)).powi(3) } else { along(GLIDE) };
    camera.translation = between(motion.camera[0], motion.camera[1], panned).extend(0.0);

    for (&Tween { from, to, kind }, mut transform, sprite, text) in &mut moving {
        let (share, alpha) = match kind {
            TweenKind::Glide => (along(GLIDE), None),
            TweenKind::Lunge => (0.4 * (along(FLIGHT) * PI).sin(), None),
            TweenKind::Flinch => (0.2 * (along(FLIGHT) * PI).sin(), None),
            TweenKind::Topple => (along(FLIGHT), Some(1.0 - along(FADE).powi(4))),
            TweenKind::Fly => (lingering(FLIGHT), Some(f32::from(lingering(FLIGHT) < 1.0))),
            TweenKind::Fade => (lingering(FADE), Some(1.0 - lingering(FADE).powi(2))),
        };
        transform.translation = between(from, to, share).extend(transform.translation.z);
        let is_sprite = sprite.is_some();
        let colour = sprite.map(|it| &mut it.into_inner().color).or(text.map(|it| &mut it.into_inner().0));
        if kind == TweenKind::Topple {
            transform.rotation = Quat::from_rotation_z(along(FLIGHT).powi(2) * PI / 2.0);
        }
        match (colour, alpha) {
            (Some(colour), Some(alpha)) => colour.set_alpha(alpha),
            (Some(colour), None) if kind == TweenKind::Flinch && is_sprite => {
                *colour = if along(FLIGHT) < 1.0 { Color::srgb(1.6, 0.45, 0.4) } else { Color::WHITE }
            }
            _ => {}
        }
    }
}

fn breathe(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    viewport: Res<Viewport>,
    mut creatures: Query<(&Breath, &mut Sprite, &mut Anchor)>,
) {
    let frame = (time.elapsed().as_millis() / FLICKER_FRAME.as_millis()) as u32;
    for (breath, mut sprite, mut anchor) in &mut creatures {
        let is_out = !settings.reduced_motion
            && frame.wrapping_add(breath.phase.wrapping_mul(3)) % BREATH < BREATH / 2;
        let sunk = if is_out { (viewport.cell_size / (2 * SIDE) as f32).floor() } else { 0.0 };
        sprite.custom_size = Some(breath.size - Vec2::Y * sunk);
        anchor.0.y = sunk / 2.0 / (breath.size.y - sunk);
    }
}
