//! The stairs down.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::dungeon::Terrain;
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    goals::follow_terrain::<Stairs>(app, Terrain::Stairs);
}

pub(crate) struct Stairs;

impl Attraction for Stairs {
    const MAP: Builtin = Builtin::Stairs;
}
