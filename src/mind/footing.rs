//! Getting out of a cell that a monster cannot stand in, where every map reads as unreachable.

use super::acting::{Deed, Monsters, Reason};
use super::following::take_step;
use super::surroundings::Surroundings;
use crate::dungeon::Terrain;
use crate::field::{Area, Cell, Distance, Field, Goal, Grid, Moves, Tile};
use crate::rules::Faculty;
use crate::steering::Step;
use crate::world::{CreatureId, Monster};

/// How far it looks for ground, nearest first.
const SEARCHES: [u32; 3] = [2, 8, 32];
/// It would rather flounder this many steps than take one that hurts.
const PAINFUL: Tile = Tile::costing(5);

/// Takes the first step to the nearest free ground, if it can step and there is any.
#[cold]
pub(super) fn get_out(monsters: &mut Monsters, id: CreatureId) -> Option<Deed> {
    let around = monsters.surroundings();
    let me = around.monster(id).filter(|me| !me.is_kept_from(Faculty::Stepping))?;
    let (from, to) = (me.at, SEARCHES.into_iter().find_map(|radius| step_to_ground(&around, &me, radius))?);
    let verb = take_step(monsters, id, from, to);
    Some(Deed { target: Some(to), step: Some(Step::escape(to)), ..Deed::new(verb, Reason::Escape) })
}

fn step_to_ground(around: &Surroundings, me: &Monster, radius: u32) -> Option<Cell> {
    let (way, area) = (&around.rules[me.way], Area::around(me.at, radius));
    let (corner, here) = (area.first(), around.ground.id(me.at));
    let grid = Grid::from_fn(area.width(), area.height(), Moves::Eight, |offset| {
        let (cell, terrain) = (corner + offset, around.ground.id(corner + offset));
        match around.ground.at(cell) {
            Terrain::Wall => Tile::WALL,
            _ if cell == me.at => Tile::FLOOR,
            _ if around.crowd.at(cell).is_some() => Tile::GAP,
            Terrain::ClosedDoor if !way.crosses(terrain) => Tile::GAP,
            _ if around.rules[terrain].obstacle => Tile::GAP,
            // A monster crosses harmful terrain only if it already stands in deadly terrain.
            _ if way.is_harmed_by(terrain) && !way.perishes_in(here) => Tile::GAP,
            _ if way.is_harmed_by(terrain) => PAINFUL,
            _ => Tile::FLOOR,
        }
    });
    // The prize must not end on an island, so its bearer makes for ground that the player can walk to.
    let mainland = me.carried.has_vital(around.rules).then(|| {
        let (mut walk, walker) = (Field::new(), &around.rules[around.rules.game.player.moves.id]);
        walk.fill(around.grid(walker.cautious), [Goal::at(around.crowd.player_at())]);
        walk
    });
    let mut shores = Vec::new();
    for offset in grid.area().cells() {
        let terrain = around.ground.id(corner + offset);
        let is_allowed = mainland.as_ref().is_none_or(|walk| walk.get(corner + offset).is_some());
        if is_allowed && grid.tile(offset).cost().is_some() && way.crosses(terrain) {
            let start = if way.is_harmed_by(terrain) { Distance::hundredths(50) } else { Distance::ZERO };
            shores.push(Goal::new(offset, start));
        }
    }
    let mut field = Field::new();
    field.fill(&grid, shores);
    field.downhill(&grid, me.at - corner).map(|next| corner + next)
}
