//! The foe that a monster has in mind. A shared map stands in for it wherever one can, so a war
//! costs a map for each side and not one for each soldier.

use bevy::prelude::*;

use super::{Attraction, Reader};
use crate::dungeon::flight;
use crate::rules::{Builtin, MapId};
use crate::steering::Target;
use crate::world::ActorId;

/// Each reader brings its own goal, so there is nothing to find.
pub(super) fn plugin(_app: &mut App) {}

pub(crate) struct Quarry;

impl Attraction for Quarry {
    const MAP: Builtin = Builtin::Quarry;

    fn target(reader: &Reader) -> Target {
        let quarry = reader.memory.quarry.and_then(|id| reader.world.being(id));
        quarry.map_or(Target::Nothing, |quarry| Target::Place(quarry.at))
    }
}

/// Its own map is read only in a private quarrel, or for one that it sees by a far light or across what it
/// cannot cross. The nearest foe by foot may then be another, and it would turn back on losing sight of this one.
#[inline]
pub(super) fn stand_in(reader: &Reader) -> MapId {
    let world = reader.world;
    let is_hostile = |other| world.rules.sides.are_hostile(world.side(reader.who.id), world.side(other));
    let is_cut_off = |other| {
        let seen = world.being(other).filter(|_| reader.memory.sees_foe);
        let bars = |cell| !world.rules[reader.way].crosses(world.ground.id(cell));
        seen.is_some_and(|it| {
            it.at.steps_to(reader.at) > reader.sight() || flight(world.ground, reader.at, it.at).any(bars)
        })
    };
    match reader.memory.quarry {
        Some(ActorId::PLAYER) => Builtin::Player,
        None if is_hostile(ActorId::PLAYER) => Builtin::Player,
        Some(other) if !is_hostile(other) || is_cut_off(other) => Builtin::Quarry,
        _ => Builtin::Foes,
    }
    .id()
}
