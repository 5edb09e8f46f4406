//! What a monster does before it thinks of moving: its state's acts, then attacking and taking.

use super::scene::{Actor, Scene, Survey};
use super::state::Deed;
use crate::dungeon::flight;
use crate::rules::{Act, Builtin, ItemId};
use crate::world::{ActorId, Stack};

#[derive(Clone, Copy, Debug)]
pub(super) enum Feat {
    Attack(ActorId),
    Shoot,
    Steal(Stack),
    Stash(Stack),
    Drink(ItemId),
    Eat(ItemId, u32),
    Call(u32),
    Take(Stack),
    Wait,
}

impl Feat {
    pub fn deed(self) -> Deed {
        match self {
            Feat::Attack(_) => Deed::Attack,
            Feat::Shoot => Deed::Shoot,
            Feat::Steal(_) => Deed::Steal,
            Feat::Stash(_) => Deed::Stash,
            Feat::Drink(_) => Deed::Drink,
            Feat::Eat(..) => Deed::Eat,
            Feat::Call(_) => Deed::Call,
            Feat::Take(_) => Deed::Take,
            Feat::Wait => Deed::Wait,
        }
    }
}

impl Scene<'_, '_> {
    /// The first of the state's acts that can be done.
    #[inline]
    pub fn listed_feat(&self, actor: &Actor) -> Option<Feat> {
        actor.reader.kind.state(actor.brain.mind.state).acts.iter().find_map(|act| self.attempt(actor, act))
    }

    /// What any monster does, whatever its acts.
    #[inline]
    pub fn default_feat(&self, actor: &Actor, survey: &Survey) -> Option<Feat> {
        if let Some(quarry) = survey.lead.and_then(|(lead, _)| self.quarry(actor.at, lead)) {
            return Some(Feat::Attack(quarry));
        }
        let underfoot = || self.floor.loose_at(actor.at, |item| self.covets(actor, survey.live, item));
        self.collects(actor, survey.live).then(underfoot).flatten().map(Feat::Take)
    }

    fn attempt(&self, actor: &Actor, act: &Act) -> Option<Feat> {
        let carried = actor.body.carried;
        match act {
            Act::Attack => self.player_in_reach(actor.at).then_some(Feat::Attack(ActorId::PLAYER)),
            Act::Shoot => self.has_shot(actor).then_some(Feat::Shoot),
            Act::Steal(items) if self.player_in_reach(actor.at) => {
                let victim = self.bodies.get(self.crowd.entity(ActorId::PLAYER)?).ok()?;
                victim
                    .carried
                    .first(|item| items.id.contains(item) && !self.equipped.0.contains(&item))
                    .map(Feat::Steal)
            }
            // From beside the lair too, or a squatter would keep it waiting for ever.
            Act::Stash(items)
                if actor.at == actor.reader.memory.lair
                    || self.ground.adjoins(actor.at, actor.reader.memory.lair) =>
            {
                carried.first(|item| items.id.contains(item)).map(Feat::Stash)
            }
            Act::Drink if actor.body.health.is_hurt() => {
                let potions = &self.rules[Builtin::Potions.id()].items;
                carried
                    .first(|item| potions.contains(item) && self.rules[item].heals() > 0)
                    .map(|stack| Feat::Drink(stack.item))
            }
            Act::Eat(turns) => {
                let food = &self.rules[Builtin::Food.id()].items;
                let underfoot = || self.floor.loose_at(actor.at, |item| food.contains(item));
                let meal = carried.first(|item| food.contains(item)).or_else(underfoot);
                meal.map(|stack| Feat::Eat(stack.item, turns.0))
            }
            Act::Call(radius) => (!actor.brain.mind.has_called).then_some(Feat::Call(radius.0)),
            Act::Wait => Some(Feat::Wait),
            Act::Steal(_) | Act::Stash(_) | Act::Drink => None,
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
