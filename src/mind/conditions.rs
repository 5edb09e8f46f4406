//! Whether a transition's conditions hold.

use crate::attractors::{Maps, Reader, Reading, UNREACHABLE};
use crate::dungeon::Ground;
use crate::field::Cell;
use crate::rules::{Builtin, Condition, MapId, RuleSet};
use crate::world::{Carried, Crowd, Effects, Health, Pack};

/// All that a condition can ask about one monster.
pub(super) struct Facts<'a> {
    pub reader: Reader<'a>,
    pub at: Cell,
    pub health: Health,
    pub carried: &'a Carried,
    pub effects: &'a Effects,
    pub in_state_for: u32,
    pub blocked_for: u32,
    pub pack: Pack,
    pub rules: &'a RuleSet,
    pub ground: &'a Ground,
    pub crowd: &'a Crowd,
    pub maps: &'a Maps<'a>,
}

/// Sound travels its own way, whoever listens. `None` for the deaf.
pub(super) fn ear<'a>(reader: &Reader<'a>, rules: &RuleSet) -> Option<(Reader<'a>, Reading)> {
    let reading = Reading { map: Builtin::Noise.id(), flee: None, range: Some(reader.kind.hearing) };
    (reader.kind.hearing > 0).then_some((Reader { way: rules.game.sound.id, ..*reader }, reading))
}

impl Facts<'_> {
    pub fn hold(&self, condition: &Condition) -> bool {
        let Reader { memory, turn, .. } = self.reader;
        let (health, full) = (self.health.now.into(), self.health.full.into());
        match condition {
            Condition::SeesPlayer => memory.sees_player,
            Condition::Watched => memory.watched,
            Condition::UnseenFor(turns) => {
                memory.seen_on.is_none_or(|seen| turn.saturating_sub(seen) >= turns.0)
            }
            Condition::HearsNoise => ear(&self.reader, self.rules)
                .is_some_and(|(reader, reading)| self.reads_within(&reader, reading)),
            Condition::Called => memory.called,
            Condition::Hurt => memory.hurt,
            Condition::Fleeing => memory.fleeing,
            Condition::AttackedWithin(turns) => {
                memory.attacked.is_some_and(|(_, then)| turn.saturating_sub(then) <= turns.0)
            }
            Condition::HealthBelow(share) => share.compare(health, full).is_lt(),
            Condition::HealthAbove(share) => share.compare(health, full).is_gt(),
            Condition::HungerAbove(turns) => i64::from(turn).saturating_sub(memory.ate_on) > turns.0.into(),
            Condition::Within(map, steps) => self.is_within(map.id, Some(steps.0)),
            Condition::Reaches(map) => self.is_within(map.id, None),
            Condition::InStateFor(turns) => self.in_state_for >= turns.0,
            Condition::BlockedFor(turns) => self.blocked_for >= turns.0,
            Condition::Carries(items) => self.carried.first(|item| items.id.contains(item)).is_some(),
            Condition::On(terrain) => self.ground.at(self.at) == *terrain,
            Condition::Is(effect) => self.effects.has(*effect),
            Condition::Leads => self.pack == Pack::Leads,
            Condition::PackBroken => self.pack == Pack::Broken,
            Condition::Not(inner) => !self.hold(inner),
            Condition::Any(inner) => inner.iter().any(|condition| self.hold(condition)),
            Condition::All(inner) => inner.iter().all(|condition| self.hold(condition)),
        }
    }

    fn is_within(&self, map: MapId, range: Option<u32>) -> bool {
        self.reads_within(&self.reader, Reading { map, flee: None, range })
    }

    fn reads_within(&self, reader: &Reader, reading: Reading) -> bool {
        let value = self.maps.at(reader, reading, self.crowd, self.at);
        value != UNREACHABLE && reading.range.is_none_or(|steps| value <= i64::from(steps) * 100)
    }
}
