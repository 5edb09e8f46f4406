//! The quarry is the foe that a monster has in mind. A shared map stands in for it wherever one can,
//! so a war costs a map for each side and not one for each soldier.

use super::Attraction;
use crate::dungeon::flight;
use crate::rules::{Builtin, MapId};
use crate::steering::Target;
use crate::world::{CreatureId, Monster, Situation};

pub(super) struct Quarry;

impl Attraction for Quarry {
    fn target(monster: &Monster, world: &Situation) -> Target {
        let quarry = monster.memory.quarry.and_then(|id| world.creature(id));
        quarry.map_or(Target::Nothing, |quarry| Target::Place(quarry.at))
    }
}

/// The map that leads this monster to its quarry.
#[inline]
pub(super) fn stand_in(monster: &Monster, world: &Situation) -> MapId {
    let is_hostile = |other| world.rules.sides.are_hostile(world.side(monster.who.id), world.side(other));
    let map = match monster.memory.quarry {
        Some(CreatureId::PLAYER) => Builtin::Player,
        None if is_hostile(CreatureId::PLAYER) => Builtin::Player,
        // An ally lets sleepers lie, and the shared map has them too.
        Some(_) if world.is_ally(monster.who.id) => Builtin::Quarry,
        // A private quarrel is on no shared map.
        Some(other) if !is_hostile(other) || is_cut_off(monster, other, world) => Builtin::Quarry,
        _ => Builtin::Foes,
    };
    map.id()
}

/// Whether it sees its quarry by a far light, or across what it cannot cross. The nearest foe on foot
/// may then be another, and on the shared map it would turn back and lose sight of this one.
fn is_cut_off(monster: &Monster, quarry: CreatureId, world: &Situation) -> bool {
    if !monster.senses.sees_foe {
        return false;
    }
    let Some(quarry) = world.creature(quarry) else { return false };
    let bars_the_way = |cell| !world.rules[monster.way].crosses(world.ground.id(cell));
    // One that is running away loses sight of a far quarry with each step, and would turn about as its map changed.
    let is_running = || monster.state.foremost().is_some_and(|lead| lead.weight.most.0 < 0);
    (quarry.at.steps_to(monster.at) > monster.sight() && !is_running())
        || flight(world.ground, monster.at, quarry.at).any(bars_the_way)
}
