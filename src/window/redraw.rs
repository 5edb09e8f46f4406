//! When frames are drawn. A turn-based game is idle most of the time.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

use super::autopilot::Autopilot;
use super::hud::{Fit, Herald};
use super::input::{Bindings, HeldDirection};
use super::level::{Breath, FLICKER_FRAME, Flicker, Motion, Viewport};
use super::pointing::Pointing;
use super::schedule::{Frame, InputQueue};
use super::screen::Screen;
use super::storage::Settings;

/// The window sleeps until there is input, or a [`Waker`](super::waker::Waker) wakes it. This must be
/// finite: Bevy would let `Duration::MAX` overflow, and keep the last wait, which has expired.
const IDLE: Duration = Duration::from_secs(24 * 60 * 60);
/// For turns that pass by themselves out of focus, and for a gamepad that has been put down.
const CRAWL: Duration = Duration::from_millis(400);
/// For a gamepad in use.
const WITH_PAD: Duration = Duration::from_millis(16);
/// Flames and creatures stand still once the player has done nothing for this long.
const ATTENTION: Duration = Duration::from_secs(10);
/// On Linux a pad wakes the window. Elsewhere gilrs must be asked.
const PADS_ARE_POLLED: bool = cfg!(not(target_os = "linux"));

pub(super) fn plugin(app: &mut App) {
    let idle = UpdateMode::reactive_low_power(IDLE);
    app.insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle });
    app.add_systems(Update, (stay_awake, choose_wait).in_set(Frame::Draw));
}

fn choose_wait(
    bindings: Res<Bindings>,
    pads: Query<(), With<Gamepad>>,
    held: Res<HeldDirection>,
    stirring: Query<(), Or<(With<Flicker>, With<Breath>)>>,
    settings: Res<Settings>,
    autopilot: Res<Autopilot>,
    screen: Res<State<Screen>>,
    queue: Res<InputQueue>,
    time: Res<Time<Real>>,
    mut last_input: Local<Duration>,
    mut winit: ResMut<WinitSettings>,
) {
    if queue.is_changed() {
        *last_input = time.elapsed();
    }
    let polls_pad = PADS_ARE_POLLED && !pads.is_empty();
    let in_focus = if held.is_held() || (polls_pad && bindings.on_pad) {
        WITH_PAD
    } else if !stirring.is_empty() && !settings.reduced_motion && time.elapsed() - *last_input < ATTENTION {
        FLICKER_FRAME
    } else if polls_pad {
        CRAWL
    } else {
        IDLE
    };
    let out_of_focus = if autopilot.is_moving(&screen) { CRAWL } else { IDLE };
    winit.focused_mode = UpdateMode::reactive_low_power(in_focus);
    winit.unfocused_mode = UpdateMode::reactive_low_power(out_of_focus);
}

/// Rendering runs a frame behind, so a change needs a few more frames to reach the screen.
fn stay_awake(
    queue: Res<InputQueue>,
    viewport: Res<Viewport>,
    motion: Res<Motion>,
    herald: Res<Herald>,
    pointing: Pointing,
    measured: Query<(), Changed<Fit>>,
    window: Single<&Window>,
    mut frames: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let changed = queue.is_changed() || viewport.is_changed() || !measured.is_empty();
    let moving = window.focused && (pointing.is_moving() || motion.is_playing()) || herald.is_playing();
    *frames = if changed || moving { 3 } else { frames.saturating_sub(1) };
    if *frames > 0 {
        redraw.write(RequestRedraw);
    }
}
