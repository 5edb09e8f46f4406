//! The acts that a state can list. Each function does its act if it can, and otherwise returns `None`.

use super::acting::{Deed, Monsters, Reason};
use super::calls;
use crate::rules::{Ability, Builtin, ItemSet, ListedAct, Selector};
use crate::world::{CreatureId, Occupation, Stack, Stage, Verb, abilities, combat, deterrents, handling};

pub(super) fn attempt(monsters: &mut Monsters, id: CreatureId, act: &ListedAct) -> Option<Deed> {
    let stage = &mut monsters.stage;
    let verb = match act {
        ListedAct::Use(ability) => return try_ability(stage, id, ability.id.into()),
        ListedAct::UseAny => {
            let abilities = stage.rules[stage.crowd.kind(id)?].abilities.len();
            return (0..abilities).find_map(|number| try_ability(stage, id, number));
        }
        ListedAct::Attack => attack(stage, id)?,
        ListedAct::Stash(items) => stash(stage, id, &items.id)?,
        ListedAct::Drink => drink(stage, id)?,
        ListedAct::Eat(turns) => eat(stage, id, turns.0)?,
        ListedAct::Call(radius) => calls::call(monsters, id, radius.0)?,
        ListedAct::Wait => Verb::Wait,
    };
    Some(Deed::new(verb, Reason::Act))
}

pub(super) fn attack(stage: &mut Stage, id: CreatureId) -> Option<Verb> {
    let foe = stage.situation().pick_in_reach(&stage.creature(id)?, &Selector::Foe)?;
    combat::strike(stage, id, foe);
    Some(Verb::Attack)
}

/// It works from beside the lair too, or a squatter would keep it waiting for ever.
fn stash(stage: &mut Stage, id: CreatureId, items: &ItemSet) -> Option<Verb> {
    let me = stage.creature(id)?;
    let (lair, stack) = (me.memory.lair, me.carried.first(|item| items.contains(item))?);
    if me.at != lair && !stage.ground.adjoins(me.at, lair) {
        return None;
    }
    handling::stash(stage, id, lair, stack);
    Some(Verb::Stash)
}

fn drink(stage: &mut Stage, id: CreatureId) -> Option<Verb> {
    let me = stage.creature(id).filter(|me| me.health.is_hurt())?;
    let potions = &me.rules[Builtin::Potions.id()].items;
    let potion = me.carried.first(|item| potions.contains(item) && me.rules[item].heals() > 0)?;
    handling::consume(stage, id, potion.item);
    Some(Verb::Drink)
}

/// It eats what it carries, or else what lies underfoot, and stays busy for `turns`.
fn eat(stage: &mut Stage, id: CreatureId, turns: u32) -> Option<Verb> {
    let me = stage.creature(id)?;
    let is_food = |item| me.rules[Builtin::Food.id()].items.contains(item);
    let carried = me.carried.first(is_food);
    let meal = carried.or_else(|| stage.floor.loose_at(me.at, is_food))?.item;
    if carried.is_none() {
        handling::pick_up(stage, id, Stack::one(meal));
    }
    handling::consume(stage, id, meal);
    let turn = stage.clock.turn;
    if let Some(mut me) = stage.creature_mut(id) {
        me.memory.ate_on = turn.into();
    }
    deterrents::occupy(stage, id, Occupation::Eating, turns);
    Some(Verb::Eat)
}

fn try_ability(stage: &mut Stage, id: CreatureId, number: usize) -> Option<Deed> {
    let me = stage.situation().monster(id)?;
    let ability = &me.kind.abilities[number];
    let aim = stage.situation().aim_of(&me, ability)?;
    let verb = if ability.wind_up.0 > 0 { Verb::WindUp } else { verb_for(ability) };
    abilities::use_ability(stage, id, number, aim);
    Some(Deed { ability: Some(number as u16), ..Deed::new(verb, Reason::Act) })
}

/// It lets the ability go once that is due.
pub(super) fn go_on_winding_up(stage: &mut Stage, id: CreatureId) -> Option<Deed> {
    let me = stage.situation().monster(id)?;
    let (number, wind_up) = me.wind_up()?;
    let mut verb = Verb::WindUp;
    if wind_up.due <= stage.clock.turn {
        verb = verb_for(&me.kind.abilities[number]);
        abilities::release(stage, id, number, wind_up.aim);
    }
    Some(Deed { ability: Some(number as u16), ..Deed::new(verb, Reason::WindUp) })
}

fn verb_for(ability: &Ability) -> Verb {
    if ability.missile {
        Verb::Shoot
    } else if ability.steals() {
        Verb::Steal
    } else {
        Verb::Use
    }
}
