//! Maps by name, and those that a turn filled.

use bevy::prelude::*;

use super::{Wants, declared, registry, want_for};
use crate::field::{Cell, Coefficient};
use crate::rules::{Builtin, MapId, RuleSet, WayId};
use crate::steering::{GridId, MapInfo, Target};
use crate::world::{ActiveRules, Crowd};

/// Which of an attractor's maps.
pub(super) type Key = (Target, GridId, Option<Coefficient>);

/// Such as `player`, `player/flier`, `player/flee` and `lair/12,7`.
pub(crate) fn rebuilt(world: &World) -> Vec<String> {
    let rules = world.resource::<ActiveRules>();
    let labels_of = |(map, _)| {
        let mut keys: Vec<Key> =
            in_use(world, map).filter(|(_, info)| info.just_filled).map(|(key, _)| key).collect();
        keys.sort_unstable();
        keys.into_iter().map(move |key| label(map, key, rules))
    };
    rules.maps().flat_map(labels_of).collect()
}

pub(super) fn in_use(world: &World, map: MapId) -> impl Iterator<Item = (Key, MapInfo)> {
    // The declared maps share one attractor, so only this map's groups and places are kept.
    let is_its_own = move |info: &MapInfo| match info.target {
        _ if usize::from(map.0) < Builtin::COUNT => true,
        Target::Goals(group) | Target::GoalsBut(group, _) => declared::Group::numbered(group).map == map,
        Target::Place(cell) => reads_place(world, map, cell),
        _ => false,
    };
    let maps = MapInfo::in_use(world, &want_for(map)).into_iter().filter(is_its_own);
    maps.map(|info| ((info.target, info.grid, info.flight), info))
}

/// Whether some monster wants this map to this place.
fn reads_place(world: &World, map: MapId, cell: Cell) -> bool {
    if !world.resource::<ActiveRules>()[map].personal {
        return false;
    }
    world.resource::<Crowd>().monsters().any(|entity| {
        let mut wants = Wants::of(world, entity).iter();
        wants.any(|it| (it.motive.map, it.want.target()) == (map, Target::Place(cell)))
    })
}

pub(super) fn label(map: MapId, (target, grid, flight): Key, rules: &RuleSet) -> String {
    let whose = match target {
        Target::Goals(group) => (registry::entry(map).group_name)(group, rules),
        Target::Place(cell) => Some(format!("{},{}", cell.x, cell.y)),
        Target::GoalsBut(_, cell) => Some(format!("but {},{}", cell.x, cell.y)),
        Target::Nothing | Target::Flock => None,
    };
    let way = Some(WayId(grid.0))
        .filter(|&way| way != rules.game.player.moves.id)
        .map(|way| rules[way].name.clone());
    let flight =
        flight.map(|it| if it == Coefficient::default() { "flee".into() } else { format!("flee/{it}") });
    [Some(rules[map].name.clone()), whose, way, flight].into_iter().flatten().collect::<Vec<_>>().join("/")
}
