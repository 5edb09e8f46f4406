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
    charted: Option<Area>,
) -> Result<Vec<Explanation>, Refusal> {
    let subjects = monsters.iter().map(|&id| (id, Explanation::default())).collect();
    game.view.world.insert_resource(Inquiry { subjects, charted });
    let played = game.act(action);
    let inquiry = std::mem::take(&mut *game.view.world.resource_mut::<Inquiry>());
    played.map(|()| inquiry.subjects.into_values().collect())
}
