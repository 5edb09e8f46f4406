//! The terrain as each way of moving finds it.

use bevy::prelude::*;

use crate::dungeon::{Ground, Terrain};
use crate::field::{Grid, Moves};
use crate::rules::{Book, WayId};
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

/// Ways that agree on all the terrain of this level share a grid, and so share their maps.
#[derive(Resource, Default)]
pub(crate) struct Grids {
    stand_ins: Vec<WayId>,
    grids: Vec<Option<WayGrid>>,
    edits_applied: usize,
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

    #[inline]
    pub(super) fn of(&self, way: WayId) -> &WayGrid {
        self.grids[usize::from(self.stand_in(way).0)].as_ref().expect("every stand-in has a grid")
    }

    fn new(ground: &Ground, rules: &Book) -> Self {
        let doors = [Terrain::ClosedDoor, Terrain::OpenDoor];
        let has_doors = doors.iter().any(|&door| ground.has(door));
        let mut present = Terrain::ALL.to_vec();
        present.retain(|terrain| if doors.contains(terrain) { has_doors } else { ground.has(*terrain) });
        let alike = |a: WayId, b: WayId| {
            present.iter().all(|&terrain| rules[a].tile(terrain) == rules[b].tile(terrain))
        };
        let candidates = [rules.game.player.moves.id].into_iter().chain(rules.ways().map(|(id, _)| id));
        let stand_in = |way| candidates.clone().find(|&other| alike(way, other)).unwrap_or(way);
        let grids = rules.ways().map(|(id, way)| {
            (stand_in(id) == id).then(|| WayGrid {
                grid: ground.grid(Moves::Eight, |terrain| way.tile(terrain)),
                revision: 0,
                dearest: present
                    .iter()
                    .filter_map(|&terrain| way.tile(terrain).cost())
                    .max()
                    .unwrap_or(1)
                    .into(),
            })
        });
        Self {
            stand_ins: rules.ways().map(|(id, _)| stand_in(id)).collect(),
            grids: grids.collect(),
            edits_applied: ground.edits().len(),
        }
    }
}

fn follow_terrain(rules: Res<ActiveRules>, ground: Res<Ground>, mut grids: ResMut<Grids>) {
    if grids.grids.is_empty() {
        *grids = Grids::new(&ground, &rules);
    }
    let edits = &ground.edits()[std::mem::replace(&mut grids.edits_applied, ground.edits().len())..];
    for (way, entry) in rules.ways.iter().zip(&mut grids.grids) {
        let Some(entry) = entry else { continue };
        for &cell in edits {
            let tile = way.tile(ground.at(cell));
            if entry.grid.tile(cell) != tile {
                entry.grid.set(cell, tile);
                entry.revision += 1;
            }
        }
    }
}
