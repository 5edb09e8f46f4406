//! Moving. Steps, slides, shoves, dashes, swaps and teleports all go through `advance`, which asks what
//! holds a creature and what is in its way, and sets off the terrain that it comes to.

use bevy::prelude::*;
use rand::seq::IteratorRandom;

use super::{Creature, CreatureId, Event, Happening, Stage, deterrents, ties, treading};
use crate::Terrain;
use crate::dungeon::is_unobstructed;
use crate::field::{Area, Cell};
use crate::rules::Faculty;

/// What moves a creature.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drive {
    /// Its own legs, so a net holds it.
    Own,
    /// This other creature, who is to blame for what comes of it. Bracing holds against that.
    Forced(CreatureId),
    /// Its momentum, or whoever it is tied to.
    Swept,
    /// A teleport, for which the corner of a wall is nothing.
    Jump,
}

impl Drive {
    #[inline]
    pub fn is_resisted_by(self, creature: &Creature) -> bool {
        match self {
            Drive::Own => creature.is_kept_from(Faculty::Stepping),
            Drive::Forced(_) => creature.is_kept_from(Faculty::BeingShoved),
            Drive::Swept | Drive::Jump => creature.kind().is_some_and(|kind| kind.fixed),
        }
    }
}

/// Why a creature did not get to a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    /// It is held or dead, or the terrain has taken it out of its course.
    Held,
    /// A closed door and an obstacle count as walls.
    Wall,
    Creature(CreatureId),
}

#[inline]
pub(super) fn advance(stage: &mut Stage, id: CreatureId, to: Cell, drive: Drive) -> Result<(), Stop> {
    let entity = stage.crowd.entity(id).ok_or(Stop::Held)?;
    let mut parts = stage.creatures.get_mut(entity).map_err(|_| Stop::Held)?;
    if parts.health.now == 0 || drive.is_resisted_by(&Creature::of(&parts, &stage.rules)) {
        return Err(Stop::Held);
    }
    let from = parts.at.0;
    let author = if let Drive::Forced(other) = drive { other } else { id };
    let is_next_cell = from.steps_to(to) == 1;
    let cuts_corner = is_next_cell && drive != Drive::Jump && !stage.ground.adjoins(from, to);
    if cuts_corner || stage.ground.at(to).is_solid() {
        return Err(Stop::Wall);
    }
    if stage.rules[stage.ground.id(to)].obstacle {
        treading::set_off(stage, Some(id), from, to, author);
        return Err(Stop::Wall);
    }
    if let Some(other) = stage.crowd.at(to) {
        return Err(Stop::Creature(other));
    }

    parts.at.0 = to;
    parts.memory.heading = is_next_cell.then_some(to - from);
    let is_tied = parts.notes.is_tied();
    stage.crowd.put(from, None);
    stage.crowd.put(to, Some(id));
    if is_tied {
        ties::follow(stage, id, from);
    }
    treading::set_off(stage, Some(id), from, to, author);
    Ok(())
}

/// Takes a step, or opens the door or runs into the obstacle that is there. Returns whether it moved.
#[inline]
pub(crate) fn step(stage: &mut Stage, id: CreatureId, to: Cell) -> bool {
    if stage.ground.at(to) == Terrain::ClosedDoor {
        work_door(stage, id, to);
        return false;
    }
    advance(stage, id, to, Drive::Own).is_ok()
}

/// Both are in their new cells before the terrain acts on either, since it may move them on.
pub(crate) fn trade_places(stage: &mut Stage, one: Cell, other: Cell) {
    let (Some(first), Some(second)) = (stage.crowd.at(one), stage.crowd.at(other)) else { return };
    let moves = [(first, one, other), (second, other, one)];
    let is_held = |id| stage.creature(id).is_none_or(|it| Drive::Own.is_resisted_by(&it));
    if is_held(first) || is_held(second) {
        return;
    }
    for (id, from, to) in moves {
        stage.crowd.put(to, Some(id));
        if let Some(mut creature) = stage.creature_mut(id) {
            (creature.at.0, creature.memory.heading) = (to, Some(to - from));
        }
    }
    for (id, from, to) in moves {
        if stage.crowd.at(to) == Some(id) {
            ties::follow(stage, id, from);
            treading::set_off(stage, Some(id), from, to, id);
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

/// Those who are to slide one more cell. It is empty between acts.
#[derive(Resource, Default)]
pub(crate) struct Slides {
    due: Vec<CreatureId>,
    is_under_way: bool,
}

/// Each cell of ice asks for the next. The first plays them all in a loop, so that a long slide is not
/// a deep chain of triggers. An item stops a slide, or nothing on ice could be picked up.
pub(super) fn slide(stage: &mut Stage, id: CreatureId) {
    stage.slides.due.push(id);
    if stage.slides.is_under_way {
        return;
    }
    stage.slides.is_under_way = true;
    while let Some(id) = stage.slides.due.pop() {
        if let Some(me) = stage.creature(id)
            && let Some(heading) = me.memory.heading
            && stage.floor.at(me.at).next().is_none()
        {
            let to = me.at + heading;
            _ = advance(stage, id, to, Drive::Swept);
        }
    }
    stage.slides.is_under_way = false;
}

/// To a safe cell in a straight line, so that nobody ends up sealed in.
pub(super) fn teleport(stage: &mut Stage, target: CreatureId, range: u32) {
    let mut dice = stage.dice.ties.clone();
    let (world, Some(creature)) = (stage.situation(), stage.creature(target)) else { return };
    let cells = Area::around(creature.at, range).cells().filter(|&cell| world.has_room(cell, creature.way()));
    let to = cells.filter(|&cell| is_unobstructed(world.ground, creature.at, cell)).choose(&mut dice);
    stage.dice.ties = dice;
    transport(stage, target, to, Drive::Jump);
}

pub(super) fn blink(stage: &mut Stage, user: CreatureId, beside: Cell) {
    let (world, Some(creature)) = (stage.situation(), stage.creature(user)) else { return };
    let cells =
        Area::around(beside, 1).cells().filter(|&cell| cell == beside || world.ground.adjoins(cell, beside));
    let room = cells.filter(|&cell| world.has_room(cell, creature.way()));
    let to = room.min_by_key(|&cell| (cell != beside, cell.steps_to(creature.at)));
    transport(stage, user, to, Drive::Own);
}

pub(super) fn transport(stage: &mut Stage, id: CreatureId, to: Option<Cell>, drive: Drive) {
    let Some(to) = to else { return };
    let is_one_step = stage.creature(id).is_some_and(|it| stage.ground.adjoins(it.at, to));
    if advance(stage, id, to, drive).is_ok() && !(is_one_step && drive == Drive::Own) {
        stage.record(id, Happening::Teleported);
    }
}
