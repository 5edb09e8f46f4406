//! Built-in terrain as goals. A cell is a goal even for those who cannot stand in it.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::dungeon::Terrain;

pub(super) struct Lava;

impl Attraction for Lava {
    fn plugin(app: &mut App) {
        goals::follow_terrain::<Self>(app, Terrain::Lava);
    }
}

pub(super) struct Stairs;

impl Attraction for Stairs {
    fn plugin(app: &mut App) {
        goals::follow_terrain::<Self>(app, Terrain::Stairs);
    }
}

pub(super) struct Traps;

impl Attraction for Traps {
    fn plugin(app: &mut App) {
        goals::follow_terrain::<Self>(app, Terrain::Trap);
    }
}
