//! The maps that take more than one fill: those of large agents, those that links cross, and those that lead
//! as near as they can. Each is a plain fill from more goals than the attractor has.

use super::{Map, Source};
use crate::field::{Cell, Distance, Field, Goal, Grid, Moves, Scan};
use crate::steering::links::Links;
use crate::steering::maps::requests::{Need, Request};
use crate::steering::maps::target::{Key, Target};
use crate::steering::{Goals, large};

impl Map {
    pub(super) fn fill_whole(&mut self, request: &Request, range: u32, goals: &Goals, source: &Source) {
        let (key, grid) = (request.key, &source.terrain.grid);
        let is_ranged = request.needs.iter().all(|need| matches!(need, Need::UpTo(_))) && !key.or_nearest;
        let (mut seeds, mut fills) = (goals_of(key, goals, grid, source.size), 0);
        self.spread(
            if is_ranged { range } else { u32::MAX },
            Scan::new().avoid(&goals.avoided),
            |field, scan| {
                field.fill_with(grid, seeds.iter().copied(), scan);
                let own = seeds.len();
                fills += follow_links(field, grid, source.links(), &mut seeds, scan);
                let nearest =
                    if key.or_nearest { nearest_cells(field, grid, &seeds[..own]) } else { Vec::new() };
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
}

/// The goals of the map, as an agent of this size must place its corner.
fn goals_of(key: Key, goals: &Goals, grid: &Grid, size: u32) -> Vec<Goal> {
    let listed: Vec<Goal> = match key.target {
        Target::Place(cell) => vec![Goal::at(cell)],
        Target::GoalsBut(_, reader) => goals.counted(grid, grid.area(), Some(reader)).collect(),
        _ => goals.counted(grid, grid.area(), None).collect(),
    };
    let mut all = Vec::new();
    for goal in listed {
        all.extend(large::corners_covering(goal.cell, size).map(|corner| Goal::new(corner, goal.start)));
    }
    if let Some(holes) = goals.holes_box().filter(|_| key.group().is_some()) {
        let beyond =
            grid.area().cells().filter(|&cell| !holes.contains(cell) && grid.tile(cell).cost().is_some());
        all.extend(beyond.map(Goal::at));
    }
    all
}

/// `field` has been filled from `goals`. It is filled again until no link is a short cut, which takes one
/// fill for each link in the longest chain. Returns how many that was.
pub(super) fn follow_links(
    field: &mut Field,
    grid: &Grid,
    links: &Links,
    goals: &mut Vec<Goal>,
    scan: Scan,
) -> u64 {
    let (mut fills, mut last) = (0, Vec::new());
    loop {
        let short_cuts = links.short_cuts(field, grid);
        // One that is out of range or avoided is offered again and again.
        if short_cuts.is_empty() || short_cuts == last {
            return fills;
        }
        goals.extend(&short_cuts);
        field.fill_with(grid, goals.iter().copied(), scan);
        (fills, last) = (fills + 1, short_cuts);
    }
}

/// For each region that `field` has not reached, its cells that are nearest to a goal as the crow flies.
fn nearest_cells(field: &Field, grid: &Grid, goals: &[Goal]) -> Vec<Goal> {
    let area = grid.area();
    let is_cut_off = |cell: Cell| field.get(cell).is_none() && grid.tile(cell).cost().is_some();
    if !area.cells().any(is_cut_off) {
        return Vec::new();
    }
    let mut crow = Field::new();
    crow.fill(&Grid::over(area, Moves::Octile, |_| crate::field::Tile::FLOOR), goals.iter().copied());
    let (mut is_seen, mut nearest) = (vec![false; area.len()], Vec::new());
    let mut is_new =
        |cell: Cell| area.index(cell).is_some_and(|place| !std::mem::replace(&mut is_seen[place], true));
    for first in area.cells().filter(|&cell| is_cut_off(cell)) {
        let mut region = Vec::from_iter(is_new(first).then_some(first));
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            region.extend(grid.exits(cell).filter(|&near| is_cut_off(near) && is_new(near)));
            next += 1;
        }
        let Some(least) = region.iter().filter_map(|&cell| crow.get(cell)).min() else { continue };
        let start = Distance::hundredths(least.to_hundredths() as i32);
        nearest.extend(
            region
                .into_iter()
                .filter(|&cell| crow.get(cell) == Some(least))
                .map(|cell| Goal::new(cell, start)),
        );
    }
    nearest
}
