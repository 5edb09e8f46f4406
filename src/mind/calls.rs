//! A call for help, which carries as sound does.

use super::acting::Monsters;
use crate::field::{Distance, Field, Goal, Scan};
use crate::world::{CreatureId, Happening, Monster, Situation, Verb};

/// Once a round's calls have carried over this many cells, the rest go unheard. It bounds the cost in a horde.
const MOST_CELLS_CALLED_OVER: usize = 500_000;

/// Those who hear and heed it learn where the caller last saw its quarry. It calls once for each spell in a state.
pub(super) fn call(monsters: &mut Monsters, id: CreatureId, radius: u32) -> Option<Verb> {
    let mut mind = monsters.stage.creature_mut(id)?.mind;
    if mind.has_called {
        return None;
    }
    mind.has_called = true;
    if *monsters.cells_called_over >= MOST_CELLS_CALLED_OVER {
        return Some(Verb::Call);
    }

    let world = monsters.surroundings();
    let caller = world.monster(id)?;
    let (tip, quarry) = (caller.memory.last_seen.unwrap_or(caller.at), caller.memory.quarry);
    let (mut earshot, mut hearers) = (Field::new(), Vec::new());
    let air = world.grid(world.rules.game.sound.id);
    earshot.fill_with(air, [Goal::at(caller.at)], Scan::new().range(Distance::steps(radius as i32)));
    world.crowd.visit(earshot.area(), |cell, other| {
        if other != id
            && earshot.get(cell).is_some()
            && world.monster(other).is_some_and(|it| heeds(&it, &caller, &world))
        {
            hearers.push(other);
        }
    });

    *monsters.cells_called_over += earshot.area().len();
    for hearer in hearers {
        let Some(mut hearer) = monsters.stage.creature_mut(hearer) else { continue };
        hearer.memory.told = Some(tip);
        if !hearer.senses.sees_foe {
            hearer.memory.quarry = quarry;
        }
    }
    monsters.stage.record(id, Happening::Called);
    Some(Verb::Call)
}

/// It must have ears, and be a foe of the caller's quarry and not of the caller.
fn heeds(hearer: &Monster, caller: &Monster, world: &Situation) -> bool {
    let cares = hearer.kind.minds_foes || caller.is_after_player();
    let shares_the_foe = caller.memory.quarry.is_none_or(|quarry| world.is_foe(hearer, quarry));
    hearer.hearing() > 0 && cares && shares_the_foe && !world.is_foe(hearer, caller.who.id)
}
