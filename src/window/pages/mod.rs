//! The text round and over the level. Each panel is a list of lines made from the session, so
//! what a screen says is plain data, and `layout` alone knows about Bevy's nodes.

mod help;
mod items;
mod layout;
mod line;
mod looking;
mod menus;
mod page;
mod prompt;
mod sidebar;
mod workbench;

pub(super) use layout::plugin;
pub(super) use page::Page;
