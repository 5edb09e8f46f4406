//! Lava, which is a goal even for those who cannot stand in it.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::dungeon::Terrain;
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    goals::follow_terrain::<Lava>(app, Terrain::Lava);
}

pub(crate) struct Lava;

impl Attraction for Lava {
    const MAP: Builtin = Builtin::Lava;
}
