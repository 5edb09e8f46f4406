//! Gold, by ways that the player cannot see. It keeps the timid from pacing at the edge of sight.

use bevy::prelude::*;

use super::{Attraction, Attractor, Plan, plan};
use crate::rules::Builtin;
use crate::world::{ActiveRules, Floor, Phase, Sight, Turn};

pub(super) fn plugin(app: &mut App) {
    let changed = resource_changed::<Floor>.or_eager(resource_changed::<Sight>);
    app.add_systems(Turn, find_unwatched_gold.run_if(changed).in_set(Phase::Goals));
}

pub(crate) struct UnwatchedGold;

impl Attraction for UnwatchedGold {
    const MAP: Builtin = Builtin::UnwatchedGold;
}

fn find_unwatched_gold(
    rules: Res<ActiveRules>,
    floor: Res<Floor>,
    sight: Res<Sight>,
    mut attractor: ResMut<Attractor<UnwatchedGold>>,
) {
    let gold = plan::item_goals(&floor, &rules, &rules[UnwatchedGold::MAP.id()].items);
    let mut plan = Plan::to_goals(gold.filter(|goal| !sight.player_sees(goal.cell)));
    if !plan.goals.is_empty() {
        plan.avoided = sight.cells().collect();
    }
    attractor.adopt(plan);
}
