//! Mock pads, from the kernel's events to Bevy's controls.

use std::path::Path;

use bevy::input::gamepad::GamepadButton::*;
use bevy::input::gamepad::{GamepadAxis, GamepadInput};
use evdev::{AbsoluteAxisCode as Axis, EventType, InputEvent, SynchronizationCode as Sync};

use super::Inbox;
use super::layout::{AxisRange, Hardware, MAPPINGS, PadLayout, id_of};
use super::tracker::{RawState, Tracker};

const XBOX_360: [u16; 4] = [3, 0x045e, 0x028e, 0x0110];
const LOGITECH_DUAL_ACTION: [u16; 4] = [3, 0x046d, 0xc216, 0x0110];
const UNLISTED: [u16; 4] = [3, 0xf00d, 0xf00d, 1];
const XBOX_KEYS: [u16; 11] = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
const STICK_X: GamepadInput = GamepadInput::Axis(GamepadAxis::LeftStickX);

struct Mock {
    tracker: Tracker,
    /// What the device would say if asked.
    state: RawState,
}

impl Mock {
    /// Each axis runs from 0 to 200 and rests at the value given. It has a hat too.
    fn new(id: [u16; 4], keys: impl IntoIterator<Item = u16>, resting: &[(u16, i32)]) -> Self {
        let analogue =
            resting.iter().map(|&(code, _)| AxisRange { code, least: 0, most: 200, is_filtered: true });
        let hat = [16, 17].map(|code| AxisRange { code, least: -1, most: 1, is_filtered: false });
        let hardware = Hardware { id, keys: keys.into_iter().collect(), axes: analogue.chain(hat).collect() };
        let state = RawState { axes: resting.iter().copied().collect(), ..RawState::default() };
        Self { tracker: Tracker::new(PadLayout::of(&hardware, "").unwrap(), state.clone()), state }
    }

    fn xbox(id: [u16; 4]) -> Self {
        Self::new(id, XBOX_KEYS, &[(0, 100), (1, 100), (2, 0), (3, 100), (4, 100), (5, 0)])
    }

    fn report(&mut self, kind: EventType, code: u16, value: i32) -> Vec<(GamepadInput, f32)> {
        let end = InputEvent::new(EventType::SYNCHRONIZATION.0, Sync::SYN_REPORT.0, 0);
        let events = [InputEvent::new(kind.0, code, value), end];
        events.into_iter().flat_map(|event| self.tracker.take(event, || Some(self.state.clone()))).collect()
    }

    fn lean(&mut self, axis: Axis, value: i32) -> Vec<(GamepadInput, f32)> {
        self.report(EventType::ABSOLUTE, axis.0, value)
    }
}

#[test]
fn an_xbox_pad_reads_the_same_from_the_list_and_by_the_kernels_rules() {
    for id in [XBOX_360, UNLISTED] {
        let mut pad = Mock::xbox(id);
        assert_eq!(pad.report(EventType::KEY, 0x133, 1), [(West.into(), 1.0)]);
        assert_eq!(pad.lean(Axis::ABS_Z, 200), [(LeftTrigger2.into(), 1.0)]);
        assert_eq!(pad.lean(Axis::ABS_HAT0X, 1), [(DPadRight.into(), 1.0)]);
        assert_eq!(pad.lean(Axis::ABS_Y, 0), [(GamepadAxis::LeftStickY.into(), 1.0)]);
        assert_eq!(pad.lean(Axis::ABS_X, 108), [], "a trembling stick is no news");
    }
}

#[test]
fn a_right_stick_on_z_is_never_read_as_triggers() {
    let sticks = [(0, 100), (1, 100), (2, 100), (5, 100)];
    let listed = (Mock::new(LOGITECH_DUAL_ACTION, 0x120..0x12c, &sticks), 0x126);
    for (mut pad, trigger) in [listed, (Mock::new(UNLISTED, 0x130..0x13c, &sticks), 0x138)] {
        assert_eq!([pad.lean(Axis::ABS_Z, 200), pad.lean(Axis::ABS_RZ, 200)], [[], []]);
        assert_eq!(pad.report(EventType::KEY, trigger, 1), [(LeftTrigger2.into(), 1.0)]);
    }
}

#[test]
fn no_listed_pad_with_its_right_stick_on_axis_2_has_that_press_anything() {
    let pads: Vec<_> = MAPPINGS
        .lines()
        .filter(|line| line.contains("rightx:a2,") && line.matches("a2").count() == 1)
        .filter_map(id_of)
        .collect();
    let is_only_line = |id: &[u16; 4]| MAPPINGS.lines().filter(|line| id_of(line) == Some(*id)).count() == 1;
    assert!(pads.len() > 200);
    for id in pads.into_iter().filter(is_only_line) {
        let mut pad = Mock::new(id, 0x120..0x140, &Vec::from_iter((0..8).map(|code| (code, 100))));
        pad.lean(Axis::ABS_Z, 100);
        assert_eq!(pad.lean(Axis::ABS_Z, 200), [], "{id:x?}");
    }
}

#[test]
fn a_stick_whose_release_was_dropped_is_let_go() {
    let mut pad = Mock::xbox(XBOX_360);
    assert_eq!(pad.lean(Axis::ABS_X, 200), [(STICK_X, 1.0)]);
    assert_eq!(pad.report(EventType::SYNCHRONIZATION, Sync::SYN_DROPPED.0, 0), [(STICK_X, 0.0)]);
}

#[test]
fn a_pad_that_plays_another_game_neither_wakes_the_window_nor_piles_up() {
    let (inbox, pad) = (Inbox::default(), Path::new("pad"));
    for value in [1.0, -1.0, 0.0] {
        assert!(!inbox.post(pad, vec![(STICK_X, value)]));
    }
    assert_eq!(inbox.lock().pads[pad], [(STICK_X, 0.0)]);
    inbox.lock().is_focused = true;
    assert!(inbox.post(pad, vec![(STICK_X, 1.0)]) && !inbox.post(pad, Vec::new()));
}
