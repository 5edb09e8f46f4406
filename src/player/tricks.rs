//! Which family of trick an action belongs to.

use super::{Action, RunView, fight, sighting};
use crate::rules::{Ploy, Trick};

/// What a boon does by itself belongs to none.
pub(crate) fn trick_in(run: &RunView, action: &Action) -> Option<Trick> {
    let rules = run.rule_set();
    let of_item = |name: &str| rules[rules.item_named(name).ok()?].trick;
    let of_terrain = |cell| rules[run.knowledge().terrain_id(cell)?].trick;
    match action {
        Action::Shove(_) => rules.trick_covering(Ploy::Shove),
        // A stone at a gong is the gong's trick.
        Action::Throw(name, aim) => of_terrain(*aim).or_else(|| of_item(name)),
        // To eat it is no trick.
        Action::Use(name) if rules.is_bait(rules.item_named(name).ok()?) => None,
        Action::Use(name) => of_item(name),
        Action::Strike(way) => {
            let target = run.creature(fight::in_reach(run, *way)?)?;
            target.is_asleep().then(|| rules.trick_covering(Ploy::Ambush))?
        }
        Action::Move(way) | Action::Plunge(way) => {
            let to = run.player_at() + way.step();
            let has_captive = |cell| sighting::sighting_at(run, cell).is_some_and(|it| it.is_captive());
            if to.neighbours().into_iter().any(has_captive) {
                rules.trick_covering(Ploy::Rescue)
            } else {
                of_terrain(to)
            }
        }
        _ => None,
    }
}
