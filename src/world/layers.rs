//! How much of each layer lies on each cell. Only cells that have some are kept.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::Cell;
use crate::rules::{LayerId, LayerSet, RuleSet};

pub(crate) type Amounts = BTreeMap<Cell, u32>;

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub(crate) struct Layers {
    /// Whether the unlit is hard to see here.
    pub dark: bool,
    sheets: BTreeMap<LayerId, Sheet>,
    /// Those that are derived, and so never stored.
    lights: LayerSet,
    revision: u64,
}

#[derive(Clone, Debug, Default)]
struct Sheet {
    amounts: Amounts,
    changed_in: u64,
}

impl Layers {
    #[inline]
    pub fn of(&self, layer: LayerId) -> &Amounts {
        static NONE: Amounts = Amounts::new();
        self.sheets.get(&layer).map_or(&NONE, |sheet| &sheet.amounts)
    }

    /// An amount of 0 must be left out.
    pub fn edit(&mut self, layer: LayerId) -> &mut Amounts {
        self.revision += 1;
        let sheet = self.sheets.entry(layer).or_default();
        sheet.changed_in = self.revision;
        &mut sheet.amounts
    }

    #[inline]
    pub fn amount(&self, layer: LayerId, cell: Cell) -> u32 {
        self.of(layer).get(&cell).copied().unwrap_or(0)
    }

    pub fn set(&mut self, layer: LayerId, cell: Cell, amount: u32) {
        match amount {
            _ if amount == self.amount(layer, cell) => {}
            0 => _ = self.edit(layer).remove(&cell),
            _ => _ = self.edit(layer).insert(cell, amount),
        }
    }

    /// Those of `set` that are thick there.
    #[inline]
    pub fn thick_at(&self, cell: Cell, set: LayerSet, rules: &RuleSet) -> impl Iterator<Item = LayerId> {
        set.ids().filter(move |&layer| self.amount(layer, cell) >= rules[layer].thick.0)
    }

    #[inline]
    pub fn is_thick(&self, cell: Cell, set: LayerSet, rules: &RuleSet) -> bool {
        self.thick_at(cell, set, rules).next().is_some()
    }

    /// In reading order.
    pub fn thick_cells(&self, layer: LayerId, rules: &RuleSet) -> impl Iterator<Item = Cell> {
        let thick = rules[layer].thick.0;
        self.of(layer).iter().filter(move |(_, amount)| **amount >= thick).map(|(&cell, _)| cell)
    }

    /// All that is stored.
    pub fn entries(&self) -> impl Iterator<Item = (LayerId, Cell, u32)> {
        let stored = self.sheets.iter().filter(|(layer, _)| !self.lights.contains(**layer));
        stored.flat_map(|(&layer, sheet)| {
            sheet.amounts.iter().map(move |(&cell, &amount)| (layer, cell, amount))
        })
    }

    /// The same level with other amounts.
    pub fn with(&self, entries: impl IntoIterator<Item = (LayerId, Cell, u32)>) -> Self {
        Stored { dark: self.dark, amounts: entries.into_iter().collect() }.into()
    }

    /// Rises with each change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn changed_since(&self, revision: u64, set: LayerSet) -> bool {
        set.ids().any(|layer| self.sheets.get(&layer).is_some_and(|sheet| sheet.changed_in > revision))
    }

    /// Takes over the light of `other`, which is then brought up to date where the two differ.
    pub fn take_light_of(&mut self, other: Self) {
        self.sheets.extend(other.sheets.into_iter().filter(|&(layer, _)| other.lights.contains(layer)));
    }

    /// Drops what is derived, as a level is entered.
    pub fn settle(&mut self, rules: &RuleSet) {
        self.sheets.retain(|&layer, _| !rules.lights.contains(layer));
        self.lights = rules.lights;
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    dark: bool,
    amounts: Vec<(LayerId, Cell, u32)>,
}

impl From<Stored> for Layers {
    fn from(Stored { dark, amounts }: Stored) -> Self {
        let mut layers = Layers { dark, ..default() };
        let known = amounts.into_iter().filter(|&(layer, ..)| u32::from(layer.0) < u32::BITS);
        for (layer, cell, amount) in known {
            layers.set(layer, cell, amount);
        }
        layers
    }
}

impl From<Layers> for Stored {
    fn from(layers: Layers) -> Self {
        Stored { dark: layers.dark, amounts: layers.entries().collect() }
    }
}
