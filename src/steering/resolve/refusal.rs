//! A game may refuse any step. Others may have counted on the cell being left, so they are held back too.

use bevy::prelude::*;

use super::occupancy::Occupancy;
use crate::steering::{NextStep, Position};

pub(super) fn hold_back(crowd: Res<Occupancy>, mut agents: Query<(Entity, &Position, &mut NextStep)>) {
    let mut staying = Vec::new();
    for (entity, at, next) in &mut agents {
        if next.is_changed() && next.0.is_none() {
            staying.extend(
                crowd.get(entity).filter(|planned| planned.at != at.0).map(|planned| (*planned, at.0)),
            );
        }
    }
    while let Some((stayer, cell)) = staying.pop() {
        for &follower in crowd.holders(&stayer, cell) {
            if let Ok((_, at, mut next)) = agents.get_mut(follower.entity)
                && next.0.take().is_some()
            {
                staying.push((follower, at.0));
            }
        }
    }
}
