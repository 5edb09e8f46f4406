//! The effects that a creature is under, and their coming and going.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::outcomes::Doing;
use super::{ActorId, Cause, Happening, Memory, Occupation, Stage, Who};
use crate::dungeon::Span;
use crate::rules::{Effect, EffectDef, Ending, Faculty, RuleSet, SideId, WayId};

/// Each with the turns that it has left, the newest last.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Effects(pub Vec<(Effect, u32)>);

impl Effects {
    /// An effect with this many turns never runs down.
    pub const FOR_EVER: u32 = Span::LIMIT;
    /// From this many turns up, no time is shown.
    #[cfg(feature = "window")]
    pub const AS_GOOD_AS_FOR_EVER: u32 = 100_000;

    #[inline]
    pub fn left(&self, effect: Effect) -> Option<u32> {
        self.0.iter().find(|(other, _)| *other == effect).map(|(_, turns)| *turns)
    }

    #[inline]
    pub fn has(&self, effect: Effect) -> bool {
        self.left(effect).is_some()
    }

    /// Doses do not add up: the longer one stands.
    pub fn grant(&mut self, effect: Effect, turns: u32) {
        let turns = turns.max(self.left(effect).unwrap_or(0));
        self.0.retain(|(other, _)| *other != effect);
        self.0.push((effect, turns));
    }

    #[inline]
    pub fn each<'r>(&self, rules: &'r RuleSet) -> impl DoubleEndedIterator<Item = &'r EffectDef> {
        self.0.iter().filter_map(|&(effect, _)| rules.effect(effect))
    }

    #[inline]
    pub fn prevent(&self, faculty: Faculty, rules: &RuleSet) -> bool {
        self.each(rules).any(|effect| effect.prevents.contains(&faculty))
    }

    #[inline]
    pub fn way(&self, who: Who, rules: &RuleSet) -> WayId {
        let given = self.each(rules).rev().find_map(|effect| Some(effect.moves.as_ref()?.id));
        given.unwrap_or_else(|| who.kind.map_or(rules.game.player.moves.id, |kind| rules[kind].way))
    }

    /// The player's never changes.
    pub fn side(&self, who: Who, memory: &Memory, rules: &RuleSet) -> SideId {
        let given = self.each(rules).rev().find_map(|effect| Some(effect.side.as_ref()?.id));
        who.kind.map_or(rules.sides.player, |kind| given.or(memory.side).unwrap_or(rules[kind].side))
    }
}

impl Stage<'_, '_> {
    /// The effect holds for `turns` of the bearer's own turns.
    pub fn grant(&mut self, by: ActorId, id: ActorId, effect: Effect, turns: u32) {
        let Some(turns) = self.unless_learnt(by, id, effect, turns) else { return };
        let compels =
            self.crowd.kind(id).is_some_and(|kind| self.rules[kind].compelled_state(effect).is_some());
        let ticks = self.rules.effect(effect).is_some_and(|it| !it.each_turn.is_empty());
        let Some(mut body) = self.body(id).filter(|body| body.health.now > 0) else { return };
        let dazed = body.effects.has(Effect::BUSY) && body.memory.occupation == Occupation::Dazed;
        let new = if effect == Effect::BUSY { !dazed } else { !body.effects.has(effect) };
        if effect == Effect::BUSY {
            body.memory.occupation = Occupation::Dazed;
        } else if compels && !dazed {
            body.effects.0.retain(|(other, _)| *other != Effect::BUSY);
        }
        // This turn's upkeep takes one back. That is right only for a monster that has yet to act.
        let yet_to_act = by == ActorId::PLAYER && id != ActorId::PLAYER && !ticks;
        body.effects.grant(effect, turns + u32::from(!yet_to_act));
        self.take_side(id);
        if new {
            self.record(id, Happening::Gained(effect));
        }
    }

    /// The turns for which it takes hold, if it does.
    fn unless_learnt(&mut self, by: ActorId, id: ActorId, effect: Effect, turns: u32) -> Option<u32> {
        let me = self.peek(id)?;
        let Some(longest) = me.effects.each(me.rules).find_map(|it| it.learns).filter(|_| by != id) else {
            return Some(turns);
        };
        if !me.notes.learnt.contains(&effect) {
            self.note(id, |notes| notes.learnt.push(effect));
            return Some(turns.min(longest.0));
        }
        if by == ActorId::PLAYER && !me.effects.has(effect) {
            self.record(id, Happening::ShruggedOff(effect));
        }
        None
    }

    pub(super) fn cure(&mut self, id: ActorId, effect: Effect) {
        if let Some(mut body) = self.body(id).filter(|body| body.effects.has(effect)) {
            body.effects.0.retain(|(other, _)| *other != effect);
            self.take_side(id);
            self.record(id, Happening::WoreOff(effect));
        }
    }

    /// Ends those that this ends.
    pub(super) fn end_effects_on(&mut self, id: ActorId, ending: Ending) {
        let Some(being) = self.peek(id) else { return };
        let ended = being.effects.each(being.rules).filter(|effect| effect.ends_on.contains(&ending));
        for effect in ended.map(|effect| effect.name).collect::<Vec<_>>() {
            self.cure(id, effect);
        }
    }

    pub(super) fn run_down_effects(&mut self, id: ActorId) {
        let rules = self.rules.clone();
        let Some(mut body) = self.body(id) else { return };
        let timed = body.effects.0.iter_mut().filter(|(_, turns)| *turns < Effects::FOR_EVER);
        timed.for_each(|(_, turns)| *turns = turns.saturating_sub(1));
        let ended = Effects(body.effects.0.extract_if(.., |(_, turns)| *turns == 0).collect());
        let ticking: Vec<&EffectDef> =
            body.effects.each(&rules).filter(|it| !it.each_turn.is_empty()).collect();
        if !ended.0.is_empty() {
            self.take_side(id);
        }
        let undergo = |stage: &mut Self, effect: &EffectDef, outcomes| {
            let doing = stage.doing(id).map(|doing| Doing { cause: Cause::Effect(effect.name), ..doing });
            doing.into_iter().for_each(|mut doing| stage.befall(&mut doing, id, outcomes));
        };
        ticking.into_iter().for_each(|effect| undergo(self, effect, &effect.each_turn));
        for effect in ended.each(&rules) {
            self.record(id, Happening::WoreOff(effect.name));
            undergo(self, effect, &effect.on_end);
        }
    }

    /// Tells the crowd, if its side has changed. Then it forgets its old quarrels.
    pub(super) fn take_side(&mut self, id: ActorId) {
        let Some(being) = self.peek(id) else { return };
        let (at, side) = (being.at, being.effects.side(being.who, being.memory, being.rules));
        if self.crowd.side(id) != Some(side) {
            self.crowd.set_side(id, side);
            let Some(mut body) = self.body(id) else { return };
            body.memory.lose_quarry(at);
            (body.memory.attacker, body.memory.attacked, body.notes.post) = (None, None, None);
        }
    }
}
