//! Whether a transition's conditions hold, and the maps that it takes to tell.

use bevy::prelude::*;

use super::Mind;
use crate::attractors::{Reader, WayGrids};
use crate::dungeon::Ground;
use crate::field::Distance;
use crate::rules::{Builtin, Condition, WayId};
use crate::steering::{MapRequests, Maps, Want, fill_maps};
use crate::world::{ActiveRules, BodyReadOnly, Carried, Clock, Crowd, Health, Pack, Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (ask_for_maps, fill_maps).chain().in_set(Phase::ConditionMaps));
}

fn ask_for_maps(
    rules: Res<ActiveRules>,
    clock: Res<Clock>,
    ground: Res<Ground>,
    grids: Res<WayGrids>,
    monsters: Query<(BodyReadOnly, &Mind)>,
    mut requests: MapRequests,
) {
    for (body, mind) in &monsters {
        let Some(reader) = Reader::of(&body, &rules, clock.turn, ground.area()) else { continue };
        let state = reader.kind.state(mind.state);
        let mut listens = state.listens;
        let mut ask = |(map, range)| requests.ask(&reader.probe(map, range), grids.of(reader.way), reader.at);
        state.consults.iter().copied().for_each(&mut ask);
        let compulsions = reader.kind.compulsions.iter().filter(|it| body.effects.has(it.effect));
        for condition in compulsions.flat_map(|it| &it.when) {
            condition.walk(&mut |part| {
                listens |= *part == Condition::HearsNoise;
                part.reading().into_iter().for_each(&mut ask);
            });
        }
        if let Some((want, way)) = ear(&reader).filter(|_| listens) {
            requests.ask(&want, grids.of(way), reader.at);
        }
    }
}

/// All that a condition can ask about one monster.
pub(super) struct Facts<'a> {
    pub reader: Reader<'a>,

    pub health: Health,
    pub carried: &'a Carried,

    pub in_state_for: u32,
    pub blocked_for: u32,
    pub pack: Pack,
    pub grids: &'a WayGrids,
    pub ground: &'a Ground,
    pub crowd: &'a Crowd,
    pub maps: &'a Maps<'a>,
}

/// Sound travels its own way, whoever listens. `None` for the deaf.
fn ear(reader: &Reader) -> Option<(Want, WayId)> {
    let hearing = reader.kind.hearing;
    (hearing > 0).then(|| (reader.probe(Builtin::Noise.id(), Some(hearing)), reader.rules.game.sound.id))
}

impl Facts<'_> {
    pub fn hold(&self, condition: &Condition) -> bool {
        let Reader { memory, turn, way, .. } = self.reader;
        let (health, full) = (self.health.now.into(), self.health.full.into());
        match condition {
            Condition::SeesPlayer => memory.sees_player,
            Condition::Watched => memory.watched,
            Condition::UnseenFor(turns) => {
                memory.seen_on.is_none_or(|seen| turn.saturating_sub(seen) >= turns.0)
            }
            Condition::HearsNoise => {
                ear(&self.reader).is_some_and(|(want, way)| self.is_in_range(&want, way))
            }
            Condition::Called => memory.called,
            Condition::Hurt => memory.hurt,
            Condition::Fleeing => memory.fleeing,
            Condition::AttackedWithin(turns) => {
                memory.attacked.is_some_and(|(_, then)| turn.saturating_sub(then) <= turns.0)
            }
            Condition::HealthBelow(share) => share.compare(health, full).is_lt(),
            Condition::HealthAbove(share) => share.compare(health, full).is_gt(),
            Condition::HungerAbove(turns) => i64::from(turn).saturating_sub(memory.ate_on) > turns.0.into(),
            Condition::Within(map, steps) => self.is_in_range(&self.reader.probe(map.id, Some(steps.0)), way),
            Condition::Reaches(map) => self.is_in_range(&self.reader.probe(map.id, None), way),
            Condition::InStateFor(turns) => self.in_state_for >= turns.0,
            Condition::BlockedFor(turns) => self.blocked_for >= turns.0,
            Condition::Carries(items) => self.carried.first(|item| items.id.contains(item)).is_some(),
            Condition::On(terrain) => self.ground.at(self.reader.at) == *terrain,
            Condition::Is(effect) => self.reader.effects.has(*effect),
            Condition::Leads => self.pack == Pack::Leads,
            Condition::PackBroken => self.pack == Pack::Broken,
            Condition::Not(inner) => !self.hold(inner),
            Condition::Any(inner) => inner.iter().any(|condition| self.hold(condition)),
            Condition::All(inner) => inner.iter().all(|condition| self.hold(condition)),
        }
    }

    fn is_in_range(&self, want: &Want, way: WayId) -> bool {
        let crowd = self.crowd.around(self.reader.who.id);
        let value =
            self.maps.reader(Entity::PLACEHOLDER, self.grids.of(way), &crowd).value(want, self.reader.at);
        value.is_some_and(|value| want.range().is_none_or(|steps| value <= Distance::steps(steps as i32)))
    }
}
