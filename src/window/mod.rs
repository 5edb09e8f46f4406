//! The window. It only reads the game and sends it actions.
//!
//! `control` turns keys and clicks into changes to the [`Session`]. `draw` shows the level, and
//! `pages` the text round and over it, whenever the session has changed.

mod canvas;
mod control;
mod draw;
mod gallery;
mod lens;
mod log;
mod pages;
mod records;
mod reload;
mod replay;
mod runs;
mod sandbox;
mod saves;
mod screen;
mod session;
mod settings;
mod sprites;
mod startup;
mod theme;

use std::path::PathBuf;
use std::time::Duration;

use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::{RequestRedraw, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};
use session::Session;
use sprites::Sprites;

use crate::art::ArtFiles;
use crate::files::Error;
use crate::{Level, Rules};

#[derive(Default)]
pub(crate) struct Options {
    pub sandbox: bool,
    /// At which the sandbox opens.
    pub turn: u32,
    pub replay: Option<PathBuf>,
    pub seed: Option<u64>,
    pub level: Option<Level>,
    pub assets: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub data_dir: Option<PathBuf>,
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Keys, clicks, journeys and reloaded rules change the session.
    Input,
    /// The window's size and scale are taken.
    Measure,
    /// The viewport and the forecast follow them.
    Derive,
    /// Tiles, glyphs and text are made again if it changed.
    Draw,
}

/// Everything that can be refused is checked before the window opens.
pub(crate) fn open(options: Options) -> Result<(), Error> {
    let watched = options.assets.clone().or_else(reload::checkout_assets);
    let rules = watched.as_ref().map_or_else(|| Ok(Rules::shipped()), Rules::load)?;
    let art = watched.as_deref().map(ArtFiles::under).unwrap_or_default().decode()?;
    let session = Session::new(rules, options)?;
    startup::prepare()?;

    let window = Window {
        title: "Downhill".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 512.0, min_height: 320.0, ..default() },
        ..default()
    };
    // A turn-based game is idle most of the time. It still wakes to look for changed rules.
    let idle = UpdateMode::reactive_low_power(Duration::from_millis(400));
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(ImagePlugin::default_nearest())
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(LogPlugin { level: bevy::log::Level::ERROR, ..default() }),
    )
    .insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle })
    .insert_resource(session)
    .insert_resource(reload::Watched::new(watched))
    .configure_sets(Update, (Frame::Input, Frame::Measure, Frame::Derive, Frame::Draw).chain())
    .add_plugins((
        theme::plugin,
        canvas::plugin,
        control::plugin,
        reload::plugin,
        draw::plugin,
        pages::plugin,
    ))
    .add_systems(Update, stay_awake.in_set(Frame::Draw));
    let sprites = Sprites::new(art, &mut app.world_mut().resource_mut());
    app.insert_resource(sprites).run();
    Ok(())
}

/// Rendering runs a frame behind, so a change needs a few more frames to reach the screen.
fn stay_awake(
    session: Res<Session>,
    sprites: Res<Sprites>,
    viewport: Res<draw::Viewport>,
    motion: Res<draw::Motion>,
    window: Single<&Window>,
    mut frames: Local<u8>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let changed = session.is_changed() || sprites.is_changed() || viewport.is_changed();
    let moving = window.focused && (session.is_moving() || motion.is_playing());
    *frames = if changed || moving { 3 } else { frames.saturating_sub(1) };
    if *frames > 0 {
        redraw.write(RequestRedraw);
    }
}
