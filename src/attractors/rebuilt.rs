//! The names of the maps that a turn filled.

use bevy::prelude::World;

use super::demand::Key;
use super::{Owner, variants_in};
use crate::field::Coefficient;
use crate::rules::Book;
use crate::world::{ActiveRules, Clock};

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

fn label(name: &str, key: Key, rules: &Book) -> String {
    let mut label = name.to_owned();
    match key.owner {
        Owner::Everyone => {}
        Owner::Group(group) => label += &format!("/{group}"),
        Owner::Place(cell) => label += &format!("/{},{}", cell.x, cell.y),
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
