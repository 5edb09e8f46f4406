//! The level's look, and its stairs: where each leads, and whether they are sealed.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::view::RunView;
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::rules::Look;
use crate::world::{Carried, Floor};

/// Looks go by name, so that this outlives a change of rules.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub look: Option<String>,
    /// Each staircase, with the look that it leads to.
    pub exits: Vec<(Cell, String)>,
    /// Where the level's boon is taken.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shrine: Option<Cell>,
    /// The encounters of this level and of those above, so that none comes twice while there are others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<String>,
}

pub(crate) fn look(run: &RunView) -> Option<&Look> {
    run.rule_set().look_named(run.get::<Place>().look.as_ref()?).ok()
}

/// Found or not.
#[cfg(feature = "window")]
pub(crate) fn exits(run: &RunView) -> impl Iterator<Item = (Cell, &Look)> {
    let exits = run.get::<Place>().exits.iter();
    exits.filter_map(|(at, name)| Some((*at, run.rule_set().look_named(name).ok()?)))
}

#[cfg(feature = "window")]
pub(crate) fn look_below(run: &RunView, stairs: Cell) -> Option<&Look> {
    exits(run).find(|&(at, _)| at == stairs).map(|(_, look)| look)
}

/// What waits at these stairs, as in "the shrine and a sword", if anything does.
#[cfg(feature = "window")]
pub(crate) fn worth(run: &RunView, stairs: Cell) -> Option<String> {
    let is_beside = |cell: Cell| cell.steps_to(stairs) <= 1;
    let shrine = super::career::shrine(run).filter(|&at| is_beside(at)).map(|_| "the shrine".into());
    let items = run
        .knowledge()
        .items
        .iter()
        .filter(|noted| is_beside(noted.at) && run.rule_set()[noted.item].price.is_some());
    let all =
        Vec::from_iter(shrine.into_iter().chain(items.map(|noted| run.rule_set()[noted.item].counted(1))));
    (!all.is_empty()).then(|| all.join(" and "))
}

pub(crate) fn all_known_stairs(run: &RunView) -> impl Iterator<Item = Cell> {
    run.knowledge().ground.cells_of(Terrain::Stairs)
}

/// The nearest.
pub(crate) fn known_stairs(run: &RunView) -> Option<Cell> {
    all_known_stairs(run).min_by_key(|stairs| stairs.steps_to(run.player_at()))
}

/// Why the stairs are sealed, if they are.
pub(crate) fn seal(run: &RunView) -> Option<String> {
    let (world, rules) = (run.situation(), run.rule_set());
    let key_in = |carried: &Carried| Some(&rules[carried.first(|item| rules[item].key)?.item].name);
    let borne = world.crowd.monsters().find_map(|entity| {
        let bearer = world.creature_of(entity)?;
        Some(format!("the {} has the {}", bearer.kind()?.name, key_in(bearer.carried)?))
    });
    let lying = || {
        let mut piles = run.get::<Floor>().0.values().flat_map(|pile| [&pile.loose, &pile.hoard]);
        piles.find_map(key_in).map(|key| format!("the {key} lies on this level"))
    };
    if key_in(run.player()).is_some() {
        return None;
    }
    let why = borne.or_else(lying)?;
    Some(format!("The stairs are shut, and {why}."))
}
