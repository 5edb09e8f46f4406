//! The terrain as each way of moving finds it.

use std::sync::OnceLock;

use bevy::prelude::*;

use super::demand::Key;
use crate::dungeon::{Ground, Terrain};
use crate::field::{Grid, Moves};
use crate::rules::{RuleSet, Way, WayId};
use crate::world::{ActiveRules, Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, follow_terrain.run_if(resource_changed::<Ground>).in_set(Phase::Goals));
}

pub(super) struct WayGrid {
    pub grid: Grid,
    /// Goes up with each change, which makes every map on this grid stale.
    pub revision: u32,
    pub dearest: u32,
}

/// Ways that agree on all the terrain of this level share a grid, and so share their maps. A grid
/// is made when it is first read.
#[derive(Resource, Default)]
pub(crate) struct Grids {
    stand_ins: Vec<WayId>,
    grids: Vec<(Way, OnceLock<WayGrid>)>,
    ground: Ground,
    present: Vec<Terrain>,
}

impl Grids {
    #[inline]
    pub fn grid(&self, way: WayId) -> &Grid {
        &self.of(way).grid
    }

    #[inline]
    pub(super) fn stand_in(&self, way: WayId) -> WayId {
        self.stand_ins[usize::from(way.0)]
    }

    /// The map that a flight is seeded from.
    pub(super) fn threat_of(&self, flight: Key) -> Key {
        Key { way: self.stand_in(self.grids[usize::from(flight.way.0)].0.pursued), flee: None, ..flight }
    }

    #[inline]
    pub(super) fn of(&self, way: WayId) -> &WayGrid {
        let (way, grid) = &self.grids[usize::from(self.stand_in(way).0)];
        grid.get_or_init(|| WayGrid {
            grid: self.ground.grid(Moves::Eight, |terrain| way.tile(terrain)),
            revision: 0,
            dearest: self.present.iter().filter_map(|&it| way.tile(it).cost()).max().unwrap_or(1).into(),
        })
    }

    fn new(ground: &Ground, rules: &RuleSet) -> Self {
        let of_a_door = [Terrain::ClosedDoor, Terrain::OpenDoor, Terrain::Floor];
        let has_doors = of_a_door[..2].iter().any(|&door| ground.has(door));
        let mut present = Terrain::ALL.to_vec();
        present.retain(|terrain| (has_doors && of_a_door.contains(terrain)) || ground.has(*terrain));
        let alike = |a: WayId, b: WayId| present.iter().all(|&it| rules[a].tile(it) == rules[b].tile(it));
        let candidates = [rules.game.player.moves.id].into_iter().chain(rules.ways().map(|(id, _)| id));
        let stand_in = |way| candidates.clone().find(|&other| alike(way, other)).unwrap_or(way);
        Self {
            stand_ins: rules.ways().map(|(id, _)| stand_in(id)).collect(),
            grids: rules.ways.iter().map(|way| (way.clone(), OnceLock::new())).collect(),
            ground: ground.clone(),
            present,
        }
    }
}

fn follow_terrain(rules: Res<ActiveRules>, ground: Res<Ground>, mut grids: ResMut<Grids>) {
    if grids.grids.is_empty() {
        *grids = Grids::new(&ground, &rules);
    }
    for &cell in &ground.edits()[grids.ground.edits().len()..] {
        grids.ground.edit(cell, ground.at(cell));
        for (way, entry) in &mut grids.grids {
            let tile = way.tile(ground.at(cell));
            if let Some(entry) = entry.get_mut().filter(|entry| entry.grid.tile(cell) != tile) {
                entry.grid.set(cell, tile);
                entry.revision += 1;
            }
        }
    }
}
