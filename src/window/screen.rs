//! The screens that can be up, and what each is about.

use crate::field::Cell;
use crate::player::Direction;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Screen {
    Title,
    Seed(String),
    Play,
    Aim(Purpose, Cell),
    /// A step that would hurt, and why.
    Ask(Direction, &'static str),
    /// Which of several doors to close, or monsters to shove.
    WhichWay(Push),
    Wares,
    Pause,
    GiveUp,
    Help,
    Messages,
    Bestiary,
    Scores,
    /// With a verb, choosing an item does that. Without, it offers them all.
    Inventory(Option<Verb>),
    Item(String),
    Recap,
    Gallery,
    Settings,
    Saves,
    Brushes,
    Maps,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Purpose {
    Look,
    Throw(String),
    Shoot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Push {
    Door,
    Monster,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Verb {
    Use,
    Throw,
    Equip,
    Drop,
    Buy,
}
