//! Waypoints, so that wandering goes somewhere.
//!
//! A level has a few sets of waypoints, and each set is one map. A monster heads for the nearest
//! of one set for a while, then for another set, so ten thousand wanderers share a few maps.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use rand::seq::SliceRandom;

use super::Attraction;
use crate::dungeon::{Ground, TerrainId, stream};
use crate::field::{Area, Cell, Goal};
use crate::rules::RuleSet;
use crate::steering::{Attractor, Goals, Target};
use crate::world::{Clock, Monster, Phase, Situation, Turn};

/// A prime, so that any stride visits them all.
const SETS: u64 = 7;
/// Each set has one waypoint in each square of this side.
const DISTRICT: i32 = 80;

pub(super) struct Wander;

impl Attraction for Wander {
    fn plugin(app: &mut App) {
        app.add_systems(Turn, find_waypoints.run_if(resource_changed::<Ground>).in_set(Phase::Goals));
    }

    fn target(monster: &Monster, world: &Situation) -> Target {
        Target::Goals(waypoint_set(monster, world))
    }

    fn group_name(set: u32, _rules: &RuleSet) -> Option<String> {
        Some(set.to_string())
    }
}

pub(crate) fn waypoint_set(monster: &Monster, world: &Situation) -> u32 {
    // About long enough to cross the level and look round.
    let level = world.ground.area();
    let spell = u64::from((level.width() + level.height()) / 2).clamp(12, 60);
    let seed = monster.memory.seed >> 16;
    let leg = (u64::from(world.turn) + seed) / spell;
    (leg * (1 + seed % (SETS - 1)) % SETS) as u32
}

/// Each district's waypoints, one for each set, by its corner. A change of terrain redraws only that district's.
#[derive(Resource, Default)]
pub(super) struct Districts(BTreeMap<Cell, Vec<Cell>>);

fn corner_of(cell: Cell) -> Cell {
    Cell::new(cell.x - cell.x.rem_euclid(DISTRICT), cell.y - cell.y.rem_euclid(DISTRICT))
}

impl Districts {
    fn of(ground: &Ground, clock: &Clock) -> Self {
        let (first, size) = (ground.area().first(), ground.area());
        let span = |from: i32, length: u32| {
            (from..from + length as i32).step_by(DISTRICT as usize).chain([from + length as i32 - 1])
        };
        let corners = span(first.y, size.height())
            .flat_map(|y| span(first.x, size.width()).map(move |x| corner_of(Cell::new(x, y))));
        let mut districts = Self::default();
        districts.survey(corners.collect(), ground, clock);
        districts
    }

    /// Each district puts its cells in an order of its own, and takes the first that suit. That order never changes,
    /// so a waypoint stays where it is unless the ground at it does.
    fn survey(&mut self, corners: BTreeSet<Cell>, ground: &Ground, clock: &Clock) {
        for corner in corners {
            let mut cells =
                Vec::from_iter(Area::sized(DISTRICT as u32, DISTRICT as u32).cells().map(|it| corner + it));
            let district = (corner.y as u64) << 32 | corner.x as u64;
            cells.shuffle(&mut stream(clock.seed ^ district, "waypoints", clock.depth));
            let floor = || cells.iter().copied().filter(|&it| ground.id(it) == TerrainId::FLOOR);
            // A resting wanderer should not plug a corridor.
            let is_roomy =
                |it: &Cell| it.neighbours().iter().all(|&near| ground.id(near) == TerrainId::FLOOR);
            let has_room = floor().filter(is_roomy).nth(SETS as usize * 4).is_some();
            self.0
                .insert(corner, floor().filter(|it| !has_room || is_roomy(it)).take(SETS as usize).collect());
        }
    }

    fn waypoints(&self) -> Vec<Vec<Goal>> {
        let set =
            |set: usize| self.0.values().filter_map(|drawn| drawn.get(set).copied().map(Goal::at)).collect();
        (0..SETS as usize).map(set).collect()
    }
}

fn find_waypoints(
    clock: Res<Clock>,
    ground: Res<Ground>,
    mut districts: ResMut<Districts>,
    mut edits_seen: Local<usize>,
    mut attractor: ResMut<Attractor<Wander>>,
) {
    let seen = std::mem::replace(&mut *edits_seen, ground.edits().len());
    let edits = ground.edits().get(seen..).unwrap_or_default().iter();
    let of_floor = edits.filter(|&&(cell, old)| [old, ground.id(cell)].contains(&TerrainId::FLOOR));
    let touched: BTreeSet<Cell> = of_floor.flat_map(|(cell, _)| cell.neighbours()).map(corner_of).collect();
    if districts.0.is_empty() {
        *districts = Districts::of(&ground, &clock);
    } else if touched.is_empty() {
        return;
    } else {
        districts.survey(touched, &ground, &clock);
    }
    for (goals, set) in districts.waypoints().into_iter().zip(0..) {
        attractor.set_group(set, Goals::new(goals));
    }
}

#[cfg(all(test, feature = "window"))]
pub(crate) fn waypoints(clock: &Clock, ground: &Ground) -> Vec<Vec<Goal>> {
    Districts::of(ground, clock).waypoints()
}
