//! The maps that are about to be read, and how much of each.

use bevy::prelude::*;

use crate::dungeon::Span;
use crate::field::{Cell, Coefficient};
use crate::rules::{MapId, WayId};

/// Whose goals a variant has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Owner {
    Everyone,
    /// One of a few sets of goals.
    Group(u32),
    /// Those who shoot from this far.
    Range(Span),
    /// One goal, at this cell. There may be thousands, so each is filled only out to its readers.
    Place(Cell),
    /// Everyone's goals but the one at this cell, which is the reader. It too is filled only so far.
    Others(Cell),
}

impl Owner {
    /// Whether its maps come and go with their readers.
    pub(super) fn is_private(self) -> bool {
        matches!(self, Owner::Place(_) | Owner::Others(_))
    }
}

/// Which variant of an attractor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub owner: Owner,
    pub way: WayId,
    pub flee: Option<Coefficient>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// Every value up to this many steps. `u32::MAX` is the whole map.
    UpTo(u32),
    /// The values within this many moves of this cell.
    Near(Cell, u32),
}

impl Need {
    pub const WHOLE: Need = Need::UpTo(u32::MAX);
}

#[derive(Resource, Default)]
pub(crate) struct Demand {
    requests: Vec<Vec<(Key, Need)>>,
}

impl Demand {
    pub fn clear(&mut self) {
        self.requests.iter_mut().for_each(Vec::clear);
    }

    pub(super) fn of(&self, map: MapId) -> &[(Key, Need)] {
        self.requests.get(usize::from(map.0)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(super) fn add(&mut self, map: MapId, key: Key, need: Need) {
        let map = usize::from(map.0);
        if self.requests.len() <= map {
            self.requests.resize_with(map + 1, Vec::new);
        }
        let requests = &mut self.requests[map];
        if key.owner.is_private() {
            return requests.push((key, need));
        }
        // A shared map has a few variants and many readers, so it keeps one request for each.
        let steps = if let Need::UpTo(steps) = need { steps } else { u32::MAX };
        match requests.iter_mut().find(|(other, _)| *other == key) {
            Some((_, Need::UpTo(most))) => *most = steps.max(*most),
            _ => requests.push((key, Need::UpTo(steps))),
        }
    }
}
