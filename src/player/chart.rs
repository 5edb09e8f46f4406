//! What routes need of the player's knowledge. It is kept up as cells are seen, so that a step of
//! exploring does not cost a pass over the whole level.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::knowledge::Knowledge;
use crate::dungeon::{Terrain, TerrainId};
use crate::field::{Cell, Grid, Moves, Tile};
use crate::rules::RuleSet;

#[derive(Resource)]
pub(crate) struct Chart {
    /// Undiscovered cells are wall, and what would hurt cannot be entered.
    pub safe: Grid,
    /// The undiscovered cells beside known open ones.
    pub frontier: BTreeSet<Cell>,
}

/// What terrain is to the player on foot, who keeps off whatever would hurt.
pub(crate) fn tile(terrain: TerrainId, rules: &RuleSet) -> Tile {
    rules[rules[rules.game.player.moves.id].cautious].tile(terrain)
}

impl Chart {
    pub fn of(knowledge: &Knowledge, rules: &RuleSet) -> Self {
        let safe = knowledge.ground.grid(Moves::Eight, |terrain| tile(terrain, rules));
        let mut chart = Self { safe, frontier: BTreeSet::new() };
        for cell in knowledge.ground.area().cells() {
            chart.look_round(cell, knowledge);
        }
        chart
    }

    /// Takes in a cell that is new to the player, or has changed.
    pub fn note(&mut self, cell: Cell, knowledge: &Knowledge, rules: &RuleSet) {
        self.safe.set(cell, tile(knowledge.ground.id(cell), rules));
        self.frontier.remove(&cell);
        self.look_round(cell, knowledge);
    }

    fn look_round(&mut self, cell: Cell, knowledge: &Knowledge) {
        if knowledge.ground.at(cell) != Terrain::Wall {
            let unknown =
                |&near: &Cell| knowledge.ground.area().contains(near) && knowledge.terrain(near).is_none();
            self.frontier.extend(cell.neighbours().into_iter().filter(unknown));
        }
    }
}
