//! Follows a pad's state through the kernel's events, and says which controls have changed.

use std::collections::{BTreeMap, BTreeSet};

use bevy::input::gamepad::GamepadInput;
use evdev::{EventSummary, InputEvent, SynchronizationCode};

use super::layout::PadLayout;

/// Values are rounded to this many steps, so that a trembling stick does not keep the window awake.
const STEPS: f32 = 20.0;
const DEAD_ZONE: f32 = 0.2;

/// By the kernel's codes.
#[derive(Clone, Default)]
pub(super) struct RawState {
    pub pressed: BTreeSet<u16>,
    pub axes: BTreeMap<u16, i32>,
}

pub(super) struct Tracker {
    layout: PadLayout,
    raw: RawState,
    /// As last reported, in the layout's order.
    values: Vec<f32>,
    /// The kernel's buffer overflowed, so the events since the last report cannot be trusted.
    has_lost_events: bool,
}

impl Tracker {
    pub fn new(layout: PadLayout, raw: RawState) -> Self {
        Self { values: vec![0.0; layout.read(&raw).len()], layout, raw, has_lost_events: false }
    }

    /// Returns the controls that changed, at the end of each report. `ask_device` gives the true state.
    pub fn take(
        &mut self,
        event: InputEvent,
        ask_device: impl FnOnce() -> Option<RawState>,
    ) -> Vec<(GamepadInput, f32)> {
        match event.destructure() {
            EventSummary::Key(_, key, 0) => _ = self.raw.pressed.remove(&key.0),
            EventSummary::Key(_, key, _) => _ = self.raw.pressed.insert(key.0),
            EventSummary::AbsoluteAxis(_, axis, value) => _ = self.raw.axes.insert(axis.0, value),
            EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => {
                self.has_lost_events = true;
            }
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => {
                if std::mem::take(&mut self.has_lost_events) {
                    self.raw = ask_device().unwrap_or_default();
                }
                return self.changes();
            }
            _ => {}
        }
        Vec::new()
    }

    fn changes(&mut self) -> Vec<(GamepadInput, f32)> {
        let mut changes = Vec::new();
        for ((control, value), last) in self.layout.read(&self.raw).into_iter().zip(&mut self.values) {
            let value = if value.abs() < DEAD_ZONE { 0.0 } else { (value * STEPS).round() / STEPS };
            if value != *last {
                *last = value;
                changes.push((control, value));
            }
        }
        changes
    }
}
