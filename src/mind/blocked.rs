//! What a committed monster does when every lower cell is taken: trade places, or go round.

use super::state::ActionKind;
use super::step::{Choice, best};
use super::surroundings::{Actor, Surroundings, Survey, directions, lower, neighbours_where};
use super::weights::Leaning;
use crate::dungeon::Stream;
use crate::field::Cell;
use crate::rules::Effect;

/// Turns that a queue must have stood still before others push through it.
const PATIENCE: u32 = 3;
/// Turns after which a heavy one wakes, and stands aside. Otherwise it would shut a corridor for ever.
pub(super) const PATIENCE_WITH_THE_HEAVY: u32 = 20;
/// How far ahead a monster looks for the other side of a queue. It bounds the cost in a horde.
const LONGEST_QUEUE: usize = 64;

/// Why a holder would give up its cell, best reason first.
#[derive(Clone, Copy)]
enum Reason {
    Resting,
    /// Each wants the other's cell.
    HeadOn,
    /// It is stuck in a queue for something else.
    Queueing,
}

impl Surroundings<'_, '_> {
    pub fn trade(
        &self,
        mover: &Actor,
        survey: &Survey,
        down_the_lead: u8,
        ties: &mut Stream,
    ) -> Option<Choice> {
        let (lead, _) = survey.lead?;
        let mut by_reason = [0u8; 3];
        for direction in directions(down_the_lead) {
            if let Some(reason) = self.reason_to_trade(mover, lead, direction) {
                by_reason[reason as usize] |= 1 << direction;
            }
        }
        let direction = by_reason.into_iter().find_map(|cells| best(cells, &survey.sums, ties))?;
        Some(Choice::Trade(mover.at + Cell::STEPS[direction]))
    }

    fn reason_to_trade(&self, mover: &Actor, lead: Leaning, direction: usize) -> Option<Reason> {
        let cell = mover.at + Cell::STEPS[direction];
        let holder = self.actor(self.crowd.at(cell)?)?;
        // Nobody moves twice for one act, or is put where it cannot stand.
        let back = 1 << Cell::STEPS.iter().position(|&step| cell + step == mover.at)?;
        let exits = self.exits(&holder, cell);
        if holder.brain.mind.deed == ActionKind::Step
            || exits & back == 0
            || holder.body.effects.has(Effect::Snared)
        {
            return None;
        }
        if self.rules[holder.reader.way].is_harmed_by(self.ground.at(mover.at)) {
            return None;
        }
        let waited_long = mover.brain.resolve.blocked_for >= PATIENCE_WITH_THE_HEAVY;
        let movable = !holder.reader.kind.heavy || (waited_long && !holder.reader.memory.asleep);
        let falls_past = || {
            lower(&self.maps.around(&mover.reader, lead.reading, self.crowd, cell)) & self.exits(mover, cell)
                != 0
        };
        let own_lead = self.lead(&holder);
        let downhill = own_lead.map_or(0, |(_, values)| lower(&values) & exits);
        if holder.reader.memory.asleep || (downhill == 0 && !self.player_in_reach(cell)) {
            return (movable && falls_past()).then_some(Reason::Resting);
        }
        let (own_lead, _) = own_lead?;
        if holder.brain.mind.deed != ActionKind::Wait || self.quarry(cell, own_lead).is_some() {
            return None;
        }
        if downhill & back != 0 {
            return Some(Reason::HeadOn);
        }
        // Right of way is a strict order, hunters first, so two queues cannot swap for ever.
        let rank = |actor: &Actor, lead: Leaning| {
            (
                !(lead.attracts() && self.rules[lead.reading.map].is_creature()),
                self.maps.rank(&actor.reader, lead.reading),
            )
        };
        let queueing = movable
            && holder.brain.resolve.blocked_for >= PATIENCE
            && rank(mover, lead) < rank(&holder, own_lead);
        (queueing && self.has_room_beyond(mover, lead, cell)).then_some(Reason::Queueing)
    }

    /// Whether the lead falls from `cell`, through the crowd, to a free cell. If not, the mover would
    /// only be jumping a queue for the same place, and the next in line would do the same to it.
    fn has_room_beyond(&self, mover: &Actor, lead: Leaning, mut cell: Cell) -> bool {
        for _ in 0..LONGEST_QUEUE {
            let values = self.maps.around(&mover.reader, lead.reading, self.crowd, cell);
            let onward = || directions(lower(&values) & self.exits(mover, cell));
            if onward().any(|n| self.crowd.at(cell + Cell::STEPS[n]).is_none()) {
                return true;
            }
            let Some(lowest) = onward().min_by_key(|&n| values[n]) else { break };
            cell = cell + Cell::STEPS[lowest];
        }
        false
    }

    /// The free cell, level on the lead, that it has left least often, and not twice.
    pub fn sidestep(&self, actor: &Actor, survey: &Survey, free: u8, ties: &mut Stream) -> Option<Choice> {
        let level = neighbours_where(&survey.lead?.1, |there, here| there == here) & free;
        let mut by_times_left = [0u8; 2];
        for direction in directions(level) {
            let cell = actor.at + Cell::STEPS[direction];
            if let Some(cells) = by_times_left.get_mut(actor.brain.resolve.times_left(cell)) {
                *cells |= 1 << direction;
            }
        }
        let direction = by_times_left.into_iter().find_map(|cells| best(cells, &survey.sums, ties))?;
        Some(Choice::Sidestep(actor.at + Cell::STEPS[direction]))
    }
}
