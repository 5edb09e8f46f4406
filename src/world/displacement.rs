//! Being moved by another: shoved, pushed, pulled or teleported.

use rand::seq::IteratorRandom;

use super::outcomes::Doing;
use super::{ActorId, Happening, Stage};
use crate::dungeon::is_unobstructed;
use crate::field::{Area, Cell};
use crate::rules::{Effect, Ending, Faculty, Trigger};

impl Stage<'_, '_> {
    /// The player's shove, onto a free cell.
    pub fn shove(&mut self, target: ActorId, to: Cell) {
        self.record(target, Happening::Shoved(self.ground.id(to)));
        self.note_attack(ActorId::PLAYER, self.crowd.player_at(), target);
        self.knock(target, to);
        self.trigger(ActorId::PLAYER, Trigger::Shove, target);
        if let turns @ 1.. = self.rules.game.deterrents.braced_for.0 {
            self.grant(ActorId::PLAYER, target, Effect::BRACED, turns);
        }
    }

    /// Moves it up to `cells` straight away from the user, or towards the user if that is negative.
    pub(super) fn push(&mut self, doing: &Doing, target: ActorId, cells: i32) {
        self.note_attack(doing.user.id, doing.from, target);
        for _ in 0..cells.abs() {
            let Some(at) =
                self.peek(target).filter(|it| !it.is_kept_from(Faculty::BeingShoved)).map(|it| it.at)
            else {
                return;
            };
            let away = at - doing.from;
            let to = at + Cell::new(away.x.signum() * cells.signum(), away.y.signum() * cells.signum());
            if self.crowd.at(to).is_some() || self.ground.at(to).is_solid() || !self.ground.adjoins(at, to) {
                return;
            }
            self.knock(target, to);
            if self.peek(target).is_none_or(|it| it.at != to || it.way().is_harmed_by(self.ground.id(to))) {
                return;
            }
        }
    }

    /// It rouses the creature, and the terrain does what it does.
    fn knock(&mut self, target: ActorId, to: Cell) {
        self.end_effects_on(target, Ending::BeingStruck);
        let Some(mut body) = self.body(target) else { return };
        body.memory.hurt = true;
        let full = body.health.full;
        self.step(target, to);
        // A monster may climb out before the turn ends, so the fall itself must burn.
        let Some(me) = self.peek(target).filter(|_| target != ActorId::PLAYER) else { return };
        let terrain = self.ground.id(me.at);
        if me.way().perishes_in(terrain) {
            self.linger(target, self.rules[terrain].plunge.of(full));
        }
    }

    /// To a safe cell in a straight line, so that nobody ends up sealed in.
    pub(super) fn teleport(&mut self, target: ActorId, range: u32) {
        let mut dice = self.dice.ties.clone();
        let (world, Some(being)) = (self.situation(), self.peek(target)) else { return };
        let cells = Area::around(being.at, range).cells().filter(|&cell| world.has_room(cell, being.way()));
        let to = cells.filter(|&cell| is_unobstructed(world.ground, being.at, cell)).choose(&mut dice);
        self.dice.ties = dice;
        self.transport(target, to);
    }

    pub(super) fn blink(&mut self, user: ActorId, beside: Cell) {
        let (world, Some(being)) = (self.situation(), self.peek(user)) else { return };
        let cells = Area::around(beside, 1)
            .cells()
            .filter(|&cell| cell == beside || world.ground.adjoins(cell, beside));
        let to = cells.filter(|&cell| world.has_room(cell, being.way()));
        self.transport(user, to.min_by_key(|&cell| (cell != beside, cell.steps_to(being.at))));
    }

    pub(super) fn transport(&mut self, id: ActorId, to: Option<Cell>) {
        let fixed = self.crowd.kind(id).is_some_and(|kind| self.rules[kind].fixed);
        if let Some(to) = to.filter(|_| !fixed) {
            self.step(id, to);
            self.record(id, Happening::Teleported);
        }
    }
}
