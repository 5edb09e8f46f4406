//! Showing the level. Only what is on screen is drawn, so its size costs nothing.

mod art;
mod far;
mod figures;
mod marks;
mod overlay;
mod shading;
mod tiles;
mod viewport;

use bevy::prelude::*;
pub(super) use overlay::Overlay;
pub(super) use viewport::Viewport;

use super::{Frame, Session};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>().init_resource::<Overlay>().init_resource::<marks::Marks>();
    app.add_plugins((viewport::plugin, tiles::plugin, far::plugin, overlay::plugin));
    let derive = (overlay::forecast.run_if(stale()), marks::find_marks.run_if(resource_changed::<Session>));
    app.add_systems(Update, derive.after(viewport::follow_player).in_set(Frame::Derive));
    app.add_systems(
        Update,
        (figures::place_figures.run_if(stale()), overlay::draw_gizmos, marks::draw_gizmos)
            .in_set(Frame::Draw),
    );
}

pub(super) fn stale() -> impl SystemCondition<()> {
    resource_changed::<Session>.or_eager(resource_changed::<Viewport>)
}
