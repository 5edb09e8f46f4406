//! Showing the level. Only what is on screen is drawn, so its size costs nothing.

mod captions;
mod effects;
mod far;
mod figures;
mod glow;
mod hill;
mod intents;
mod labels;
mod light;
mod marks;
mod motion;
mod overlay;
mod painter;
mod painting;
mod relief;
mod remains;
mod scenery;
mod shading;
mod shadows;
mod shown;
mod telegraphs;
mod thoughts;
mod tiles;
mod trails;
mod viewport;

use bevy::prelude::*;
pub(super) use far::Minimap;
pub(super) use hill::Hill;
pub(super) use hill::Longings;
pub(super) use intents::{MonsterIntents, NextTurn, Pause};
pub(super) use marks::{AimOutlook, Marks};
pub(super) use motion::{Breath, Motion};
pub(super) use overlay::Overlay;
pub(super) use scenery::{FLICKER_FRAME, Flicker};
pub(super) use viewport::{Viewport, Zoom, sidebar_width};

use super::aids::Aids;
use super::run::CurrentGame;
use super::schedule::Frame;
use super::sprites::Sprites;
use super::storage::Settings;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(Update, (Derived::Viewport, Derived::Contents).chain().in_set(Frame::Derive));
    app.add_plugins((viewport::plugin, motion::plugin, intents::plugin, overlay::plugin, scenery::plugin));
    app.add_plugins((
        far::plugin,
        marks::plugin,
        figures::plugin,
        telegraphs::plugin,
        effects::plugin,
        captions::plugin,
    ));
    app.add_plugins((hill::plugin, glow::plugin, shadows::plugin, thoughts::plugin, remains::plugin));
}

/// Tilemaps and gizmos, which need a renderer.
pub(super) fn render_plugin(app: &mut App) {
    app.add_plugins((tiles::plugin, overlay::gizmo_plugin, marks::gizmo_plugin));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Derived {
    /// Which cells are on screen.
    Viewport,
    /// What there is to show on them.
    Contents,
}

/// Whether the level may look different, whatever is pointed at.
fn level_changed() -> impl SystemCondition<()> {
    resource_changed::<CurrentGame>
        .or_eager(resource_changed::<Aids>)
        .or_eager(resource_changed::<Viewport>)
        .or_eager(resource_changed::<Sprites>)
        .or_eager(resource_changed::<Settings>)
}
