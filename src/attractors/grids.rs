//! The terrain as each way of moving finds it.

use std::sync::{Arc, PoisonError, RwLock};

use bevy::prelude::*;

use crate::dungeon::{Ground, TerrainId};
use crate::field::Moves;
use crate::rules::{RuleSet, WayId};
use crate::steering::{GridId, Grids};
use crate::world::{ActiveRules, Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    let changed = super::goals::are_due.and_then(resource_changed::<Ground>);
    app.add_systems(Turn, follow_terrain.run_if(changed).in_set(Phase::Goals));
}

/// Each way's grid. Ways that agree on all the terrain of this level share one, and so share their maps.
#[derive(Resource, Default)]
pub(crate) struct WayGrids {
    ids: Vec<GridId>,

    /// As the turn began. A grid is made from it when first read.
    ground: Arc<RwLock<Ground>>,
}

impl WayGrids {
    #[inline]
    pub fn of(&self, way: WayId) -> GridId {
        self.ids[usize::from(way.0)]
    }

    fn new(ground: &Ground, rules: &RuleSet, grids: &mut Grids) -> Self {
        let present = ground.present();
        let alike = |a: WayId, b: WayId| present.iter().all(|&it| rules[a].tile(it) == rules[b].tile(it));
        let candidates = [rules.game.player.moves.id].into_iter().chain(rules.ways().map(|(id, _)| id));
        let stand_in = |way| GridId(candidates.clone().find(|&other| alike(way, other)).unwrap_or(way).0);
        let ids = rules.ways().map(|(id, _)| stand_in(id)).collect();
        let shared = Self { ids, ground: Arc::new(RwLock::new(ground.clone())) };
        for (id, way) in rules.ways().filter(|&(id, _)| shared.of(id) == GridId(id.0)) {
            let (ground, own) = (shared.ground.clone(), way.clone());
            grids.insert_with(GridId(id.0), move || {
                ground
                    .read()
                    .unwrap_or_else(PoisonError::into_inner)
                    .grid(Moves::Eight, |terrain| own.tile(terrain))
            });
            grids.judge_refuges_on(GridId(id.0), shared.of(way.pursued));
        }
        shared
    }
}

fn follow_terrain(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    mut ways: ResMut<WayGrids>,
    mut grids: ResMut<Grids>,
) {
    let seen = ways.ground.read().unwrap_or_else(PoisonError::into_inner).edits().len();
    let tells_apart = |terrain: TerrainId| {
        rules.ways().any(|(id, way)| way.tile(terrain) != rules[WayId(ways.of(id).0)].tile(terrain))
    };
    if ways.ids.is_empty() || ground.edits()[seen..].iter().any(|&(cell, _)| tells_apart(ground.id(cell))) {
        *grids = Grids::default();
        *ways = WayGrids::new(&ground, &rules, &mut grids);
    }
    let mut known = ways.ground.write().unwrap_or_else(PoisonError::into_inner);
    for &(cell, _) in &ground.edits()[known.edits().len()..] {
        known.edit(cell, ground.id(cell));
        for (id, way) in rules.ways() {
            if grids.is_built(GridId(id.0)) {
                grids.set_tile(GridId(id.0), cell, way.tile(ground.id(cell)));
            }
        }
    }
}
