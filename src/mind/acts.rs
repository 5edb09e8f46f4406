//! What a monster does before it thinks of moving: its state's acts, then attacking and taking.

use super::surround::Arc;
use super::surroundings::{Actor, Surroundings};
use crate::dungeon::flight;
use crate::field::Cell;
use crate::rules::{Builtin, ItemId, ListedAct};
use crate::steering::Survey;
use crate::world::{ActorId, Stack};

#[derive(Clone, Copy, Debug)]
pub(super) enum MonsterAction {
    Attack(ActorId),
    Shoot,
    Steal(Stack),
    Stash(Stack),
    Drink(ItemId),
    Eat(ItemId, u32),
    Call(u32),
    Take(Stack),
    /// It opens a door that is there, and trades places with a monster.
    Step(Cell),
    /// A step to the first cell of this arc, once its pack has shifted along it.
    Surround(Arc),
    Wait,
}

impl Surroundings<'_, '_> {
    /// The first of the state's acts that can be done.
    #[inline]
    pub fn listed_action(&self, actor: &Actor) -> Option<MonsterAction> {
        actor.state().acts.iter().find_map(|act| self.attempt(actor, act))
    }

    /// What any monster does, whatever its acts.
    #[inline]
    pub fn default_action(&self, actor: &Actor, survey: &Survey) -> Option<MonsterAction> {
        if let Some(quarry) = actor.lead(survey).and_then(|lead| self.quarry(actor.at, lead)) {
            return Some(MonsterAction::Attack(quarry));
        }
        let underfoot = || self.floor.loose_at(actor.at, |item| self.covets(actor, survey, item));
        self.collects(actor, survey).then(underfoot).flatten().map(MonsterAction::Take)
    }

    fn attempt(&self, actor: &Actor, act: &ListedAct) -> Option<MonsterAction> {
        let carried = actor.body.carried;
        match act {
            ListedAct::Attack => {
                self.player_in_reach(actor.at).then_some(MonsterAction::Attack(ActorId::PLAYER))
            }
            ListedAct::Shoot => self.has_shot(actor).then_some(MonsterAction::Shoot),
            ListedAct::Steal(items) if self.player_in_reach(actor.at) => {
                let victim = self.bodies.get(self.crowd.entity(ActorId::PLAYER)?).ok()?;
                victim
                    .carried
                    .first(|item| items.id.contains(item) && !self.equipped.0.contains(&item))
                    .map(MonsterAction::Steal)
            }
            // From beside the lair too, or a squatter would keep it waiting for ever.
            ListedAct::Stash(items)
                if actor.at == actor.reader.memory.lair
                    || self.ground.adjoins(actor.at, actor.reader.memory.lair) =>
            {
                carried.first(|item| items.id.contains(item)).map(MonsterAction::Stash)
            }
            ListedAct::Drink if actor.body.health.is_hurt() => {
                let potions = &self.rules[Builtin::Potions.id()].items;
                carried
                    .first(|item| potions.contains(item) && self.rules[item].heals() > 0)
                    .map(|stack| MonsterAction::Drink(stack.item))
            }
            ListedAct::Eat(turns) => {
                let food = &self.rules[Builtin::Food.id()].items;
                let underfoot = || self.floor.loose_at(actor.at, |item| food.contains(item));
                let meal = carried.first(|item| food.contains(item)).or_else(underfoot);
                meal.map(|stack| MonsterAction::Eat(stack.item, turns.0))
            }
            ListedAct::Call(radius) => (!actor.mind.has_called).then_some(MonsterAction::Call(radius.0)),
            ListedAct::Wait => Some(MonsterAction::Wait),
            ListedAct::Steal(_) | ListedAct::Stash(_) | ListedAct::Drink => None,
        }
    }

    /// In range, with something to shoot, along a straight line with nobody in the way.
    fn has_shot(&self, actor: &Actor) -> bool {
        let (shoots, player) = (&actor.reader.kind.shoots, self.crowd.player_at());
        shoots.range.contains(actor.at.steps_to(player))
            && self.sight.is_vantage_point(actor.at)
            && shoots.ammo.as_ref().is_none_or(|ammo| actor.body.carried.count(ammo.id) > 0)
            && self.crowd.missile_path(flight(self.ground, actor.at, player), shoots.range.most).last()
                == Some(player)
    }
}
