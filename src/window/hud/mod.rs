//! The text round the level. What a panel says is a list of lines, which is plain data, and `panel`
//! turns the lines that changed into Bevy's nodes.

mod banner;
mod bench;
mod buttons;
mod card;
mod data;
mod fit;
mod heatmap;
mod herald;
mod item_facts;
mod line;
mod looking;
mod messages;
mod mind;
mod narration;
mod panel;
mod prompt;
mod puzzle;
mod row;
mod sidebar;
mod status;

use bevy::prelude::*;
pub(super) use card::temperament;
pub(super) use fit::Fit;
pub(super) use herald::Herald;
pub(super) use item_facts::item_facts;
pub(super) use line::{Insert, Line, Shape};
pub(super) use mind::mind;
pub(super) use panel::{Lines, column, panel, stack};
pub(super) use status::brush_name;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, bench::plugin, fit::plugin, narration::plugin));
    app.add_plugins((sidebar::plugin, buttons::plugin, prompt::plugin, banner::plugin, herald::plugin));
}
