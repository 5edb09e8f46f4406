//! Downhill's say in the step rule: who may be pushed past, and when a pack makes room.

use bevy::prelude::*;

use super::surround::{Arc, room_to_make};
use super::surroundings::Surroundings;
use crate::field::{Area, Cell};
use crate::rules::{Faculty, Selector};
use crate::steering::{Crowd, Passing, Survey};
use crate::world::{Creature, CreatureId, Monster, Verb};

/// Turns after which a heavy one wakes, and stands aside. Otherwise it would shut a corridor for ever.
pub(super) const PATIENCE_WITH_THE_HEAVY: u32 = 20;

/// The crowd, as one monster tries to get through it.
pub(super) struct Passage<'p, 'w, 'a, 's> {
    surroundings: &'p Surroundings<'w, 's>,
    mover: &'p Monster<'a>,
    survey: &'p Survey,
    room: std::cell::Cell<Option<Arc>>,
}

impl<'p, 'w, 'a, 's> Passage<'p, 'w, 'a, 's> {
    #[inline]
    pub fn new(surroundings: &'p Surroundings<'w, 's>, mover: &'p Monster<'a>, survey: &'p Survey) -> Self {
        Self { surroundings, mover, survey, room: None.into() }
    }

    /// The shift that its pack has offered, if the step rule asked for one.
    pub fn room_made(&self) -> Option<Arc> {
        self.room.get()
    }
}

impl Crowd for Passage<'_, '_, '_, '_> {
    fn occupant(&self, cell: Cell) -> Option<Entity> {
        self.surroundings.crowd.entity(self.surroundings.crowd.at(cell)?)
    }

    #[inline]
    fn is_free(&self, cell: Cell) -> bool {
        self.surroundings.crowd.at(cell).is_none()
    }

    #[inline]
    fn free_round(&self, cell: Cell) -> u8 {
        self.surroundings.crowd.free_round(cell)
    }

    #[inline]
    fn might_give_way(&self, cell: Cell) -> bool {
        self.surroundings.crowd.at(cell).is_some_and(|id| id != CreatureId::PLAYER)
    }

    fn find_flock(&self, agent: Entity, area: Area, found: &mut Vec<Cell>) {
        self.surroundings.crowd.around(self.mover.who.id).find_flock(agent, area, found);
    }

    fn gives_way(&self, holder: Entity, mover: Entity, why: Passing) -> bool {
        let around = self.surroundings;
        let Some(holder) = around.creature_of(holder).and_then(Creature::as_monster) else { return false };
        // Nobody moves twice for one act, makes way for a foe, or is put where it would be hurt.
        if holder.mind.deed == Verb::Step
            || holder.is_kept_from(Faculty::Stepping)
            || holder.wind_up().is_some()
            || around.is_foe(&holder, self.mover.who.id)
            || around.would_harm(self.mover.at, &around.rules[holder.way])
            || around.oversteps_limit(&holder, self.mover.at)
        {
            return false;
        }
        let asleep = holder.is_asleep();
        let waited_long =
            || around.stepper.commitment(mover).is_some_and(|it| it.blocked_for() >= PATIENCE_WITH_THE_HEAVY);
        let movable = !holder.kind.heavy || (!asleep && waited_long());
        let prey = || around.prey(&holder, around.lead(&holder, &around.survey(&holder))?);
        let unoccupied = || holder.mind.deed == Verb::Wait && prey().is_none();
        match why {
            Passing::Resting => {
                movable && (asleep || around.pick_in_reach(&holder, &Selector::Foe).is_none())
            }
            Passing::HeadOn => unoccupied(),
            Passing::Queueing => movable && unoccupied(),
        }
    }

    fn makes_room(&self, _mover: Entity, cells: &[Cell]) -> Option<Cell> {
        self.room.set(room_to_make(
            self.surroundings,
            self.mover,
            self.surroundings.lead(self.mover, self.survey)?,
            cells,
        ));
        self.room.get().map(|arc| arc.cell(0))
    }
}
