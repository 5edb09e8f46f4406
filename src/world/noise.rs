//! Recent noises, and the news that can make a monster think again.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::field::Cell;
use crate::rules::ItemId;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Noise {
    pub at: Cell,
    /// How many steps it still carries.
    pub loudness: u32,
    pub age: u32,
}

/// One to a cell at most.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Noises {
    all: Vec<Noise>,
    /// Each one's place, because a war makes thousands a turn. It is for lookup only, and made when needed.
    #[serde(skip)]
    places: HashMap<Cell, usize>,
}

impl FromIterator<Noise> for Noises {
    fn from_iter<T: IntoIterator<Item = Noise>>(noises: T) -> Self {
        Self { all: noises.into_iter().collect(), places: HashMap::new() }
    }
}

impl Noises {
    pub fn iter(&self) -> impl Iterator<Item = &Noise> {
        self.all.iter()
    }

    pub(super) fn add(&mut self, at: Cell, loudness: u32) {
        if self.places.is_empty() {
            self.places.extend(self.all.iter().map(|noise| noise.at).zip(0..));
        }
        let place = *self.places.entry(at).or_insert(self.all.len());
        match self.all.get_mut(place) {
            Some(noise) => (noise.loudness, noise.age) = (noise.loudness.max(loudness), 0),
            None => self.all.push(Noise { at, loudness, age: 0 }),
        }
    }

    pub(super) fn fade(&mut self, every: u32) {
        self.places.clear();
        self.all.retain_mut(|noise| {
            noise.age += 1;
            noise.loudness = noise.loudness.saturating_sub(noise.age.is_multiple_of(every).into());
            noise.loudness > 0
        });
    }
}

/// What has appeared since the monsters last acted.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct News {
    pub items: Vec<ItemId>,
    pub noise: bool,
}
