//! Clearing one cell for an agent that has no other: one on a detour, at a link, or too large to trade places.

use bevy::prelude::*;

use super::occupancy::{Occupancy, Occupant};
use crate::field::Cell;
use crate::steering::{Crowd, Stepper, large};

/// The most agents that are looked at for one push. It bounds the cost in a horde.
const MOST_PUSHED: usize = 32;

/// Returns whether the mover can now have `to`. If one agent is still there, the two are to trade places.
pub(super) fn clear_the_way(
    mover: &Occupant,
    to: Cell,
    stepper: &mut Stepper,
    crowd: &mut Occupancy,
) -> bool {
    let holders = Vec::from_iter(crowd.holders(mover, to).copied());
    if !holders.iter().all(|holder| can_push(mover, holder, stepper, crowd)) {
        return false;
    }
    if let ([holder], 1) = (&holders[..], mover.size)
        && ways_out(holder, stepper, crowd).contains(&mover.at)
    {
        return true;
    }
    holders.iter().all(|holder| push_aside(mover, to, holder, stepper, crowd))
}

/// Only a large agent pushes one that is on the move. Otherwise a fast agent could use up every step of a slow one.
fn can_push(mover: &Occupant, holder: &Occupant, stepper: &Stepper, crowd: &Occupancy) -> bool {
    let is_standing = stepper.commitment(holder.entity).is_some_and(|it| it.progress.has_step_in_hand);
    crowd.can_move(mover, holder) && (is_standing || mover.size > 1)
}

/// The cells that it could step to, if nobody were there.
fn ways_out(holder: &Occupant, stepper: &Stepper, crowd: &Occupancy) -> Vec<Cell> {
    let (Some(agent), grids) = (holder.agent, stepper.maps.grids()) else { return Vec::new() };
    let survey = stepper.survey(holder.entity, holder.at, &crowd.round(holder));
    survey.exits().map(|exit| exit.cell).chain(grids.links.from(holder.at, grids.get(agent.grid))).collect()
}

/// Moves the holder one step, and with it the shortest line of others that ends at a free cell.
fn push_aside(
    mover: &Occupant,
    to: Cell,
    holder: &Occupant,
    stepper: &mut Stepper,
    crowd: &mut Occupancy,
) -> bool {
    let is_wanted = |cell: Cell| large::footprint(to, mover.size).any(|covered| covered == cell);
    // Each has the place in this list of the one who pushes it.
    let mut pushed: Vec<(Occupant, Option<usize>)> = vec![(*holder, None)];
    for place in 0..MOST_PUSHED {
        let Some(&(last, _)) = pushed.get(place) else { break };
        for cell in ways_out(&last, stepper, crowd).into_iter().filter(|&cell| !is_wanted(cell)) {
            if crowd.round(&last).is_free(cell) {
                let (mut next, mut free) = (Some(place), cell);
                while let Some((occupant, pusher)) = next.map(|place| pushed[place]) {
                    crowd.shift(occupant.entity, free);
                    note_pushed(occupant.entity, occupant.at, stepper);
                    (next, free) = (pusher, occupant.at);
                }
                return true;
            }
            let other = crowd.holders(&last, cell).next().copied();
            if let Some(other) =
                other.filter(|other| other.entity != mover.entity && can_push(mover, other, stepper, crowd))
                && pushed.iter().all(|(known, _)| known.entity != other.entity)
            {
                pushed.push((other, Some(place)));
            }
        }
    }
    false
}

/// Takes in that another has moved the agent out of `cell`.
pub(super) fn note_pushed(agent: Entity, cell: Cell, stepper: &mut Stepper) {
    let Some(mut commitment) = stepper.commitment_mut(agent) else { return };
    commitment.note_traded(cell);
    commitment.progress.has_step_in_hand = false;
    // One that is pushed back again and again never waits long in one place, and must still come to search for a detour.
    if commitment.blocked_for > 0 {
        commitment.progress.setbacks = commitment.progress.setbacks.saturating_add(1);
        commitment.blocked_for = commitment.blocked_for.max(commitment.progress.setbacks);
    }
    if !commitment.progress.detour.is_empty() {
        commitment.progress.detour.push(cell);
    }
}
