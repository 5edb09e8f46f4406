//! Taking, dropping, throwing and consuming items.

use super::{ActorId, Blow, Event, Happening, Stack, Stage};
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::rules::{ItemId, Outcome};

impl Stage<'_, '_> {
    /// Bait needs nothing more than this: an item that lands is a goal on its map.
    pub fn put_down(&mut self, id: ActorId, at: Cell, stack: Stack) {
        if stack.count == 0 {
            return;
        }
        if self.ground.at(at) != Terrain::Lava {
            self.floor.add(at, stack);
            if !self.news.items.contains(&stack.item) {
                self.news.items.push(stack.item);
            }
        } else if let Some(who) = self.body(id).map(|body| *body.who) {
            self.events.0.push(Event { who, at, what: Happening::Lost(stack) });
        }
    }

    /// `stack` must lie underfoot.
    pub fn pick_up(&mut self, id: ActorId, stack: Stack) {
        let Some(mut body) = self.body(id) else { return };
        let at = body.at.0;
        body.carried.add(stack);
        self.floor.remove(at, stack);
        self.record(id, Happening::Took(stack));
    }

    /// Takes `stack` out of a creature's hands, and returns where it stands.
    pub fn give_up(&mut self, id: ActorId, stack: Stack) -> Option<Cell> {
        let mut body = self.body(id)?;
        body.carried.remove(stack);
        let (at, none_left) = (body.at.0, body.carried.count(stack.item) == 0);
        if id == ActorId::PLAYER && none_left {
            self.equipped.0.retain(|&item| item != stack.item);
        }
        Some(at)
    }

    pub fn drop(&mut self, id: ActorId, stack: Stack) {
        if let Some(at) = self.give_up(id, stack) {
            self.record(id, Happening::Dropped(stack));
            self.put_down(id, at, stack);
        }
    }

    pub fn stash(&mut self, id: ActorId, stack: Stack) {
        let Some(lair) = self.body(id).map(|body| body.memory.lair) else { return };
        self.give_up(id, stack);
        self.floor.hoard(lair, stack);
        self.record(id, Happening::Stashed(stack));
    }

    pub fn steal(&mut self, thief: ActorId, stack: Stack) {
        self.give_up(ActorId::PLAYER, stack);
        if let Some(mut body) = self.body(thief) {
            body.carried.add(stack);
        }
        self.record(thief, Happening::Stole(stack));
    }

    pub fn consume(&mut self, id: ActorId, item: ItemId) {
        self.give_up(id, Stack::one(item));
        self.record(id, Happening::Consumed(item));
        self.undergo(id, item);
    }

    pub fn throw(&mut self, id: ActorId, stack: Stack, aim: Cell, range: u32) {
        let thrown = self.rules[stack.item].thrown;
        self.give_up(id, stack);
        let blow = Blow { damage: thrown.damage, inflicts: None };
        let Some(to) = self.loose(id, aim, range, Some(stack.item), blow) else { return };
        self.make_noise(to, thrown.noise.0);
        match self.crowd.at(to) {
            Some(target) if thrown.shatters => self.undergo(target, stack.item),
            _ if thrown.shatters => {}
            _ => self.put_down(id, to, stack),
        }
    }

    /// The spent arrow lies where it stopped.
    pub fn shoot(&mut self, id: ActorId, aim: Cell, range: u32, ammo: Option<ItemId>, blow: Blow) {
        if let (Some(to), Some(ammo)) = (self.loose(id, aim, range, ammo, blow), ammo) {
            self.give_up(id, Stack::one(ammo));
            self.put_down(id, to, Stack::one(ammo));
        }
    }

    fn undergo(&mut self, id: ActorId, item: ItemId) {
        for outcome in self.rules[item].consumed.clone() {
            match outcome {
                Outcome::Heal(amount) => {
                    self.body(id).into_iter().for_each(|mut body| body.health.heal(amount.0))
                }
                Outcome::Grant(effect, turns) => self.grant(id, effect, turns.0),
            }
        }
    }
}
