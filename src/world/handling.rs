//! Taking, dropping, throwing and consuming items.

use super::{ActorId, Event, Happening, Occupation, Stack, Stage};
use crate::dungeon::{Span, Terrain};
use crate::field::{Cell, Field, Goal, Grid, Moves};
use crate::rules::{Ending, ItemId, Outcome, Trigger};

impl Stage<'_, '_> {
    /// Bait needs nothing more than this: an item that lands is a goal on its map.
    pub fn put_down(&mut self, id: ActorId, at: Cell, stack: Stack) {
        if stack.count == 0 {
            return;
        }
        let at = if self.rules[stack.item].is_vital() { self.within_reach(at) } else { at };
        let terrain = self.ground.id(at);
        let changed =
            self.rules[stack.item].becomes.0.iter().find(|(on, _)| self.ground.is_a(terrain, on.id));
        let stack = Stack { item: changed.map_or(stack.item, |(_, item)| item.id), ..stack };
        if !self.rules[terrain].swallows {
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
        let spread = |from: Cell, grid: Grid| {
            let mut field = Field::new();
            field.fill(&grid, [Goal::at(from)]);
            field
        };
        let walk =
            spread(player, self.ground.grid(Moves::Eight, |terrain| self.rules[way.cautious].tile(terrain)));
        let flight = spread(from, self.ground.air(Moves::Eight));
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

    pub(super) fn steal(&mut self, thief: ActorId, victim: ActorId, stack: Stack) {
        let Some(mut body) = self.body(thief).filter(|it| thief != victim && it.health.now > 0) else {
            return;
        };
        body.carried.add(stack);
        let from = body.at.0;
        self.give_up(victim, stack);
        match self.peek(victim).map(|it| it.who).filter(|who| who.kind.is_some()) {
            Some(who) => {
                self.note_attack(thief, from, victim);
                self.record(thief, Happening::Robbed(stack, who));
            }
            None => self.record(thief, Happening::Stole(stack)),
        }
    }

    pub fn consume(&mut self, id: ActorId, item: ItemId) {
        self.give_up(id, Stack::one(item));
        self.record(id, Happening::Consumed(item));
        self.undergo(id, &self.rules.clone()[item].consumed);
    }

    pub fn throw(&mut self, id: ActorId, stack: Stack, aim: Cell, range: u32) {
        let rules = self.rules.clone();
        let (item, thrown) = (&rules[stack.item], &rules[stack.item].thrown);
        let Some(mut doing) = self.doing(id) else { return };
        self.give_up(id, stack);
        let to = self.loose(&mut doing, aim, range, Some(stack.item));
        self.befall_cell(&mut doing, self.crowd.at(to).filter(|&target| target != id), to, &thrown.on_hit);
        self.make_noise(to, thrown.noise.0);
        if self.crowd.at(to).is_none() {
            self.set_off(None, doing.from, to);
        }
        match self.crowd.at(to) {
            Some(target) if thrown.shatters => {
                self.end_effects_on(id, Ending::Attacking);
                self.befall(&mut doing, target, &item.consumed);
            }
            _ if thrown.shatters => {}
            _ => self.put_down(
                id,
                to,
                Stack { count: stack.count.saturating_sub(thrown.spills.0).max(1), ..stack },
            ),
        }
        let is_due = |it: &Trigger| matches!(it, Trigger::Throw(items) if items.id.contains(stack.item));
        self.set_off_triggers(id, is_due, self.crowd.at(to).filter(|&target| target != id), to);
    }

    /// With a bow. The spent arrow lies where it stopped.
    pub fn shoot(&mut self, id: ActorId, aim: Cell, (damage, range, ammo): (Span, u32, ItemId)) {
        let Some(mut doing) = self.doing(id) else { return };
        let to = self.loose(&mut doing, aim, range, Some(ammo));
        let target = self.crowd.at(to).filter(|&target| target != id && damage.most > 0);
        self.befall_cell(&mut doing, target, to, &[Outcome::Damage(damage)]);
        self.give_up(id, Stack::one(ammo));
        self.put_down(id, to, Stack::one(ammo));
    }
}
