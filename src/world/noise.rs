//! Recent noises, and the news that can make a monster think again.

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
pub(crate) struct Noises(pub Vec<Noise>);

impl Noises {
    pub(super) fn add(&mut self, at: Cell, loudness: u32) {
        match self.0.iter_mut().find(|noise| noise.at == at) {
            Some(noise) => (noise.loudness, noise.age) = (noise.loudness.max(loudness), 0),
            None => self.0.push(Noise { at, loudness, age: 0 }),
        }
    }

    pub(super) fn fade(&mut self, every: u32) {
        self.0.retain_mut(|noise| {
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
