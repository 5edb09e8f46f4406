//! A call for help, which carries as sound does.

use crate::field::{Distance, Field, Goal, Grid, Scan};
use crate::world::{ActorId, Happening, Stage};

/// Once a round's calls have carried over this many cells, the rest are lost in the din.
const MOST_DIN: usize = 500_000;

/// Those who hear, and are foes of its quarry and not of the caller, learn where it last saw that.
/// `din` counts the cells of this round's calls.
pub(super) fn call(stage: &mut Stage, air: &Grid, id: ActorId, radius: u32, din: &mut usize) {
    if *din >= MOST_DIN {
        return;
    }
    let world = stage.situation();
    let Some(caller) = world.being(id) else { return };
    let (tip, quarry) =
        (caller.memory.last_seen.unwrap_or(caller.at), caller.memory.quarry.unwrap_or(ActorId::PLAYER));
    let (mut earshot, mut hearers) = (Field::new(), Vec::new());
    earshot.fill_with(air, [Goal::at(caller.at)], Scan::new().range(Distance::steps(radius as i32)));
    *din += earshot.area().len();
    world.crowd.visit(earshot.area(), |cell, other| {
        let heeds = world.being(other).is_some_and(|it| {
            let listens = it
                .kind()
                .is_some_and(|kind| kind.hearing > 0 && (kind.minds_foes || quarry == ActorId::PLAYER));
            listens && !world.is_foe(&it, id) && (world.is_foe(&it, quarry) || caller.memory.quarry.is_none())
        });
        hearers.extend((other != id && heeds && earshot.get(cell).is_some()).then_some(other));
    });
    let quarry = caller.memory.quarry;
    for hearer in hearers {
        if let Some(mut body) = stage.body(hearer) {
            body.memory.told = Some(tip);
            body.memory.quarry = if body.memory.sees_foe { body.memory.quarry } else { quarry };
        }
    }
    stage.record(id, Happening::Called);
}
