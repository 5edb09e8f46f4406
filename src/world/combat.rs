//! Blows, missiles, wounds and death. A blow always lands, so a fight can be read in advance.

use super::doing::Doing;
use super::{Cause, CreatureId, Happening, Stack, Stage, blame, effects, handling, outcomes, triggers};
use crate::dungeon::{Span, flight, up_to};
use crate::field::Cell;
use crate::rules::{Ending, Faculty, ItemId, Outcome, Trigger};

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

/// Sends a missile along the straight line to `aim`, until something stops it. Returns where
/// it came down.
pub(super) fn loose(
    stage: &mut Stage,
    doing: &mut Doing,
    aim: Cell,
    range: u32,
    item: Option<ItemId>,
) -> Cell {
    let line = flight(&stage.ground, doing.from, aim).take(range as usize);
    let to = up_to(line, |cell| stage.crowd.at(cell).is_some()).last().unwrap_or(doing.from);
    stage.record(doing.user.id, Happening::Loosed { item, to });
    doing.cause = Cause::Missile(doing.user);
    to
}

pub(super) fn land(stage: &mut Stage, doing: &mut Doing, target: CreatureId, blow: Blow) {
    let attacker = doing.user.id;
    blame::note_attack(stage, doing, target);
    let Some(victim) = stage.creature(target).filter(|it| it.health.now > 0) else { return };
    let (at, unaware, left) = (victim.at, victim.is_unaware(), victim.health.now);
    let protection = stage.situation().protection(&victim);
    let factor = if unaware { blow.ambush.unwrap_or(stage.rules.game.unaware_damage_factor.0) } else { 1 };
    let (is_silent, has_effects) = (victim.is_kept_from(Faculty::MakingNoise), !victim.effects.0.is_empty());
    let (roll, striker) = (stage.dice.roll(blow.damage, target), stage.creature(attacker));
    let roll = match striker {
        Some(striker) if roll > 0 => striker.adjusted(roll, |effect| effect.damage.0).max(1),
        _ => roll,
    };
    let damage = damage_dealt(roll * factor, protection);
    let hushed = is_silent || striker.is_some_and(|it| it.is_kept_from(Faculty::MakingNoise));
    if has_effects {
        effects::end_effects_on(stage, target, Ending::BeingStruck);
    }
    wound(stage, doing, target, damage, unaware);
    doing.dealt = doing.dealt.saturating_add(damage.min(left));
    // One that dies unawares never cries out.
    let cries_out = !unaware || stage.crowd.entity(target).is_some() || blow.noise > 0;
    if cries_out && !hushed {
        stage.make_noise(at, stage.rules.game.fight_noise.0 + blow.noise);
    }
}

/// Pain rouses the busy.
pub(super) fn harm(stage: &mut Stage, doing: &Doing, id: CreatureId, harm: Span) {
    effects::end_effects_on(stage, id, Ending::BeingStruck);
    let damage = stage.dice.roll(harm, id);
    if damage > 0 {
        wound(stage, doing, id, damage, false);
    }
}

/// All loss of health comes through here.
pub(super) fn wound(stage: &mut Stage, doing: &Doing, id: CreatureId, damage: u32, unaware: bool) {
    let (cause, spared) = (doing.cause, id == CreatureId::PLAYER && (stage.invulnerable.0 || has_won(stage)));
    let is_alive = stage.creature(id).is_some_and(|it| it.health.now > 0);
    let author = if is_alive && damage > 0 { blame::note_harm(stage, doing, id) } else { None };
    let Some(mut creature) = stage.creature_mut(id).filter(|creature| creature.health.now > 0) else {
        return;
    };
    creature.health.now = creature.health.now.saturating_sub(if spared { 0 } else { damage });
    creature.memory.hurt |= damage > 0;
    let (dead, kind) = (creature.health.now == 0, creature.who.kind);
    if cause != Cause::Spent {
        stage.record(id, Happening::Suffered { cause, damage, unaware });
    }
    if dead {
        stage.record(id, Happening::Died(cause));
        if stage.situation().is_ally(id) {
            stage.record(id, Happening::AllyDied);
        }
        blame::credit_kill(stage, author, id);
    } else if damage > 0 && cause.culprit().is_some_and(|who| who.id != id) {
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
    for &(item, count) in &stage.rules[kind].drops {
        spoils.push(Stack { was: stage.rules[item].remains.then_some(kind), ..Stack::of(item, count) });
    }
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
