//! The pages that lie over the level, moving through them, and starting or leaving a game.

mod career;
mod ending;
mod help;
mod items;
mod keys;
mod mods;
mod navigation;
mod page;
mod pages;
mod progress;
mod puzzles;
mod sheet;
mod start;
mod workbench;

use bevy::prelude::*;
pub(super) use progress::reward;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        page::plugin,
        sheet::plugin,
        navigation::plugin,
        start::plugin,
        keys::plugin,
        mods::plugin,
    ));
}
