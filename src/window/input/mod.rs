//! Input. Keys and clicks become commands, and the screen that is up decides what each means.

mod again;
mod aiming;
mod bindings;
mod clicks;
mod gamepad;
mod inspecting;
mod keyboard;
mod layout;
mod menu_item;
mod modifiers;
mod pace;
mod playing;
mod pointer;
#[cfg(test)]
mod tests;
mod turns;
mod wheel;

use bevy::prelude::*;
pub(super) use bindings::{Bindings, Command};
pub(super) use gamepad::HeldDirection;
pub(super) use keyboard::KeyPress;
pub(super) use menu_item::MenuItem;
pub(super) use modifiers::plugin as system_modifiers_plugin;
pub(super) use pace::Tick;
pub(super) use pointer::Mouse;
pub(super) use turns::TurnTime;
#[cfg(test)]
pub(super) use turns::Turns;

use super::schedule::{AddInputMessage, Frame, respond_to_queue};

pub(super) fn plugin(app: &mut App) {
    app.add_input_message::<Command>().init_resource::<HeldDirection>();
    app.add_plugins((keyboard::plugin, pointer::plugin, clicks::plugin, menu_item::plugin, pace::plugin));
    app.add_plugins((inspecting::plugin, playing::plugin, aiming::plugin, again::plugin, turns::plugin));
    let input = (
        keyboard::read_keys,
        gamepad::read_pads,
        respond_to_queue,
        pointer::read_pointer,
        respond_to_queue,
        pace::play_on,
    );
    app.add_systems(Update, input.chain().in_set(Frame::Input));
}
