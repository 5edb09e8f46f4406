//! Blows, missiles, wounds and death. A blow always lands, so a fight can be read in advance.

use super::outcomes::Doing;
use super::{Cause, CreatureId, Happening, Stack, Stage, effects, handling, outcomes, triggers};
use crate::dungeon::{Span, flight};
use crate::field::Cell;
use crate::rules::{Ending, Faculty, ItemId, Outcome, Trigger};

/// One that dies of terrain or an effect was killed by whoever attacked it this many turns ago at most.
const LATELY: u32 = 6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Blow {
    pub damage: Span,
    /// In place of the usual factor against the unaware.
    pub ambush: Option<u32>,
    /// Beyond that of any blow.
    pub noise: u32,
}

/// What is left of a roll after armour, which never stops a blow altogether.
pub(crate) fn damage_dealt(roll: u32, protection: u32) -> u32 {
    roll.saturating_sub(protection).max(roll.min(1))
}

pub(crate) fn strike(stage: &mut Stage, attacker: CreatureId, target: CreatureId) {
    if let Some(mut doing) = Doing::by(attacker, stage) {
        outcomes::befall(stage, &mut doing, target, &[Outcome::Strike]);
    }
}

/// The user's ordinary blow, and what follows on it.
pub(super) fn land_own_blow(stage: &mut Stage, doing: &mut Doing, target: CreatureId, at: Cell) {
    let rules = stage.rules.clone();
    if doing.user.id == CreatureId::NOBODY {
        return;
    }
    let unaware = stage.creature(target).is_some_and(|it| it.is_unaware());
    match doing.user.kind.map(|kind| &rules[kind]) {
        Some(kind) => {
            land(stage, doing, target, Blow { damage: kind.damage, ..Blow::default() });
            outcomes::befall_cell(stage, doing, Some(target), at, &kind.on_hit);
        }
        None => {
            let weapon = stage.equipped.weapon(&rules);
            let blow = Blow { damage: weapon.damage, ambush: Some(weapon.ambush), noise: weapon.noise };
            land(stage, doing, target, blow);
        }
    }
    let is_due = |trigger: &Trigger| *trigger == Trigger::Hit || (unaware && *trigger == Trigger::Ambush);
    triggers::set_off_triggers(stage, doing.user.id, is_due, Some(target), at);
}

/// An attack gives the attacker away, and is remembered.
pub(super) fn note_attack(stage: &mut Stage, attacker: CreatureId, from: Cell, target: CreatureId) {
    let (turn, players) = (stage.clock.turn, Some(stage.rules.sides.player));
    if attacker == CreatureId::PLAYER && stage.situation().is_ally(target) {
        effects::end_effects_on(stage, target, Ending::Betrayal);
    }
    let forgiven = [target, CreatureId::NOBODY].contains(&attacker)
        || [attacker, target].map(|id| stage.crowd.side(id)) == [players; 2];
    if let Some(mut creature) = stage.creature_mut(target)
        && !forgiven
    {
        (creature.memory.attacked, creature.memory.attacker) = (Some((from, turn)), Some(attacker));
    }
    effects::end_effects_on(stage, attacker, Ending::Attacking);
}

/// Sends a missile along the straight line to `aim`, until something stops it. Returns where
/// it came down.
pub(super) fn loose(
    stage: &mut Stage,
    doing: &mut Doing,
    aim: Cell,
    range: u32,
    item: Option<ItemId>,
) -> Cell {
    let to =
        stage.crowd.missile_path(flight(&stage.ground, doing.from, aim), range).last().unwrap_or(doing.from);
    stage.record(doing.user.id, Happening::Loosed { item, to });
    doing.cause = Cause::Missile(doing.user);
    to
}

pub(super) fn land(stage: &mut Stage, doing: &mut Doing, target: CreatureId, blow: Blow) {
    let attacker = doing.user.id;
    note_attack(stage, attacker, doing.from, target);
    let Some(victim) = stage.creature(target).filter(|it| it.health.now > 0) else { return };
    let (at, unaware, left) = (victim.at, victim.is_unaware(), victim.health.now);
    let protection = stage.situation().protection(&victim);
    let factor = if unaware { blow.ambush.unwrap_or(stage.rules.game.unaware_damage_factor.0) } else { 1 };
    let (is_silent, has_effects) = (victim.is_kept_from(Faculty::MakingNoise), !victim.effects.0.is_empty());
    let (roll, striker) = (blow.damage.roll(&mut stage.dice.damage), stage.creature(attacker));
    let roll = match striker {
        Some(striker) if roll > 0 => striker.adjusted(roll, |effect| effect.damage.0).max(1),
        _ => roll,
    };
    let damage = damage_dealt(roll * factor, protection);
    let hushed = is_silent || striker.is_some_and(|it| it.is_kept_from(Faculty::MakingNoise));
    if has_effects {
        effects::end_effects_on(stage, target, Ending::BeingStruck);
    }
    wound(stage, target, damage, doing.cause, unaware);
    doing.dealt = doing.dealt.saturating_add(damage.min(left));
    // One that dies unawares never cries out.
    let cries_out = !unaware || stage.crowd.entity(target).is_some() || blow.noise > 0;
    if cries_out && !hushed {
        stage.make_noise(at, stage.rules.game.fight_noise.0 + blow.noise);
    }
}

/// Pain rouses the busy.
pub(super) fn harm(stage: &mut Stage, id: CreatureId, harm: Span, cause: Cause) {
    effects::end_effects_on(stage, id, Ending::BeingStruck);
    let damage = harm.roll(&mut stage.dice.damage);
    if damage > 0 {
        wound(stage, id, damage, cause, false);
    }
}

pub(super) fn wound(stage: &mut Stage, id: CreatureId, damage: u32, cause: Cause, unaware: bool) {
    let spared = id == CreatureId::PLAYER && (stage.invulnerable.0 || has_won(stage));
    let Some(mut creature) = stage.creature_mut(id).filter(|creature| creature.health.now > 0) else {
        return;
    };
    creature.health.now = creature.health.now.saturating_sub(if spared { 0 } else { damage });
    creature.memory.hurt |= damage > 0;
    let (dead, kind) = (creature.health.now == 0, creature.who.kind);
    let (attacker, attacked) = (creature.memory.attacker, creature.memory.attacked);
    let culprit = cause.culprit().map(|who| who.id).filter(|&other| other != id);
    if cause != Cause::Spent {
        stage.record(id, Happening::Suffered { cause, damage, unaware });
    }
    if dead {
        stage.record(id, Happening::Died(cause));
        let lately = attacked.is_some_and(|(_, then)| stage.clock.turn.saturating_sub(then) <= LATELY);
        let killer = if lately { culprit.or(attacker) } else { culprit };
        if let Some(killer) = killer {
            triggers::trigger(stage, killer, Trigger::Kill, id);
        }
    } else if damage > 0 && culprit.is_some() {
        triggers::trigger(stage, id, Trigger::Hurt, id);
    }
    let rules = stage.rules.clone();
    if damage == 0 {
        return;
    }
    let Some(kind) = kind.map(|kind| &rules[kind]) else { return };
    outcomes::undergo(stage, id, if dead { &kind.on_death } else { &kind.on_hurt });
    if dead {
        bury(stage, id);
    }
}

fn has_won(stage: &Stage) -> bool {
    stage.creature(CreatureId::PLAYER).is_some_and(|creature| creature.carried.has_prize(&stage.rules))
}

/// The player's body stays, for the screen that says how it ended.
fn bury(stage: &mut Stage, id: CreatureId) {
    let Some(kind) = stage.crowd.kind(id) else { return };
    let Some(mut creature) = stage.creature_mut(id) else { return };
    let (at, mut spoils) = (creature.at.0, std::mem::take(&mut creature.carried.0));
    spoils.extend(stage.rules[kind].drops.iter().map(|&(item, count)| Stack { item, count }));
    for stack in spoils {
        handling::put_down(stage, id, at, stack);
    }
    remove(stage, id);
}

/// Takes a monster off the level. Its entity lasts until the system ends, so it must look dead.
pub(super) fn remove(stage: &mut Stage, id: CreatureId) {
    let (Some(entity), Some(mut creature)) = (stage.crowd.entity(id), stage.creature_mut(id)) else { return };
    creature.health.now = 0;
    let at = creature.at.0;
    stage.crowd.strike_off(id, at);
    stage.commands.entity(entity).despawn();
}

impl super::Crowd {
    /// As much of `line` as a missile flies: up to its range, or the first creature.
    pub fn missile_path(&self, line: impl Iterator<Item = Cell>, range: u32) -> impl Iterator<Item = Cell> {
        let mut stopped = false;
        line.take(range as usize)
            .take_while(move |&cell| !std::mem::replace(&mut stopped, self.at(cell).is_some()))
    }
}
