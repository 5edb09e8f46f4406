//! The harm that the player knows of, and how long levitation keeps it off.

use super::{Direction, RunView};
use crate::dungeon::{Terrain, TerrainId};
use crate::field::{Cell, Field, Goal, Moves, Tile};
use crate::rules::Way;
use crate::world::{Crowd, Effects};

/// The warning comes with this many turns to spare.
#[cfg(feature = "window")]
const SHORE_MARGIN: u32 = 3;

impl RunView {
    /// The player's way, whatever effects may say.
    pub(super) fn walker(&self) -> &Way {
        &self.rule_set()[self.rule_set().game.player.moves.id]
    }

    pub(crate) fn is_hazard(&self, cell: Cell) -> bool {
        self.knowledge().has_harm(cell)
            || self.knowledge().terrain_id(cell).is_some_and(|it| self.walker().is_harmed_by(it))
    }

    /// Whether the player could stay there only while aloft, as over lava.
    pub(crate) fn is_deadly(&self, cell: Cell) -> bool {
        self.knowledge().terrain_id(cell).is_some_and(|terrain| self.walker().perishes_in(terrain))
    }

    /// What the player would call the harm that is known there.
    #[cfg(feature = "window")]
    pub(crate) fn hazard_name(&self, cell: Cell) -> String {
        let rules = self.rule_set();
        let layer = self.layers().thick_at(cell, self.way().harmed_by, rules).next();
        match layer.filter(|_| !self.is_deadly(cell)) {
            Some(layer) => rules[layer].title(),
            None => rules[self.knowledge().ground.id(cell)].noun(),
        }
    }

    pub(super) fn levitation_left(&self) -> Option<u32> {
        let (effects, rules) = (self.player::<Effects>(), self.rule_set());
        let lifts = |way: &Way| {
            rules.terrains().any(|(id, _)| self.walker().perishes_in(id) && !way.is_harmed_by(id))
        };
        let lifting =
            effects.each(rules).filter(|it| it.moves.as_ref().is_some_and(|way| lifts(&rules[way.id])));
        lifting.filter_map(|effect| effects.left(effect.name)).max()
    }

    /// Steps from `cell` to the nearest known place to land.
    fn steps_to_shore(&self, cell: Cell) -> u32 {
        if !self.is_deadly(cell) {
            return 0;
        }
        let (ground, is_deadly) =
            (&self.knowledge().ground, |terrain: TerrainId| self.walker().perishes_in(terrain));
        let grid = ground.grid(Moves::Eight, |terrain| match ground.traits.of(terrain).like {
            Terrain::Wall => Tile::WALL,
            _ if is_deadly(terrain) => Tile::FLOOR,
            _ => Tile::GAP,
        });
        let is_bank = |&cell: &Cell| {
            !ground.at(cell).is_solid() && !self.rule_set()[ground.id(cell)].obstacle && !self.is_hazard(cell)
        };
        let mut shore = Field::new();
        shore.fill(
            &grid,
            ground.cells_where(is_deadly).flat_map(Cell::neighbours).filter(is_bank).map(Goal::at),
        );
        shore.get(cell).map_or(u32::MAX / 2, |steps| (steps.to_hundredths() / 100) as u32)
    }

    /// Whether levitation outlasts every turn that ends over deadly terrain, and the way back from the last.
    pub(crate) fn is_survivable(&self, path: &[Cell]) -> bool {
        let left = self.levitation_left().unwrap_or(0);
        let (mut turns, mut at) = (0, self.player_at());
        for &next in path {
            let opening = self.knowledge().terrain(next) == Some(Terrain::ClosedDoor);
            turns += 1 + u32::from(opening);
            if (self.is_deadly(next) && turns > left) || (opening && self.is_deadly(at) && turns - 1 > left) {
                return false;
            }
            at = next;
        }
        !self.is_deadly(at) || turns + self.steps_to_shore(at) - 1 <= left
    }

    /// Why a step that way must be meant, if it leads into deadly terrain.
    pub(crate) fn deadly_peril(&self, direction: Direction) -> Option<String> {
        let (from, to) = (self.player_at(), self.player_at() + direction.step());
        let (terrain, attack) = (self.ground().id(to), self.get::<Crowd>().at(to).is_some());
        let aloft = self.levitation_left().is_some() && !self.way().is_harmed_by(terrain);
        let escaping = || self.steps_to_shore(to) < self.steps_to_shore(from);
        let perilous = self.walker().perishes_in(terrain) && !attack && !(aloft && self.is_survivable(&[to]));
        (perilous && !escaping()).then(|| match aloft {
            true => "You would not get back to shore before you fall.".into(),
            false => format!("That is {}.", self.rule_set()[terrain].noun()),
        })
    }

    /// What to ask before a step by hand, if it is allowed but would hurt. One who is in a fire is
    /// not asked about the next cell of it.
    #[cfg(feature = "window")]
    pub(crate) fn peril(&self, direction: Direction) -> Option<String> {
        let Ok(super::Move::Step(to)) = self.resolve(super::Action::Plunge(direction)) else { return None };
        let (terrain, knowledge) = (self.ground().id(to), self.knowledge());
        let underfoot =
            self.way().is_harmed_by(terrain) && !self.is_deadly(to) && !self.rule_set()[terrain].obstacle;
        let in_the_air = knowledge.has_harm(to) && !knowledge.has_harm(self.player_at());
        self.deadly_peril(direction)
            .or((underfoot || in_the_air).then(|| format!("That is {}.", self.hazard_name(to))))
    }

    /// While aloft over deadly terrain, a warning once the time left is little more than the way back.
    #[cfg(feature = "window")]
    pub(crate) fn shore_warning(&self) -> Option<String> {
        let (left, steps) = (self.levitation_left()?, self.steps_to_shore(self.player_at()));
        (steps > 0 && left < steps + SHORE_MARGIN)
            .then(|| format!("Make for the shore! It is {steps} away, and you fall in {left}."))
    }
}
