//! The same maps, pointed at the player. They are filled on what the player knows, and nothing else.

use std::borrow::Cow;

use super::action::{Direction, Refusal};
use super::chart;
use super::chart::Chart;
use super::view::RunView;
use crate::dungeon::Terrain;
use crate::field::{Cell, Field, Goal, Grid, Moves, Scan, Tile};
use crate::rules::{Faculty, Way};
use crate::world::{Crowd, Effects, Who};

/// Makes a route leave lava as soon as it can.
const RELUCTANT: Tile = Tile::costing(100);
/// The warning comes with this many turns to spare.
#[cfg(feature = "window")]
const SHORE_MARGIN: u32 = 3;

impl RunView {
    pub(crate) fn way(&self) -> &Way {
        &self.rule_set()[self.player::<Effects>().way(Who::PLAYER, self.rule_set())]
    }

    /// Undiscovered cells are wall, and known traps are never entered.
    pub(crate) fn known_grid(&self, lava: Tile) -> Cow<'_, Grid> {
        let mut grid = match lava {
            Tile::GAP => Cow::Borrowed(&self.get::<Chart>().safe),
            _ => Cow::Owned(
                self.knowledge().ground.grid(Moves::Eight, |it| chart::tile(it, lava, self.rule_set())),
            ),
        };
        if grid.tile(self.player_at()).cost().is_none() {
            grid.to_mut().set(self.player_at(), Tile::FLOOR);
        }
        grid
    }

    /// The cells after the player's own on the way down to `goals`, round the monsters in view.
    fn way_down(&self, grid: &Grid, goals: &[Cell], round_monsters: bool) -> Option<Vec<Cell>> {
        let monsters: Vec<Cell> = self
            .sightings(false)
            .iter()
            .filter(|seen| round_monsters && (!seen.is_ally || seen.body.is_kept_from(Faculty::Stepping)))
            .map(|seen| seen.at)
            .collect();
        let mut field = Field::new();
        field.fill_with(grid, goals.iter().copied().map(Goal::at), Scan::new().avoid(&monsters));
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

    /// The first safe route: over lava only while levitation lasts, and only if `over_lava`.
    fn route(&self, goals: &[Cell], over_lava: bool) -> Result<Option<Vec<Cell>>, Refusal> {
        let aloft = self.levitation_left().is_some();
        let stranded = self.terrain(self.player_at()) == Terrain::Lava;
        let lava = [(Tile::FLOOR, aloft && over_lava), (Tile::GAP, true), (RELUCTANT, aloft && stranded)];
        let grids: Vec<_> =
            lava.into_iter().filter(|(_, allowed)| *allowed).map(|(tile, _)| self.known_grid(tile)).collect();
        let find = |round_monsters| {
            grids.iter().find_map(|grid| {
                self.way_down(grid, goals, round_monsters).filter(|path| self.is_survivable(path))
            })
        };
        match find(true) {
            None if find(false).is_some() => Err("A monster is in the way.".into()),
            path => Ok(path),
        }
    }

    /// The path that travelling to `to` will walk.
    #[cfg(feature = "window")]
    pub(crate) fn route_to(&self, to: Cell) -> Result<Vec<Cell>, Refusal> {
        match self.knowledge().terrain(to) {
            None => return Err("You have not seen that place.".into()),
            Some(_) if to == self.player_at() => return Err("You are already there.".into()),
            Some(Terrain::Wall) => return Err("That is a wall.".into()),
            Some(_) => {}
        }
        let path = self.route(&[to], true)?.filter(|path| path.last() == Some(&to));
        path.ok_or_else(|| "You know no safe way there.".into())
    }

    pub(crate) fn known_stairs(&self) -> Option<Cell> {
        self.knowledge()
            .ground
            .cells_of(Terrain::Stairs)
            .min_by_key(|stairs| stairs.steps_to(self.player_at()))
    }

    /// The undiscovered cells next to known ones, and the unvisited items.
    pub(crate) fn worth_exploring(&self) -> Vec<Cell> {
        let items = self.knowledge().items.iter().filter(|noted| noted.tempting && !self.is_hazard(noted.at));
        items.map(|noted| noted.at).chain(self.get::<Chart>().frontier.iter().copied()).collect()
    }

    pub(crate) fn explore_step(&self) -> Result<Direction, Refusal> {
        let goals = self.worth_exploring();
        let first =
            self.route(&goals, false)?.and_then(|path| Direction::between(self.player_at(), *path.first()?));
        first.ok_or_else(|| match self.known_stairs() {
            Some(_) => "There is nothing left that you can safely explore. The stairs await.".into(),
            None => "There is nothing left that you can safely explore.".into(),
        })
    }

    pub(crate) fn is_hazard(&self, cell: Cell) -> bool {
        let walker = &self.rule_set()[self.rule_set().game.player.moves.id];
        self.knowledge().terrain(cell).is_some_and(|terrain| walker.is_harmed_by(terrain))
    }

    fn levitation_left(&self) -> Option<u32> {
        let (effects, rules) = (self.player::<Effects>(), self.rule_set());
        let lifts = effects
            .each(rules)
            .filter(|it| it.moves.as_ref().is_some_and(|way| !rules[way.id].is_harmed_by(Terrain::Lava)));
        lifts.filter_map(|effect| effects.left(effect.name)).max()
    }

    fn is_burning(&self, cell: Cell) -> bool {
        self.is_hazard(cell) && self.knowledge().terrain(cell) == Some(Terrain::Lava)
    }

    /// Steps from `cell` to the nearest known place to land.
    fn steps_to_shore(&self, cell: Cell) -> u32 {
        if !self.is_burning(cell) {
            return 0;
        }
        let ground = &self.knowledge().ground;
        let grid = ground.grid(Moves::Eight, |terrain| {
            if terrain == Terrain::Lava {
                Tile::FLOOR
            } else if terrain == Terrain::Wall {
                Tile::WALL
            } else {
                Tile::GAP
            }
        });
        let banks = ground
            .cells_of(Terrain::Lava)
            .flat_map(Cell::neighbours)
            .filter(|&bank| !ground.at(bank).is_opaque() && !self.is_hazard(bank));
        let mut shore = Field::new();
        shore.fill(&grid, banks.map(Goal::at));
        shore.get(cell).map_or(u32::MAX / 2, |steps| (steps.to_hundredths() / 100) as u32)
    }

    /// Whether levitation outlasts every turn that ends over lava, and the way back from the last.
    pub(crate) fn is_survivable(&self, path: &[Cell]) -> bool {
        let left = self.levitation_left().unwrap_or(0);
        let (mut turns, mut at) = (0, self.player_at());
        for &next in path {
            let opening = self.knowledge().terrain(next) == Some(Terrain::ClosedDoor);
            turns += 1 + u32::from(opening);
            if (self.is_burning(next) && turns > left) || (opening && self.is_burning(at) && turns - 1 > left)
            {
                return false;
            }
            at = next;
        }
        !self.is_burning(at) || turns + self.steps_to_shore(at) - 1 <= left
    }

    /// Why a step that way should be asked about first, if lava is the reason.
    pub(crate) fn lava_peril(&self, direction: Direction) -> Option<&'static str> {
        let (from, to) = (self.player_at(), self.player_at() + direction.step());
        let attack = self.get::<Crowd>().at(to).is_some();
        let burning = self.terrain(to) == Terrain::Lava
            && self.rule_set()[self.rule_set().game.player.moves.id].is_harmed_by(Terrain::Lava);
        let escaping = || self.steps_to_shore(to) < self.steps_to_shore(from);
        (burning
            && !attack
            && (self.levitation_left().is_none() || !self.is_survivable(&[to]))
            && !escaping())
        .then(|| match self.levitation_left() {
            Some(_) => "You would not get back to shore before you fall.",
            None => "That is lava.",
        })
    }

    /// What to ask before a step by hand, if it is allowed but would hurt.
    #[cfg(feature = "window")]
    pub(crate) fn peril(&self, direction: Direction) -> Option<&'static str> {
        let Ok(super::intent::Move::Step(to)) = self.resolve(super::Action::Plunge(direction)) else {
            return None;
        };
        let trap = self.terrain(to) == Terrain::Trap && self.way().is_harmed_by(Terrain::Trap);
        self.lava_peril(direction).or(trap.then_some("That is a spike trap."))
    }

    /// While levitating over lava, a warning once the time left is little more than the way back.
    #[cfg(feature = "window")]
    pub(crate) fn shore_warning(&self) -> Option<String> {
        let (left, steps) = (self.levitation_left()?, self.steps_to_shore(self.player_at()));
        (steps > 0 && left < steps + SHORE_MARGIN)
            .then(|| format!("Make for the shore! It is {steps} away, and you fall in {left}."))
    }
}
