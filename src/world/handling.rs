//! Taking, dropping, throwing and consuming items.

use super::{ActorId, Blow, Event, Happening, Occupation, Stack, Stage};
use crate::dungeon::{Span, Terrain};
use crate::field::{Area, Cell, Field, Goal, Moves, Tile};
use crate::rules::{ItemId, Outcome};

impl Stage<'_, '_> {
    /// Bait needs nothing more than this: an item that lands is a goal on its map.
    pub fn put_down(&mut self, id: ActorId, at: Cell, stack: Stack) {
        if stack.count == 0 {
            return;
        }
        let at = if self.rules[stack.item].prize { self.within_reach(at) } else { at };
        if self.ground.at(at) != Terrain::Lava {
            self.floor.add(at, stack);
            if !self.news.items.contains(&stack.item) {
                self.news.items.push(stack.item);
            }
        } else if let Some(who) = self.body(id).map(|body| *body.who) {
            self.events.0.push(Event { who, at, what: Happening::Lost(stack) });
        }
    }

    /// The nearest cell that the player can walk to unharmed or, failing any, the nearest floor.
    fn within_reach(&self, from: Cell) -> Cell {
        let (player, way) = (self.crowd.player_at(), &self.rules[self.rules.game.player.moves.id]);
        let spread = |from: Cell, tile: &dyn Fn(Terrain) -> Tile| {
            let mut field = Field::new();
            field.fill(&self.ground.grid(Moves::Eight, tile), [Goal::at(from)]);
            field
        };
        let walk = spread(player, &|terrain| self.rules[way.cautious].tile(terrain));
        let flight = spread(from, &|terrain| if terrain == Terrain::Wall { Tile::WALL } else { Tile::FLOOR });
        let floor = self.ground.cells_of(Terrain::Floor).filter(|&cell| cell != player);
        floor
            .min_by_key(|&cell| (walk.get(cell).is_none(), flight.get(cell).is_none(), flight.get(cell)))
            .unwrap_or(from)
    }

    /// `stack` must lie underfoot.
    pub fn pick_up(&mut self, id: ActorId, stack: Stack) {
        let Some(mut body) = self.body(id) else { return };
        let at = body.at.0;
        body.carried.add(stack);
        self.floor.remove(at, stack);
        self.record(id, Happening::Took(stack));
        let counts = self.crowd.kind(id).map_or(&[][..], |kind| &self.rules[kind].counts);
        if let Some(&(_, turns @ 1..)) = counts.iter().find(|(items, _)| items.contains(stack.item)) {
            self.record(id, Happening::Counting(stack.item));
            self.occupy(id, Occupation::Counting, turns);
        }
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
        self.undergo(id, id, item);
    }

    pub fn throw(&mut self, id: ActorId, stack: Stack, aim: Cell, range: u32) {
        let thrown = self.rules[stack.item].thrown;
        self.give_up(id, stack);
        let inflicts = thrown.inflicts.map(|(effect, turns)| (effect, turns.0));
        let blow = Blow { damage: thrown.damage, inflicts, ..Blow::default() };
        let Some(to) = self.loose(id, aim, range, Some(stack.item), blow) else { return };
        self.make_noise(to, thrown.noise.0);
        match self.crowd.at(to) {
            Some(target) if thrown.shatters => {
                self.reveal(id);
                self.undergo(id, target, stack.item);
            }
            _ if thrown.shatters => {}
            _ => self.put_down(
                id,
                to,
                Stack { count: stack.count.saturating_sub(thrown.spills.0).max(1), ..stack },
            ),
        }
    }

    /// The spent arrow lies where it stopped.
    pub fn shoot(&mut self, id: ActorId, aim: Cell, range: u32, ammo: Option<ItemId>, blow: Blow) {
        if let (Some(to), Some(ammo)) = (self.loose(id, aim, range, ammo, blow), ammo) {
            self.give_up(id, Stack::one(ammo));
            self.put_down(id, to, Stack::one(ammo));
        }
    }

    fn undergo(&mut self, by: ActorId, id: ActorId, item: ItemId) {
        for outcome in self.rules[item].consumed.clone() {
            match outcome {
                Outcome::Heal(amount) => {
                    self.body(id).into_iter().for_each(|mut body| body.health.heal(amount.0))
                }
                Outcome::Grant(effect, turns) => self.grant(by, id, effect, turns.0),
                Outcome::Spread(effect, turns, radius) => {
                    let mut near = Vec::new();
                    let around =
                        self.peek(id).map_or(Area::default(), |body| Area::around(body.at.0, radius.0));
                    self.crowd.visit(around, |_, other| near.push(other));
                    near.retain(|&other| other != id && other != ActorId::PLAYER);
                    near.into_iter().for_each(|other| self.grant(by, other, effect, turns.0));
                }
                // A monster's full health is its kind's.
                Outcome::Strengthen(amount) => {
                    if let Some(mut body) = self.body(id).filter(|_| id == ActorId::PLAYER) {
                        body.health.full = (body.health.full + amount.0).min(Span::LIMIT);
                        body.health.heal(amount.0);
                    }
                }
                Outcome::Reveal => self.record(id, Happening::Mapped),
            }
        }
    }
}
