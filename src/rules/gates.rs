//! Gates: terrain that bars the way until a signal opens it, or until the right creature runs into it.

use super::{Outcome, RuleSet};
use crate::dungeon::{Ground, Level, TerrainId, check_piece, walk_from};
use crate::field::Cell;
use crate::files::Problem;

/// The monsters behind gates that are asked where they could walk. Each costs a fill of the level.
const MOST_PENS: usize = 8;

impl RuleSet {
    pub fn is_gate(&self, terrain: TerrainId) -> bool {
        self.is_lock(terrain) || self.signals_that_open(terrain).next().is_some()
    }

    /// Whether it opens for some who run into it, and not for others.
    pub fn is_lock(&self, terrain: TerrainId) -> bool {
        let opens_for_some = |it: &Outcome| matches!(it, Outcome::If(_, then) if self.open_the_way(then));
        self[terrain].obstacle && self[terrain].on_enter.iter().any(opens_for_some)
    }

    pub fn signals_that_open(&self, terrain: TerrainId) -> impl Iterator<Item = &str> {
        let is_shut = !self.traits.of(terrain).firm;
        let opening =
            self[terrain].answers.0.iter().filter(move |(_, then)| is_shut && self.open_the_way(then));
        opening.map(|(signal, _)| signal.as_str())
    }

    /// Whether these outcomes can turn their cell into firm ground.
    pub fn open_the_way(&self, outcomes: &[Outcome]) -> bool {
        let mut own = outcomes.iter().flat_map(Outcome::on_target);
        own.any(|it| matches!(it, Outcome::ChangeTerrain(new) if self.traits.of(new.id).firm))
    }

    /// Whether `piece` can be built into a level.
    pub fn check_piece(&self, piece: &Level) -> Result<(), Problem> {
        let monsters = Vec::from_iter(
            piece.markers.iter().filter(|(_, it)| self.kind_marked(it).is_some()).map(|it| it.0),
        );
        check_piece(piece, |way_in| self.with_gates_opened(&piece.ground, way_in, &monsters))
    }

    /// The ground as one who starts at `from` could leave it. A lever behind its own gate opens nothing,
    /// unless one of the `monsters` can walk to it.
    /// A key is taken to be had somewhere, and so is a monster or an item that raises a signal.
    pub fn with_gates_opened(&self, ground: &Ground, from: Cell, monsters: &[Cell]) -> Ground {
        let mut ground = ground.clone();
        let is_gate = Vec::from_iter(self.terrains().map(|(id, _)| self.is_gate(id)));
        let mut gates = Vec::from_iter(ground.cells_where(|id| is_gate[usize::from(id.0)]));
        while !gates.is_empty() {
            let walk = walk_from(&ground, from);
            let is_at_hand = |cell: Cell| ground.beside(cell).any(|near| walk.get(near).is_some());
            let pens = Vec::from_iter(
                monsters
                    .iter()
                    .filter(|&&at| walk.get(at).is_none())
                    .take(MOST_PENS)
                    .map(|&at| walk_from(&ground, at)),
            );
            let is_in_a_pen = |cell: Cell| pens.iter().any(|pen| pen.get(cell).is_some());
            let mut within_reach = self.outcomes_of_creatures_and_items();
            for terrain in ground.present() {
                if ground.cells_of(terrain).any(|cell| is_at_hand(cell) || is_in_a_pen(cell)) {
                    let def = &self[terrain];
                    within_reach.extend(def.on_enter.iter().chain(&def.each_turn));
                    within_reach.extend(def.reactions.iter().flat_map(|it| &it.then));
                    within_reach.extend(def.answers.0.iter().flat_map(|(_, then)| then));
                }
            }
            let is_raised = |signal: &str| within_reach.iter().any(|it| it.raises(signal));
            let opens = |gate: &mut Cell| {
                let terrain = ground.id(*gate);
                (self.is_lock(terrain) && is_at_hand(*gate)) || self.signals_that_open(terrain).any(is_raised)
            };
            let opened = Vec::from_iter(gates.extract_if(.., opens));
            if opened.is_empty() {
                break;
            }
            for gate in opened {
                ground.lay(gate, TerrainId::FLOOR);
            }
        }
        ground
    }

    fn outcomes_of_creatures_and_items(&self) -> Vec<&Outcome> {
        let mut all = Vec::new();
        for kind in &self.kinds {
            all.extend(kind.on_hit.iter().chain(&kind.on_hurt).chain(&kind.on_death));
            all.extend(kind.abilities.iter().flat_map(|ability| &ability.outcomes));
            all.extend(kind.states.iter().flat_map(|state| &state.exits).flat_map(|exit| &exit.then));
        }
        for effect in &self.effects {
            all.extend(effect.each_turn.iter().chain(&effect.on_end));
            all.extend(effect.on.0.iter().flat_map(|(_, then)| then));
        }
        for item in &self.items {
            all.extend(item.consumed.iter().chain(&item.thrown.on_hit));
        }
        all
    }
}
