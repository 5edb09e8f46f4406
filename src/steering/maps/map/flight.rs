//! Flee maps, which are made from the map to the threat.

use super::{Map, Source, whole};
use crate::field::{Area, Coefficient, Field, Goal, Scan};
use crate::steering::Goals;
use crate::steering::maps::requests::NEARBY;
use crate::steering::maps::target::{Key, Target};

impl Map {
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
        // A flight spreads beyond the box round the holes.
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

    /// A flight that looks for refuge only in a box round the place, or round the reader.
    pub(super) fn flee_nearby(&mut self, coefficient: Coefficient, goals: &Goals, source: &Source) {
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
}
