//! Waypoints, so that wandering goes somewhere.
//!
//! A level has a few sets of waypoints, and each set is one map. A monster heads for the nearest
//! of one set for a while, then for another set, so ten thousand wanderers share a few maps.

use bevy::prelude::*;
use rand::seq::IndexedRandom;

use super::{Attraction, Reader};
use crate::dungeon::{Ground, Terrain, TerrainId, stream};
use crate::field::{Cell, Goal};
use crate::rules::{Builtin, RuleSet};
use crate::steering::{Attractor, Goals, Target};
use crate::world::{Clock, Phase, Turn};

/// A prime, so that any stride visits them all.
const SETS: u64 = 7;
/// Each set has one waypoint in each square of this side.
const DISTRICT: i32 = 80;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, find_waypoints.run_if(resource_changed::<Ground>).in_set(Phase::Goals));
}

pub(crate) struct Wander;

impl Attraction for Wander {
    const MAP: Builtin = Builtin::Wander;

    fn target(reader: &Reader) -> Target {
        Target::Goals(waypoint_set(reader))
    }

    fn group_name(set: u32, _rules: &RuleSet) -> Option<String> {
        Some(set.to_string())
    }
}

pub(crate) fn waypoint_set(reader: &Reader) -> u32 {
    // About long enough to cross the level and look round.
    let level = reader.world.ground.area();
    let spell = u64::from((level.width() + level.height()) / 2).clamp(12, 60);
    let quirk = reader.memory.quirk >> 16;
    let leg = (u64::from(reader.world.turn) + quirk) / spell;
    (leg * (1 + quirk % (SETS - 1)) % SETS) as u32
}

fn find_waypoints(
    clock: Res<Clock>,
    ground: Res<Ground>,
    mut edits: super::goals::Edits,
    mut attractor: ResMut<Attractor<Wander>>,
) {
    if !edits.take().contains(&TerrainId::FLOOR) {
        return;
    }
    for (goals, set) in waypoints(&clock, &ground).into_iter().zip(0..) {
        attractor.set_group(set, Goals::new(goals));
    }
}

pub(crate) fn waypoints(clock: &Clock, ground: &Ground) -> Vec<Vec<Goal>> {
    let district = |cell: Cell| Cell::new(cell.x / DISTRICT, cell.y / DISTRICT);
    let across = ground.area().width().div_ceil(DISTRICT as u32) as usize;
    let mut districts = vec![Vec::new(); across * ground.area().height().div_ceil(DISTRICT as u32) as usize];
    for cell in ground.cells_of(Terrain::Floor) {
        districts[district(cell).y as usize * across + district(cell).x as usize].push(cell);
    }
    let mut stream = stream(clock.seed, "waypoints", clock.depth);
    let mut sets = vec![Vec::new(); SETS as usize];
    for mut floor in districts {
        // A resting wanderer should not plug a corridor.
        let roomy = |cell: &Cell| cell.neighbours().iter().all(|&near| ground.id(near) == TerrainId::FLOOR);
        if floor.iter().filter(|cell| roomy(cell)).nth(SETS as usize * 4).is_some() {
            floor.retain(roomy);
        }
        for (set, &cell) in sets.iter_mut().zip(floor.sample(&mut stream, SETS as usize)) {
            set.push(Goal::at(cell));
        }
    }
    sets
}
