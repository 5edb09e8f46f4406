//! One map of one attractor: whether it still serves, and filling it if not.

use std::sync::{Arc, MutexGuard};

use super::filling::GoalGroup;
use super::places::{SharedSearch, far_reader};
use super::requests::{NEARBY, Need, Request};
use super::target::{Key, LARGEST_PRIVATE, Target};
use super::whole;
use crate::field::{Area, Cell, Coefficient, Distance, Field, Goal, Grid, Moves, Scan, Search, Vicinity};
use crate::steering::grids::Terrain;
use crate::steering::links::Links;
use crate::steering::{Goals, GridId, Grids};

/// A map to one place keeps no more cells than this, if its readers need fewer.
const LARGEST_UNCROPPED: usize = 64 * 64;
/// How far a reader may then walk before the map is filled again.
const CROP_SLACK: u32 = 20;
/// A ranged reader that is left out of its goals may move this far in a round, and look one more.
const LONGEST_STRIDE: u32 = 11;
/// A smaller map is filled in a few microseconds, and mending would save nothing.
const SMALLEST_MENDED: usize = 96 * 96;
/// If more than one goal in this many has changed, so has too much of the map.
const GOALS_FOR_EACH_CHANGE: usize = 16;
/// A ranged map with this many cells for each goal is mostly empty, and worth outlining.
const CELLS_FOR_EACH_GOAL: usize = 256;
/// A map is filled this far beyond its readers, who may then walk away a little, as may its goals.
const SPARE_STEPS: u32 = 12;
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
    goals: Option<&'a Arc<Goals>>,
    terrain: &'a Terrain,
    /// Of the goals, the grid, the threat's grid for a flight, and the links.
    revisions: [u64; 4],
    threat_grid: &'a Grid,
    links: &'a Links,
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
        let (links, size) = (&grids.links, grids.size(key.grid));
        Self {
            goals: group.map(|group| &group.goals),
            terrain,
            revisions,
            threat_grid: &threat.grid,
            links,
            size,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Map {
    pub key: Option<Key>,
    pub field: Field,
    /// In place of the field, for a place whose reader is far off.
    search: Option<SharedSearch>,
    /// The round's budget ran out before this map was ready.
    pub is_put_off: bool,
    /// Round the cells that have a value, if it is large and they are few.
    vicinity: Option<Vicinity>,
    pub goals: Option<Arc<Goals>>,
    /// Outside this box every cell is a goal.
    pub holes_box: Option<Area>,
    revisions: [u64; 4],
    /// Values are right up to this many steps, and inside this box.
    reach: u32,
    kept: Area,
    filled_in: u64,
    fills: u64,
    cells: u64,
}

impl Map {
    pub fn info(&self, round: u64) -> Option<MapInfo> {
        let (key, fills) = (self.key?, &self.fills);
        let just_filled = self.filled_in == round;
        Some(MapInfo {
            target: key.target,
            grid: key.grid,
            flight: key.flee,
            fills: *fills,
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

    /// Does up to about `budget` cells of the work that the request needs, and returns how many it did and whether it filled.
    pub fn fill_within(
        &mut self,
        budget: usize,
        request: &Request,
        source: &Source,
        round: u64,
    ) -> (usize, bool) {
        let was_put_off = std::mem::take(&mut self.is_put_off);
        if !was_put_off && self.serves_all(request, source) {
            return (0, false);
        }
        if budget == 0 {
            if !self.is_from(request.key, source) {
                *self = Self { key: Some(request.key), ..Self::default() };
            }
            self.is_put_off = true;
            return (0, false);
        }
        let before = if self.key == Some(request.key) { self.cells() } else { 0 };
        let has_filled = self.fill_if_stale(request, source, round);
        if let Some(mut search) = self.search.as_ref().map(SharedSearch::lock) {
            let (grid, most) = (&source.terrain.grid, search.cells.saturating_add(budget));
            for need in &request.needs {
                let &Need::Near(cell, _) = need else { continue };
                self.is_put_off |=
                    !grid.exits(cell).chain([cell]).all(|near| search.settle(grid, near, most));
            }
        }
        ((self.cells() - before) as usize, has_filled)
    }

    fn serves_all(&self, request: &Request, source: &Source) -> bool {
        self.is_from(request.key, source) && request.needs.iter().all(|&need| self.serves(need, source))
    }

    #[inline]
    pub fn value(&self, cell: Cell, terrain: &Terrain) -> Option<Distance> {
        let grid = &terrain.grid;
        if let Some(mut search) = self.search(terrain) {
            return search.get(grid, cell);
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
        let takes_several_fills = source.size > 1 || !source.links.is_empty() || request.key.or_nearest;
        let changes = if takes_several_fills { None } else { self.few_changes(request, source) };
        let was_for = if self.key == Some(request.key) && changes.is_none() {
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
        // A range that is asked for early in a round is often widened later. Allowing for the last
        // round's saves a second fill.
        let (range, none) = (request.widest[0].max(request.widest[1]), Goals::default());
        let goals = source.goals.map_or(&none, |goals| goals);
        match request.key.target {
            _ if let Some(coefficient) = request.key.flee => self.flee_nearby(coefficient, goals, source),
            _ if takes_several_fills && !goals.slope => self.fill_whole(request, range, goals, source),
            _ if let Some((goal, reader)) = far_reader(request, &terrain.grid) => {
                (self.field, self.search) = (Field::new(), Some(SharedSearch::new(goal, reader, terrain)));
            }
            Target::Place(goal) => self.fill_out_to_readers(goal, needs, range, terrain),
            _ if goals.slope => {
                self.field.assign(&terrain.grid, &goals.goals);
                (self.reach, self.cells) = (u32::MAX, self.cells + self.field.area().len() as u64);
            }
            Target::GoalsBut(_, reader) => {
                self.fill_round_reader(reader, goals, needs, range, terrain);
                self.crop_to_readers(needs, LARGEST_PRIVATE);
            }
            _ => {
                let bounds = goals.holes_box().or(goals.goals.is_empty().then(Area::default));
                // The last map tells how far off the readers are. If they have strayed beyond that, it is filled whole.
                let mut range =
                    if request.is_read_far() { range.max(was_for.unwrap_or(u32::MAX)) } else { range };
                self.fill_up_to(range, &terrain.grid, goals, None, bounds);
                if !needs.iter().all(|&need| self.reaches(need, terrain)) {
                    range = u32::MAX;
                    self.fill_up_to(range, &terrain.grid, goals, None, bounds);
                }
                self.outline(range, goals);
            }
        }
        if request.key.must_stay_small(&terrain.grid) {
            self.field.shrink();
        }
        true
    }

    /// Returns whether it filled.
    pub fn flee_if_stale(&mut self, key: Key, threat: &Map, source: &Source, round: u64) -> bool {
        if self.is_from(key, source) {
            return false;
        }
        let Some(coefficient) = key.flee else { return false };
        self.begin(key, source, round);
        let scan = match source.goals.and_then(|goals| goals.threat.as_ref()) {
            Some((cell, reach)) => Scan::new().avoid(std::slice::from_ref(cell)).toll(reach),
            None => Scan::new(),
        };
        // A flight spreads beyond a holes_box map's box.
        let whole = source.goals.and_then(|goals| goals.holes.as_ref()).map(|(holes, _)| {
            let mut field = Field::new();
            field.fill_all_but(source.threat_grid, holes, Scan::new());
            field
        });
        self.field.flee_with(
            &source.terrain.grid,
            whole.as_ref().unwrap_or(&threat.field),
            coefficient,
            scan,
        );
        if !source.links.is_empty() {
            let grid = &source.terrain.grid;
            let values = grid.area().cells().filter_map(|cell| Some(Goal::new(cell, self.field.get(cell)?)));
            let mut goals = values.collect();
            let scan = source
                .goals
                .and_then(|goals| goals.threat.as_ref())
                .map_or(Scan::new(), |(cell, _)| Scan::new().avoid(std::slice::from_ref(cell)));
            whole::follow_links(&mut self.field, grid, source.links, &mut goals, scan);
        }
        (self.reach, self.cells) = (u32::MAX, self.cells + self.field.area().len() as u64);
        true
    }

    /// The range that would serve these readers now, with some to spare. `None` if one has no value.
    fn farthest_reader(&self, needs: &[Need], terrain: &Terrain) -> Option<u32> {
        let mut farthest = 0;
        for need in needs.iter().filter(|_| self.search.is_none()) {
            if let &Need::Near(cell, moves) = need
                && terrain.grid.tile(cell).cost().is_some()
            {
                let steps = self.field.get(cell)?.to_hundredths().clamp(0, i32::MAX.into()) as u32 / 100;
                farthest =
                    farthest.max(steps + steps / 8 + 2 * moves.saturating_mul(terrain.dearest) + SPARE_STEPS);
            }
        }
        Some(farthest)
    }

    fn fill_whole(&mut self, request: &Request, range: u32, goals: &Goals, source: &Source) {
        let (key, grid) = (request.key, &source.terrain.grid);
        let is_ranged = request.needs.iter().all(|need| matches!(need, Need::UpTo(_))) && !key.or_nearest;
        let (mut seeds, mut fills) = (whole::goals_of(key, goals, grid, source.size), 0);
        self.spread(
            if is_ranged { range } else { u32::MAX },
            Scan::new().avoid(&goals.avoided),
            |field, scan| {
                field.fill_with(grid, seeds.iter().copied(), scan);
                let own = seeds.len();
                fills += whole::follow_links(field, grid, source.links, &mut seeds, scan);
                let nearest = if key.or_nearest {
                    whole::nearest_cells(field, grid, &seeds[..own])
                } else {
                    Vec::new()
                };
                if !nearest.is_empty() {
                    field.fill_with(grid, seeds.into_iter().chain(nearest), scan);
                    fills += 1;
                }
            },
        );
        // A link may begin just out of range, where the fill cannot tell that it was cut short.
        self.reach = if is_ranged { range } else { u32::MAX };
        (self.cells, self.holes_box) = (self.cells + fills * self.field.area().len() as u64, None);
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

    /// A flight that looks for refuge only in a box round the place, or round the reader.
    fn flee_nearby(&mut self, coefficient: Coefficient, goals: &Goals, source: &Source) {
        let (mut threat, grid) = (Field::new(), source.threat_grid);
        let round = |centre| Scan::new().within(Area::around(centre, NEARBY));
        match self.target() {
            Target::Place(place) => threat.fill_with(grid, [Goal::at(place)], round(place)),
            Target::GoalsBut(_, reader) => {
                let near = goals.counted(grid, Area::around(reader, NEARBY), Some(reader));
                threat.fill_with(grid, near, round(reader))
            }
            _ => {}
        }
        self.field.flee(&source.terrain.grid, &threat, coefficient);
        (self.reach, self.cells) = (u32::MAX, self.cells + 2 * self.field.area().len() as u64);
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

    pub fn is_from(&self, key: Key, source: &Source) -> bool {
        self.key == Some(key) && self.revisions == source.revisions
    }

    fn begin(&mut self, key: Key, source: &Source, round: u64) {
        (self.cells, self.search) = (self.cells(), None);
        if self.key.replace(key) != Some(key) {
            (self.fills, self.cells) = (0, 0);
        }

        (self.goals, self.holes_box) =
            (source.goals.cloned(), source.goals.and_then(|goals| goals.holes_box()));
        (self.revisions, self.kept) = (source.revisions, source.terrain.grid.area());
        (self.filled_in, self.fills, self.vicinity) = (round, self.fills + 1, None);
    }

    #[inline]
    pub fn serves(&self, need: Need, source: &Source) -> bool {
        if self.search.is_some() {
            return need != Need::WHOLE && !self.is_put_off;
        }
        self.reaches(need, source.terrain) && self.keeps(need, &source.terrain.grid)
    }

    fn reaches(&self, need: Need, terrain: &Terrain) -> bool {
        match need {
            _ if self.reach == u32::MAX => true,
            Need::UpTo(steps) => steps <= self.reach,
            // A reader that cannot stand where it is has no value, however far the fill goes.
            Need::Near(cell, moves) => match self.field.get(cell) {
                Some(value) => {
                    let longest_step = if terrain.grid.moves() == Moves::Octile { 142 } else { 100 };
                    value.to_hundredths() + i64::from(moves * terrain.dearest) * longest_step
                        <= i64::from(self.reach) * 100
                }
                None => terrain.grid.tile(cell).cost().is_none() && self.target() != Target::Place(cell),
            },
        }
    }

    /// A blocked reader also looks past the cell that it wants, one step beyond its moves.
    fn keeps(&self, need: Need, grid: &Grid) -> bool {
        self.kept == grid.area()
            || self.kept.union(self.area_of(need, 1).intersection(grid.area())) == self.kept
    }

    fn target(&self) -> Target {
        self.key.map_or(Target::Nothing, |key| key.target)
    }

    fn area_of(&self, need: Need, slack: u32) -> Area {
        match (need, self.target()) {
            (Need::Near(cell, moves), _) => Area::around(cell, moves + slack),
            (Need::UpTo(steps), Target::Place(goal)) => Area::around(goal, steps.min(EVERYWHERE)),
            (Need::UpTo(_), Target::GoalsBut(_, reader)) if need != Need::WHOLE => {
                Area::around(reader, LONGEST_STRIDE)
            }
            (Need::UpTo(_), _) => Area::around(Cell::default(), EVERYWHERE),
        }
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

    /// Starts with the range that open floor would need, and widens it until every reader is in.
    fn fill_out_to_readers(&mut self, goal: Cell, needs: &[Need], range: u32, terrain: &Terrain) {
        let crow_flight = |need: &Need| match *need {
            Need::Near(cell, moves) => {
                let steps = cell.steps_to(goal).min(EVERYWHERE);
                // A place that stays put is worth filling farther, so as not to fill it every round.
                steps + steps / 4 + moves * terrain.dearest
            }
            Need::UpTo(steps) => steps,
        };
        let mut range = needs.iter().map(crow_flight).fold(range, u32::max);
        loop {
            self.spread(range, Scan::new(), |field, scan| {
                field.fill_with(&terrain.grid, [Goal::at(goal)], scan)
            });
            if needs.iter().all(|&need| self.reaches(need, terrain)) {
                break;
            }
            range = range.saturating_mul(2).max(4);
        }
        self.crop_to_readers(needs, LARGEST_UNCROPPED);
    }

    fn crop_to_readers(&mut self, needs: &[Need], largest: usize) {
        if self.field.area().len() > largest {
            let wanted =
                needs.iter().fold(Area::default(), |area, &need| area.union(self.area_of(need, CROP_SLACK)));
            self.kept = wanted.intersection(self.kept);
            self.field.crop(self.kept);
        }
    }

    /// Takes in the goals of a wider and wider box, until none outside it could be nearer.
    fn fill_round_reader(
        &mut self,
        reader: Cell,
        goals: &Goals,
        needs: &[Need],
        mut range: u32,
        terrain: &Terrain,
    ) {
        let (grid, lowest) =
            (&terrain.grid, goals.goals.iter().map(|it| it.start.to_hundredths()).fold(0, i64::min));
        let asked = needs.iter().map(|&need| match need {
            Need::Near(cell, moves) => cell.steps_to(reader).min(EVERYWHERE) + moves + 1,
            Need::UpTo(_) => LONGEST_STRIDE,
        });
        let margin = asked.fold(0, u32::max);
        loop {
            let radius = u64::from(range) + u64::from(margin) + lowest.unsigned_abs().div_ceil(100);
            let area = Area::around(reader, radius.min(EVERYWHERE.into()) as u32).intersection(grid.area());
            if area == grid.area() || range >= EVERYWHERE {
                return self.fill_up_to(u32::MAX, grid, goals, Some(reader), None);
            }
            self.fill_up_to(range, grid, goals, Some(reader), Some(area));
            self.reach = range;
            if needs.iter().all(|&need| self.reaches(need, terrain)) {
                return self.kept = Area::around(reader, margin).intersection(area);
            }
            range = range.saturating_mul(2).max(4);
        }
    }
}
