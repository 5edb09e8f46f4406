//! What the heatmap shows: one map, or the sum that one monster reads.

use super::Session;
use crate::attractors::Listing;
use crate::inspect::{Tone, list_maps};
use crate::world::ActorId;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Lens {
    /// By label, which outlives a change of rules.
    Map(String),
    Mind(ActorId),
}

fn attractor(label: &str) -> &str {
    label.split_once('/').map_or(label, |(name, _)| name)
}

/// A map to a place goes when its readers move on. Then another of its attractor stands in.
pub(super) fn find(maps: &[Listing], label: &str) -> Option<usize> {
    let alike = || maps.iter().position(|listing| attractor(&listing.label) == attractor(label));
    maps.iter().position(|listing| listing.label == label).or_else(alike)
}

impl Session {
    pub fn look_through(&mut self, lens: Option<Lens>) {
        self.tally.aided |= lens.is_some();
        (self.lens, self.scroll) = (lens, 0);
    }

    /// Through each attractor's first variant and the walker's flee maps, and then to none.
    pub fn cycle_maps(&mut self, forwards: bool) {
        let mut maps = list_maps(&self.game);
        maps.dedup_by(|next, first| next.map == first.map && next.label != format!("{}/flee", first.label));
        let now = if let Some(Lens::Map(label)) = &self.lens { find(&maps, label) } else { None };
        let next = if forwards {
            Some(now.map_or(0, |now| now + 1))
        } else {
            now.unwrap_or(maps.len()).checked_sub(1)
        };
        self.look_through(
            next.and_then(|next| maps.get(next)).map(|listing| Lens::Map(listing.label.clone())),
        );
    }

    /// To the nearest monster that shows, and from there in order of id.
    pub fn cycle_minds(&mut self) {
        let ids: Vec<ActorId> =
            self.game.view().sightings(self.revealed).iter().map(|seen| seen.id).collect();
        let next = match self.lens {
            Some(Lens::Mind(now)) => ids.iter().min_by_key(|&&id| (id <= now, id)),
            _ => ids.first(),
        };
        match next {
            Some(&id) => self.look_through(Some(Lens::Mind(id))),
            None => self.say("There is no monster in view to explain.", Tone::Plain),
        }
    }

    /// Picks the monster that shows at `cell`. Returns whether there was one.
    pub fn pick_mind(&mut self, cell: crate::field::Cell) -> bool {
        let id = self
            .game
            .view()
            .sightings_in(crate::field::Area::around(cell, 0), self.revealed)
            .first()
            .map(|it| it.id);
        id.inspect(|&id| self.look_through(Some(Lens::Mind(id)))).is_some()
    }
}
