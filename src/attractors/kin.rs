//! The nearest other monster of the same kind, which is its flock. No map of it is stored.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::rules::Builtin;
use crate::steering::{Target, Want};

pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Kin;

impl Attraction for Kin {
    const MAP: Builtin = Builtin::Kin;

    /// The rules give every want for it a range. This one is for looking at it.
    fn want() -> Want {
        Want::flock(1.0, 8)
    }

    fn target(_reader: &Reader) -> Target {
        Target::Flock
    }
}
