//! The debugging aids: showing the whole level, and the heatmap of one map or of one monster's sum.

use bevy::prelude::*;

use crate::attractors::Listing;
use crate::field::{Area, Cell};
use crate::game::Game;
use crate::inspect::list_maps;
use crate::player::{RunView, sighting};
use crate::world::CreatureId;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Aids>();
}

#[derive(Resource, Default)]
pub(crate) struct Aids {
    pub revealed: bool,
    pub heatmap: Option<HeatmapSource>,
    /// The lines of a monster's explanation that are scrolled away.
    pub scroll: usize,
    /// The state whose sliders show. The floor shows the monster's sum in that, whatever state it is in.
    pub state: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HeatmapSource {
    /// By label, which outlives a change of rules.
    Map(String),
    Mind(CreatureId),
}

fn attractor(label: &str) -> &str {
    label.split_once('/').map_or(label, |(name, _)| name)
}

/// A map to a place goes when its readers move on. Then another of its attractor stands in.
pub(super) fn find_map(maps: &[Listing], label: &str) -> Option<usize> {
    let alike = || maps.iter().position(|listing| attractor(&listing.label) == attractor(label));
    maps.iter().position(|listing| listing.label == label).or_else(alike)
}

impl Aids {
    pub fn is_explaining(&self) -> bool {
        self.monster().is_some()
    }

    /// The one that is being explained.
    pub fn monster(&self) -> Option<CreatureId> {
        if let Some(HeatmapSource::Mind(id)) = self.heatmap { Some(id) } else { None }
    }

    /// The player's cell or, for a spectator, the chosen monster's.
    pub fn focus(&self, run: &RunView) -> Cell {
        let middle = Cell::new(run.area().width() as i32 / 2, run.area().height() as i32 / 2);
        if run.has_player() {
            run.player_at()
        } else {
            self.monster().and_then(|id| sighting::sighting(run, id)).map_or(middle, |seen| seen.at)
        }
    }

    /// Ids start again on each level.
    pub fn forget_monster(&mut self) {
        self.heatmap.take_if(|source| matches!(source, HeatmapSource::Mind(_)));
    }

    /// Through each attractor's first variant and the walker's flee maps, and then to none.
    pub fn next_map(&self, game: &Game, forwards: bool) -> Option<HeatmapSource> {
        let mut maps = list_maps(game);
        maps.dedup_by(|next, first| next.map == first.map && next.label != format!("{}/flee", first.label));
        let now =
            if let Some(HeatmapSource::Map(label)) = &self.heatmap { find_map(&maps, label) } else { None };
        let next =
            if forwards { now.map_or(0, |now| now + 1) } else { now.unwrap_or(maps.len()).checked_sub(1)? };
        maps.get(next).map(|listing| HeatmapSource::Map(listing.label.clone()))
    }

    /// The nearest monster that shows, and from there in order of id.
    pub fn next_monster(&self, game: &Game) -> Option<HeatmapSource> {
        let mut ids = sighting::sightings(game.view(), self.revealed).into_iter().map(|seen| seen.id);
        let next = match self.heatmap {
            Some(HeatmapSource::Mind(now)) => ids.min_by_key(|&id| (id <= now, id)),
            _ => ids.next(),
        };
        next.map(HeatmapSource::Mind)
    }

    pub fn monster_at(&self, game: &Game, cell: Cell) -> Option<HeatmapSource> {
        let seen = sighting::sightings_in(game.view(), Area::around(cell, 0), self.revealed);
        seen.first().map(|seen| HeatmapSource::Mind(seen.id))
    }
}
