//! Part of a map, copied out for someone to look at.

use bevy::prelude::*;

use super::demand::Key;
use super::{Gauge, Grids, Listing, Owner, Plan, UNREACHABLE, variant, variants_in};
use crate::field::{Area, Cell, Distance, Goal};
use crate::rules::Builtin;
use crate::world::Crowd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landmark {
    Goal,
    /// No neighbour has a lower sum, although the lead still falls.
    FalseMinimum,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub value: Distance,
    pub downhill: Option<Cell>,
    pub landmark: Option<Landmark>,
}

#[derive(Default)]
pub(crate) struct Heat {
    area: Area,
    spots: Vec<Option<Spot>>,
}

impl Heat {
    pub fn over(area: Area, spot: impl FnMut(Cell) -> Option<Spot>) -> Heat {
        Heat { area, spots: area.cells().map(spot).collect() }
    }

    /// It has spots only where the mover could stand, and at goals.
    pub fn of_map(world: &World, listing: &Listing, area: Area) -> Heat {
        let Some(mut key) = listing.key else { return Heat::default() };
        let (variants, grids) = (variants_in(world, listing.map), world.resource::<Grids>());
        let grid = grids.of(key.way);
        let mut plan = variants.plan(key.owner).clone();
        match key.owner {
            Owner::Place(cell) if listing.map == Builtin::Kin.id() => {
                (plan, key) = (kin_of(cell, world.resource(), area), Key { owner: Owner::Everyone, ..key });
            }
            Owner::Place(cell) => plan.goals.push(Goal::at(cell)),
            Owner::Others(cell) => plan.goals.retain(|goal| goal.cell != cell),
            Owner::Everyone | Owner::Group(_) | Owner::Range(_) => {}
        }
        let field = variant::afresh(key, &plan, grids);
        let flat = if key.flee.is_some() { 0 } else { i64::from(variants.flat) * 100 };
        let gauge = Gauge { field: &field, flat, hollow: plan.hollow.map(|area| (area, &grid.grid)) };
        plan.goals.sort_unstable_by_key(|goal| goal.cell);

        Heat::over(area, |cell| {
            let value = gauge.at(cell);
            let real = field.get(cell).is_some() || grid.grid.tile(cell).cost().is_some();
            (value != UNREACHABLE && real).then(|| Spot {
                value: Distance::hundredths(value as i32),
                downhill: field.downhill(&grid.grid, cell).filter(|&next| gauge.at(next) < value),
                landmark: plan
                    .goals
                    .binary_search_by_key(&cell, |goal| goal.cell)
                    .ok()
                    .map(|_| Landmark::Goal),
            })
        })
    }

    pub fn at(&self, cell: Cell) -> Option<Spot> {
        self.spots[self.area.index(cell)?]
    }
}

/// `kin` is never stored, so its goals are found here: the others of the kind at `cell`.
fn kin_of(cell: Cell, crowd: &Crowd, area: Area) -> Plan {
    let (kind, mut plan) = (crowd.at(cell).and_then(|id| crowd.kind(id)), Plan::default());
    crowd.visit(area, |at, id| {
        plan.goals.extend((at != cell && crowd.kind(id) == kind).then_some(Goal::at(at)))
    });
    plan
}
