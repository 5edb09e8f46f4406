//! What the overlay shows. It is worked out on a copy of the run, so looking changes nothing, and
//! the steps that it predicts come from the code that really takes them.

use super::{Account, Lookahead, Scope, act_measured};
use crate::attractors::{Listing, catalogue};
use crate::field::{Area, Cell};
use crate::game::Game;
use crate::player::{Action, sighting};
use crate::rules::Rules;
use crate::steering::Heatmap;
use crate::world::CreatureId;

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

/// The next step of each monster in `area`.
pub(crate) fn next_steps(lookahead: &mut Lookahead, game: &Game, area: Area) -> Vec<(Cell, Cell)> {
    let copy = lookahead.fork(game, Scope::Around(area, None));
    // A finished run has no next turn, and then nobody moves.
    let _ = copy.act(Action::Wait);
    let steps = sighting::sightings_in(game.view(), area, true)
        .into_iter()
        .filter_map(|it| Some((it.at, sighting::sighting(copy.view(), it.id)?.at)));
    steps.filter(|(from, to)| from != to).collect()
}

impl Forecast {
    /// One monster's next turn, its sum over `area`, and its path.
    pub fn of(lookahead: &mut Lookahead, game: &Game, id: CreatureId, area: Area) -> Forecast {
        let copy = lookahead.fork(game, Scope::Around(area, Some(id)));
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
}

/// The name of the state that the monster would be in after the player had waited.
pub(crate) fn next_state(lookahead: &mut Lookahead, game: &Game, id: CreatureId) -> Option<String> {
    let at = sighting::sighting(game.view(), id)?.at;
    let copy = lookahead.fork(game, Scope::Around(Area::around(at, 0), Some(id)));
    copy.act(Action::Wait).ok()?;
    sighting::sighting(copy.view(), id).map(|seen| seen.state.name.clone())
}

/// The sum that the monster would have over `area` if it were held in this state.
pub(crate) fn sum_in_state(
    lookahead: &mut Lookahead,
    game: &Game,
    id: CreatureId,
    state: &str,
    area: Area,
) -> Option<Heatmap> {
    let at = sighting::sighting(game.view(), id)?.at;
    let copy = lookahead.fork(game, Scope::Around(area, Some(id)));
    copy.edit(&crate::populate::Edit::Force(Some(state.into())), at).ok()?;
    Some(act_measured(copy, Action::Wait, Some(id), Some(area)).ok()??.heat)
}

/// The steps that the monster would take under other rules.
pub(crate) fn path_under(
    lookahead: &mut Lookahead,
    rules: &Rules,
    game: &Game,
    id: CreatureId,
    area: Area,
) -> Vec<(Cell, Cell)> {
    let copy = lookahead.fork(game, Scope::Around(area, Some(id)));
    copy.reload(rules).map(|()| path(game, copy, id)).unwrap_or_default()
}

/// From where the monster stands in `game`, as `copy` plays on.
fn path(game: &Game, copy: &mut Game, id: CreatureId) -> Vec<(Cell, Cell)> {
    let place = |game: &Game| sighting::sighting(game.view(), id).map(|it| it.at);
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
    let (run, world) = (game.view(), game.view().situation());
    let nearest = sighting::sightings(run, true).into_iter().take(OWNERS_ASKED);
    catalogue(&run.world, &Vec::from_iter(nearest.filter_map(|seen| world.monster(seen.id))))
}
