//! Showing the level. Only what is on screen is drawn, so its size costs nothing.

mod effects;
mod far;
mod figures;
mod light;
mod marks;
mod motion;
mod overlay;
mod pen;
mod shading;
mod tiles;
mod viewport;

use bevy::prelude::*;
pub(super) use far::Minimap;
pub(super) use motion::Motion;
pub(super) use overlay::Overlay;
pub(super) use viewport::Viewport;

use super::sprites::Sprites;
use super::{Frame, Session};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().init_resource::<Overlay>().init_resource::<marks::Marks>();
    app.init_resource::<light::Glow>().init_resource::<Motion>();
    app.add_plugins((tiles::plugin, far::plugin, overlay::plugin));
    let derive = (
        viewport::follow_player,
        motion::keep_time,
        (overlay::forecast, marks::find_marks, light::spread_glow, far::paint_minimap).run_if(stale()),
    );
    app.add_systems(Update, derive.chain().in_set(Frame::Derive));
    let redraw = (pen::clear, marks::place_marks, figures::place_figures, effects::place_effects).chain();
    let draw = (redraw.run_if(stale()), motion::animate, overlay::draw_gizmos, marks::draw_gizmos);
    app.add_systems(Update, draw.chain().in_set(Frame::Draw));
}

pub(super) fn stale() -> impl SystemCondition<()> {
    resource_changed::<Session>.or_eager(resource_changed::<Viewport>).or_eager(resource_changed::<Sprites>)
}
