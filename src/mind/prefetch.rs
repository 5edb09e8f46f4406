//! Monsters act in order of their leads, which is no order in memory. In a horde, asking for the data of
//! those next in line saves waiting for it. Nothing here changes a run.

use bevy::prelude::*;

use super::acting::Monsters;
use crate::field::prefetch::{AHEAD, OUTGROWS_CACHE, prefetch};

/// Call it before the act of the monster at this place in the line.
#[inline]
pub(super) fn prefetch_next_in_line(monsters: &Monsters, line: &[Entity], place: usize) {
    if line.len() < OUTGROWS_CACHE {
        return;
    }
    let parts_of = |ahead: usize| {
        let entity = *line.get(place + ahead)?;
        monsters.stage.creatures.get(entity).ok().zip(monsters.wants.get(entity).ok())
    };
    if let Some((parts, (weights, motives))) = parts_of(AHEAD) {
        monsters.stepper.prefetch(parts.entity);
        prefetch(parts.who);
        prefetch(parts.at);
        prefetch(parts.health);
        prefetch(parts.effects);
        prefetch(parts.memory);
        prefetch(parts.notes);
        prefetch(parts.mind);
        prefetch(weights);
        prefetch(motives);
    }
    // These are found through the parts, which have come by now.
    if let Some((parts, (weights, motives))) = parts_of(AHEAD / 2) {
        prefetch(&weights[..]);
        prefetch(&motives.each[..]);
        monsters.stage.crowd.prefetch(parts.at.0);
        monsters.stage.ground.prefetch(parts.at.0);
    }
}
