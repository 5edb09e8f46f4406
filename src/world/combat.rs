//! Blows, missiles, wounds and death. A blow always lands, so a fight can be read in advance.

use super::{ActorId, Cause, Happening, Occupation, Stack, Stage};
use crate::dungeon::{Span, Terrain, flight};
use crate::field::Cell;
use crate::rules::{Effect, ItemId};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Blow {
    pub damage: Span,
    pub inflicts: Option<(Effect, u32)>,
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
        let Some(who) = self.body(attacker).map(|body| *body.who) else { return };
        let blow = match who.kind {
            Some(kind) => Blow {
                damage: self.rules[kind].damage,
                inflicts: self.rules[kind].inflicts,
                ..Blow::default()
            },
            None => {
                let weapon = self.equipped.weapon(&self.rules);
                Blow {
                    damage: weapon.damage,
                    inflicts: None,
                    ambush: Some(weapon.ambush),
                    noise: weapon.noise,
                }
            }
        };
        self.land(target, blow, Cause::Blow(who));
    }

    /// Pushes a creature onto a free cell, where the terrain does what it does. That rouses it.
    pub fn shove(&mut self, target: ActorId, to: Cell) {
        self.record(target, Happening::Shoved(self.ground.at(to)));
        self.note_attack(ActorId::PLAYER, target);
        let Some(mut body) = self.body(target) else { return };
        body.effects.end(Effect::Busy);
        body.memory.hurt = true;
        let full = body.health.full;
        self.step(target, to);
        // It may climb out before the turn ends, so the fall itself must burn.
        if self.ground.at(to) == Terrain::Lava {
            self.suffer_terrain(target, Terrain::Lava, self.rules.game.lava_shove_share.of(full));
        }
        if let turns @ 1.. = self.rules.game.deterrents.braced_for.0 {
            self.grant(ActorId::PLAYER, target, Effect::Braced, turns);
        }
    }

    /// An attack gives the attacker away.
    fn note_attack(&mut self, attacker: ActorId, target: ActorId) {
        let (from, turn) = (self.crowd.player_at(), self.clock.turn);
        if let Some(mut body) = self.body(target).filter(|_| attacker == ActorId::PLAYER) {
            body.memory.attacked = Some((from, turn));
        }
        self.reveal(attacker);
    }

    pub(super) fn reveal(&mut self, attacker: ActorId) {
        if let Some(mut body) = self.body(attacker).filter(|body| body.effects.has(Effect::Invisible)) {
            body.effects.end(Effect::Invisible);
            self.record(attacker, Happening::WoreOff(Effect::Invisible));
        }
    }

    /// Sends a missile along the straight line to `aim`, until something stops it. Returns where
    /// it came down.
    pub fn loose(
        &mut self,
        id: ActorId,
        aim: Cell,
        range: u32,
        item: Option<ItemId>,
        blow: Blow,
    ) -> Option<Cell> {
        let (who, from) = self.body(id).map(|body| (*body.who, body.at.0))?;
        let to = self.crowd.missile_path(flight(&self.ground, from, aim), range).last().unwrap_or(from);
        self.record(id, Happening::Loosed { item, to });
        let target = self.crowd.at(to).filter(|&target| target != id);
        if let Some(target) = target.filter(|_| blow.damage.most > 0 || blow.inflicts.is_some()) {
            self.land(target, blow, Cause::Missile(who));
        }
        Some(to)
    }

    fn land(&mut self, target: ActorId, blow: Blow, cause: Cause) {
        let attacker = cause.culprit().map_or(target, |who| who.id);
        self.note_attack(attacker, target);
        let Some(body) = self.body(target) else { return };
        let (at, unaware) = (body.at.0, body.memory.asleep || body.effects.has(Effect::Busy));
        let protection =
            if target == ActorId::PLAYER { self.equipped.armour(&self.rules).protection } else { 0 };
        let factor = if unaware { blow.ambush.unwrap_or(self.rules.game.unaware_damage_factor.0) } else { 1 };
        let damage = damage_dealt(blow.damage.roll(&mut self.dice.damage) * factor, protection);
        let hushed = self.is_silent(target) || cause.culprit().is_some_and(|who| self.is_silent(who.id));
        self.body(target).into_iter().for_each(|mut body| body.effects.end(Effect::Busy));
        self.wound(target, damage, cause, unaware);
        // One that dies unawares never cries out.
        let cries_out = !unaware || self.crowd.entity(target).is_some() || blow.noise > 0;
        if cries_out && !hushed {
            self.make_noise(at, self.rules.game.fight_noise.0 + blow.noise);
        }
        if let Some((effect, turns)) = blow.inflicts {
            self.grant(attacker, target, effect, turns);
        }
    }

    /// The effect holds for `turns` of the bearer's own turns.
    pub fn grant(&mut self, by: ActorId, id: ActorId, effect: Effect, turns: u32) {
        let compels =
            self.crowd.kind(id).is_some_and(|kind| self.rules[kind].compelled_state(effect).is_some());
        let Some(mut body) = self.body(id).filter(|body| body.health.now > 0) else { return };
        let dazed = body.effects.has(Effect::Busy) && body.memory.occupation == Occupation::Dazed;
        let new = if effect == Effect::Busy { !dazed } else { !body.effects.has(effect) };
        if effect == Effect::Busy {
            body.memory.occupation = Occupation::Dazed;
        } else if compels && !dazed {
            body.effects.end(Effect::Busy);
        }
        // This turn's upkeep takes one back. That is right only for a monster that has yet to act.
        let yet_to_act = by == ActorId::PLAYER && id != ActorId::PLAYER && effect != Effect::Poisoned;
        body.effects.grant(effect, turns + u32::from(!yet_to_act));
        if new {
            self.record(id, Happening::Gained(effect));
        }
    }

    pub(super) fn wound(&mut self, id: ActorId, damage: u32, cause: Cause, unaware: bool) {
        let spared = id == ActorId::PLAYER && (self.invulnerable.0 || self.has_won());
        let Some(mut body) = self.body(id).filter(|body| body.health.now > 0) else { return };
        body.health.now = body.health.now.saturating_sub(if spared { 0 } else { damage });
        body.memory.hurt |= damage > 0;
        let dead = body.health.now == 0;
        self.record(id, Happening::Suffered { cause, damage, unaware });
        if dead {
            self.record(id, Happening::Died(cause));
            self.bury(id);
        }
    }

    fn has_won(&self) -> bool {
        self.peek(ActorId::PLAYER).is_some_and(|body| body.carried.has_prize(&self.rules))
    }

    /// The player's body stays, for the screen that says how it ended.
    fn bury(&mut self, id: ActorId) {
        let (Some(kind), Some(entity)) = (self.crowd.kind(id), self.crowd.entity(id)) else { return };
        let Some(mut body) = self.body(id) else { return };
        let (at, mut spoils) = (body.at.0, std::mem::take(&mut body.carried.0));
        spoils.extend(self.rules[kind].drops.iter().map(|&(item, count)| Stack { item, count }));
        for stack in spoils {
            self.put_down(id, at, stack);
        }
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
