//! Whether the player may take an action, and what it comes to.

use super::action::{Action, Direction, Order, Refusal};
use super::intent::Move;
use super::view::RunView;
use crate::dungeon::{Ground, Terrain};
use crate::field::Cell;
use crate::rules::Faculty;
use crate::world::{ActorId, Carried, Crowd, Equipped, Floor, Stack};

fn unless(refused: bool, reason: &str) -> Result<(), Refusal> {
    if refused { Err(reason.into()) } else { Ok(()) }
}

impl RunView {
    /// Why `action` would be refused, if it would.
    pub(crate) fn objection(&self, action: Action) -> Option<Refusal> {
        self.resolve(action).err()
    }

    pub(crate) fn resolve(&self, action: Action) -> Result<Move, Refusal> {
        unless(self.is_won(), "You have won.")?;
        unless(self.is_over(), "You are dead.")?;
        unless(action != Action::Wait && self.me().is_kept_from(Faculty::Acting), "You can only wait.")?;
        let (rules, at) = (self.rule_set(), self.player_at());
        Ok(match action {
            Action::Wait => Move::Wait,
            Action::Move(direction) => match self.deadly_peril(direction) {
                Some(peril) => return Err(peril.into()),
                None => self.resolve_step(direction)?,
            },
            Action::Plunge(direction) => self.resolve_step(direction)?,
            Action::Strike(direction) => {
                Move::Attack(self.in_reach(direction).ok_or("There is nothing in reach that way.")?)
            }
            Action::Shove(direction) => self.resolve_shove(direction)?,
            Action::Buy(name) => Move::Buy(self.affordable(&name)?),
            Action::Sell(name) => {
                let item = self.carried(&name)?.item;
                unless(self.terrain(at) != Terrain::Stairs, "Gear is sold at the stairs.")?;
                Move::Sell(item, self.resale_price(item).ok_or("Only spare gear can be sold.")?)
            }
            Action::Choose(name) => Move::Choose(self.offered(&name)?),
            Action::Explore => {
                self.refuse_beside_threat()?;
                let direction = self.explore_step()?;
                self.refuse_to_meet_threat(at + direction.step())?;
                self.resolve_step(direction)?
            }
            Action::Descend => {
                unless(self.terrain(at) != Terrain::Stairs, "There are no stairs here.")?;
                self.seal().map_or(Ok(Move::Descend), Err)?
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
                unless(rules[item].consumed.is_empty(), "That is not for eating, drinking or reading.")?;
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
                Move::Throw(
                    Stack { item, count: count.min(rules[item].pile()) },
                    self.target(aim, rules.game.player.throw_range.0)?,
                )
            }
            Action::Shoot(aim) => Move::Shoot(self.target(aim, self.shooting_range()?)?),
            Action::Order(order) => {
                unless(!self.has_allies(), "You have no allies here.")?;
                let unknown = |cell| self.knowledge().terrain(cell).is_none_or(Terrain::is_solid);
                unless(matches!(order, Order::GoTo(cell) if unknown(cell)), "You know of no room there.")?;
                Move::Order(order)
            }
        })
    }

    fn resolve_step(&self, direction: Direction) -> Result<Move, Refusal> {
        let (from, world) = (self.player_at(), self.situation());
        let to = from + direction.step();
        unless(self.terrain(to) == Terrain::Wall, "There is a wall in the way.")?;
        unless(!self.get::<Ground>().adjoins(from, to), "You cannot cut the corner of a wall.")?;
        let holder = world.crowd.at(to);
        if let Some(target) = holder.filter(|&id| !world.is_ally(id)) {
            return Ok(Move::Attack(target));
        }
        let held =
            self.me().effects.each(world.rules).find(|effect| effect.prevents.contains(&Faculty::Stepping));
        held.map_or(Ok(()), |effect| {
            Err(format!("You are {}. You can strike, throw or wait.", effect.name.name()))
        })?;
        if let Some((ally, kind)) =
            holder.and_then(|id| world.being(id)).and_then(|it| Some((it, it.kind()?)))
        {
            let way = ally.way();
            let stuck = ally.is_kept_from(Faculty::Stepping) || !world.is_safe(from, way);
            unless(stuck, &format!("The {} cannot take your place.", kind.name))?;
        }
        let terrain = world.ground.id(to);
        let can_be_knocked = world.rules[terrain].obstacle && !world.rules[terrain].on_enter.is_empty();
        unless(
            !(self.way().crosses(terrain) || self.way().perishes_in(terrain) || can_be_knocked),
            "You cannot go there.",
        )?;
        Ok(Move::Step(to))
    }

    /// The monster that the weapon would strike.
    pub(crate) fn in_reach(&self, direction: Direction) -> Option<ActorId> {
        let target = self.get::<Crowd>().at(self.reach_towards(direction).last()?);
        target.filter(|&id| !self.situation().is_ally(id))
    }

    fn resolve_shove(&self, direction: Direction) -> Result<Move, Refusal> {
        let (ground, from) = (self.get::<Ground>(), self.player_at() + direction.step());
        let target = self.sighting_at(from).filter(|_| ground.adjoins(self.player_at(), from));
        let (target, to) = (target.ok_or("There is nothing in reach to shove.")?, from + direction.step());
        let blocked =
            ground.at(to).is_solid() || !ground.adjoins(from, to) || self.get::<Crowd>().at(to).is_some();
        unless(blocked, "There is no room behind it.")?;
        let name = &target.kind.name;
        let heavy = format!("The {name} is too heavy to shove, unless it is asleep, busy or dazed.");
        unless(target.kind.heavy && !target.is_unaware(), &heavy)?;
        unless(target.kind.fixed, &format!("The {name} cannot be moved."))?;
        unless(
            target.body.is_kept_from(Faculty::BeingShoved),
            &format!("The {name} is braced against another shove."),
        )?;
        Ok(Move::Shove(target.id, to))
    }

    pub(crate) fn shooting_range(&self) -> Result<u32, Refusal> {
        let (_, range, ammo) =
            self.get::<Equipped>().bow(self.rule_set()).ok_or("You have no bow equipped.")?;
        unless(self.player::<Carried>().count(ammo) == 0, "You have nothing to shoot.")?;
        Ok(range)
    }

    fn target(&self, aim: Cell, range: u32) -> Result<Cell, Refusal> {
        unless(!self.area().contains(aim), "That is off the level.")?;
        unless(self.missile_path(aim, 1).is_empty(), "There is no room for it to fly that way.")?;
        let struck = self
            .missile_path(aim, range)
            .last()
            .filter(|&&end| end != aim)
            .and_then(|&end| self.sighting_at(end));
        match struck.filter(|it| it.is_ally) {
            Some(ally) => {
                Err(format!("The {} is in the way, and it is on your side.", ally.kind.name).into())
            }
            None => Ok(aim),
        }
    }

    /// The cells that a missile aimed at `aim` would cross.
    pub(crate) fn missile_path(&self, aim: Cell, range: u32) -> Vec<Cell> {
        self.get::<Crowd>()
            .missile_path(crate::dungeon::flight(self.get(), self.player_at(), aim), range)
            .collect()
    }

    fn carried(&self, name: &str) -> Result<Stack, Refusal> {
        let wanted = self.rule_set().item_named(name)?;
        self.player::<Carried>()
            .first(|item| item == wanted)
            .ok_or_else(|| format!("You have no {name}.").into())
    }
}
