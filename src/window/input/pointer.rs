//! The mouse's events, in terms of cells and buttons.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::menu_item::MenuItem;
use super::wheel::{Wheel, WheelStep};
use crate::field::Cell;
use crate::window::frames::Framed;
use crate::window::level::Viewport;
use crate::window::run::CurrentGame;
use crate::window::schedule::{AddInputMessage, InputPhase, InputQueue, Respond};
use crate::window::screen::Screen;

/// Two clicks this close in time, and in the system's pixels, are a double click.
const DOUBLE_CLICK: (Duration, f32) = (Duration::from_millis(500), 6.0);

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<Mouse>().add_input_message::<Click>();
    app.add_systems(Respond, pass_click_on.in_set(InputPhase::Notice));
}

#[derive(Message)]
struct Click {
    button: Option<MenuItem>,
    cell: Option<Cell>,
    is_double: bool,
}

/// A cell is `None` off the level.
#[derive(Message, Clone, Copy)]
pub(crate) enum Mouse {
    Moved(Option<Cell>),
    LeftPressed(Cell),
    RightPressed(Option<Cell>),
    Released,
    Wheel { step: WheelStep, over_panel: bool },
}

/// Moves and clicks are read as one stream, so a click lands where the pointer was at the time.
pub(super) fn read_pointer(
    viewport: Res<Viewport>,
    game: Res<CurrentGame>,
    buttons: Query<(&Interaction, &MenuItem)>,
    panels: Query<(&ComputedNode, &UiGlobalTransform), With<Framed>>,
    mut events: MessageReader<WindowEvent>,
    time: Res<Time<Real>>,
    mut at: Local<Option<Vec2>>,
    mut last_click: Local<Option<(Duration, Vec2)>>,
    mut wheel: Local<Wheel>,
    mut queue: ResMut<InputQueue>,
) {
    let now = time.elapsed();
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => *at = Some(moved.position),
            WindowEvent::CursorLeft(_) => *at = None,
            _ => {}
        }
        let over_panel = at.is_some_and(|point| {
            panels.iter().any(|(node, place)| node.contains_point(*place, point * viewport.canvas.density))
        });
        let cell = at
            .map(|point| viewport.cell_under(point))
            .filter(|&cell| !over_panel && game.area().contains(cell));
        match event {
            WindowEvent::CursorMoved(_) | WindowEvent::CursorLeft(_) => queue.push(Mouse::Moved(cell)),
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let button = buttons.iter().find(|(interaction, _)| **interaction != Interaction::None);
                if click.button == MouseButton::Left {
                    let point = at.unwrap_or_default();
                    let is_double = last_click.replace((now, point)).is_some_and(|(then, there)| {
                        now - then <= DOUBLE_CLICK.0 && there.distance(point) <= DOUBLE_CLICK.1
                    });
                    queue.push(Click { button: button.map(|(_, item)| item.clone()), cell, is_double });
                } else if click.button == MouseButton::Right {
                    queue.push(Mouse::RightPressed(cell));
                }
            }
            WindowEvent::MouseWheel(turn) => {
                for step in wheel.turn(turn, viewport.canvas.density, now) {
                    queue.push(Mouse::Wheel { step, over_panel });
                }
            }
            WindowEvent::MouseButtonInput(_) => queue.push(Mouse::Released),
            _ => {}
        }
    }
}

/// The second half of a double click was meant for the screen that the first half closed.
fn pass_click_on(
    mut clicks: MessageReader<Click>,
    screen: Res<State<Screen>>,
    mut meant_for: Local<Screen>,
    mut queue: ResMut<InputQueue>,
) {
    let Some(click) = clicks.read().last().filter(|it| !it.is_double || *screen == *meant_for) else {
        return;
    };
    *meant_for = screen.get().clone();
    match (&click.button, click.cell) {
        (Some(item), _) => queue.push_next(item.clone()),
        (None, Some(cell)) => queue.push_next(Mouse::LeftPressed(cell)),
        (None, None) => {}
    }
}
