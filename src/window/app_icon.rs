//! The window's icon, which Bevy leaves to winit.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

const ICON: &[u8] = include_bytes!("../../assets/window/icon.png");

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// Winit's windows belong to the main thread, and the marker keeps this system there.
fn set_icon(_: NonSendMarker) {
    let picture = image::load_from_memory(ICON).expect("the icon is a PNG picture").into_rgba8();
    let (width, height) = picture.dimensions();
    let icon = Icon::from_rgba(picture.into_raw(), width, height).ok();
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(icon.clone());
        }
    });
}
