//! The ground, as each sort of mover finds it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use bevy::prelude::*;

use super::links::Links;
use super::{large, new_revision};
use crate::field::{Area, Cell, Grid, Guide, Moves, Tile};

/// Which of [`Grids`] an [`Agent`](super::Agent) moves on. The default is the first.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GridId(pub u16);

/// The level's grids: one, or one for each sort of mover. A change makes the maps on that grid
/// stale, and so does replacing the resource. A grid that is missing is all wall.
///
/// ```
/// use downhill::field::{Cell, Grid, Moves, Tile};
/// use downhill::steering::{GridId, Grids};
///
/// const WALKING: GridId = GridId(0);
/// const FLYING: GridId = GridId(1);
/// let mut grids = Grids::new(Grid::new(40, 30, Moves::Eight));
/// grids.insert(FLYING, Grid::new(40, 30, Moves::Eight));
/// grids.set_tile(WALKING, Cell::new(3, 3), Tile::GAP);
/// assert_eq!(grids.get(FLYING).tile(Cell::new(3, 3)), Tile::FLOOR);
/// ```
#[derive(Resource, Default)]
pub struct Grids {
    entries: Vec<Option<Entry>>,
    pub(crate) links: Links,
}

struct Entry {
    built: OnceLock<Terrain>,
    build: Box<dyn Fn() -> Grid + Send + Sync>,
    threat: Option<GridId>,
    /// For large agents: the grid that this one is made from, and their size.
    large: Option<(GridId, u32)>,
}

pub(crate) struct Terrain {
    pub grid: Grid,
    pub revision: u64,
    /// No tile costs more.
    pub dearest: u32,
    /// The latest changes, each with the revision that it ended.
    edits: VecDeque<(u64, Cell)>,
    guide: OnceLock<Arc<Guide>>,
    /// About how many cells the searches since the last guide would spread over with none.
    unguided: AtomicUsize,
}

/// After more changes than this, a map is filled afresh.
const EDITS_KEPT: usize = 256;

impl Terrain {
    fn new(grid: Grid) -> Self {
        let dearest = grid.area().cells().filter_map(|cell| grid.tile(cell).cost()).max().unwrap_or(1).into();
        Self {
            grid,
            revision: new_revision(),
            dearest,
            edits: VecDeque::new(),
            guide: OnceLock::new(),
            unguided: AtomicUsize::new(0),
        }
    }

    pub fn guide(&self) -> Option<Arc<Guide>> {
        self.guide.get().cloned()
    }

    /// A guide costs several whole fills, so it is made only once searches would have cost as much.
    pub fn expect_search(&self, goal: Cell, reader: Cell) {
        let cells = (goal.steps_to(reader) as usize).saturating_pow(2).min(self.grid.area().len());
        if self.guide.get().is_none()
            && self.unguided.fetch_add(cells, Ordering::Relaxed) > 4 * self.grid.area().len()
        {
            self.guide.get_or_init(|| Arc::new(Guide::new(&self.grid, reader)));
        }
    }

    /// The cells that have changed, if it still knows.
    pub fn edits_since(&self, revision: u64) -> Option<impl Iterator<Item = Cell>> {
        let first = self.edits.iter().rposition(|&(ended, _)| ended == revision);
        let first = first.or((revision == self.revision).then_some(self.edits.len()))?;
        Some(self.edits.range(first..).map(|&(_, cell)| cell))
    }
}

fn nowhere() -> Grid {
    Grid::new(0, 0, Moves::Eight)
}

impl Grids {
    /// With this as the default grid.
    pub fn new(grid: Grid) -> Self {
        let mut grids = Self::default();
        grids.insert(GridId::default(), grid);
        grids
    }

    /// Adds a grid, or replaces one.
    pub fn insert(&mut self, id: GridId, grid: Grid) {
        self.put(id, Terrain::new(grid).into(), Box::new(nowhere));
    }

    /// Adds a grid that is built only if something reads it.
    pub fn insert_with(&mut self, id: GridId, build: impl Fn() -> Grid + Send + Sync + 'static) {
        self.put(id, OnceLock::new(), Box::new(build));
    }

    /// Adds a grid for agents that fill a square of `size` cells a side, up to 16. It follows `base`, which need not be
    /// there yet. An agent [on](super::Agent::on) it goes only where all of it fits, and has arrived when any of it covers a goal.
    pub fn insert_large(&mut self, id: GridId, base: GridId, size: u32) {
        self.put(id, OnceLock::new(), Box::new(nowhere));
        if let Some(entry) = self.entry_mut(id) {
            entry.large = Some((base, size.clamp(1, large::LARGEST)));
        }
    }

    /// How many cells a side the agents on this grid fill.
    #[inline]
    pub fn size(&self, id: GridId) -> u32 {
        self.entry(id).and_then(|entry| entry.large).map_or(1, |(_, size)| size)
    }

    /// Whether it is there, and not still waiting to be [built](Grids::insert_with).
    pub fn is_built(&self, id: GridId) -> bool {
        self.entry(id).is_some_and(|entry| entry.built.get().is_some())
    }

    /// The grid, as it is now.
    #[inline]
    pub fn get(&self, id: GridId) -> &Grid {
        &self.terrain(id).grid
    }

    /// Changes one tile. Setting it to what it is makes nothing stale.
    pub fn set_tile(&mut self, id: GridId, cell: Cell, tile: Tile) {
        self.set_own_tile(id, cell, tile);
        for (large, size) in self.made_from(id) {
            for corner in large::corners_covering(cell, size) {
                self.set_own_tile(large, corner, large::tile_under(self.get(id), corner, size));
            }
        }
    }

    /// The large grids that follow `base`, each with its size.
    fn made_from(&self, base: GridId) -> Vec<(GridId, u32)> {
        let mut found = Vec::new();
        for (place, entry) in self.entries.iter().enumerate() {
            if let Some(Entry { large: Some((its_base, size)), .. }) = entry
                && *its_base == base
            {
                found.push((GridId(place as u16), *size));
            }
        }
        found
    }

    fn set_own_tile(&mut self, id: GridId, cell: Cell, tile: Tile) {
        let grid = self.get(id);
        if grid.area().contains(cell)
            && grid.tile(cell) != tile
            && let Some(terrain) = self.entry_mut(id).and_then(|entry| entry.built.get_mut())
        {
            // A new way through would make the guide's distances too long.
            if terrain.grid.tile(cell).cost().is_none() && tile != Tile::WALL {
                (terrain.guide, terrain.unguided) = default();
            }
            terrain.grid.set(cell, tile);
            if terrain.edits.len() == EDITS_KEPT {
                terrain.edits.pop_front();
            }
            terrain.edits.push_back((std::mem::replace(&mut terrain.revision, new_revision()), cell));
            terrain.dearest = terrain.dearest.max(tile.cost().unwrap_or(1).into());
        }
    }

    /// Makes those who flee on `id` judge a refuge by the walk there on `threat`, which must have
    /// the same cells open. By their own costs, whatever is dearest to them would seem the safest.
    pub fn judge_refuges_on(&mut self, id: GridId, threat: GridId) {
        if let Some(entry) = self.entry_mut(id) {
            entry.threat = Some(threat);
        }
    }

    /// A box round all of these grids.
    pub(crate) fn area_in_use(&self, grids: impl Iterator<Item = GridId>) -> Area {
        let (mut area, mut last) = (Area::default(), None);
        for id in grids {
            if last.replace(id) != Some(id) {
                area = area.union(self.get(id).area());
            }
        }
        area
    }

    #[inline]
    pub(crate) fn has(&self, id: GridId) -> bool {
        self.entry(id).is_some()
    }

    pub(crate) fn threat_of(&self, id: GridId) -> GridId {
        self.entry(id).and_then(|entry| entry.threat).unwrap_or(id)
    }

    #[inline]
    pub(crate) fn terrain(&self, id: GridId) -> &Terrain {
        static NOWHERE: LazyLock<Terrain> = LazyLock::new(|| Terrain::new(nowhere()));
        match self.entry(id) {
            Some(entry) => entry.built.get_or_init(|| Terrain::new(self.build(entry))),
            None => &NOWHERE,
        }
    }

    fn build(&self, entry: &Entry) -> Grid {
        match entry.large {
            None => (entry.build)(),
            // Two large grids that were made from each other would wait for ever.
            Some((base, _)) if self.entry(base).is_some_and(|base| base.large.is_some()) => nowhere(),
            Some((base, size)) => large::grid_for(self.get(base), size),
        }
    }

    fn put(&mut self, id: GridId, built: OnceLock<Terrain>, build: Box<dyn Fn() -> Grid + Send + Sync>) {
        let (place, threat) = (usize::from(id.0), self.entry(id).and_then(|entry| entry.threat));
        self.entries.resize_with(self.entries.len().max(place + 1), || None);
        self.entries[place] = Some(Entry { built, build, threat, large: None });
        for (large, _) in self.made_from(id) {
            if let Some(entry) = self.entry_mut(large) {
                entry.built = OnceLock::new();
            }
        }
    }

    #[inline]
    fn entry(&self, id: GridId) -> Option<&Entry> {
        self.entries.get(usize::from(id.0))?.as_ref()
    }

    fn entry_mut(&mut self, id: GridId) -> Option<&mut Entry> {
        self.entries.get_mut(usize::from(id.0))?.as_mut()
    }
}
