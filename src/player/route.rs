//! The same maps, pointed at the player. They are filled on what the player knows, and nothing else.

use std::borrow::Cow;

use super::action::{Direction, Refusal};
use super::chart;
use super::chart::Chart;
use super::sighting::Sighting;
use super::view::RunView;
use crate::field::{Cell, Field, Goal, Grid, Moves, Scan, Tile};
use crate::rules::{Faculty, Way};
use crate::world::{Effects, Who};

/// Makes a route leave what is harmful as soon as it can.
const RELUCTANT: Tile = Tile::costing(100);

impl RunView {
    pub(crate) fn way(&self) -> &Way {
        &self.rule_set()[self.player::<Effects>().way(Who::PLAYER, self.rule_set())]
    }

    /// Undiscovered cells are wall, and known harm is never entered. `deadly` is for terrain that the
    /// player can cross only while aloft.
    pub(crate) fn known_grid(&self, deadly: Tile) -> Cow<'_, Grid> {
        let tile = |terrain| match self.walker().perishes_in(terrain) && !self.way().is_harmed_by(terrain) {
            true => deadly,
            false => chart::tile(terrain, self.rule_set()),
        };
        let knowledge = self.knowledge();
        let mut grid = match deadly {
            Tile::GAP => Cow::Borrowed(&self.get::<Chart>().safe),
            _ => Cow::Owned(knowledge.ground.grid(Moves::Eight, tile)),
        };
        let harm = if knowledge.has_harm(self.player_at()) { RELUCTANT } else { Tile::GAP };
        for cell in knowledge.harms.iter().map(|harm| harm.at) {
            if grid.tile(cell).cost().is_some() {
                grid.to_mut().set(cell, harm);
            }
        }
        if grid.tile(self.player_at()).cost().is_none() {
            grid.to_mut().set(self.player_at(), Tile::FLOOR);
        }
        grid
    }

    /// The cells after the player's own on the way down to `goals`, round these monsters.
    fn way_down(&self, grid: &Grid, goals: &[Cell], monsters: &[Cell]) -> Option<Vec<Cell>> {
        let mut field = Field::new();
        field.fill_with(grid, goals.iter().copied().map(Goal::at), Scan::new().avoid(monsters));
        field.get(self.player_at())?;
        // Of equal steps, the one that heads most directly for the end looks least drunken.
        let end = std::iter::successors(Some(self.player_at()), |&at| field.downhill(grid, at)).last()?;
        let next = |&at: &Cell| {
            let lowest = field.get(field.downhill(grid, at)?);
            grid.exits(at)
                .filter(|&near| field.get(near) == lowest)
                .min_by_key(|near| (near.x - end.x).pow(2) + (near.y - end.y).pow(2))
        };
        Some(std::iter::successors(Some(self.player_at()), next).skip(1).collect())
    }

    /// The first safe route: over deadly terrain only while levitation lasts, and only if `may_fly`.
    fn route(&self, goals: &[Cell], may_fly: bool) -> Result<Option<Vec<Cell>>, Refusal> {
        let aloft = self.levitation_left().is_some();
        let stranded = self.is_deadly(self.player_at());
        let deadly = [(Tile::FLOOR, aloft && may_fly), (Tile::GAP, true), (RELUCTANT, aloft && stranded)];
        let grids: Vec<_> = deadly
            .into_iter()
            .filter(|(_, allowed)| *allowed)
            .map(|(tile, _)| self.known_grid(tile))
            .collect();
        let find_round = |cells: &[Cell]| {
            grids
                .iter()
                .find_map(|grid| self.way_down(grid, goals, cells).filter(|path| self.is_survivable(path)))
        };
        // A sleeper that counted only while in sight would turn the player back and forth for ever.
        let sleepers: Vec<Cell> = self.knowledge().sleepers.iter().map(|sleeper| sleeper.at).collect();
        let find = |round: &[Sighting]| {
            let seen: Vec<Cell> = round.iter().map(|seen| seen.at).collect();
            find_round(&[&seen[..], &sleepers].concat())
        };
        let mut monsters = self.sightings(false);
        monsters.retain(|seen| !seen.is_ally || seen.body.is_kept_from(Faculty::Stepping));
        if let path @ Some(_) = find(&monsters) {
            return Ok(path);
        } else if monsters.is_empty() && sleepers.is_empty() {
            return Ok(None);
        }
        // One that is up and about will have moved by the time that the player gets there.
        monsters.retain(|seen| {
            seen.state.is_asleep() || seen.kind.fixed || seen.at.steps_to(self.player_at()) <= 1
        });
        match find(&monsters) {
            None if find_round(&[]).is_some() => Err("A monster is in the way.".into()),
            path => Ok(path),
        }
    }

    /// The path that travelling to `to` will walk.
    #[cfg(feature = "window")]
    pub(crate) fn route_to(&self, to: Cell) -> Result<Vec<Cell>, Refusal> {
        match self.knowledge().terrain(to) {
            None => return Err("You have not seen that place.".into()),
            Some(_) if to == self.player_at() => return Err("You are already there.".into()),
            Some(crate::Terrain::Wall) => return Err("That is a wall.".into()),
            Some(_) => {}
        }
        let path = self.route(&[to], true)?.filter(|path| path.last() == Some(&to));
        path.ok_or_else(|| "You know no safe way there.".into())
    }

    /// The undiscovered cells next to known ones, and the unvisited items.
    pub(crate) fn worth_exploring(&self) -> Vec<Cell> {
        self.worth_taking().chain(self.get::<Chart>().frontier.iter().copied()).collect()
    }

    fn worth_taking(&self) -> impl Iterator<Item = Cell> {
        let items = self.knowledge().items.iter().filter(|noted| noted.tempting && !self.is_hazard(noted.at));
        items.map(|noted| noted.at)
    }

    /// What has been seen is fetched before more is looked for.
    pub(crate) fn explore_step(&self) -> Result<Direction, Refusal> {
        let (items, goals) = (self.worth_taking().collect::<Vec<_>>(), self.worth_exploring());
        let path = match (!items.is_empty()).then(|| self.route(&items, false)) {
            Some(Ok(path @ Some(_))) => path,
            _ => self.route(&goals, false)?,
        };
        let first = path.and_then(|path| Direction::between(self.player_at(), *path.first()?));
        first.ok_or_else(|| match self.known_stairs() {
            _ if !self.knowledge().harms.is_empty() && !goals.is_empty() => {
                "There is no safe way on until the air clears.".into()
            }
            Some(_) => "There is nothing left that you can safely explore. The stairs await.".into(),
            None => "There is nothing left that you can safely explore.".into(),
        })
    }
}
