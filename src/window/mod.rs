//! The window. It only reads the game and sends it actions.
//!
//! The files here hold what every part shares, and `launch` ties the parts together. A folder uses
//! only those before it: `storage`, `sound`, `level`, `input`, `sandbox`, `puzzle`, `replay`, `hud`, `menus`.

mod aids;
mod app_icon;
mod autopilot;
mod canvas;
mod frames;
mod hud;
mod icons;
mod input;
mod launch;
mod letters;
mod level;
#[cfg(target_os = "linux")]
mod linux_pads;
mod log;
mod menus;
mod missing_letters;
mod pointing;
mod puzzle;
mod redraw;
mod replay;
mod run;
mod sandbox;
mod schedule;
mod screen;
mod signals;
mod sound;
mod sprites;
mod startup;
mod storage;
mod story;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

mod theme;
mod waker;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::WindowResizeConstraints;
use launch::Launch;
pub(crate) use launch::Options;
use sprites::Sprites;
use waker::Waker;

use crate::art::ArtFiles;
use crate::files::Error;
use crate::sounds::SoundFiles;

/// All that runs without a display.
fn plugin(app: &mut App) {
    app.init_resource::<Waker>();
    app.add_plugins((schedule::plugin, screen::plugin, run::plugin, log::plugin, letters::plugin));
    app.add_plugins((
        aids::plugin,
        story::plugin,
        frames::plugin,
        autopilot::plugin,
        pointing::plugin,
        canvas::plugin,
    ));
    app.add_plugins((storage::plugin, sound::plugin, level::plugin, input::plugin));
    app.add_plugins((sandbox::plugin, puzzle::plugin, replay::plugin, hud::plugin, menus::plugin));
}

/// Everything that can be refused is checked before the window opens.
pub(crate) fn open(options: Options) -> Result<AppExit, Error> {
    let launch = Launch::prepare(options, storage::checkout_assets())?;
    let watched = launch.watched.clone();
    let art = ArtFiles::under(&watched.all_folders()).decode()?;
    let sounds = SoundFiles::under(&watched.all_folders()).read()?;
    startup::prepare()?;

    let window = Window {
        title: "Downhill".into(),
        // A Linux desktop finds the game's icon by this name.
        name: Some("downhill".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 512.0, min_height: 320.0, ..default() },
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .build()
            .disable::<TerminalCtrlCHandlerPlugin>()
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(AssetPlugin { watch_for_changes_override: Some(false), ..default() })
            .set(ImagePlugin::default_nearest())
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    );
    app.add_plugins((plugin, theme::plugin, level::render_plugin, redraw::plugin));
    app.add_plugins((
        app_icon::plugin,
        missing_letters::plugin,
        sound::speaker_plugin,
        signals::plugin,
        input::system_modifiers_plugin,
    ));
    #[cfg(target_os = "linux")]
    app.add_plugins(linux_pads::plugin);
    #[cfg(not(target_os = "linux"))]
    app.add_plugins(bevy_gilrs::GilrsPlugin);
    launch.install(app.world_mut());
    let sprites = Sprites::new(art, &mut app.world_mut().resource_mut());
    watched.keep_looking(app.world().resource::<Waker>().clone());
    Ok(app.insert_resource(sprites).insert_resource(sounds).run())
}
