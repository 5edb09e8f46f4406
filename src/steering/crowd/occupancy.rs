//! The plugin's own [`Crowd`]: who will stand where, once all who have chosen a step have taken it.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::{Crowd, Passing};
use crate::field::{Area, Cell};

#[derive(Clone, Copy)]
pub(super) struct Occupant {
    pub entity: Entity,
    pub at: Cell,
    /// `None` for one that is only solid.
    pub flock: Option<u32>,
    /// It has moved in this round, or cannot.
    pub is_settled: bool,
}

#[derive(Default)]
pub(crate) struct Occupancy {
    area: Area,
    /// For each cell, the index of the entity in it.
    cells: Vec<Option<EntityIndex>>,
    /// By the entity's index. An entry is stale unless that entity was added in this round.
    occupants: Vec<Option<Occupant>>,
    /// Those whom the game has put in a cell with another. They are found again as that one leaves.
    hidden: HashMap<Cell, Vec<EntityIndex>>,
}

type EntityIndex = bevy::ecs::entity::EntityIndex;

impl Occupancy {
    pub(super) fn clear(&mut self, area: Area) {
        for occupant in self.occupants.iter_mut().filter_map(Option::take) {
            if let Some(index) = self.area.index(occupant.at) {
                self.cells[index] = None;
            }
        }
        self.area = area;
        self.cells.resize(area.len(), None);
        self.hidden.clear();
    }

    #[inline]
    pub(super) fn add(&mut self, occupant: Occupant) {
        let place = occupant.entity.index_u32() as usize;
        if self.occupants.len() <= place {
            self.occupants.resize(place + 1, None);
        }
        self.occupants[place] = Some(occupant);
        if let Some(index) = self.area.index(occupant.at)
            && let Some(other) = self.cells[index].replace(occupant.entity.index())
        {
            self.hidden.entry(occupant.at).or_default().push(other);
        }
    }

    #[inline]
    pub(super) fn get(&self, entity: Entity) -> Option<&Occupant> {
        self.occupants.get(entity.index_u32() as usize)?.as_ref().filter(|occupant| occupant.entity == entity)
    }

    /// Moves the entity to `to`. Whoever is there takes its place, and is returned.
    #[inline]
    pub(super) fn shift(&mut self, entity: Entity, to: Cell) -> Option<Entity> {
        let (mover, holder) = (*self.get(entity)?, self.at(to).copied());
        self.take_out(mover);
        if let Some(holder) = holder {
            self.take_out(holder);
            self.add(Occupant { at: mover.at, is_settled: true, ..holder });
        }
        self.add(Occupant { at: to, is_settled: true, ..mover });
        holder.map(|holder| holder.entity)
    }

    #[inline]
    fn take_out(&mut self, occupant: Occupant) {
        let Some(index) = self.area.index(occupant.at) else { return };
        let leaving = occupant.entity.index();
        match self.hidden.get_mut(&occupant.at) {
            None => self.cells[index] = None,
            Some(others) if self.cells[index] == Some(leaving) => self.cells[index] = others.pop(),
            Some(others) => others.retain(|&other| other != leaving),
        }
    }

    #[inline]
    fn at(&self, cell: Cell) -> Option<&Occupant> {
        self.occupants[self.cells[self.area.index(cell)?]?.index() as usize].as_ref()
    }
}

impl Crowd for Occupancy {
    fn occupant(&self, cell: Cell) -> Option<Entity> {
        self.at(cell).map(|occupant| occupant.entity)
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.area.index(cell).is_none_or(|index| self.cells[index].is_none())
    }

    fn find_flock(&self, agent: Entity, area: Area, found: &mut Vec<Cell>) {
        let flock = self.get(agent).and_then(|occupant| occupant.flock);
        for cell in area.intersection(self.area).cells() {
            if self.at(cell).is_some_and(|other| other.entity != agent && other.flock == flock) {
                found.push(cell);
            }
        }
    }

    #[inline]
    fn might_give_way(&self, cell: Cell) -> bool {
        self.at(cell).is_some_and(|holder| !holder.is_settled)
    }

    /// A trade into a shared cell would only pass the sharing on.
    fn gives_way(&self, holder: Entity, mover: Entity, _why: Passing) -> bool {
        let is_alone = |occupant: &Occupant| self.hidden.get(&occupant.at).is_none_or(Vec::is_empty);
        [holder, mover]
            .into_iter()
            .all(|entity| self.get(entity).is_some_and(|it| !it.is_settled && is_alone(it)))
    }
}
