//! The items that lie about.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Carried, Stack};
use crate::field::Cell;
use crate::rules::{ItemId, RuleSet};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pile {
    pub loose: Carried,
    /// Stashed by a monster. It is on no map, or its owner would fetch it for ever.
    pub hoard: Carried,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<(Cell, Pile)>", into = "Vec<(Cell, Pile)>")]
pub(crate) struct Floor(pub BTreeMap<Cell, Pile>);

impl Floor {
    pub fn add(&mut self, cell: Cell, stack: Stack) {
        self.0.entry(cell).or_default().loose.add(stack);
    }

    pub fn hoard(&mut self, cell: Cell, stack: Stack) {
        self.0.entry(cell).or_default().hoard.add(stack);
    }

    /// Everything there, hoarded or not.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = Stack> {
        self.0.get(&cell).into_iter().flat_map(|pile| pile.hoard.0.iter().chain(&pile.loose.0)).copied()
    }

    /// The item that shows: the prize, or else the dearest of those that can be taken.
    pub fn top(&self, cell: Cell, rules: &RuleSet) -> Option<ItemId> {
        self.at(cell).map(|stack| stack.item).min_by_key(|&id| {
            let item = &rules[id];
            (!item.is_vital(), item.heavy, rules.is_ammo(id), Reverse(item.price.map(|price| price.0)))
        })
    }

    pub fn loose_at(&self, cell: Cell, wanted: impl Fn(ItemId) -> bool) -> Option<Stack> {
        self.0.get(&cell)?.loose.first(wanted)
    }

    /// In reading order.
    pub fn loose(&self) -> impl Iterator<Item = (Cell, Stack)> {
        self.0.iter().flat_map(|(&cell, pile)| pile.loose.0.iter().map(move |&stack| (cell, stack)))
    }

    /// Takes from the loose items first.
    pub fn remove(&mut self, cell: Cell, stack: Stack) {
        let Some(pile) = self.0.get_mut(&cell) else { return };
        let short = stack.count.saturating_sub(pile.loose.count(stack.item));
        pile.loose.remove(stack);
        pile.hoard.remove(Stack { count: short, ..stack });
        if pile.loose.0.is_empty() && pile.hoard.0.is_empty() {
            self.0.remove(&cell);
        }
    }
}

// JSON keys must be strings, so a snapshot holds the piles as a list.
impl From<Vec<(Cell, Pile)>> for Floor {
    fn from(piles: Vec<(Cell, Pile)>) -> Self {
        Self(piles.into_iter().collect())
    }
}

impl From<Floor> for Vec<(Cell, Pile)> {
    fn from(floor: Floor) -> Self {
        floor.0.into_iter().collect()
    }
}
