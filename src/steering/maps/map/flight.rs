//! Flee maps, which are made from the map to the threat.

use super::{EVERYWHERE, Map, Source, whole};
use crate::field::{Area, Cell, Field, Goal, Scan};
use crate::steering::maps::requests::{Need, Request};
use crate::steering::maps::target::Key;

/// How far one who flees alone may run before its map is filled again.
const SLACK: u32 = 32;

impl Map {
    /// Returns whether it filled.
    pub fn flee_if_stale(&mut self, key: Key, threat: &Map, source: &Source, round: u64) -> bool {
        if self.is_from(key, source) {
            return false;
        }
        self.begin(key, source, round);
        self.flee(key, threat, source);
        true
    }

    fn flee(&mut self, key: Key, threat: &Map, source: &Source) {
        let Some(coefficient) = key.flee else { return };
        let scan = match source.goals.and_then(|goals| goals.threat.as_ref()) {
            Some((cell, reach)) => Scan::new().avoid(std::slice::from_ref(cell)).toll(reach),
            None => Scan::new(),
        };
        // A flight spreads beyond the box round the holes.
        let whole = source.goals.and_then(|goals| goals.holes.as_ref()).map(|(holes, _)| {
            let mut field = Field::new();
            field.fill_all_but(source.grids.get(source.grids.threat_of(key.grid)), holes, Scan::new());
            field
        });
        self.field.flee_with(
            &source.terrain.grid,
            whole.as_ref().unwrap_or(&threat.field),
            coefficient,
            scan,
        );
        if !source.links().is_empty() {
            let grid = &source.terrain.grid;
            let values = grid.area().cells().filter_map(|cell| Some(Goal::new(cell, self.field.get(cell)?)));
            let mut goals = values.collect();
            let scan = source
                .goals
                .and_then(|goals| goals.threat.as_ref())
                .map_or(Scan::new(), |(cell, _)| Scan::new().avoid(std::slice::from_ref(cell)));
            whole::follow_links(&mut self.field, grid, source.links(), &mut goals, scan);
        }
        (self.reach, self.cells) = (u32::MAX, self.cells + self.field.area().len() as u64);
    }

    /// The best refuge may be anywhere, so a flight takes two whole fills. There may be thousands of flights with one
    /// reader each, so such a map keeps only the part round its readers.
    pub(super) fn flee_for_few(&mut self, request: &Request, source: &Source) {
        let (key, source_of_threat) = source.of_threat(request.key);
        let mut threat = Map::default();
        threat.fill_if_stale(&Request::for_one(key, Need::WHOLE), &source_of_threat, 0);
        self.flee(request.key, &threat, source);
        self.cells += threat.cells;
        let wanted = request.needs.iter().map(|&need| area_of(need, SLACK));
        self.kept = Some(wanted.fold(Area::default(), Area::union));
        self.field.crop(self.kept.unwrap_or_default());
    }

    /// A blocked reader also looks past the cell that it wants, one step beyond its moves.
    #[inline]
    pub(super) fn keeps(&self, need: Need) -> bool {
        self.kept.is_none_or(|kept| kept.union(area_of(need, 1)) == kept)
    }
}

fn area_of(need: Need, slack: u32) -> Area {
    match need {
        Need::Near(cell, moves) => Area::around(cell, moves + slack),
        Need::UpTo(_) => Area::around(Cell::default(), EVERYWHERE),
    }
}
