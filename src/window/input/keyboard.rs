//! Key events, in the order that they were typed.

use bevy::input::keyboard::{KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{Bindings, Command};
use super::layout::KeyboardLayout;
use super::modifiers::{Modifiers, SystemModifiers};
use crate::window::autopilot::KeyRepeat;
use crate::window::pointing::Hover;
use crate::window::schedule::{AddInputMessage, InputPhase, InputQueue, Respond};
use crate::window::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<KeyPress>().add_message::<SystemModifiers>();
    app.add_systems(
        Respond,
        (notice_key.in_set(InputPhase::Notice), translate_key.in_set(InputPhase::Translate)),
    );
}

#[derive(Message)]
pub(crate) struct KeyPress {
    /// As `keys.ron` has it.
    pub name: String,
    pub shift: bool,
    pub repeat: bool,
}

pub(super) fn read_keys(
    mut events: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut system_modifiers: MessageReader<SystemModifiers>,
    bindings: Res<Bindings>,
    time: Res<Time<Real>>,
    mut modifiers: Local<Modifiers>,
    mut layout: Local<KeyboardLayout>,
    mut queue: ResMut<InputQueue>,
) {
    let events: Vec<&KeyboardInput> = events.read().collect();
    for (place, event) in events.iter().enumerate() {
        modifiers.note(event, time.elapsed());
        if event.state.is_pressed() {
            modifiers.system = system_modifiers.read().next().map(|it| it.0).unwrap_or_default();
        }
        // Repeats pile up behind a slow frame. Only the last counts, and none once the key is up.
        let overtaken =
            event.repeat && events[place + 1..].iter().any(|later| later.key_code == event.key_code);
        let shift = modifiers.shifts(event.key_code);
        if event.state.is_pressed()
            && !overtaken
            && !modifiers.make_shortcut(&event.logical_key)
            && let Some(name) = layout.name_of(event, shift, &bindings)
        {
            queue.push(KeyPress { name, shift, repeat: event.repeat });
        }
    }
    // Afterwards, or the Alt of an Alt+Tab in this frame would stay down.
    if focus_lost.read().count() > 0 {
        *modifiers = default();
    }
}

fn notice_key(
    mut presses: MessageReader<KeyPress>,
    mut repeat: ResMut<KeyRepeat>,
    mut bindings: ResMut<Bindings>,
) {
    for press in presses.read() {
        repeat.halted &= press.repeat;
        bindings.reborrow().map_unchanged(|it| &mut it.on_pad).set_if_neq(press.name.starts_with("Pad"));
    }
}

fn translate_key(
    mut presses: MessageReader<KeyPress>,
    bindings: Res<Bindings>,
    screen: Res<State<Screen>>,
    repeat: Res<KeyRepeat>,
    mut hover: ResMut<Hover>,
    mut commands: MessageWriter<Command>,
) {
    for press in presses.read() {
        let Some(command) = bindings.command(&press.name, press.shift) else { continue };
        let repeatable = match (screen.get(), command) {
            (Screen::Play, Command::Rewind | Command::ScrollUp | Command::ScrollDown) => true,
            (Screen::Play, Command::Raise | Command::Lower) => true,
            (Screen::Play, Command::Move(_) | Command::Wait | Command::ZoomIn | Command::ZoomOut) => {
                !repeat.halted
            }
            (Screen::ConfirmStep(..) | Screen::Recap, _) => false,
            _ => matches!(command, Command::Move(_)),
        };
        if !press.repeat || repeatable {
            // Someone at the keyboard is not pointing at wherever the mouse was left.
            hover.set_if_neq(Hover(None));
            commands.write(command);
        }
    }
}
