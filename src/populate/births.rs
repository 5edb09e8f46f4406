//! What outcomes have spawned, split off or changed, made real as the turn ends.

use bevy::prelude::*;

use crate::field::Cell;
use crate::mind::{Mind, weights_in};
use crate::rules::{KindId, RuleSet};
use crate::snapshot::{LEFT_BEHIND, Monster};
use crate::steering::Commitment;
use crate::world::{
    ActiveRules, ActorId, Birth, Births, Clock, Crowd, Event, Events, Happening, Health, Memory, Situation,
    Who,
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
        Some(Monster::new(rules, *world.resource::<Clock>(), id, kind, at, rules[kind].awake))
    };
    let (mut monster, parent) = match birth {
        Birth::Spawn { kind, near, side, parent, under } => {
            let mut monster = newborn(kind, near)?;
            monster.body.memory.side = Some(side);
            monster.body.effects.0.extend(under);
            (monster, parent)
        }
        Birth::Split(parent) => {
            let whole = situation.being(parent).filter(|it| it.health.now > 1)?;
            let mut half = newborn(whole.who.kind?, whole.at)?;
            half.body.carried.0.clear();
            (half.body.health.now, half.body.effects) = (whole.health.now / 2, whole.effects.clone());
            (half.body.memory.side, half.body.memory.attacked) = (whole.memory.side, whole.memory.attacked);
            half.body.memory.attacker = whole.memory.attacker;
            (half, parent)
        }
        Birth::Become(..) => return None,
    };
    let memory = &mut monster.body.memory;
    memory.spawned = true;
    if let Some(&Memory { quarry, last_seen, seen_on, .. }) = situation.being(parent).map(|it| it.memory) {
        (memory.quarry, memory.last_seen, memory.seen_on) = (quarry, last_seen, seen_on);
    }
    if let Birth::Split(_) = birth {
        world.get_mut::<Health>(situation.crowd.entity(parent)?)?.now -= monster.body.health.now;
    }
    let (who, at, side) = (monster.body.who, monster.body.at.0, monster.side(rules));
    let entity = world.spawn(monster.with_weights(rules)).id();
    world.resource_mut::<Crowd>().enrol(who, entity, at, side);
    world.resource_mut::<Births>().next.0 += 1;
    world.resource_mut::<Events>().0.push(Event { who, at, what: Happening::Appeared });
    Some(())
}

/// It keeps its id, belongings, effects, memory and share of health.
fn transform(world: &mut World, rules: &RuleSet, id: ActorId, kind: KindId) -> Option<()> {
    let situation = Situation::of(world);
    let (old, entity, state) = (situation.being(id)?, situation.crowd.entity(id)?, rules[kind].awake);
    let (who, at, what) = (Who { id, kind: Some(kind) }, old.at, Happening::Became(old.who.kind?));
    let (side, weights) = (
        old.effects.side(who, old.memory, rules),
        weights_in(rules[kind].state(state), old.memory.quirk, old.effects, rules),
    );
    let (health, mind) =
        (old.health.rescaled(rules[kind].health), Mind { state, since: situation.turn, ..default() });
    world.entity_mut(entity).insert((who, health, mind, weights, Commitment::default()));
    world.resource_mut::<Crowd>().enrol(who, entity, at, side);
    world.resource_mut::<Events>().0.push(Event { who, at, what });
    Some(())
}
