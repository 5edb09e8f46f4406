//! The effects that a creature is under, and their coming and going.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::outcomes::Doing;
use super::{Cause, CreatureId, Happening, Identity, Memory, Occupation, Stage, outcomes};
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
    pub fn way(&self, who: Identity, rules: &RuleSet) -> WayId {
        let given = self.each(rules).rev().find_map(|effect| Some(effect.moves.as_ref()?.id));
        given.unwrap_or_else(|| who.kind.map_or(rules.game.player.moves.id, |kind| rules[kind].way))
    }

    /// The player's never changes.
    pub fn side(&self, who: Identity, memory: &Memory, rules: &RuleSet) -> SideId {
        let given = self.each(rules).rev().find_map(|effect| Some(effect.side.as_ref()?.id));
        who.kind.map_or(rules.sides.player, |kind| given.or(memory.side).unwrap_or(rules[kind].side))
    }
}

/// The effect holds for `turns` of the bearer's own turns.
pub(crate) fn grant(stage: &mut Stage, by: CreatureId, id: CreatureId, effect: Effect, turns: u32) {
    let Some(turns) = unless_learnt(stage, by, id, effect, turns) else { return };
    let compels =
        stage.crowd.kind(id).is_some_and(|kind| stage.rules[kind].compelled_state(effect).is_some());
    let ticks = stage.rules.effect(effect).is_some_and(|it| !it.each_turn.is_empty());
    let Some(mut creature) = stage.creature_mut(id).filter(|creature| creature.health.now > 0) else {
        return;
    };
    let dazed = creature.effects.has(Effect::BUSY) && creature.memory.occupation == Occupation::Dazed;
    let new = if effect == Effect::BUSY { !dazed } else { !creature.effects.has(effect) };
    if effect == Effect::BUSY {
        creature.memory.occupation = Occupation::Dazed;
    } else if compels && !dazed {
        creature.effects.0.retain(|(other, _)| *other != Effect::BUSY);
    }
    // This turn's upkeep takes one turn off, so one is added, unless the bearer is a monster that has yet to act in
    // this turn.
    let yet_to_act = by == CreatureId::PLAYER && id != CreatureId::PLAYER && !ticks;
    creature.effects.grant(effect, turns + u32::from(!yet_to_act));
    take_side(stage, id);
    if new {
        stage.record(id, Happening::Gained(effect));
    }
}

/// The turns for which it takes hold, if it does.
fn unless_learnt(
    stage: &mut Stage,
    by: CreatureId,
    id: CreatureId,
    effect: Effect,
    turns: u32,
) -> Option<u32> {
    let me = stage.creature(id)?;
    if by == id {
        return Some(turns);
    }
    let Some(longest) = me.effects.each(me.rules).find_map(|it| it.learns) else {
        return Some(turns);
    };
    if !me.notes.learnt.contains(&effect) {
        stage.note(id, |notes| notes.learnt.push(effect));
        return Some(turns.min(longest.0));
    }
    if by == CreatureId::PLAYER && !me.effects.has(effect) {
        stage.record(id, Happening::ShruggedOff(effect));
    }
    None
}

pub(super) fn cure(stage: &mut Stage, id: CreatureId, effect: Effect) {
    if let Some(mut creature) = stage.creature_mut(id).filter(|creature| creature.effects.has(effect)) {
        creature.effects.0.retain(|(other, _)| *other != effect);
        take_side(stage, id);
        stage.record(id, Happening::WoreOff(effect));
    }
}

/// Removes every effect whose `ends_on` has `ending`.
pub(super) fn end_effects_on(stage: &mut Stage, id: CreatureId, ending: Ending) {
    let Some(creature) = stage.creature(id) else { return };
    let ended = creature.effects.each(creature.rules).filter(|effect| effect.ends_on.contains(&ending));
    for effect in ended.map(|effect| effect.name).collect::<Vec<_>>() {
        cure(stage, id, effect);
    }
}

pub(super) fn run_down_effects(stage: &mut Stage, id: CreatureId) {
    let rules = stage.rules.clone();
    let Some(mut creature) = stage.creature_mut(id) else { return };
    let timed = creature.effects.0.iter_mut().filter(|(_, turns)| *turns < Effects::FOR_EVER);
    for (_, turns) in timed {
        *turns = turns.saturating_sub(1);
    }
    let ended = Effects(creature.effects.0.extract_if(.., |(_, turns)| *turns == 0).collect());
    let ticking: Vec<&EffectDef> =
        creature.effects.each(&rules).filter(|it| !it.each_turn.is_empty()).collect();
    if !ended.0.is_empty() {
        take_side(stage, id);
    }
    let undergo = |stage: &mut Stage, effect: &EffectDef, outcomes| {
        let doing = Doing::by(id, stage).map(|doing| Doing { cause: Cause::Effect(effect.name), ..doing });
        if let Some(mut doing) = doing {
            outcomes::befall(stage, &mut doing, id, outcomes);
        }
    };
    for effect in ticking {
        undergo(stage, effect, &effect.each_turn);
    }
    for effect in ended.each(&rules) {
        stage.record(id, Happening::WoreOff(effect.name));
        undergo(stage, effect, &effect.on_end);
    }
}

/// Tells the crowd, if its side has changed. Then it forgets its old quarrels.
pub(super) fn take_side(stage: &mut Stage, id: CreatureId) {
    let Some(creature) = stage.creature(id) else { return };
    let (at, side) = (creature.at, creature.effects.side(creature.who, creature.memory, creature.rules));
    if stage.crowd.side(id) != Some(side) {
        stage.crowd.set_side(id, side);
        let Some(mut creature) = stage.creature_mut(id) else { return };
        creature.memory.lose_quarry(at);
        creature.senses.sees_foe = false;
        (creature.memory.attacker, creature.memory.attacked, creature.notes.post) = (None, None, None);
    }
}
