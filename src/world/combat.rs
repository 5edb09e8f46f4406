//! Blows, missiles, wounds and death. A blow always lands, so a fight can be read in advance.

use super::outcomes::Doing;
use super::{ActorId, Cause, Happening, Stack, Stage};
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

impl Stage<'_, '_> {
    pub fn strike(&mut self, attacker: ActorId, target: ActorId) {
        self.doing(attacker)
            .into_iter()
            .for_each(|mut doing| self.befall(&mut doing, target, &[Outcome::Strike]));
    }

    /// The user's ordinary blow, and what follows on it.
    pub(super) fn land_own_blow(&mut self, doing: &mut Doing, target: ActorId, at: Cell) {
        let rules = self.rules.clone();
        if doing.user.id == ActorId::NOBODY {
            return;
        }
        let unaware = self.peek(target).is_some_and(|it| it.is_unaware());
        match doing.user.kind.map(|kind| &rules[kind]) {
            Some(kind) => {
                self.land(doing, target, Blow { damage: kind.damage, ..Blow::default() });
                self.befall_cell(doing, Some(target), at, &kind.on_hit);
            }
            None => {
                let weapon = self.equipped.weapon(&rules);
                let blow = Blow { damage: weapon.damage, ambush: Some(weapon.ambush), noise: weapon.noise };
                self.land(doing, target, blow);
            }
        }
        let is_due = |trigger: &Trigger| *trigger == Trigger::Hit || (unaware && *trigger == Trigger::Ambush);
        self.set_off_triggers(doing.user.id, is_due, Some(target), at);
    }

    /// An attack gives the attacker away, and is remembered.
    pub(super) fn note_attack(&mut self, attacker: ActorId, from: Cell, target: ActorId) {
        let (turn, players) = (self.clock.turn, Some(self.rules.sides.player));
        if attacker == ActorId::PLAYER && self.situation().is_ally(target) {
            self.end_effects_on(target, Ending::Betrayal);
        }
        let forgiven = [target, ActorId::NOBODY].contains(&attacker)
            || [attacker, target].map(|id| self.crowd.side(id)) == [players; 2];
        if let Some(mut body) = self.body(target).filter(|_| !forgiven) {
            (body.memory.attacked, body.memory.attacker) = (Some((from, turn)), Some(attacker));
        }
        self.end_effects_on(attacker, Ending::Attacking);
    }

    /// Sends a missile along the straight line to `aim`, until something stops it. Returns where
    /// it came down.
    pub(super) fn loose(&mut self, doing: &mut Doing, aim: Cell, range: u32, item: Option<ItemId>) -> Cell {
        let to = self
            .crowd
            .missile_path(flight(&self.ground, doing.from, aim), range)
            .last()
            .unwrap_or(doing.from);
        self.record(doing.user.id, Happening::Loosed { item, to });
        doing.cause = Cause::Missile(doing.user);
        to
    }

    pub(super) fn land(&mut self, doing: &mut Doing, target: ActorId, blow: Blow) {
        let attacker = doing.user.id;
        self.note_attack(attacker, doing.from, target);
        let Some(victim) = self.peek(target).filter(|it| it.health.now > 0) else { return };
        let (at, unaware, left) = (victim.at, victim.is_unaware(), victim.health.now);
        let protection = self.situation().protection(&victim);
        let factor = if unaware { blow.ambush.unwrap_or(self.rules.game.unaware_damage_factor.0) } else { 1 };
        let (is_silent, has_effects) =
            (victim.is_kept_from(Faculty::MakingNoise), !victim.effects.0.is_empty());
        let (roll, striker) = (blow.damage.roll(&mut self.dice.damage), self.peek(attacker));
        let roll = striker
            .filter(|_| roll > 0)
            .map_or(roll, |it| it.adjusted(roll, |effect| effect.damage.0).max(1));
        let damage = damage_dealt(roll * factor, protection);
        let hushed = is_silent || striker.is_some_and(|it| it.is_kept_from(Faculty::MakingNoise));
        if has_effects {
            self.end_effects_on(target, Ending::BeingStruck);
        }
        self.wound(target, damage, doing.cause, unaware);
        doing.dealt = doing.dealt.saturating_add(damage.min(left));
        // One that dies unawares never cries out.
        let cries_out = !unaware || self.crowd.entity(target).is_some() || blow.noise > 0;
        if cries_out && !hushed {
            self.make_noise(at, self.rules.game.fight_noise.0 + blow.noise);
        }
    }

    /// Pain rouses the busy.
    pub(super) fn harm(&mut self, id: ActorId, harm: Span, cause: Cause) {
        self.end_effects_on(id, Ending::BeingStruck);
        let damage = harm.roll(&mut self.dice.damage);
        if damage > 0 {
            self.wound(id, damage, cause, false);
        }
    }

    pub(super) fn wound(&mut self, id: ActorId, damage: u32, cause: Cause, unaware: bool) {
        let spared = id == ActorId::PLAYER && (self.invulnerable.0 || self.has_won());
        let Some(mut body) = self.body(id).filter(|body| body.health.now > 0) else { return };
        body.health.now = body.health.now.saturating_sub(if spared { 0 } else { damage });
        body.memory.hurt |= damage > 0;
        let (dead, kind) = (body.health.now == 0, body.who.kind);
        let (attacker, attacked) = (body.memory.attacker, body.memory.attacked);
        let culprit = cause.culprit().map(|who| who.id).filter(|&other| other != id);
        if cause != Cause::Spent {
            self.record(id, Happening::Suffered { cause, damage, unaware });
        }
        if dead {
            self.record(id, Happening::Died(cause));
            let lately = attacked.is_some_and(|(_, then)| self.clock.turn.saturating_sub(then) <= LATELY);
            let killer = culprit.or(attacker.filter(|_| lately));
            killer.into_iter().for_each(|killer| self.trigger(killer, Trigger::Kill, id));
        } else if damage > 0 && culprit.is_some() {
            self.trigger(id, Trigger::Hurt, id);
        }
        let rules = self.rules.clone();
        let Some(kind) = kind.map(|kind| &rules[kind]).filter(|_| damage > 0) else { return };
        self.undergo(id, if dead { &kind.on_death } else { &kind.on_hurt });
        if dead {
            self.bury(id);
        }
    }

    fn has_won(&self) -> bool {
        self.peek(ActorId::PLAYER).is_some_and(|body| body.carried.has_prize(&self.rules))
    }

    /// The player's body stays, for the screen that says how it ended.
    fn bury(&mut self, id: ActorId) {
        let Some(kind) = self.crowd.kind(id) else { return };
        let Some(mut body) = self.body(id) else { return };
        let (at, mut spoils) = (body.at.0, std::mem::take(&mut body.carried.0));
        spoils.extend(self.rules[kind].drops.iter().map(|&(item, count)| Stack { item, count }));
        for stack in spoils {
            self.put_down(id, at, stack);
        }
        self.remove(id);
    }

    /// Takes a monster off the level. Its entity lasts until the system ends, so it must look dead.
    pub(super) fn remove(&mut self, id: ActorId) {
        let (Some(entity), Some(mut body)) = (self.crowd.entity(id), self.body(id)) else { return };
        body.health.now = 0;
        let at = body.at.0;
        self.crowd.strike_off(id, at);
        self.commands.entity(entity).despawn();
    }
}

impl super::Crowd {
    /// As much of `line` as a missile flies: up to its range, or the first creature.
    pub fn missile_path(&self, line: impl Iterator<Item = Cell>, range: u32) -> impl Iterator<Item = Cell> {
        let mut stopped = false;
        line.take(range as usize)
            .take_while(move |&cell| !std::mem::replace(&mut stopped, self.at(cell).is_some()))
    }
}
