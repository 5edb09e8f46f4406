//! Traps, for the clever to keep off.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::dungeon::Terrain;
use crate::rules::Builtin;

pub(super) fn plugin(app: &mut App) {
    goals::follow_terrain::<Traps>(app, Terrain::Trap);
}

pub(crate) struct Traps;

impl Attraction for Traps {
    const MAP: Builtin = Builtin::Traps;
}
