//! What the overlay shows. It is worked out on a copy of the run, so looking changes nothing, and
//! the steps that it predicts come from the code that really takes them.

use super::{Action, Game};
use crate::attractors::Heat;
use crate::field::{Cell, Coefficient};
use crate::rules::MapId;
use crate::world::{Crowd, Position};

pub(crate) struct Forecast {
    /// `None` if no monster here has such a map.
    pub heat: Option<Heat>,
    /// Where each monster that would move would go, if the player waited.
    pub steps: Vec<(Cell, Cell)>,
}

/// Keeps the copy between turns, because building a schedule costs more than filling a level.
#[derive(Default)]
pub(crate) struct Forecaster(Option<Game>);

impl Forecaster {
    pub fn forecast(&mut self, game: &Game, map: MapId, flee: Option<Coefficient>) -> Forecast {
        let copy = game.copy_into(&mut self.0);
        let heat = Heat::chart(&mut copy.world, map, flee);
        let before: Vec<_> =
            copy.get::<Crowd>().monsters().map(|entity| (entity, copy.part::<Position>(entity).0)).collect();
        // A finished run has no next turn, and then nobody moves.
        let _ = copy.act(Action::Wait);
        let steps = before
            .into_iter()
            .filter_map(|(entity, from)| Some((from, copy.world.get::<Position>(entity)?.0)));
        Forecast { heat, steps: steps.filter(|(from, to)| from != to).collect() }
    }
}
