//! A gamepad's buttons and stick, as key presses.

use std::time::Duration;

use bevy::prelude::*;

use super::keyboard::KeyPress;
use crate::window::schedule::InputQueue;

const BUTTONS: [(GamepadButton, &str); 10] = [
    (GamepadButton::South, "PadA"),
    (GamepadButton::East, "PadB"),
    (GamepadButton::West, "PadX"),
    (GamepadButton::North, "PadY"),
    (GamepadButton::RightTrigger, "PadRB"),
    (GamepadButton::RightTrigger2, "PadRT"),
    (GamepadButton::LeftThumb, "PadLS"),
    (GamepadButton::RightThumb, "PadRS"),
    (GamepadButton::Select, "PadSelect"),
    (GamepadButton::Start, "PadStart"),
];
const SHIFT: GamepadButton = GamepadButton::LeftTrigger2;
/// While it is held only diagonals count, and otherwise none does.
const DIAGONALS: GamepadButton = GamepadButton::LeftTrigger;

/// The stick counts from the first of these, and is let go under the second.
const PUSHED: f32 = 0.7;
const RELEASED: f32 = 0.4;
/// The lesser of its two leans, as a share of the greater, up to which a push is straight.
const STRAIGHT: f32 = 0.5;

const FIRST_REPEAT: Duration = Duration::from_millis(350);
const LATER_REPEATS: Duration = Duration::from_millis(130);

/// The direction that is being held, and when it next repeats.
#[derive(Resource, Default)]
pub(crate) struct HeldDirection(Option<(IVec2, Duration)>);

impl HeldDirection {
    pub fn is_held(&self) -> bool {
        self.0.is_some()
    }
}

/// With y up. `None` once it is let go.
fn lean(pad: &Gamepad, is_held: bool) -> Option<Vec2> {
    // A tap may begin and end within one frame.
    let down = |button| f32::from(pad.pressed(button) || pad.just_pressed(button));
    let cross = Vec2::new(
        down(GamepadButton::DPadRight) - down(GamepadButton::DPadLeft),
        down(GamepadButton::DPadUp) - down(GamepadButton::DPadDown),
    );
    [cross, pad.left_stick()]
        .into_iter()
        .find(|lean| lean.length() >= if is_held { RELEASED } else { PUSHED })
}

fn direction(lean: Vec2, diagonals: bool) -> Option<IVec2> {
    let least = STRAIGHT * lean.abs().max_element();
    let way = Vec2::select(lean.abs().cmpgt(Vec2::splat(least)), lean.signum(), Vec2::ZERO).as_ivec2();
    (diagonals == (way.x != 0 && way.y != 0)).then_some(way)
}

pub(super) fn read_pads(
    pads: Query<&Gamepad>,
    window: Single<&Window>,
    time: Res<Time<Real>>,
    mut held: ResMut<HeldDirection>,
    mut was_away: Local<bool>,
    mut queue: ResMut<InputQueue>,
) {
    // The first frame back brings all that was pressed for another window, since this one slept.
    if std::mem::replace(&mut *was_away, !window.focused) || !window.focused {
        held.0 = None;
        return;
    }
    let now = time.elapsed();
    let mut press = |pad: &Gamepad, name: String, repeat: bool| {
        queue.push(KeyPress { name, shift: pad.pressed(SHIFT), repeat });
    };
    match pads.iter().find_map(|pad| Some((pad, lean(pad, held.0.is_some())?))) {
        None => held.0 = None,
        Some((pad, lean)) => {
            let way = direction(lean, pad.pressed(DIAGONALS));
            // A thumb that rolls to another direction waits for the repeat, or it would step on its way.
            if let Some(way) = way
                && held.0.is_none_or(|(_, due)| now >= due)
            {
                let repeat = held.0.is_some_and(|(last, _)| last == way);
                let vertical = ["Down", "", "Up"][(way.y + 1) as usize];
                press(pad, format!("Pad{vertical}{}", ["Left", "", "Right"][(way.x + 1) as usize]), repeat);
                held.0 = Some((way, now + if repeat { LATER_REPEATS } else { FIRST_REPEAT }));
            }
        }
    }
    for pad in &pads {
        let pressed = BUTTONS.into_iter().filter(|&(button, _)| pad.just_pressed(button));
        for (_, name) in pressed {
            press(pad, name.into(), false);
        }
    }
}
