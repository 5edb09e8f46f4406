//! What the overlay shows. It is worked out on a copy of the run, so looking changes nothing, and
//! the steps that it predicts come from the code that really takes them.

use super::nearby::round_about;
use super::{Account, act_measured};
use crate::attractors::{Listing, Reader, catalogue};
use crate::field::{Area, Cell};
use crate::game::Game;
use crate::player::Action;
use crate::rules::Rules;
use crate::snapshot::Snapshot;
use crate::steering::Heatmap;
use crate::world::{ActorId, Invulnerable};

/// How far ahead a monster's path is played out.
const PATH_TURNS: u32 = 16;
/// It is cut short where it would take more acts than this.
const PATH_ACTS: usize = 20_000;
/// Enough to find the nearest few maps of each kind that has owners.
const OWNERS_ASKED: usize = 40;

/// What would come of the player waiting.
#[derive(Default)]
pub(crate) struct Forecast {
    /// Each from one cell to the next.
    pub steps: Vec<(Cell, Cell)>,
    /// The steps that the monster would take under other rules.
    pub ghost: Vec<(Cell, Cell)>,
    pub heat: Heatmap,
    pub account: Option<Account>,
}

/// Keeps the copy between turns, because building a schedule costs more than filling a level.
#[derive(Default)]
pub(crate) struct Forecaster(Option<Game>);

impl Forecaster {
    /// Its maps' goals are as the last turn left them, and not as they were when it began.
    /// Of a large level it has only the monsters that bear on `area`, or on `subject`.
    pub fn copy(&mut self, game: &Game, area: Area, subject: Option<ActorId>) -> &mut Game {
        let snapshot =
            Snapshot { invulnerable: Invulnerable(true), ..round_about(game.view(), area, subject) };
        Game::reusing(&mut self.0, game.rules(), snapshot)
    }

    /// The next step of each monster in `area`.
    pub fn steps(&mut self, game: &Game, area: Area) -> Vec<(Cell, Cell)> {
        let copy = self.copy(game, area, None);
        // A finished run has no next turn, and then nobody moves.
        let _ = copy.act(Action::Wait);
        let steps = game
            .view()
            .sightings_in(area, true)
            .into_iter()
            .filter_map(|it| Some((it.at, copy.view().sighting(it.id)?.at)));
        steps.filter(|(from, to)| from != to).collect()
    }

    /// One monster's next turn, its sum over `area`, and its path.
    pub fn monster(&mut self, game: &Game, id: ActorId, area: Area) -> Forecast {
        let copy = self.copy(game, area, Some(id));
        let Ok(Some(explanation)) = act_measured(copy, Action::Wait, Some(id), Some(area)) else {
            return Forecast::default();
        };
        Forecast {
            steps: path(game, copy, id),
            ghost: Vec::new(),
            account: Account::of(id, &explanation, game.view().rule_set()),
            heat: explanation.heat,
        }
    }

    pub fn path_under(&mut self, rules: &Rules, game: &Game, id: ActorId, area: Area) -> Vec<(Cell, Cell)> {
        let copy = self.copy(game, area, Some(id));
        copy.reload(rules).map(|()| path(game, copy, id)).unwrap_or_default()
    }
}

/// From where the monster stands in `game`, as `copy` plays on.
fn path(game: &Game, copy: &mut Game, id: ActorId) -> Vec<(Cell, Cell)> {
    let place = |game: &Game| game.view().sighting(id).map(|it| it.at);
    let mut path: Vec<Cell> = place(game).into_iter().chain(place(copy)).collect();
    let turns = PATH_TURNS.min((PATH_ACTS / copy.view().monster_count().max(1)) as u32);
    while copy.turn() < game.turn() + turns && copy.act(Action::Wait).is_ok() {
        path.extend(place(copy));
    }
    path.dedup();
    path.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// Every map that there is to look at.
pub(crate) fn list_maps(game: &Game) -> Vec<Listing> {
    let monsters = game.view().sightings(true);
    let world = game.view().situation();
    let reader = |id| Reader::new(world.being(id)?, &world);
    let readers: Vec<_> = monsters.iter().take(OWNERS_ASKED).filter_map(|it| reader(it.id)).collect();
    catalogue(&game.view.world, &readers)
}

/// It fills the map all over, so give it a [copy](Forecaster::copy).
pub(crate) fn chart_map(copy: &mut Game, listing: &Listing, area: Area) -> Heatmap {
    listing.chart(&mut copy.view.world, area)
}
