//! The effects that a creature is under, and their coming and going.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::allegiance::take_side;
use super::doing::Doing;
use super::{Cause, CreatureId, Happening, Identity, Memory, Occupation, Stage, outcomes};
use crate::dungeon::Span;
use crate::rules::{Effect, EffectDef, Ending, Faculty, MapId, RuleSet, SideId, WantRule, WayId};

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

    /// The newest that redirects a want for `map`, and to which map.
    pub fn redirection<'r>(&self, map: MapId, rules: &'r RuleSet) -> Option<(&'r EffectDef, MapId)> {
        self.each(rules).rev().find_map(|effect| {
            let (_, to) = effect.redirects.0.iter().find(|(from, _)| from.id == map)?;
            Some((effect, to.id))
        })
    }

    /// The range of one of its state's wants. The newest effect that gives that map one has the last word.
    pub fn range_of(&self, want: &WantRule, rules: &RuleSet) -> Option<u32> {
        let given =
            self.each(rules).rev().flat_map(|effect| &effect.ranges.0).find(|(map, _)| map.id == want.map.id);
        given.map_or(want.range, |(_, range)| *range).map(|steps| steps.0)
    }

    /// What the steps in `Within(map, steps)` come to.
    #[inline]
    pub fn threshold(&self, map: MapId, mut steps: u32, rules: &RuleSet) -> u32 {
        for (shifted, by) in self.each(rules).flat_map(|effect| &effect.thresholds.0) {
            if shifted.id == map {
                steps = steps.saturating_add_signed(by.0);
            }
        }
        steps
    }

    /// Its own way of moving, with what each effect adds.
    #[inline]
    pub fn way(&self, who: Identity, rules: &RuleSet) -> WayId {
        let mut way = who.kind.map_or(rules.game.player.moves.id, |kind| rules[kind].way);
        for effect in self.each(rules) {
            if let Some(only) = &effect.moves_only {
                way = only.id;
            }
            if let Some(added) = &effect.moves {
                way = rules[way].joined_with(added.id);
            }
        }
        way
    }

    /// The player's never changes.
    pub fn side(&self, who: Identity, memory: &Memory, rules: &RuleSet) -> SideId {
        let given = self.each(rules).rev().find_map(|effect| Some(effect.side.as_ref()?.id));
        who.kind.map_or(rules.sides.player, |kind| given.or(memory.side).unwrap_or(rules[kind].side))
    }
}

/// The effect holds for `turns` of the bearer's own turns.
pub(crate) fn grant(stage: &mut Stage, by: CreatureId, id: CreatureId, effect: Effect, turns: u32) {
    if is_spared(stage, id, effect) {
        return;
    }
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

/// Notes who is to blame, if the effect has taken hold and does harm as time passes.
pub(super) fn note_giver(stage: &mut Stage, id: CreatureId, effect: Effect, author: CreatureId) {
    let (rules, Some(me)) = (&stage.rules, stage.creature(id)) else { return };
    let mut later = rules.effect(effect).into_iter().flat_map(|it| it.each_turn.iter().chain(&it.on_end));
    if me.effects.has(effect) && author != id && later.any(|outcome| outcome.hurts()) {
        stage.note(id, |notes| {
            notes.givers.retain(|&(other, _)| other != effect);
            notes.givers.push((effect, author));
        });
    }
}

fn is_spared(stage: &Stage, id: CreatureId, effect: Effect) -> bool {
    let (world, spares) = (stage.situation(), stage.rules.effect(effect).and_then(|it| it.spares.as_ref()));
    spares.zip(stage.creature(id)).is_some_and(|(who, me)| world.matches(world.viewer(&me), who, &me))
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
        let Some((me, own)) = stage.creature(id).zip(Doing::by(id, stage)) else { return };
        let giver = me.notes.givers.iter().find(|(given, _)| *given == effect.name);
        let author = giver.map_or(id, |&(_, giver)| giver);
        outcomes::befall(
            stage,
            &mut Doing { cause: Cause::Effect(effect.name), author, ..own },
            id,
            outcomes,
        );
    };
    for effect in ticking {
        undergo(stage, effect, &effect.each_turn);
    }
    for effect in ended.each(&rules) {
        stage.record(id, Happening::WoreOff(effect.name));
        undergo(stage, effect, &effect.on_end);
    }
    if let Some(mut me) = stage.creature_mut(id).filter(|me| !me.notes.givers.is_empty()) {
        me.notes.givers.retain(|&(effect, _)| me.effects.has(effect));
    }
}
