//! Tells the attractors which maps are about to be read, so that no other is built.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Inquiry;
use super::conditions::ear;
use super::state::{ACT, BrainReadOnly, BrainReadOnlyItem};
use crate::attractors::{Demand, Maps, Reader, Reading};
use crate::dungeon::Ground;
use crate::field::Cell;
use crate::rules::Condition;
use crate::world::{ActiveRules, BodyReadOnly, Clock, Effects, Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (request_for_conditions.in_set(Phase::ConditionDemand), request_for_wants.in_set(Phase::WantDemand)),
    );
}

#[derive(SystemParam)]
struct Readers<'w, 's> {
    rules: Res<'w, ActiveRules>,
    clock: Res<'w, Clock>,
    ground: Res<'w, Ground>,
    monsters: Query<'w, 's, (BodyReadOnly, BrainReadOnly)>,
}

impl Readers<'_, '_> {
    fn each(&self, mut visit: impl FnMut(&Reader, Cell, &Effects, &BrainReadOnlyItem)) {
        for (body, brain) in &self.monsters {
            if let Some(reader) = Reader::of(&body, &self.rules, self.clock.turn, self.ground.area()) {
                visit(&reader, body.at.0, body.effects, &brain);
            }
        }
    }
}

fn request_for_conditions(readers: Readers, maps: Maps, mut demand: ResMut<Demand>) {
    let demand = &mut *demand;
    demand.clear();
    readers.each(|reader, at, effects, brain| {
        let state = reader.kind.state(brain.mind.state);
        let mut listens = state.listens;
        let mut request =
            |(map, range)| maps.request(demand, reader, Reading { map, flee: None, range }, at, 0);
        state.consults.iter().copied().for_each(&mut request);
        let compulsions = reader.kind.compulsions.iter().filter(|it| effects.has(it.effect));
        for condition in compulsions.flat_map(|it| &it.when) {
            condition.walk(&mut |part| {
                listens |= *part == Condition::HearsNoise;
                part.reading().into_iter().for_each(&mut request);
            });
        }
        if let Some((reader, reading)) = ear(reader, &readers.rules).filter(|_| listens) {
            maps.request(demand, &reader, reading, at, 0);
        }
    });
}

fn request_for_wants(readers: Readers, maps: Maps, inquiry: Res<Inquiry>, mut demand: ResMut<Demand>) {
    let demand = &mut *demand;
    demand.clear();
    readers.each(|reader, at, _, brain| {
        // One with no energy is still read by those who want its cell.
        let moves = (brain.mind.energy / ACT).max(1) as u32;
        for leaning in &brain.weights.0 {
            maps.request(demand, reader, leaning.reading, at, moves);
            if inquiry.charted.is_some() && inquiry.subjects.contains_key(&reader.id) {
                maps.request(demand, reader, Reading { range: Some(u32::MAX), ..leaning.reading }, at, 0);
            }
            if let Some(remembered) = brain.resolve.committed_at.filter(|_| leaning.reading.range.is_none()) {
                maps.request(demand, reader, leaning.reading, remembered, 0);
            }
        }
    });
}
