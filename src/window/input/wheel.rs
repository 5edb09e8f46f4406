//! A wheel's notches and a trackpad's swipes, as whole steps.

use std::time::Duration;

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};

const PIXELS_A_STEP: f32 = 60.0;
/// A pause this long ends a swipe.
const PAUSE: Duration = Duration::from_millis(250);
/// A swipe glides on long after the fingers lift. That suits a list, but not the zoom.
const STEPS_A_SWIPE: u32 = 2;
const MOST_STEPS_AN_EVENT: f32 = 20.0;

#[derive(Clone, Copy)]
pub(crate) struct WheelStep {
    pub up: bool,
    pub is_gliding: bool,
}

#[derive(Default)]
pub(super) struct Wheel {
    /// The part of a step that is left over.
    turned: f32,
    /// Of this swipe.
    steps: u32,
    last_turned: Duration,
}

impl Wheel {
    pub fn turn(
        &mut self,
        event: &MouseWheel,
        density: f32,
        now: Duration,
    ) -> impl Iterator<Item = WheelStep> {
        if now - self.last_turned > PAUSE || self.turned * event.y < 0.0 {
            *self = Self::default();
        }
        let is_swipe = event.unit == MouseScrollUnit::Pixel || event.y.fract() != 0.0;
        let steps =
            if event.unit == MouseScrollUnit::Pixel { event.y / density / PIXELS_A_STEP } else { event.y };
        self.turned += steps.clamp(-MOST_STEPS_AN_EVENT, MOST_STEPS_AN_EVENT);
        let (up, first) = (self.turned > 0.0, self.steps);
        self.steps += self.turned.abs() as u32;
        (self.turned, self.last_turned) = (self.turned.fract(), now);
        (first..self.steps).map(move |nth| WheelStep { up, is_gliding: is_swipe && nth >= STEPS_A_SWIPE })
    }
}
