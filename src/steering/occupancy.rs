//! Resolving: each agent in turn takes its best free cell, in an index of who will stand where.

use bevy::prelude::*;

use super::sum::BATCH;
use super::{Agent, Crowd, NextStep, Passing, Position, Solid, Stepper, Weights};
use crate::field::{Area, Cell};

struct Occupant {
    entity: Entity,
    at: Cell,
    /// `None` for one that is only solid.
    flock: Option<u32>,
    /// It has moved in this round, or cannot.
    settled: bool,
    /// Another that was put in the same cell, as a place in the list plus one.
    under: u32,
}

#[derive(Default)]
pub(super) struct Occupancy {
    area: Area,
    /// A place in `occupants` plus one, or 0 where the cell is free.
    cells: Vec<u32>,
    occupants: Vec<Occupant>,
    /// By the entity's index. It is right only for those that are in `occupants`.
    places: Vec<u32>,
}

impl Occupancy {
    /// It costs by the occupants, and not by the area, unless that has changed.
    fn clear(&mut self, area: Area) {
        if std::mem::replace(&mut self.area, area) != area {
            self.cells = vec![0; area.len()];
        }
        self.occupants.drain(..).filter_map(|it| area.index(it.at)).for_each(|index| self.cells[index] = 0);
    }

    fn add(&mut self, entity: Entity, at: Cell, agent: Option<&Agent>) {
        let (place, slot) = (self.occupants.len() as u32, entity.index_u32() as usize);
        let under =
            self.area.index(at).map_or(0, |index| std::mem::replace(&mut self.cells[index], place + 1));
        let settled = agent.is_none_or(|agent| agent.steps == 0);
        self.occupants.push(Occupant { entity, at, flock: agent.map(|agent| agent.flock), settled, under });
        self.places.resize(self.places.len().max(slot + 1), 0);
        self.places[slot] = place;
    }

    fn place_of(&self, entity: Entity) -> Option<usize> {
        let place = *self.places.get(entity.index_u32() as usize)? as usize;
        (self.occupants.get(place)?.entity == entity).then_some(place)
    }

    #[inline]
    fn at(&self, cell: Cell) -> Option<&Occupant> {
        self.occupants.get(self.cells[self.area.index(cell)?].checked_sub(1)? as usize)
    }

    fn shift(&mut self, place: usize, to: Cell) {
        let Occupant { at: from, under, .. } = self.occupants[place];
        let (Some(from), Some(onto)) = (self.area.index(from), self.area.index(to)) else { return };
        match self.cells[from] as usize {
            top if top == place + 1 => self.cells[from] = under,
            mut above => {
                while self.occupants[above - 1].under as usize != place + 1 {
                    above = self.occupants[above - 1].under as usize;
                }
                self.occupants[above - 1].under = under;
            }
        }
        let occupant = &mut self.occupants[place];
        occupant.under = std::mem::replace(&mut self.cells[onto], place as u32 + 1);
        (occupant.at, occupant.settled) = (to, true);
    }
}

impl Crowd for Occupancy {
    fn occupant(&self, cell: Cell) -> Option<Entity> {
        self.at(cell).map(|occupant| occupant.entity)
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.area.index(cell).is_none_or(|index| self.cells[index] == 0)
    }

    fn find_flock(&self, agent: Entity, area: Area, found: &mut Vec<Cell>) {
        let flock = self.place_of(agent).and_then(|place| self.occupants[place].flock);
        let is_mate = |&cell: &Cell| self.at(cell).is_some_and(|it| it.entity != agent && it.flock == flock);
        found.extend(area.intersection(self.area).cells().filter(is_mate));
    }

    /// A trade into a shared cell would only pass the sharing on.
    fn gives_way(&self, holder: Entity, mover: Entity, _why: Passing) -> bool {
        [holder, mover].into_iter().all(|entity| {
            let occupant = self.place_of(entity).map(|place| &self.occupants[place]);
            occupant.is_some_and(|it| !it.settled && it.under == 0 && self.occupant(it.at) == Some(entity))
        })
    }
}

pub(super) fn resolve(
    mut stepper: Stepper,
    mut agents: Query<(Entity, &Position, &Agent, Ref<Weights>, &mut NextStep)>,
    mut former: Query<&mut NextStep, Or<(Without<Position>, Without<Agent>, Without<Weights>)>>,
    solids: Query<(Entity, &Position), (With<Solid>, Without<Weights>)>,
    mut crowd: Local<Occupancy>,
    mut round: Local<u32>,
) {
    former.iter_mut().for_each(|mut next| _ = next.set_if_neq(NextStep(None)));
    let grids = stepper.maps().grids();
    crowd.clear(
        agents
            .iter()
            .fold(Area::default(), |area, (_, _, agent, ..)| area.union(grids.get(agent.grid).area())),
    );
    solids.iter().for_each(|(entity, at)| crowd.add(entity, at.0, None));
    agents.iter().for_each(|(entity, at, agent, ..)| crowd.add(entity, at.0, Some(agent)));
    for (entity, _, agent, weights, _) in &agents {
        let reader = stepper.maps().reader(entity, agent.grid, &*crowd);
        if weights.is_changed() || weights.iter().any(|want| reader.has_news(want)) {
            stepper.commitment_mut(entity).into_iter().for_each(|mut it| it.reconsider());
        }
    }
    *round = round.wrapping_add(1);
    let line = stepper.line_up();
    for (number, &entity) in line.iter().enumerate() {
        if number % BATCH == 0 {
            let batch = &line[number..line.len().min(number + BATCH)];
            stepper.read_ahead(batch, &*crowd);
            batch.iter().for_each(|&it| _ = std::hint::black_box(crowd.place_of(it)));
        }
        let Some(place) = crowd.place_of(entity).filter(|&place| !crowd.occupants[place].settled) else {
            continue;
        };
        let from = crowd.occupants[place].at;
        let mut ties = |choices: u32| (scramble(from, *round) >> 16) % choices;
        let step = stepper.choose(entity, &stepper.survey(entity, from, &*crowd), &*crowd, &mut ties);
        stepper
            .commitment_mut(entity)
            .into_iter()
            .for_each(|mut it| it.note_step(from, &step, step.to.is_some()));
        let Some(to) = step.to else { continue };
        let holder = crowd.occupant(to);
        holder
            .and_then(|holder| stepper.commitment_mut(holder))
            .into_iter()
            .for_each(|mut it| it.note_traded(to));
        for (mover, to) in holder.map(|holder| (holder, from)).into_iter().chain([(entity, to)]) {
            crowd.place_of(mover).into_iter().for_each(|place| crowd.shift(place, to));
        }
    }
    for (entity, at, .., mut next) in &mut agents {
        let to = crowd.place_of(entity).map(|place| crowd.occupants[place].at).filter(|&to| to != at.0);
        // Each step counts as a change, even if it is the one that was not taken last time.
        if to.is_some() || next.0.is_some() {
            next.0 = to;
        }
    }
}

/// Breaks ties with no pattern that the eye would catch, and no state to save.
fn scramble(cell: Cell, round: u32) -> u32 {
    [cell.x as u32, cell.y as u32, round]
        .into_iter()
        .fold(0, |hash: u32, word| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1))
}
