//! The plugin's own turn-taking: each agent in line takes its best free cell, and is told in [`NextStep`].

use bevy::prelude::*;

use super::NoCrowd;
use super::occupancy::{Occupancy, Occupant};
use crate::field::Cell;
use crate::field::prefetch::AHEAD;
use crate::steering::{Agent, NextStep, Position, Solid, Stepper, Weights};

pub(crate) fn resolve(
    mut stepper: Stepper,
    agents: Query<(Entity, &Position, &Agent, Ref<Weights>)>,
    solids: Query<(Entity, &Position), (With<Solid>, Without<Weights>)>,
    mut next_steps: Query<(Entity, &mut NextStep, Option<&Position>)>,
    mut crowd: Local<Occupancy>,
    mut round: Local<u32>,
) {
    *round = round.wrapping_add(1);
    crowd.clear(stepper.maps.grids().area_in_use(agents.iter().map(|(_, _, agent, _)| agent.grid)));
    for (entity, at) in &solids {
        crowd.add(Occupant { entity, at: at.0, flock: None, is_settled: true });
    }
    let is_any_goal_new = stepper.maps.have_news();
    for (entity, at, agent, weights) in &agents {
        crowd.add(Occupant { entity, at: at.0, flock: Some(agent.flock), is_settled: agent.steps == 0 });
        let has_new_goal = |want| stepper.maps.reader(entity, agent.grid, &NoCrowd).has_news(want);
        if (weights.is_changed() || (is_any_goal_new && weights.iter().any(has_new_goal)))
            && let Some(mut commitment) = stepper.commitment_mut(entity)
        {
            commitment.reconsider();
        }
    }

    let line = stepper.line_up();
    for (place, &agent) in line.iter().enumerate() {
        if let Some(&later) = line.get(place + AHEAD) {
            stepper.prefetch(later);
        }
        take_step(agent, &mut stepper, &mut crowd, *round);
    }

    for (entity, mut next, at) in &mut next_steps {
        let to = crowd.get(entity).map(|occupant| occupant.at).filter(|&to| at != Some(&Position(to)));
        // Each step counts as a change, even if it is the one that was not taken last time.
        if to.is_some() || next.0.is_some() {
            next.0 = to;
        }
    }
}

#[inline]
fn take_step(agent: Entity, stepper: &mut Stepper, crowd: &mut Occupancy, round: u32) {
    let Some(&Occupant { at: from, is_settled: false, .. }) = crowd.get(agent) else { return };
    let survey = stepper.survey(agent, from, crowd);
    let step = stepper.choose(agent, &survey, crowd, &mut |choices| (scramble(from, round) >> 16) % choices);
    if let Some(mut commitment) = stepper.commitment_mut(agent) {
        commitment.note_step(from, &step, step.to.is_some());
    }
    if let Some(to) = step.to
        && let Some(holder) = crowd.shift(agent, to)
        && let Some(mut commitment) = stepper.commitment_mut(holder)
    {
        commitment.note_traded(to);
    }
}

/// Breaks ties with no pattern that the eye would catch, and no state to save.
#[inline]
fn scramble(cell: Cell, round: u32) -> u32 {
    let mut hash: u32 = 0;
    for word in [cell.x as u32, cell.y as u32, round] {
        hash = (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1);
    }
    hash
}
