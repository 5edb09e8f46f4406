//! What only the window does with a run: the horde, the sandbox, and copies to look into.

use bevy::prelude::In;

use super::{Area, Game};
use crate::Action;
use crate::attractors::Listing;
use crate::field::Cell;
use crate::player::{OnShow, Plan, Refusal, deeds};
use crate::populate::{Edit, horde};
use crate::rules::Rules;
use crate::snapshot::Snapshot;
use crate::steering::Heatmap;
use crate::world::{Event, Events, Invulnerable, Stage};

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

    /// For a level with no player. Whoever watches sees all of it.
    pub(crate) fn put_on_show(&mut self, marks: OnShow) {
        self.view.world.insert_resource(marks);
    }

    pub(crate) fn edit(&mut self, edit: &Edit, at: Cell) -> Result<(), Refusal> {
        let mut snapshot = self.snapshot();
        snapshot.edit(edit, at, self.view.rule_set())?;
        snapshot.knowledge.learn_all(&snapshot.ground);
        self.enter(self.rules().clone(), snapshot);
        Ok(())
    }

    /// For a recorded turn that is shown and not played.
    pub(crate) fn show_events(&mut self, events: Vec<Event>) {
        self.view.world.insert_resource(Events(events));
    }

    /// Does only the player's part of a turn, so call it on a copy.
    pub(crate) fn act_alone(&mut self, action: Action) -> Result<(), Refusal> {
        if let Plan::Turn(work) = deeds::plan(&self.view, action)? {
            let run =
                |In(work): In<Box<dyn FnOnce(&mut Stage) + Send + Sync>>, mut stage: Stage| work(&mut stage);
            self.view.world.run_system_cached_with(run, work).expect("a game has all of the stage");
        }
        Ok(())
    }

    /// Fills the map all over, so call it on a copy.
    pub(crate) fn chart(&mut self, listing: &Listing, area: Area) -> Heatmap {
        listing.chart(&mut self.view.world, area)
    }

    #[cfg(test)]
    pub(crate) fn world_mut(&mut self) -> &mut bevy::prelude::World {
        &mut self.view.world
    }
}
