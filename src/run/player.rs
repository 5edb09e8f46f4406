//! The player's part of the turn: an action is checked, recorded as an intent, and then applied.

use bevy::prelude::*;

use super::{Action, Direction, Game, Refusal};
use crate::dungeon::{Ground, Terrain};
use crate::field::Cell;
use crate::rules::{Effect, ItemId};
use crate::world::{
    ActorId, Blow, Carried, Crowd, Effects, Equipped, Floor, Happening, Phase, Stack, Stage, Turn,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, apply_intent.in_set(Phase::Player));
}

/// An action that is known to be possible.
#[derive(Clone, Copy)]
pub(super) enum Move {
    Wait,
    Step(Cell),
    Attack(ActorId),
    Close(Cell),
    Use(ItemId),
    Equip(ItemId),
    Drop(Stack),
    Throw(Stack, Cell),
    Shoot(Cell),
    Descend,
}

#[derive(Resource)]
pub(super) struct Intent(pub Move);

const ME: ActorId = ActorId::PLAYER;

fn apply_intent(intent: Res<Intent>, mut stage: Stage) {
    match intent.0 {
        Move::Wait | Move::Descend => {}
        Move::Step(to) => {
            if stage.step(ME, to) && stage.body(ME).is_some_and(|body| body.health.now > 0) {
                let found: Vec<Stack> =
                    stage.floor.at(to).filter(|stack| !stage.rules[stack.item].heavy).collect();
                found.into_iter().for_each(|stack| stage.pick_up(ME, stack));
            }
        }
        Move::Attack(target) => stage.strike(ME, target),
        Move::Close(door) => stage.work_door(ME, door),
        Move::Use(item) => stage.consume(ME, item),
        Move::Equip(item) => {
            let on = stage.equipped.toggle(item, &stage.rules);
            stage.record(ME, Happening::Equipped(item, on));
        }
        Move::Drop(stack) => stage.drop(ME, stack),
        Move::Throw(stack, aim) => stage.throw(ME, stack, aim, stage.rules.game.player.throw_range.0),
        Move::Shoot(aim) => {
            if let Some((damage, range, ammo)) = stage.equipped.bow(&stage.rules) {
                stage.shoot(ME, aim, range, Some(ammo), Blow { damage, inflicts: None });
            }
        }
    }
}

fn unless(refused: bool, reason: &str) -> Result<(), Refusal> {
    if refused { Err(reason.into()) } else { Ok(()) }
}

impl Game {
    pub(super) fn resolve(&self, action: Action) -> Result<Move, Refusal> {
        unless(self.is_over(), "You are dead.")?;
        unless(action != Action::Wait && self.player::<Effects>().has(Effect::Busy), "You can only wait.")?;
        let (rules, at) = (self.book(), self.player_at());
        Ok(match action {
            Action::Wait => Move::Wait,
            Action::Move(direction) => match self.lava_peril(direction) {
                Some(peril) => return Err(peril.into()),
                None => self.resolve_step(direction)?,
            },
            Action::Plunge(direction) => self.resolve_step(direction)?,
            Action::Explore => {
                self.refuse_beside_threat()?;
                let direction = self.explore_step()?;
                self.refuse_to_meet_threat(at + direction.step())?;
                self.resolve_step(direction)?
            }
            Action::Descend => {
                unless(self.terrain(at) != Terrain::Stairs, "There are no stairs here.")?;
                Move::Descend
            }
            Action::Close(direction) => {
                let door = at + direction.step();
                unless(
                    self.terrain(door) != Terrain::OpenDoor || !self.get::<Ground>().adjoins(at, door),
                    "There is no open door in reach.",
                )?;
                unless(
                    self.get::<Crowd>().at(door).is_some() || self.get::<Floor>().at(door).next().is_some(),
                    "Something is in the doorway.",
                )?;
                Move::Close(door)
            }
            Action::Use(name) => {
                let item = self.carried(&name)?.item;
                unless(rules[item].consumed.is_empty(), "That is not for eating or drinking.")?;
                Move::Use(item)
            }
            Action::Equip(name) => {
                let item = self.carried(&name)?.item;
                unless(rules[item].equipment.is_none(), "That cannot be equipped.")?;
                Move::Equip(item)
            }
            Action::Drop(name) => Move::Drop(self.carried(&name)?),
            Action::Throw(name, aim) => {
                let Stack { item, count } = self.carried(&name)?;
                Move::Throw(Stack { item, count: count.min(rules[item].pile()) }, self.target(aim)?)
            }
            Action::Shoot(aim) => {
                self.shooting_range()?;
                Move::Shoot(self.target(aim)?)
            }
        })
    }

    fn resolve_step(&self, direction: Direction) -> Result<Move, Refusal> {
        let (from, effects) = (self.player_at(), self.player::<Effects>());
        let to = from + direction.step();
        unless(self.terrain(to) == Terrain::Wall, "There is a wall in the way.")?;
        unless(!self.get::<Ground>().adjoins(from, to), "You cannot cut the corner of a wall.")?;
        if let Some(target) = self.get::<Crowd>().at(to) {
            return Ok(Move::Attack(target));
        }
        unless(effects.has(Effect::Snared), "You are snared. You can strike, throw or wait.")?;
        unless(
            self.terrain(to) != Terrain::Lava && !self.way().crosses(self.terrain(to)),
            "You cannot go there.",
        )?;
        Ok(Move::Step(to))
    }

    pub(crate) fn shooting_range(&self) -> Result<u32, Refusal> {
        let (_, range, ammo) = self.get::<Equipped>().bow(self.book()).ok_or("You have no bow equipped.")?;
        unless(self.player::<Carried>().count(ammo) == 0, "You have nothing to shoot.")?;
        Ok(range)
    }

    fn target(&self, aim: Cell) -> Result<Cell, Refusal> {
        unless(!self.area().contains(aim), "That is off the level.")?;
        unless(self.missile_path(aim, 1).is_empty(), "There is no room for it to fly that way.")?;
        Ok(aim)
    }

    /// The cells that a missile aimed at `aim` would cross.
    pub(crate) fn missile_path(&self, aim: Cell, range: u32) -> Vec<Cell> {
        self.get::<Crowd>()
            .missile_path(crate::dungeon::flight(self.get(), self.player_at(), aim), range)
            .collect()
    }

    fn carried(&self, name: &str) -> Result<Stack, Refusal> {
        let wanted = self.book().item_named(name)?;
        self.player::<Carried>()
            .first(|item| item == wanted)
            .ok_or_else(|| format!("You have no {name}.").into())
    }
}
