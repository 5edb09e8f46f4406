//! Playing a turn with some monsters asked for their reasons.

use crate::field::Area;
use crate::game::Game;
use crate::mind::{Explanation, Inquiry};
use crate::player::{Action, Refusal};
use crate::world::CreatureId;

/// Returns the reasons of these monsters, in order of id.
pub(crate) fn act_explained(
    game: &mut Game,
    action: Action,
    monsters: &[CreatureId],
) -> Result<Vec<Explanation>, Refusal> {
    inquire(game, action, monsters, Inquiry::default())
}

/// The same for one monster, with the values behind its conditions, and its sum over `charted`.
pub(crate) fn act_measured(
    game: &mut Game,
    action: Action,
    monster: Option<CreatureId>,
    charted: Option<Area>,
) -> Result<Option<Explanation>, Refusal> {
    let inquiry = Inquiry { charted, measures: true, ..Inquiry::default() };
    inquire(game, action, monster.as_slice(), inquiry).map(|mut all| all.pop())
}

/// Returns the monster's sum over `area`, if it came to act in this turn.
#[cfg(feature = "window")]
pub(super) fn act_charted(
    game: &mut Game,
    action: Action,
    monster: Option<CreatureId>,
    area: Area,
) -> Result<Option<crate::steering::Heatmap>, Refusal> {
    let inquiry = Inquiry { charted: monster.map(|_| area), ..Inquiry::default() };
    let explanation = inquire(game, action, monster.as_slice(), inquiry)?.pop();
    Ok(explanation.filter(|it| !it.decisions.is_empty()).map(|it| it.heat))
}

fn inquire(
    game: &mut Game,
    action: Action,
    monsters: &[CreatureId],
    inquiry: Inquiry,
) -> Result<Vec<Explanation>, Refusal> {
    let subjects = monsters.iter().map(|&id| (id, Explanation::default())).collect();
    let inquiry = game.act_under_inquiry(action, Inquiry { subjects, ..inquiry })?;
    Ok(inquiry.subjects.into_values().collect())
}
