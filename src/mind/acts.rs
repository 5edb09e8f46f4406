//! What a monster does before it thinks of moving: its state's acts, then attacking and taking.

use super::surround::Arc;
use super::surroundings::{Actor, Surroundings};

use crate::field::Cell;
use crate::rules::{Builtin, ItemId, ListedAct, Selector};
use crate::steering::Survey;
use crate::world::{ActorId, Stack};

#[derive(Clone, Copy, Debug)]
pub(super) enum MonsterAction {
    Attack(ActorId),
    /// That ability, aimed at this cell.
    Use(usize, Cell),
    /// It goes on winding up, and then lets go.
    WindUp(usize),
    Release(usize, Cell),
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
        if let Some(quarry) = actor.lead(survey).and_then(|lead| self.prey(actor, lead)) {
            return Some(MonsterAction::Attack(quarry));
        }
        let underfoot = || self.floor.loose_at(actor.at, |item| self.covets(actor, survey, item));
        self.collects(actor, survey).then(underfoot).flatten().map(MonsterAction::Take)
    }

    fn attempt(&self, actor: &Actor, act: &ListedAct) -> Option<MonsterAction> {
        let carried = actor.carried;
        let use_ability = |number: usize| {
            Some(MonsterAction::Use(number, self.aim_of(actor, &actor.kind.abilities[number])?))
        };
        match act {
            ListedAct::Attack => self.pick_in_reach(actor, &Selector::Foe).map(MonsterAction::Attack),
            ListedAct::Use(ability) => use_ability(ability.id.into()),
            ListedAct::UseAny => (0..actor.kind.abilities.len()).find_map(use_ability),
            // From beside the lair too, or a squatter would keep it waiting for ever.
            ListedAct::Stash(items)
                if actor.at == actor.memory.lair || self.ground.adjoins(actor.at, actor.memory.lair) =>
            {
                carried.first(|item| items.id.contains(item)).map(MonsterAction::Stash)
            }
            ListedAct::Drink if actor.health.is_hurt() => {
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
            ListedAct::Stash(_) | ListedAct::Drink | ListedAct::Shoot | ListedAct::Steal(_) => None,
        }
    }
}
