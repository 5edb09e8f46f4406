//! Being moved by another: shoved, pushed, pulled or teleported.

use rand::seq::IteratorRandom;

use super::outcomes::Doing;
use super::{ActorId, Happening, Stage};
use crate::dungeon::{Terrain, in_line};
use crate::field::{Area, Cell};
use crate::rules::{Effect, Ending, Faculty};

impl Stage<'_, '_> {
    /// The player's shove, onto a free cell.
    pub fn shove(&mut self, target: ActorId, to: Cell) {
        self.record(target, Happening::Shoved(self.ground.at(to)));
        self.note_attack(ActorId::PLAYER, self.crowd.player_at(), target);
        self.knock(target, to);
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
            if self.crowd.at(to).is_some() || self.ground.at(to).is_opaque() || !self.ground.adjoins(at, to) {
                return;
            }
            self.knock(target, to);
            if self.is_harmed_by(target, self.ground.at(to)) {
                return;
            }
        }
    }

    /// It rouses the creature, and the terrain does what it does.
    fn knock(&mut self, target: ActorId, to: Cell) {
        self.end_effects_on(target, Ending::BeingStruck);
        let Some(mut body) = self.body(target) else { return };
        body.memory.hurt = true;
        let full = if target == ActorId::PLAYER { 0 } else { body.health.full };
        self.step(target, to);
        // A monster may climb out before the turn ends, so the fall itself must burn.
        if self.ground.at(to) == Terrain::Lava && target != ActorId::PLAYER {
            self.suffer_terrain(target, Terrain::Lava, self.rules.game.lava_shove_share.of(full));
        }
    }

    /// To a safe cell that it can see, so that nobody ends up sealed in.
    pub(super) fn teleport(&mut self, target: ActorId, range: u32) {
        let mut dice = self.dice.ties.clone();
        let (world, Some(being)) = (self.situation(), self.peek(target)) else { return };
        let cells = Area::around(being.at, range).cells().filter(|&cell| world.has_room(cell, being.way()));
        let to = cells.filter(|&cell| in_line(world.ground, being.at, cell)).choose(&mut dice);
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

    fn transport(&mut self, id: ActorId, to: Option<Cell>) {
        let fixed = self.crowd.kind(id).is_some_and(|kind| self.rules[kind].fixed);
        if let Some(to) = to.filter(|_| !fixed) {
            self.step(id, to);
            self.record(id, Happening::Teleported);
        }
    }
}
