//! The weight vector: what a monster wants now, and how much.

use bevy::prelude::*;

use crate::attractors::Reading;
use crate::dungeon::mix;
use crate::rules::{State, Weight};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaning {
    pub reading: Reading,
    /// As the designer wrote it. A flee map is already turned over, so it counts by its size.
    pub weight: Weight,
    /// Its place among the state's wants.
    pub want: u8,
}

impl Leaning {
    #[inline]
    pub fn factor(self) -> i64 {
        if self.reading.flee.is_some() { self.weight.0.abs() } else { self.weight.0 }.into()
    }

    #[inline]
    pub fn attracts(self) -> bool {
        self.weight.0 > 0
    }
}

/// The wants of the present state, in order, without those that weigh nothing.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Weights(pub Vec<Leaning>);

impl Weights {
    pub fn of(state: &State, quirk: u64) -> Self {
        let mut weights = Self::default();
        weights.take_up(state, quirk);
        weights
    }

    /// A weight that varies is drawn by the map's name, so a greedy monster is greedy in every state.
    pub(super) fn take_up(&mut self, state: &State, quirk: u64) {
        let leanings = state.wants.iter().zip(0..).map(|(want, place)| {
            let weight = want.weight.pick(|| mix(quirk, &want.map.name.to_lowercase(), 0));
            let range = want.range.map(|range| range.0);
            let flee = (weight.0 < 0 && range.is_none()).then(|| want.flee.unwrap_or_default().0);
            Leaning { reading: Reading { map: want.map.id, flee, range }, weight, want: place }
        });
        self.0.clear();
        self.0.extend(leanings.filter(|leaning| leaning.weight.0 != 0));
    }
}
