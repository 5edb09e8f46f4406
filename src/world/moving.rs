//! Moving creatures: steps, shoves, pushes and teleports.

use rand::seq::IteratorRandom;

use super::outcomes::Doing;
use super::{CreatureId, Event, Happening, Stage, combat, deterrents, effects, treading, triggers};
use crate::Terrain;
use crate::dungeon::is_unobstructed;
use crate::field::{Area, Cell};
use crate::rules::{Effect, Ending, Faculty, Trigger};

/// Moves to a free cell, or opens the door or runs into the obstacle that is there. Returns whether it moved.
#[inline]
pub(crate) fn step(stage: &mut Stage, id: CreatureId, to: Cell) -> bool {
    if stage.ground.at(to) == Terrain::ClosedDoor {
        work_door(stage, id, to);
        return false;
    }
    if stage.rules[stage.ground.id(to)].obstacle {
        if let Some(from) = stage.creature(id).map(|it| it.at) {
            treading::set_off(stage, Some(id), from, to);
        }
        return false;
    }
    if stage.crowd.at(to).is_some() {
        return false;
    }
    let Some(mut creature) = stage.creature_mut(id) else { return false };
    let from = std::mem::replace(&mut creature.at.0, to);
    creature.memory.heading = (from.steps_to(to) == 1).then_some(to - from);
    stage.crowd.put(from, None);
    stage.crowd.put(to, Some(id));
    treading::set_off(stage, Some(id), from, to);
    true
}

pub(crate) fn trade_places(stage: &mut Stage, from: Cell, to: Cell) {
    let moves = [(stage.crowd.at(from), to), (stage.crowd.at(to), from)];
    for (id, cell) in moves {
        stage.crowd.put(cell, id);
        if let Some(mut creature) = id.and_then(|id| stage.creature_mut(id)) {
            creature.memory.heading = Some(cell - std::mem::replace(&mut creature.at.0, cell));
        }
    }
    for (id, cell) in moves {
        if id.is_some() && stage.crowd.at(cell) == id {
            treading::set_off(stage, id, if cell == to { from } else { to }, cell);
        }
    }
}

/// Opens a closed door, or closes an open one.
pub(crate) fn work_door(stage: &mut Stage, id: CreatureId, door: Cell) {
    let (terrain, what) = match stage.ground.at(door) {
        Terrain::ClosedDoor if deterrents::breaks(stage, id, door) => (Terrain::Floor, Happening::Broke),
        Terrain::ClosedDoor => (Terrain::OpenDoor, Happening::Opened),
        _ => (Terrain::ClosedDoor, Happening::Closed),
    };
    stage.ground.edit(door, terrain);
    if what == Happening::Closed {
        deterrents::shut_out_those_at(stage, door);
    }
    stage.make_noise(door, if stage.is_silent(id) { 0 } else { stage.rules.game.door_noise.0 });

    if let Some(who) = stage.creature_mut(id).map(|creature| *creature.who) {
        stage.events.0.push(Event { who, at: door, what });
    }
}

/// The player's shove, onto a free cell.
pub(crate) fn shove(stage: &mut Stage, target: CreatureId, to: Cell) {
    stage.record(target, Happening::Shoved(stage.ground.id(to)));
    combat::note_attack(stage, CreatureId::PLAYER, stage.crowd.player_at(), target);
    knock(stage, target, to);
    triggers::trigger(stage, CreatureId::PLAYER, Trigger::Shove, target);
    if let turns @ 1.. = stage.rules.game.deterrents.braced_for.0 {
        effects::grant(stage, CreatureId::PLAYER, target, Effect::BRACED, turns);
    }
}

/// Moves it up to `cells` straight away from the user, or towards the user if that is negative.
pub(super) fn push(stage: &mut Stage, doing: &Doing, target: CreatureId, cells: i32) {
    combat::note_attack(stage, doing.user.id, doing.from, target);
    for _ in 0..cells.abs() {
        let Some(at) =
            stage.creature(target).filter(|it| !it.is_kept_from(Faculty::BeingShoved)).map(|it| it.at)
        else {
            return;
        };
        let away = at - doing.from;
        let to = at + Cell::new(away.x.signum() * cells.signum(), away.y.signum() * cells.signum());
        if stage.crowd.at(to).is_some() || stage.ground.at(to).is_solid() || !stage.ground.adjoins(at, to) {
            return;
        }
        knock(stage, target, to);
        if stage.creature(target).is_none_or(|it| it.at != to || it.way().is_harmed_by(stage.ground.id(to))) {
            return;
        }
    }
}

/// It rouses the creature, and the terrain does what it does.
fn knock(stage: &mut Stage, target: CreatureId, to: Cell) {
    effects::end_effects_on(stage, target, Ending::BeingStruck);
    let Some(mut creature) = stage.creature_mut(target) else { return };
    creature.memory.hurt = true;
    let full = creature.health.full;
    step(stage, target, to);
    // A monster may climb out before the turn ends, so the fall itself must burn.
    if target == CreatureId::PLAYER {
        return;
    }
    let Some(me) = stage.creature(target) else { return };
    let terrain = stage.ground.id(me.at);
    if me.way().perishes_in(terrain) {
        treading::linger(stage, target, stage.rules[terrain].plunge.of(full));
    }
}

/// To a safe cell in a straight line, so that nobody ends up sealed in.
pub(super) fn teleport(stage: &mut Stage, target: CreatureId, range: u32) {
    let mut dice = stage.dice.ties.clone();
    let (world, Some(creature)) = (stage.situation(), stage.creature(target)) else { return };
    let cells = Area::around(creature.at, range).cells().filter(|&cell| world.has_room(cell, creature.way()));
    let to = cells.filter(|&cell| is_unobstructed(world.ground, creature.at, cell)).choose(&mut dice);
    stage.dice.ties = dice;
    transport(stage, target, to);
}

pub(super) fn blink(stage: &mut Stage, user: CreatureId, beside: Cell) {
    let (world, Some(creature)) = (stage.situation(), stage.creature(user)) else { return };
    let cells =
        Area::around(beside, 1).cells().filter(|&cell| cell == beside || world.ground.adjoins(cell, beside));
    let to = cells.filter(|&cell| world.has_room(cell, creature.way()));
    transport(stage, user, to.min_by_key(|&cell| (cell != beside, cell.steps_to(creature.at))));
}

pub(super) fn transport(stage: &mut Stage, id: CreatureId, to: Option<Cell>) {
    let fixed = stage.crowd.kind(id).is_some_and(|kind| stage.rules[kind].fixed);
    if let Some(to) = to
        && !fixed
    {
        step(stage, id, to);
        stage.record(id, Happening::Teleported);
    }
}
