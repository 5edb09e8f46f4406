//! The mouse's events, in terms of cells and buttons.

use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::menu_item::MenuItem;
use crate::field::Cell;
use crate::window::level::Viewport;
use crate::window::run::CurrentGame;
use crate::window::schedule::{AddStepMessage, InputQueue};

pub(super) fn plugin(app: &mut App) {
    app.add_step_message::<Mouse>();
}

/// A cell is `None` off the level.
#[derive(Message, Clone, Copy)]
pub(crate) enum Mouse {
    Moved(Option<Cell>),
    LeftPressed(Cell),
    RightPressed(Option<Cell>),
    Released,
    Wheel { up: bool, over_panel: bool },
}

/// Moves and clicks are read as one stream, so a click lands where the pointer was at the time.
pub(super) fn read_pointer(
    viewport: Res<Viewport>,
    game: Res<CurrentGame>,
    buttons: Query<(&Interaction, &MenuItem)>,
    mut events: MessageReader<WindowEvent>,
    mut at: Local<Option<Vec2>>,
    mut queue: ResMut<InputQueue>,
) {
    let mut turned = 0.0;
    for event in events.read() {
        match event {
            WindowEvent::CursorMoved(moved) => *at = Some(moved.position),
            WindowEvent::CursorLeft(_) => *at = None,
            WindowEvent::MouseWheel(wheel) => turned += wheel.y,
            _ => {}
        }
        let cell = at.and_then(|point| viewport.cell_under(point)).filter(|&cell| game.area().contains(cell));
        match event {
            WindowEvent::CursorMoved(_) | WindowEvent::CursorLeft(_) => queue.push(Mouse::Moved(cell)),
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let button = buttons.iter().find(|(interaction, _)| **interaction != Interaction::None);
                match (click.button, button, cell) {
                    (MouseButton::Left, Some((_, item)), _) => queue.push(item.clone()),
                    (MouseButton::Left, None, Some(cell)) => queue.push(Mouse::LeftPressed(cell)),
                    (MouseButton::Right, ..) => queue.push(Mouse::RightPressed(cell)),
                    _ => {}
                }
            }
            WindowEvent::MouseButtonInput(_) => queue.push(Mouse::Released),
            _ => {}
        }
    }
    if turned != 0.0 {
        let over_panel = at.is_some_and(|point| viewport.cell_under(point).is_none());
        queue.push(Mouse::Wheel { up: turned > 0.0, over_panel });
    }
}
