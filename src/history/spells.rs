//! Which state each monster was in, step by step.

use std::collections::BTreeMap;

use crate::game::Game;
use crate::player::sighting;
use crate::world::CreatureId;

/// For each monster, the steps at which its state changed. States go by name, to outlive a change of rules.
#[derive(Default)]
pub(crate) struct Spells(BTreeMap<CreatureId, Vec<(usize, String)>>);

impl Spells {
    pub fn state_at(&self, id: CreatureId, step: usize) -> Option<&str> {
        self.0.get(&id)?.iter().rfind(|(since, _)| *since <= step).map(|(_, state)| state.as_str())
    }

    /// What was noted of later steps stands for as long as the steps come out the same.
    pub(super) fn note(&mut self, game: &Game, step: usize) {
        for seen in sighting::sightings(game.view(), true) {
            if self.state_at(seen.id, step) != Some(&seen.state.name) {
                let spells = self.0.entry(seen.id).or_default();
                spells.retain(|(since, _)| *since < step);
                spells.push((step, seen.state.name.clone()));
            }
        }
    }

    pub(super) fn forget_after(&mut self, step: usize) {
        for spells in self.0.values_mut() {
            spells.retain(|(since, _)| *since <= step);
        }
    }
}
