//! Getting out of a cell that a monster cannot stand in, where every map reads as unreachable.

use super::surroundings::{Actor, Surroundings};
use crate::dungeon::Terrain;
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Tile};

/// How far it looks for ground, nearest first.
const SEARCHES: [u32; 3] = [2, 8, 32];
/// It would rather flounder this many steps than take one that hurts.
const PAINFUL: Tile = Tile::costing(5);

impl Surroundings<'_, '_> {
    /// The first step to the nearest free ground, if it is off its ground and there is any.
    #[inline]
    pub fn way_out(&self, actor: &Actor) -> Option<Cell> {
        let stranded = !self.rules[actor.way].crosses(self.ground.id(actor.at));
        stranded.then(|| SEARCHES.into_iter().find_map(|radius| self.step_to_ground(actor, radius))).flatten()
    }

    #[cold]
    fn step_to_ground(&self, actor: &Actor, radius: u32) -> Option<Cell> {
        let (way, area) = (&self.rules[actor.way], Area::around(actor.at, radius));
        let (corner, here) = (area.first(), self.ground.id(actor.at));
        let grid = Grid::from_fn(area.width(), area.height(), Moves::Eight, |cell| {
            let terrain = self.ground.id(corner + cell);
            match self.ground.at(corner + cell) {
                Terrain::Wall => Tile::WALL,
                _ if corner + cell == actor.at => Tile::FLOOR,
                _ if self.crowd.at(corner + cell).is_some() => Tile::GAP,
                Terrain::ClosedDoor if !way.crosses(terrain) => Tile::GAP,
                _ if self.rules[terrain].obstacle => Tile::GAP,
                // Only what is burning already has nothing to lose.
                _ if way.is_harmed_by(terrain) && !way.perishes_in(here) => Tile::GAP,
                _ if way.is_harmed_by(terrain) => PAINFUL,
                _ => Tile::FLOOR,
            }
        });
        // The prize must not end on an island.
        let mainland = actor.carried.has_vital(self.rules).then(|| {
            let (mut walk, walker) = (Field::new(), &self.rules[self.rules.game.player.moves.id]);
            walk.fill(self.grid(walker.cautious), [Goal::at(self.crowd.player_at())]);
            walk
        });
        let ground = |&cell: &Cell| {
            let allowed = mainland.as_ref().is_none_or(|walk| walk.get(corner + cell).is_some());
            allowed && grid.tile(cell).cost().is_some() && way.crosses(self.ground.id(corner + cell))
        };
        let start = |cell: Cell| match way.is_harmed_by(self.ground.id(corner + cell)) {
            true => Distance::hundredths(50),
            false => Distance::ZERO,
        };
        let mut field = Field::new();
        field.fill(&grid, grid.area().cells().filter(ground).map(|cell| Goal::new(cell, start(cell))));
        field.downhill(&grid, actor.at - corner).map(|next| corner + next)
    }
}
