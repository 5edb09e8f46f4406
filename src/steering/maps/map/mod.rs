//! One map of one attractor: whether it still serves, and filling it if not.

mod budget;
mod flight;
mod place;
mod readers;
mod whole;

use std::sync::{Arc, MutexGuard};

pub(super) use self::place::far_reader;
use super::filling::GoalGroup;
use super::requests::{NEARBY, Need, Request};
use super::search::SharedSearch;
use super::target::{Key, Target};
use crate::field::{Area, Cell, Coefficient, Distance, Field, Goal, Grid, Scan, Search, Vicinity};
use crate::steering::grids::Terrain;
use crate::steering::links::Links;
use crate::steering::{Goals, GridId, Grids};

/// A smaller map is filled in a few microseconds, and mending would save nothing.
const SMALLEST_MENDED: usize = 96 * 96;
/// If more than one goal in this many has changed, so has too much of the map.
const GOALS_FOR_EACH_CHANGE: usize = 16;
/// A ranged map with this many cells for each goal is mostly empty, and worth outlining.
const CELLS_FOR_EACH_GOAL: usize = 256;
/// Larger than any grid, and small enough to add to.
const EVERYWHERE: u32 = 1 << 28;

/// One of an attractor's maps, and what it has cost. Cells stand in for time, which is never read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapInfo {
    /// Whose goals it has.
    pub target: Target,
    /// Whose costs it has.
    pub grid: GridId,
    /// Its coefficient, if it is a flee map.
    pub flight: Option<Coefficient>,
    /// How many times it has been filled or mended.
    pub fills: u64,
    /// The cells of all those fills.
    pub cells: u64,
    /// Whether one was in the latest round.
    pub just_filled: bool,
}

/// What a map is filled from.
pub(crate) struct Source<'a> {
    group: Option<&'a GoalGroup>,
    goals: Option<&'a Arc<Goals>>,
    grids: &'a Grids,
    terrain: &'a Terrain,
    /// Of the goals, the grid, the threat's grid for a flight, and the links.
    revisions: [u64; 4],
    /// Of its readers, in cells a side.
    size: u32,
}

impl<'a> Source<'a> {
    pub fn new(group: Option<&'a GoalGroup>, key: Key, grids: &'a Grids) -> Self {
        let terrain = grids.terrain(key.grid);
        let threat = key.flee.map_or(terrain, |_| grids.terrain(grids.threat_of(key.grid)));
        let revisions = [
            group.map_or(0, |group| group.revision),
            terrain.revision,
            threat.revision,
            grids.links.revision,
        ];
        let goals = group.map(|group| &group.goals);
        Self { group, goals, grids, terrain, revisions, size: grids.size(key.grid) }
    }

    /// The map that this flight is made from.
    pub fn of_threat(&self, flight: Key) -> (Key, Self) {
        let key = Key { flee: None, grid: self.grids.threat_of(flight.grid), ..flight };
        (key, Self::new(self.group, key, self.grids))
    }

    fn links(&self) -> &Links {
        &self.grids.links
    }
}

#[derive(Clone, Default)]
pub(crate) struct Map {
    pub key: Option<Key>,
    pub field: Field,
    /// In place of the field, for a map that few read.
    search: Option<SharedSearch>,
    /// The round's budget ran out before this map was ready.
    pub is_put_off: bool,
    /// Round the cells that have a value, if it is large and they are few.
    vicinity: Option<Vicinity>,
    pub goals: Option<Arc<Goals>>,
    /// Outside this box every cell is a goal.
    pub holes_box: Option<Area>,
    revisions: [u64; 4],
    /// Values are right up to this many steps.
    reach: u32,
    /// For a flight that few read: the part that is kept.
    kept: Option<Area>,
    /// For a map to a place: the tiles that its fill looked at. No change to any other can alter it.
    looked_at: Option<Area>,
    filled_in: u64,
    fills: u64,
    cells: u64,
}

impl Map {
    pub fn info(&self, round: u64) -> Option<MapInfo> {
        let key = self.key?;
        let just_filled = self.filled_in == round;
        Some(MapInfo {
            target: key.target,
            grid: key.grid,
            flight: key.flee,
            fills: self.fills,
            cells: self.cells(),
            just_filled,
        })
    }

    /// All that it has filled.
    pub fn cells(&self) -> u64 {
        self.cells + self.search.as_ref().map_or(0, |search| search.lock().cells as u64)
    }

    /// A search cannot go on over a grid that has changed under it.
    #[inline]
    pub fn search(&self, terrain: &Terrain) -> Option<MutexGuard<'_, Search>> {
        self.search
            .as_ref()
            .filter(|_| self.revisions[1] == terrain.revision && !self.is_put_off)
            .map(SharedSearch::lock)
    }

    fn serves_all(&self, request: &Request, source: &Source) -> bool {
        self.is_from(request.key, source) && request.needs.iter().all(|&need| self.serves(need, source))
    }

    /// Beyond `range` it is `None`, or anything above that.
    #[inline]
    pub fn value(&self, cell: Cell, range: Option<Distance>, terrain: &Terrain) -> Option<Distance> {
        let grid = &terrain.grid;
        if let Some(mut search) = self.search(terrain) {
            return search.get(grid, cell, range);
        }
        let is_goal =
            || self.holes_box.is_some_and(|it| !it.contains(cell)) && grid.tile(cell).cost().is_some();
        self.field.get(cell).or_else(|| is_goal().then_some(Distance::ZERO))
    }

    /// Whether it is sure, with no look at the values, that there are none at `centre` or round it.
    #[inline(always)]
    pub fn is_blank_round(&self, centre: Cell) -> bool {
        match &self.vicinity {
            Some(vicinity) => !vicinity.may_hold(centre),
            None => self.field.area().is_empty() && self.holes_box.is_none(),
        }
    }

    /// Returns whether it filled.
    pub fn fill_if_stale(&mut self, request: &Request, source: &Source, round: u64) -> bool {
        let (terrain, needs) = (source.terrain, &request.needs);
        if self.serves_all(request, source) {
            return false;
        }
        let takes_several_fills = source.size > 1 || !source.links().is_empty() || request.key.or_nearest;
        let changes = if takes_several_fills { None } else { self.few_changes(request, source) };
        // A map whose goals stay put is worth filling whole, because a whole one can be mended.
        let have_goals_moved = self.revisions[0] != source.revisions[0];
        let was_for = if self.key == Some(request.key) && changes.is_none() && have_goals_moved {
            self.farthest_reader(needs, terrain)
        } else {
            None
        };
        self.begin(request.key, source, round);
        if let Some((changed, goals)) = changes.zip(source.goals) {
            let goals = goals.counted(&terrain.grid, terrain.grid.area(), None);
            self.cells += self.field.mend(&terrain.grid, goals, &changed) as u64;
            return true;
        }
        let (range, none) = (request.range(), Goals::default());
        let goals = source.goals.map_or(&none, |goals| goals);
        let reader = if let Target::GoalsBut(_, reader) = request.key.target { Some(reader) } else { None };
        match request.key.target {
            _ if request.key.flee.is_some() => self.flee_for_few(request, source),
            _ if takes_several_fills && !goals.slope => self.fill_whole(request, range, goals, source),
            Target::Place(goal) => self.fill_to_place(goal, request, terrain),
            _ if goals.slope => {
                self.field.assign(&terrain.grid, &goals.goals);
                (self.reach, self.cells) = (u32::MAX, self.cells + self.field.area().len() as u64);
            }
            _ if let Some((reader, goals)) = reader.zip(source.goals)
                && goals.holes.is_none()
                && needs.first() != Some(&Need::WHOLE) =>
            {
                self.search_with(SharedSearch::to_others(goals, reader, &terrain.grid));
            }
            _ => {
                let bounds = goals.holes_box().or(goals.goals.is_empty().then(Area::default));
                // The last map tells how far off the readers are. If they have strayed beyond that, it is filled whole.
                let mut range =
                    if request.is_read_far() { range.max(was_for.unwrap_or(u32::MAX)) } else { range };
                self.fill_up_to(range, &terrain.grid, goals, reader, bounds);
                if !needs.iter().all(|&need| self.reaches(need, terrain)) {
                    range = u32::MAX;
                    self.fill_up_to(range, &terrain.grid, goals, reader, bounds);
                }
                self.outline(range, goals);
            }
        }
        if request.key.must_stay_small(&terrain.grid) {
            self.field.shrink();
        }
        true
    }

    fn search_with(&mut self, search: SharedSearch) {
        (self.field, self.search, self.reach) = (Field::new(), Some(search), u32::MAX);
    }

    fn outline(&mut self, range: u32, goals: &Goals) {
        let area = self.field.area();
        let is_sparse = area.len() >= SMALLEST_MENDED.max(goals.goals.len() * CELLS_FOR_EACH_GOAL);
        if is_sparse && range <= NEARBY && goals.holes.is_none() {
            // One cell farther out, a reader still has a neighbour with a value.
            let reach = |goal: &Goal| {
                let steps = i64::from(range) - goal.start.to_hundredths().div_euclid(100) + 1;
                Area::around(goal.cell, steps.clamp(0, EVERYWHERE.into()) as u32)
            };
            let corners = [area.first(), area.first() + Cell::new(area.width() as i32, area.height() as i32)];
            let [first, last] = corners.map(|corner| Area::around(corner, 1));
            self.vicinity = Some(Vicinity::new(first.union(last), goals.goals.iter().map(reach)));
        }
    }

    /// The cells whose tiles or goals have changed, if mending is likely to beat filling.
    fn few_changes(&self, request: &Request, source: &Source) -> Option<Vec<Cell>> {
        let (old, new, area) = (self.goals.as_ref()?, source.goals?, source.terrain.grid.area());
        let is_whole = self.reach == u32::MAX && self.field.area() == area && request.is_read_far();
        let is_alike = old.is_plain() && new.is_plain() && old.standing_room == new.standing_room;
        let has_same_links = self.revisions[3] == source.revisions[3];
        let is_same_map = self.key == Some(request.key) && request.key.is_shared() && has_same_links;
        (area.len() >= SMALLEST_MENDED && is_whole && is_alike && is_same_map).then_some(())?;
        let most = new.goals.len() / GOALS_FOR_EACH_CHANGE;
        let moved: Vec<Cell> = old.differences(new).take(most + 1).collect();
        if moved.len() > most {
            return None;
        }
        let edits = source.terrain.edits_since(self.revisions[1])?;
        Some(edits.chain(moved).collect())
    }

    /// Counts the map as filled from today's terrain, if all that has changed is out of its reach.
    fn outlast_far_changes(&mut self, key: Key, source: &Source) {
        let terrain = source.terrain;
        let is_partial = self.looked_at.is_some() || self.search.is_some();
        if !is_partial || self.key != Some(key) || self.revisions[1] == terrain.revision {
            return;
        }
        let Some(mut changes) = terrain.edits_since(self.revisions[1]) else { return };
        let (search, guide) = (self.search.as_ref().map(SharedSearch::lock), terrain.guide());
        let is_far = |cell| match &search {
            Some(search) => search.outlasts(&terrain.grid, cell, guide.as_ref()),
            None => self.looked_at.is_some_and(|area| !area.contains(cell)),
        };
        if changes.all(is_far) {
            self.revisions[1..3].fill(source.terrain.revision);
        }
    }

    pub fn is_from(&self, key: Key, source: &Source) -> bool {
        self.key == Some(key) && self.revisions == source.revisions
    }

    fn begin(&mut self, key: Key, source: &Source, round: u64) {
        (self.cells, self.search, self.looked_at) = (self.cells(), None, None);
        if self.key.replace(key) != Some(key) {
            (self.fills, self.cells) = (0, 0);
        }
        (self.goals, self.holes_box) =
            (source.goals.cloned(), source.goals.and_then(|goals| goals.holes_box()));
        (self.revisions, self.kept) = (source.revisions, None);
        (self.filled_in, self.fills, self.vicinity) = (round, self.fills + 1, None);
    }

    /// Whether it stops short of what an agent would read at `centre`.
    #[inline]
    pub fn stops_short_of(&self, centre: Cell, terrain: &Terrain) -> bool {
        let covers = self.reaches(Need::Near(centre, 1), terrain) && self.keeps(Need::Near(centre, 0));
        !covers && !self.is_put_off
    }

    #[inline]
    pub fn serves(&self, need: Need, source: &Source) -> bool {
        if self.search.is_some() {
            return need != Need::WHOLE && !self.is_put_off;
        }
        self.reaches(need, source.terrain) && self.keeps(need)
    }

    fn target(&self) -> Target {
        self.key.map_or(Target::Nothing, |key| key.target)
    }

    fn fill_up_to(
        &mut self,
        range: u32,
        grid: &Grid,
        goals: &Goals,
        but: Option<Cell>,
        bounds: Option<Area>,
    ) {
        let bounds = bounds.unwrap_or(grid.area());
        let scan = Scan::new().avoid(&goals.avoided).within(bounds);
        self.spread(range, scan, |field, scan| match &goals.holes {
            Some((holes, _)) if but.is_none() && goals.avoided.is_empty() => {
                field.fill_all_but(grid, holes, scan)
            }
            _ => field.fill_with(grid, goals.counted(grid, bounds, but), scan),
        });
    }

    fn spread(&mut self, range: u32, scan: Scan, fill: impl FnOnce(&mut Field, Scan)) {
        fill(&mut self.field, i32::try_from(range).map_or(scan, |steps| scan.range(Distance::steps(steps))));
        self.cells += self.field.area().len() as u64;
        self.reach = if self.field.is_complete() || range > i32::MAX as u32 { u32::MAX } else { range };
    }
}
