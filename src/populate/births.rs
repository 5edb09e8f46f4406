//! What outcomes have spawned, split off or changed, made real as the turn ends.

use bevy::prelude::*;

use crate::field::Cell;
use crate::mind::weights_in;
use crate::player::Career;
use crate::rules::{KindId, RuleSet};
use crate::snapshot::{LEFT_BEHIND, SavedMonster};
use crate::steering::Commitment;
use crate::world::{
    ActiveRules, Birth, Births, Clock, CreatureId, Crowd, Event, Events, Happening, Health, Identity, Memory,
    Mind, Situation,
};

pub(super) fn deliver_births(world: &mut World) {
    let due = std::mem::take(&mut world.resource_mut::<Births>().due);
    if due.is_empty() {
        return;
    }
    let rules = world.resource::<ActiveRules>().clone();
    let mut spawned = world.query::<&Memory>().iter(world).filter(|memory| memory.spawned).count();
    for birth in due {
        match birth {
            Birth::Become(id, kind) => _ = transform(world, &rules, id, kind),
            _ if spawned >= Births::MOST_SPAWNED => {}
            _ => spawned += usize::from(bring_forth(world, &rules, birth).is_some()),
        }
    }
}

fn bring_forth(world: &mut World, rules: &RuleSet, birth: Birth) -> Option<()> {
    let (situation, id) =
        (Situation::of(world), Some(world.resource::<Births>().next).filter(|&id| id < LEFT_BEHIND)?);
    let newborn = |kind: KindId, near: Cell| {
        let at = situation
            .room_for(kind, near)
            .min_by_key(|cell| (cell.x - near.x).pow(2) + (cell.y - near.y).pow(2))?;
        Some(SavedMonster::new(rules, *world.resource::<Clock>(), id, kind, at, rules[kind].awake))
    };
    let (mut monster, parent) = match birth {
        Birth::Spawn { kind, near, allegiance, parent, under, is_raised } => {
            let mut monster = newborn(kind, near)?;
            let creature = &mut monster.creature;
            // One whose side is lent by `under` goes back to its kind's when that ends.
            let is_lent =
                under.and_then(|(effect, _)| rules.effect(effect)).is_some_and(|it| it.side.is_some());
            if !is_lent {
                creature.memory.side = Some(allegiance.own);
                creature.effects.0.extend(allegiance.lent);
            }
            if let Some((effect, turns)) = under {
                creature.effects.grant(effect, turns);
            }
            if is_raised {
                creature.carried.0.clear();
            }
            (monster, parent)
        }
        Birth::Split(parent) => {
            let whole = situation.creature(parent).filter(|it| it.health.now > 1)?;
            let mut half = newborn(whole.who.kind?, whole.at)?;
            half.creature.carried.0.clear();
            (half.creature.health.now, half.creature.effects) = (whole.health.now / 2, whole.effects.clone());
            (half.creature.memory.side, half.creature.memory.attacked) =
                (whole.memory.side, whole.memory.attacked);
            half.creature.memory.attacker = whole.memory.attacker;
            half.creature.memory.occupation = whole.memory.occupation;
            (half, parent)
        }
        Birth::Become(..) => return None,
    };
    world.resource::<Career>().imprint(&mut monster.creature.effects, monster.creature.who.kind?, rules);
    let memory = &mut monster.creature.memory;
    memory.spawned = true;
    if let Some(&Memory { quarry, last_seen, seen_on, .. }) = situation.creature(parent).map(|it| it.memory) {
        (memory.quarry, memory.last_seen, memory.seen_on) = (quarry, last_seen, seen_on);
    }
    if let Birth::Split(_) = birth {
        world.get_mut::<Health>(situation.crowd.entity(parent)?)?.now -= monster.creature.health.now;
    }
    let (who, at, side) = (monster.creature.who, monster.creature.at.0, monster.side(rules));
    let entity = world.spawn(monster.with_weights(rules)).id();
    world.resource_mut::<Crowd>().enrol(who, entity, at, side);
    world.resource_mut::<Births>().next.0 += 1;
    world.resource_mut::<Events>().0.push(Event { who, at, what: Happening::Appeared });
    Some(())
}

/// It keeps its id, belongings, effects, memory and share of health.
fn transform(world: &mut World, rules: &RuleSet, id: CreatureId, kind: KindId) -> Option<()> {
    let situation = Situation::of(world);
    let (old, entity, state) = (situation.creature(id)?, situation.crowd.entity(id)?, rules[kind].awake);
    let (who, at, what) = (Identity { id, kind: Some(kind) }, old.at, Happening::Became(old.who.kind?));
    let (side, weights) = (
        old.effects.side(who, old.memory, rules),
        weights_in(rules[kind].state(state), old.memory.seed, old.effects, rules),
    );
    let (health, mind) =
        (old.health.rescaled(rules[kind].health), Mind { state, since: situation.turn, ..default() });
    world.entity_mut(entity).insert((who, health, mind, weights, Commitment::default()));
    world.resource_mut::<Crowd>().enrol(who, entity, at, side);
    world.resource_mut::<Events>().0.push(Event { who, at, what });
    Some(())
}
