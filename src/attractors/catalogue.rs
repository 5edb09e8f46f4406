//! Maps by name: those that a turn filled, and all that there are to look at.

use bevy::prelude::World;

use super::demand::Key;
use super::variant::Effort;
use super::{Grids, Owner, Reader, variants_in};
use crate::field::{Cell, Coefficient};
use crate::rules::{Builtin, MapId, RuleSet};
use crate::world::{ActiveRules, Clock, Crowd};

/// There may be thousands of maps to places. The nearest to the player are listed.
const MOST_PLACES: usize = 6;

pub(crate) struct Listing {
    pub map: MapId,
    /// `None` if no monster here has such a map.
    pub(super) key: Option<Key>,
    pub label: String,
    pub effort: Effort,
    /// Of all the attractor's variants, past and present.
    pub total: Effort,
}

/// Each attractor's variants, a walker's first: those in use, and those that `monsters` could read.
pub(crate) fn catalogue(world: &World, monsters: &[(Reader, Cell)]) -> Vec<Listing> {
    let (rules, grids) = (world.resource::<ActiveRules>(), world.resource::<Grids>());
    let (walker, player) = (rules.game.player.moves.id, world.resource::<Crowd>().player_at());
    let mut listings = Vec::new();
    for (map, definition) in rules.maps() {
        let variants = variants_in(world, map);
        let shared = variants.owners().map(|owner| Key { owner, way: walker, flee: None });
        let own = monsters.iter().filter_map(|(reader, at)| {
            let owner = if map == Builtin::Kin.id() { Owner::Place(*at) } else { (variants.owner)(reader)? };
            matches!(owner, Owner::Place(_)).then(|| Key {
                owner,
                way: grids.stand_in(reader.way),
                flee: None,
            })
        });
        let flight = Key { owner: Owner::Everyone, way: walker, flee: Some(Coefficient::default()) };
        let unused = shared.chain(own).chain(definition.hunts_player.then_some(flight));
        let mut keys: Vec<_> = variants.in_use().chain(unused.map(|key| (key, Effort::default()))).collect();

        let distance = |key: Key| if let Owner::Place(cell) = key.owner { cell.steps_to(player) } else { 0 };
        keys.sort_by_key(|&(key, _)| (distance(key), key.way != walker, key.flee, key));
        keys.dedup_by_key(|(key, _)| *key);
        if let Some((Key { owner: Owner::Place(_), .. }, _)) = keys.first() {
            keys.truncate(MOST_PLACES);
        }

        let total = variants.effort();
        let list = |key: Option<Key>, effort| {
            let label =
                key.map_or_else(|| definition.name.clone(), |key| label(&definition.name, key, rules));
            Listing { map, key, label, effort, total }
        };
        listings.extend(keys.is_empty().then(|| list(None, Effort::default())));
        listings.extend(keys.into_iter().map(|(key, effort)| list(Some(key), effort)));
    }
    listings
}

/// Such as `player`, `player/flier`, `player/flee` and `lair/12,7`.
pub(crate) fn rebuilt(world: &World) -> Vec<String> {
    let (rules, turn) = (world.resource::<ActiveRules>(), world.resource::<Clock>().turn);
    let mut labels = Vec::new();
    for (id, map) in rules.maps() {
        let mut keys: Vec<Key> = variants_in(world, id).filled_on(turn).collect();
        keys.sort_unstable();
        labels.extend(keys.into_iter().map(|key| label(&map.name, key, rules)));
    }
    labels
}

fn label(name: &str, key: Key, rules: &RuleSet) -> String {
    let mut label = name.to_owned();
    match key.owner {
        Owner::Everyone => {}
        Owner::Group(group) => label += &format!("/{group}"),
        Owner::Range(range) => label += &format!("/{range}"),
        Owner::Place(cell) => label += &format!("/{},{}", cell.x, cell.y),
        Owner::Others(cell) => label += &format!("/but {},{}", cell.x, cell.y),
    }
    if key.way != rules.game.player.moves.id {
        label += &format!("/{}", rules[key.way].name);
    }
    match key.flee {
        Some(flee) if flee != Coefficient::default() => label + &format!("/flee/{flee}"),
        Some(_) => label + "/flee",
        None => label,
    }
}
