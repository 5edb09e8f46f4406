//! Playing a turn with some monsters asked for their reasons.

use crate::field::Area;
use crate::game::Game;
use crate::mind::{Explanation, Inquiry};
use crate::player::{Action, Refusal};
use crate::world::ActorId;

/// Returns the reasons of these monsters, in order of id.
pub(crate) fn act_explained(
    game: &mut Game,
    action: Action,
    monsters: &[ActorId],
) -> Result<Vec<Explanation>, Refusal> {
    inquire(game, action, monsters, Inquiry::default())
}

/// The same for one monster, with the values behind its conditions, and its sum over `charted`.
pub(crate) fn act_measured(
    game: &mut Game,
    action: Action,
    monster: Option<ActorId>,
    charted: Option<Area>,
) -> Result<Option<Explanation>, Refusal> {
    let inquiry = Inquiry { charted, measures: true, ..Inquiry::default() };
    inquire(game, action, monster.as_slice(), inquiry).map(|mut all| all.pop())
}

fn inquire(
    game: &mut Game,
    action: Action,
    monsters: &[ActorId],
    inquiry: Inquiry,
) -> Result<Vec<Explanation>, Refusal> {
    let subjects = monsters.iter().map(|&id| (id, Explanation::default())).collect();
    game.view.world.insert_resource(Inquiry { subjects, ..inquiry });
    let played = game.act(action);
    let inquiry = std::mem::take(&mut *game.view.world.resource_mut::<Inquiry>());
    played.map(|()| inquiry.subjects.into_values().collect())
}
