//! The stairs down.

use bevy::prelude::*;

use super::{Attraction, plan};
use crate::dungeon::Terrain;
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    plan::follow_terrain::<Stairs>(app, Terrain::Stairs);
}

pub(crate) struct Stairs;

impl Attraction for Stairs {
    const MAP: Builtin = Builtin::Stairs;
}
