//! Moves of several cells that can end against something: shoves, pushes, pulls and dashes.

use super::doing::Doing;
use super::moving::{Drive, Stop, advance};
use super::{CreatureId, Event, Happening, Stage, blame, combat, effects, outcomes, treading, triggers};
use crate::dungeon::ray;
use crate::field::Cell;
use crate::rules::{Effect, Ending, Outcome, Trigger};

/// A move of up to `cells`, and what comes of meeting something on the way.
pub(super) struct Course<'a> {
    pub cells: u32,
    pub on_wall: &'a [Outcome],
    pub on_creature: &'a [Outcome],
}

/// The player's shove.
pub(crate) fn shove(stage: &mut Stage, target: CreatureId, to: Cell) {
    let Some(mut doing) = Doing::by(CreatureId::PLAYER, stage) else { return };
    stage.record(target, Happening::Shoved(stage.ground.id(to)));
    if let Err(stop) = force(stage, &doing, target, 1, None) {
        slam(stage, &mut doing, target, stop);
    }
    triggers::trigger(stage, CreatureId::PLAYER, Trigger::Shove, target);
    if let turns @ 1.. = stage.rules.game.deterrents.braced_for.0 {
        effects::grant(stage, CreatureId::PLAYER, target, Effect::BRACED, turns);
    }
}

pub(super) fn push(stage: &mut Stage, doing: &mut Doing, target: CreatureId, cells: u32) {
    if let Err(stop) = force(stage, doing, target, cells as i32, Some(Happening::ThrownBack)) {
        slam(stage, doing, target, stop);
    }
}

pub(super) fn pull(stage: &mut Stage, doing: &Doing, target: CreatureId, cells: u32) {
    _ = force(stage, doing, target, -(cells as i32), Some(Happening::Dragged));
}

/// A push whose file says what comes of meeting a wall or a creature.
pub(super) fn hurl(stage: &mut Stage, doing: &mut Doing, target: CreatureId, course: Course) {
    match force(stage, doing, target, course.cells as i32, Some(Happening::ThrownBack)) {
        Err(Stop::Wall) => outcomes::befall(stage, doing, target, course.on_wall),
        Err(Stop::Creature(other)) => {
            for id in [target, other] {
                outcomes::befall(stage, doing, id, course.on_creature);
            }
        }
        Ok(()) | Err(Stop::Held) => {}
    }
}

/// The user runs at `aim` and on past it. It pulls up at the edge of ground that it cannot cross.
pub(super) fn dash(stage: &mut Stage, doing: &mut Doing, aim: Cell, course: Course) {
    let user = doing.user.id;
    for to in ray(doing.from, aim).take(course.cells as usize) {
        let Some(me) = stage.creature(user) else { return };
        let terrain = stage.ground.id(to);
        let is_open = !stage.ground.at(to).is_solid() && !stage.rules[terrain].obstacle;
        if is_open && !me.way().crosses(terrain) && stage.crowd.at(to).is_none() {
            return;
        }
        match advance(stage, user, to, Drive::Own) {
            Ok(()) if stage.crowd.at(to) == Some(user) => {}
            Ok(()) | Err(Stop::Held) => return,
            Err(Stop::Wall) => return outcomes::befall(stage, doing, user, course.on_wall),
            Err(Stop::Creature(other)) => return outcomes::befall(stage, doing, other, course.on_creature),
        }
    }
}

/// Moves the target up to `cells` straight away from the user, or towards the user if that is negative.
/// `news` is recorded if it moves at all.
fn force(
    stage: &mut Stage,
    doing: &Doing,
    target: CreatureId,
    cells: i32,
    mut news: Option<Happening>,
) -> Result<(), Stop> {
    blame::note_attack(stage, doing, target);
    // Weight is asked about first, since the push itself rouses it.
    if stage.creature(target).is_some_and(|it| it.stands_firm()) {
        return Err(Stop::Held);
    }
    let drive = Drive::Forced(doing.author);
    for _ in 0..cells.abs() {
        let me = stage.creature(target).filter(|it| it.at != doing.from && !drive.is_resisted_by(it));
        let at = me.ok_or(Stop::Held)?.at;
        let away = at - doing.from;
        let to = at + Cell::new(away.x.signum() * cells.signum(), away.y.signum() * cells.signum());
        effects::end_effects_on(stage, target, Ending::BeingStruck);
        let mut parts = stage.creature_mut(target).ok_or(Stop::Held)?;
        parts.memory.hurt = true;

        // The move is told before whatever the terrain does, and so it is slipped in afterwards.
        let (who, place) = (*parts.who, stage.events.0.len());
        advance(stage, target, to, drive)?;
        if let Some(what) = news.take() {
            stage.events.0.insert(place, Event { who, at, what });
        }
        treading::plunge(stage, target, doing.author);
        if stage.creature(target).is_none_or(|it| it.at != to || it.way().is_harmed_by(stage.ground.id(to))) {
            return Err(Stop::Held);
        }
    }
    Ok(())
}

/// One that is forced against something is hurt, and so is a creature that it meets.
fn slam(stage: &mut Stage, doing: &mut Doing, target: CreatureId, stop: Stop) {
    let other = match stop {
        Stop::Held => return,
        Stop::Wall => None,
        Stop::Creature(other) => stage.creature(other).map(|it| it.who),
    };
    stage.record(target, Happening::Slammed(other));
    let harm = stage.rules.game.slam;
    combat::harm(stage, doing, target, harm);
    if let Some(other) = other {
        combat::harm(stage, doing, other.id, harm);
    }
}
