//! Gold, by ways that the player cannot see. It keeps the timid from pacing at the edge of sight.

use bevy::prelude::*;

use super::{Attraction, goals};
use crate::rules::Builtin;
use crate::steering::{Attractor, Goals};
use crate::world::{ActiveRules, Floor, Phase, Sight, Turn};

pub(super) struct UnwatchedGold;

impl Attraction for UnwatchedGold {
    fn plugin(app: &mut App) {
        let changed = resource_changed::<Floor>.or_eager(resource_changed::<Sight>);
        app.add_systems(
            Turn,
            find_unwatched_gold.run_if(super::goals::are_due.and_then(changed)).in_set(Phase::Goals),
        );
    }
}

fn find_unwatched_gold(
    rules: Res<ActiveRules>,
    floor: Res<Floor>,
    sight: Res<Sight>,
    mut attractor: ResMut<Attractor<UnwatchedGold>>,
) {
    let gold = goals::item_goals(&floor, &rules, &rules[Builtin::UnwatchedGold.id()].items);
    let unwatched: Vec<_> = gold.filter(|goal| !sight.player_sees(goal.cell)).collect();
    // With no gold, the map need not go stale at each step of the player's.
    let goals =
        if unwatched.is_empty() { Goals::default() } else { Goals::new(unwatched).avoiding(sight.cells()) };
    attractor.set_goals(goals);
}
