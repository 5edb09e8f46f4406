//! Taking, dropping, throwing and consuming items.

use super::blame;
use super::doing::Doing;
use super::{
    CreatureId, Event, Happening, Occupation, Stack, Stage, combat, deterrents, effects, outcomes, treading,
    triggers,
};
use crate::dungeon::{Span, Terrain};
use crate::field::{Cell, Field, Goal, Grid, Moves};
use crate::rules::{Ending, ItemId, ItemSet, Outcome, Trigger};

/// Bait needs nothing more than this: an item that lands is a goal on its map.
pub(crate) fn put_down(stage: &mut Stage, id: CreatureId, at: Cell, stack: Stack) {
    if stack.count == 0 {
        return;
    }
    let at = if stage.rules[stack.item].is_vital() { within_reach(stage, at) } else { at };
    let terrain = stage.ground.id(at);
    let changed = stage.rules[stack.item].becomes.0.iter().find(|(on, _)| stage.ground.is_a(terrain, on.id));
    let stack = Stack { item: changed.map_or(stack.item, |(_, item)| item.id), ..stack };
    if !stage.rules[terrain].swallows {
        stage.floor.add(at, stack);
        if !stage.news.items.contains(&stack.item) {
            stage.news.items.push(stack.item);
        }
    } else if let Some(who) = stage.creature_mut(id).map(|creature| *creature.who) {
        stage.events.0.push(Event { who, at, what: Happening::Lost(stack) });
    }
}

/// Adds `stack` to the hoard at `lair`. What the run cannot go on without is left within the player's reach.
pub(crate) fn stash(stage: &mut Stage, id: CreatureId, lair: Cell, stack: Stack) {
    give_up(stage, id, stack);
    let at = if stage.rules[stack.item].is_vital() { within_reach(stage, lair) } else { lair };
    stage.floor.hoard(at, stack);
    stage.record(id, Happening::Stashed(stack));
}

/// The nearest cell that the player can walk to unharmed or, failing any, the nearest floor.
fn within_reach(stage: &Stage, from: Cell) -> Cell {
    let (player, way) = (stage.crowd.player_at(), &stage.rules[stage.rules.game.player.moves.id]);
    let spread = |from: Cell, grid: Grid| {
        let mut field = Field::new();
        field.fill(&grid, [Goal::at(from)]);
        field
    };
    let walk =
        spread(player, stage.ground.grid(Moves::Eight, |terrain| stage.rules[way.cautious].tile(terrain)));
    let flight = spread(from, stage.ground.air(Moves::Eight));
    let floor = stage.ground.cells_of(Terrain::Floor).filter(|&cell| cell != player);
    floor
        .min_by_key(|&cell| (walk.get(cell).is_none(), flight.get(cell).is_none(), flight.get(cell)))
        .unwrap_or(from)
}

/// `stack` must lie underfoot.
pub(crate) fn pick_up(stage: &mut Stage, id: CreatureId, stack: Stack) {
    let Some(mut creature) = stage.creature_mut(id) else { return };
    let at = creature.at.0;
    creature.carried.add(stack);
    stage.floor.remove(at, stack);
    stage.record(id, Happening::Took(stack));
    let counts = stage.crowd.kind(id).map_or(&[][..], |kind| &stage.rules[kind].counts);
    if let Some(&(_, turns @ 1..)) = counts.iter().find(|(items, _)| items.contains(stack.item)) {
        stage.record(id, Happening::Counting(stack.item));
        deterrents::occupy(stage, id, Occupation::Counting, turns);
    }
}

/// Takes `stack` out of a creature's hands, and returns where it stands.
pub(crate) fn give_up(stage: &mut Stage, id: CreatureId, stack: Stack) -> Option<Cell> {
    let mut creature = stage.creature_mut(id)?;
    creature.carried.remove(stack);
    let (at, none_left) = (creature.at.0, creature.carried.count(stack.item) == 0);
    if id == CreatureId::PLAYER && none_left {
        stage.equipped.0.retain(|&item| item != stack.item);
    }
    Some(at)
}

pub(crate) fn drop(stage: &mut Stage, id: CreatureId, stack: Stack) {
    if let Some(at) = give_up(stage, id, stack) {
        stage.record(id, Happening::Dropped(stack));
        put_down(stage, id, at, stack);
    }
}

pub(super) fn steal(stage: &mut Stage, doing: &Doing, victim: CreatureId, stack: Stack) {
    let thief = doing.user.id;
    let Some(mut creature) = stage.creature_mut(thief).filter(|it| thief != victim && it.health.now > 0)
    else {
        return;
    };
    creature.carried.add(stack);
    give_up(stage, victim, stack);
    match stage.creature(victim).map(|it| it.who).filter(|who| who.kind.is_some()) {
        Some(who) => {
            blame::note_attack(stage, doing, victim);
            stage.record(thief, Happening::Robbed(stack, who));
        }
        None => stage.record(thief, Happening::Stole(stack)),
    }
}

/// Takes one of these from a creature, or one charge of it.
pub(super) fn use_up(stage: &mut Stage, id: CreatureId, item: ItemId) {
    let Some(stack) = stage.creature(id).and_then(|it| it.carried.first(|other| other == item)) else {
        return;
    };
    let one = Stack { count: 1, ..stack };
    if let Some(worn) = one.less_one_charge(&stage.rules)
        && let Some(mut creature) = stage.creature_mut(id)
    {
        // It goes to the front, so that one is finished before the next is begun.
        creature.carried.0.insert(0, worn);
    }
    give_up(stage, id, one);
}

/// The same for one that lies on the floor. Returns the one that was used.
pub(super) fn use_up_lying(stage: &mut Stage, at: Cell, items: &ItemSet) -> Option<Stack> {
    let one = Stack { count: 1, ..stage.floor.loose_at(at, |item| items.contains(item))? };
    stage.floor.remove(at, one);
    if let Some(worn) = one.less_one_charge(&stage.rules) {
        stage.floor.add(at, worn);
    }
    Some(one)
}

pub(crate) fn consume(stage: &mut Stage, id: CreatureId, item: ItemId) {
    use_up(stage, id, item);
    stage.record(id, Happening::Consumed(item));
    outcomes::undergo(stage, id, &stage.rules.clone()[item].consumed);
}

pub(crate) fn throw(stage: &mut Stage, id: CreatureId, stack: Stack, aim: Cell, range: u32) {
    let rules = stage.rules.clone();
    let (item, thrown) = (&rules[stack.item], &rules[stack.item].thrown);
    let Some(mut doing) = Doing::by(id, stage) else { return };
    give_up(stage, id, stack);
    let to = combat::loose(stage, &mut doing, aim, range, Some(stack.item));
    outcomes::befall_cell(
        stage,
        &mut doing,
        stage.crowd.at(to).filter(|&target| target != id),
        to,
        &thrown.on_hit,
    );
    stage.make_noise(to, thrown.noise.0);
    if stage.crowd.at(to).is_none() {
        treading::set_off(stage, None, doing.from, to, id);
    }
    match stage.crowd.at(to) {
        Some(target) if thrown.shatters => {
            effects::end_effects_on(stage, id, Ending::Attacking);
            outcomes::befall(stage, &mut doing, target, &item.consumed);
        }
        _ if thrown.shatters => {}
        _ => {
            let left = stack.count.saturating_sub(thrown.spills.0).max(u32::from(stack.count > 1));
            put_down(stage, id, to, Stack { count: left, ..stack });
        }
    }
    // A coin or two is not the handful that a boon is paid with.
    if stack.count < item.pile() {
        return;
    }
    let is_due = |it: &Trigger| matches!(it, Trigger::Throw(items) if items.id.contains(stack.item));
    triggers::set_off_triggers(stage, id, is_due, stage.crowd.at(to).filter(|&target| target != id), to);
}

/// With a bow. The spent arrow lies where it stopped.
pub(crate) fn shoot(
    stage: &mut Stage,
    id: CreatureId,
    aim: Cell,
    (damage, range, ammo): (Span, u32, ItemId),
) {
    let Some(mut doing) = Doing::by(id, stage) else { return };
    let to = combat::loose(stage, &mut doing, aim, range, Some(ammo));
    let target = stage.crowd.at(to).filter(|&target| target != id && damage.most > 0);
    outcomes::befall_cell(stage, &mut doing, target, to, &[Outcome::Damage(damage)]);
    give_up(stage, id, Stack::one(ammo));
    put_down(stage, id, to, Stack::one(ammo));
}
