//! A gamepad, from Bevy's raw events.

use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::prelude::GamepadButton::*;
use bevy::prelude::*;

use super::ROOM;
use crate::window::Options;
use crate::window::screen::Screen;
use crate::window::testing::TestWindow;

struct Pad(TestWindow, Entity);

impl Pad {
    fn on(mut window: TestWindow) -> Self {
        let pad = window.world_mut().spawn_empty().id();
        let connected =
            GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
        window.world_mut().write_message(GamepadConnectionEvent::new(pad, connected));
        window.update();
        Self(window, pad)
    }

    fn set(&mut self, button: GamepadButton, value: f32) -> &mut Self {
        let event = RawGamepadButtonChangedEvent::new(self.1, button, value);
        self.0.world_mut().write_message(RawGamepadEvent::Button(event));
        self.0.pass(16);
        self
    }

    fn tap(&mut self, buttons: &[GamepadButton]) -> &mut Self {
        for &button in buttons.iter() {
            self.set(button, 1.0).set(button, 0.0);
        }
        self
    }

    fn flick(&mut self, x: f32, y: f32) -> (i32, i32) {
        for (x, y) in [(x, y), (0.0, 0.0)] {
            for (axis, value) in [(GamepadAxis::LeftStickX, x), (GamepadAxis::LeftStickY, y)] {
                let event = RawGamepadAxisChangedEvent::new(self.1, axis, value);
                self.0.world_mut().write_message(RawGamepadEvent::Axis(event));
            }
            self.0.pass(16);
        }
        self.0.game().view().player_at().into()
    }
}

#[test]
fn a_diagonal_needs_the_bumper_and_a_sloppy_push_is_straight_or_nothing() {
    let mut pad = Pad::on(TestWindow::playing(ROOM));
    assert_eq!([(0.3, 0.0), (0.7, 0.7), (0.9, 0.35)].map(|(x, y)| pad.flick(x, y)), [(2, 2), (2, 2), (3, 2)]);
    pad.set(LeftTrigger, 1.0);
    assert_eq!([(1.0, 0.0), (-0.7, 0.7)].map(|(x, y)| pad.flick(x, y)), [(3, 2), (2, 1)]);
}

#[test]
fn a_held_direction_repeats_after_a_pause() {
    let mut pad = Pad::on(TestWindow::playing("@........."));
    pad.set(DPadRight, 1.0);
    let turns = [100, 300, 150].map(|pause| {
        pad.0.pass(pause);
        pad.0.game().turn()
    });
    assert_eq!(turns, [1, 2, 3]);
}

#[test]
fn a_run_is_played_from_the_title_to_the_recap_and_the_prompts_name_buttons() {
    let mut pad = Pad::on(TestWindow::open(Options::default()));
    assert!(pad.tap(&[DPadDown, DPadUp]).0.says("Up, Down and A."));
    assert_eq!(*pad.tap(&[South, South]).0.screen(), Screen::Play);
    assert!(pad.tap(&[RightTrigger2, South]).0.says("A or a click throws, RB next target, B cancels."));
    assert_eq!(
        pad.tap(&[East]).set(LeftTrigger2, 1.0).tap(&[South]).set(LeftTrigger2, 0.0).0.game().turn(),
        1
    );
    assert_eq!(*pad.tap(&[North]).0.screen(), Screen::Inventory(None));
    assert_eq!(*pad.tap(&[East, Start, DPadUp, South, DPadDown, South]).0.screen(), Screen::Recap);
}

#[test]
fn a_command_with_no_button_is_in_the_list() {
    let mut pad = Pad::on(TestWindow::playing("@'."));
    assert!(pad.tap(&[South]).0.says("close a door"));
    assert_eq!(pad.tap(&[DPadDown, DPadDown, South]).0.game().turn(), 1, "the third is to wait");
}

#[test]
fn what_was_pressed_while_the_window_slept_out_of_focus_plays_no_turn() {
    let mut pad = Pad::on(TestWindow::playing("@...."));
    let focus = |pad: &mut Pad, is_focused| {
        let world = pad.0.world_mut();
        world.query::<&mut Window>().single_mut(world).unwrap().focused = is_focused;
    };
    focus(&mut pad, false);
    pad.0.pass(16);
    for (button, value) in [(DPadRight, 1.0), (DPadRight, 0.0), (LeftThumb, 1.0), (LeftThumb, 0.0)] {
        let event = RawGamepadButtonChangedEvent::new(pad.1, button, value);
        pad.0.world_mut().write_message(RawGamepadEvent::Button(event));
    }
    focus(&mut pad, true);
    for _ in 0..3 {
        pad.0.pass(16);
    }
    assert_eq!(pad.0.game().turn(), 0);
    assert_eq!(pad.tap(&[DPadRight]).0.game().turn(), 1);
}
