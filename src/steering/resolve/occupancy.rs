//! The plugin's own [`Crowd`]: who will stand where, once all who have chosen a step have taken it.

use bevy::ecs::entity::EntityIndex;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use super::MayPass;
use crate::field::{Area, Cell};
use crate::steering::large::footprint;
use crate::steering::{Agent, Crowd, Passing};

#[derive(Clone, Copy)]
pub(super) struct Occupant {
    pub entity: Entity,
    pub at: Cell,
    /// In cells a side.
    pub size: u32,
    /// `None` for one that is only solid.
    pub agent: Option<Agent>,
    /// It has moved in this round, or cannot be asked to.
    pub is_settled: bool,
    /// It has no step in this round, and none in hand.
    pub is_fixed: bool,
    pub is_on_detour: bool,
}

#[derive(Resource, Default)]
pub(super) struct Occupancy {
    area: Area,
    /// For each cell, the index of the entity in it.
    cells: Vec<Option<EntityIndex>>,
    /// By the entity's index. An entry is stale unless that entity was added in this round.
    occupants: Vec<Option<Occupant>>,
    /// Those whom the game has put in a cell with another. They are found again as that one leaves.
    hidden: HashMap<Cell, Vec<EntityIndex>>,
    rule: MayPass,
}

impl Occupancy {
    pub fn clear(&mut self, area: Area, rule: MayPass) {
        for occupant in self.occupants.iter_mut().filter_map(Option::take) {
            for index in footprint(occupant.at, occupant.size).filter_map(|cell| self.area.index(cell)) {
                self.cells[index] = None;
            }
        }
        (self.area, self.rule) = (area, rule);
        self.cells.resize(area.len(), None);
        self.hidden.clear();
    }

    #[inline]
    pub fn add(&mut self, occupant: Occupant) {
        let place = occupant.entity.index_u32() as usize;
        if self.occupants.len() <= place {
            self.occupants.resize(place + 1, None);
        }
        self.occupants[place] = Some(occupant);
        for cell in footprint(occupant.at, occupant.size) {
            if let Some(index) = self.area.index(cell)
                && let Some(other) = self.cells[index].replace(occupant.entity.index())
            {
                self.hidden.entry(cell).or_default().push(other);
            }
        }
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Occupant> {
        self.occupants.get(entity.index_u32() as usize)?.as_ref().filter(|occupant| occupant.entity == entity)
    }

    /// The others whom the mover would overlap at `corner`.
    #[inline]
    pub fn holders<'a>(
        &'a self,
        mover: &Occupant,
        corner: Cell,
    ) -> impl Iterator<Item = &'a Occupant> + use<'a> {
        let entity = mover.entity;
        footprint(corner, mover.size)
            .filter_map(|cell| self.at(cell))
            .filter(move |holder| holder.entity != entity)
    }

    /// Whether the holder is of a sort that lets the mover by.
    pub fn is_friend(&self, mover: &Occupant, holder: &Occupant) -> bool {
        holder.size == 1
            && mover.agent.zip(holder.agent).is_some_and(|(mover, holder)| self.rule.0(&mover, &holder))
    }

    /// Whether it also has a step to do so with.
    pub fn may_pass(&self, mover: &Occupant, holder: &Occupant) -> bool {
        self.is_friend(mover, holder) && !holder.is_fixed
    }

    /// Whether the mover may move the holder now. Moving one out of a shared cell would only pass the sharing on.
    pub fn can_move(&self, mover: &Occupant, holder: &Occupant) -> bool {
        let is_alone = |occupant: &Occupant| self.hidden.get(&occupant.at).is_none_or(Vec::is_empty);
        !holder.is_settled && self.may_pass(mover, holder) && is_alone(mover) && is_alone(holder)
    }

    /// Moves the entity to `to`. Whoever is there takes its place, and is returned.
    #[inline]
    pub fn shift(&mut self, entity: Entity, to: Cell) -> Option<Entity> {
        let mover = *self.get(entity)?;
        let holder = self.holders(&mover, to).next().copied();
        self.take_out(mover);
        if let Some(holder) = holder {
            self.take_out(holder);
            self.add(Occupant { at: mover.at, is_settled: true, ..holder });
        }
        self.add(Occupant { at: to, is_settled: true, ..mover });
        holder.map(|holder| holder.entity)
    }

    /// The crowd as this one finds it.
    #[inline]
    pub fn round<'a>(&'a self, mover: &'a Occupant) -> Around<'a> {
        Around { crowd: self, mover }
    }

    #[inline]
    fn take_out(&mut self, occupant: Occupant) {
        let leaving = occupant.entity.index();
        for cell in footprint(occupant.at, occupant.size) {
            let Some(index) = self.area.index(cell) else { continue };
            match self.hidden.get_mut(&cell) {
                None => self.cells[index] = None,
                Some(others) if self.cells[index] == Some(leaving) => self.cells[index] = others.pop(),
                Some(others) => others.retain(|&other| other != leaving),
            }
        }
    }

    #[inline]
    fn at(&self, cell: Cell) -> Option<&Occupant> {
        self.occupants[self.cells[self.area.index(cell)?]?.index() as usize].as_ref()
    }
}

pub(super) struct Around<'a> {
    crowd: &'a Occupancy,
    mover: &'a Occupant,
}

impl Crowd for Around<'_> {
    fn occupant(&self, cell: Cell) -> Option<Entity> {
        self.crowd.at(cell).map(|occupant| occupant.entity)
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        if self.mover.size > 1 {
            return self.crowd.holders(self.mover, cell).next().is_none();
        }
        self.crowd.area.index(cell).is_none_or(|index| self.crowd.cells[index].is_none())
    }

    fn find_flock(&self, agent: Entity, area: Area, found: &mut Vec<Cell>) {
        let flock_of = |occupant: &Occupant| occupant.agent.map(|agent| agent.flock);
        let flock = self.crowd.get(agent).and_then(flock_of);
        for cell in area.intersection(self.crowd.area).cells() {
            if self.crowd.at(cell).is_some_and(|other| other.entity != agent && flock_of(other) == flock) {
                found.push(cell);
            }
        }
    }

    #[inline]
    fn might_give_way(&self, cell: Cell) -> bool {
        self.mover.size == 1
            && self.crowd.at(cell).is_some_and(|holder| !holder.is_settled && !holder.is_on_detour)
    }

    /// A queue for something else is left to the search for a detour, which knows whether there is room beyond it.
    fn gives_way(&self, holder: Entity, _mover: Entity, why: Passing) -> bool {
        why != Passing::Queueing
            && self.crowd.get(holder).is_some_and(|holder| self.crowd.can_move(self.mover, holder))
    }
}
