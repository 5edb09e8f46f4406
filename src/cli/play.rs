//! The commands that open the window: `downhill` alone, `sandbox` and `replay`.

use std::path::PathBuf;

use clap::Args;

use super::{Common, Failure};
use crate::populate::FloorRequest;

#[derive(Args)]
pub(super) struct Play {
    /// Write a line of `sim --json` to this file for each turn
    #[arg(long, global = true, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Where saves, recordings, scores and settings are kept [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(Args, Default)]
pub(super) struct Sandbox {
    /// A level file, a scene or a Moving AI map [default: the gallery]
    file: Option<PathBuf>,
    /// One of the built-in scenes that `downhill test` runs
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "level"])]
    scene: Option<String>,
    #[command(flatten)]
    floor: FloorRequest,
    /// Open it after this many turns
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=10_000))]
    turn: u32,
}

pub(super) enum Opening {
    Game,
    Sandbox(Sandbox),
    Replay(PathBuf),
}

impl Play {
    pub fn is_given(&self) -> bool {
        self.trace.is_some() || self.data_dir.is_some()
    }
}

pub(super) fn run(play: Play, common: &Common, opening: Opening) -> Result<(), Failure> {
    match opening {
        Opening::Game => open(play, common, None, None),
        Opening::Sandbox(sandbox) => open(play, common, Some(sandbox), None),
        Opening::Replay(recording) => open(play, common, None, Some(recording)),
    }
}

#[cfg(feature = "window")]
fn open(
    play: Play,
    common: &Common,
    sandbox: Option<Sandbox>,
    replay: Option<PathBuf>,
) -> Result<(), Failure> {
    let (sandbox, Sandbox { file, scene, floor, turn }) = (sandbox.is_some(), sandbox.unwrap_or_default());
    let level = common.level_file(file)?.map(crate::Level::open).transpose()?;
    let level = level.or(scene.as_deref().map(shipped_scene).transpose()?);
    if level.is_some() && floor != FloorRequest::default() {
        return Err(Failure::Usage(
            "--depth, --look and --encounter ask for a generated floor, so they take no level".into(),
        ));
    }
    let options = crate::window::Options {
        sandbox,
        turn,
        floor,
        replay,
        seed: common.seed,
        level,
        assets: common.assets.clone(),
        trace: play.trace,
        data_dir: play
            .data_dir
            .or_else(|| Some(directories::ProjectDirs::from("", "", "downhill")?.data_dir().into())),
    };
    match crate::window::open(options)? {
        bevy::app::AppExit::Success => Ok(()),
        bevy::app::AppExit::Error(status) => Err(Failure::Ended(status.get())),
    }
}

#[cfg(feature = "window")]
fn shipped_scene(name: &str) -> Result<crate::Level, Failure> {
    let mut scenes = crate::workbench::Scene::shipped();
    match scenes.iter().position(|scene| scene.name == name) {
        Some(place) => Ok(scenes.swap_remove(place).level?),
        None => Err(Failure::Usage(crate::files::unknown("scene", name, scenes.iter().map(|it| &it.name)))),
    }
}

#[cfg(not(feature = "window"))]
fn open(_: Play, _: &Common, _: Option<Sandbox>, _: Option<PathBuf>) -> Result<(), Failure> {
    Err(Failure::Usage(
        "this build has no window: use a subcommand, or build with the feature `window`".into(),
    ))
}
