//! When frames are drawn. A turn-based game is idle most of the time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

use super::autopilot::Autopilot;
use super::hud::Fit;
use super::input::Bindings;
use super::level::{FLICKER_FRAME, Flicker, Motion, Viewport};
use super::pointing::Pointing;
use super::schedule::{Frame, InputQueue};
use super::screen::Screen;

/// It sleeps until there is input, or a [`Waker`](super::waker::Waker) wakes it.
const IDLE: Duration = Duration::MAX;
/// For turns that pass by themselves out of focus, and for a gamepad that has been put down.
const CRAWL: Duration = Duration::from_millis(400);
/// A gamepad does not wake the window, so it is polled.
const WITH_PAD: Duration = Duration::from_millis(16);

pub(super) fn plugin(app: &mut App) {
    let idle = UpdateMode::reactive_low_power(IDLE);
    app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle });
    app.add_systems(Update, (stay_awake, choose_wait).in_set(Frame::Draw));
}

fn choose_wait(
    bindings: Res<Bindings>,
    pads: Query<(), With<Gamepad>>,
    flames: Query<(), With<Flicker>>,
    autopilot: Res<Autopilot>,
    screen: Res<State<Screen>>,
    mut winit: ResMut<WinitSettings>,
) {
    winit.unfocused_mode =
        UpdateMode::reactive_low_power(if autopilot.is_moving(&screen) { CRAWL } else { IDLE });
    winit.focused_mode = UpdateMode::reactive_low_power(match !pads.is_empty() {
        true if bindings.on_pad => WITH_PAD,
        _ if !flames.is_empty() => FLICKER_FRAME,
        true => CRAWL,
        false => IDLE,
    });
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
