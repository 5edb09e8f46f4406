//! Clicks, wheels and trackpads.

use bevy::input::ButtonState;
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::ROOM;
use crate::field::Cell;
use crate::player::sighting;
use crate::window::input::{Command, MenuItem};
use crate::window::level::Zoom;
use crate::window::screen::Screen;
use crate::window::testing::TestWindow;

fn click(window: &mut TestWindow, after: u64) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let click = MouseButtonInput { button: MouseButton::Left, state, window: Entity::PLACEHOLDER };
        window.world_mut().write_message(WindowEvent::MouseButtonInput(click));
    }
    window.pass(after);
}

#[test]
fn a_click_strikes_a_monster_within_reach_and_looks_at_one_beyond() {
    for (row, strikes) in [("@z", true), ("@.z", true), ("@..z", false)] {
        let mut window =
            TestWindow::playing(&format!("(legend: {{'@': Player(carries: {{\"spear\": 1}})}})\n{row}"));
        window.point_at(Cell::new(row.len() as i32 - 1, 0));
        click(&mut window, 0);
        assert_eq!(sighting::sightings(window.game().view(), false)[0].health.is_hurt(), strikes, "{row}");
    }
}

#[test]
fn a_double_click_on_a_menu_does_not_fall_through() {
    let mut window = TestWindow::playing(ROOM);
    window.point_at(Cell::new(3, 2));
    window.send(Command::Back);
    let button = window.world_mut().spawn((Interaction::Pressed, MenuItem::Command(Command::Back))).id();
    click(&mut window, 0);
    window.world_mut().despawn(button);
    click(&mut window, 150);
    assert_eq!((window.screen(), window.game().turn()), (&Screen::Play, 0));
    click(&mut window, 900);
    assert_eq!(window.game().turn(), 1);
}

#[test]
fn a_notch_zooms_one_level_and_a_swipe_at_most_two() {
    use MouseScrollUnit::{Line, Pixel};
    for (unit, y, events, levels) in
        [(Line, 1.0, 3, 3), (Line, 0.25, 4, 1), (Pixel, 4.0, 3, 0), (Pixel, 25.0, 40, 2)]
    {
        let mut window = TestWindow::playing(ROOM);
        window.point_at(Cell::new(2, 2));
        for _ in 0..events {
            let turn = MouseWheel { unit, x: 0.0, y, window: Entity::PLACEHOLDER, phase: TouchPhase::Moved };
            window.world_mut().write_message(WindowEvent::MouseWheel(turn));
            window.pass(16);
        }
        assert_eq!(window.get::<Zoom>().0, levels, "{events} of {y} {unit:?}");
    }
}
