//! What only the window does with a run: the horde, the sandbox, and copies to look into.

use super::Game;
use crate::field::Cell;
use crate::player::Refusal;
use crate::populate::{Edit, horde};
use crate::rules::Rules;
use crate::snapshot::Snapshot;
use crate::world::Invulnerable;

impl Game {
    pub(crate) fn horde(rules: &Rules, seed: u64) -> Game {
        Game::at(rules, horde(rules, seed))
    }

    /// The player knows the whole level, and loses no health.
    pub(crate) fn make_sandbox(&mut self) {
        let mut snapshot = Snapshot { invulnerable: Invulnerable(true), ..self.snapshot() };
        snapshot.knowledge.learn_all(&snapshot.ground);
        self.enter(self.rules().clone(), snapshot);
    }

    pub(crate) fn edit(&mut self, edit: &Edit, at: Cell) -> Result<(), Refusal> {
        let mut snapshot = self.snapshot();
        snapshot.edit(edit, at, self.view.rule_set())?;
        snapshot.knowledge.learn_all(&snapshot.ground);
        self.enter(self.rules().clone(), snapshot);
        Ok(())
    }

    /// Makes `spare` a copy of this run, to try things on.
    #[cfg(test)]
    pub(crate) fn copy_into<'a>(&self, spare: &'a mut Option<Game>) -> &'a mut Game {
        Game::reusing(spare, self.rules(), self.snapshot())
    }
}
