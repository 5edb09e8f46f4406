//! When frames are drawn. A turn-based game is idle most of the time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

use super::hud::Fit;
use super::level::{Motion, Viewport};
use super::pointing::Pointing;
use super::schedule::{Frame, InputQueue};

/// It still wakes this often, to look for changed rules.
pub(super) const IDLE: Duration = Duration::from_millis(400);

pub(super) fn plugin(app: &mut App) {
    let idle = UpdateMode::reactive_low_power(IDLE);
    app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle });
    app.add_systems(Update, stay_awake.in_set(Frame::Draw));
}

/// Rendering runs a frame behind, so a change needs a few more frames to reach the screen.
fn stay_awake(
    queue: Res<InputQueue>,
    viewport: Res<Viewport>,
    motion: Res<Motion>,
    pointing: Pointing,
    measured: Query<(), Changed<Fit>>,
    window: Single<&Window>,
    mut frames: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let changed = queue.is_changed() || viewport.is_changed() || !measured.is_empty();
    let moving = window.focused && (pointing.is_moving() || motion.is_playing());
    *frames = if changed || moving { 3 } else { frames.saturating_sub(1) };
    if *frames > 0 {
        redraw.write(RequestRedraw);
    }
}
