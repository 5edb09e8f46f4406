//! The weight vector: what a monster wants now, and how much.

use bevy::prelude::*;

use super::state::ACT;
use super::{Inquiry, Mind};
use crate::attractors::{Reader, WayGrids, want_for};
use crate::dungeon::{Ground, mix};
use crate::rules::{RuleSet, State};
use crate::steering::{Agent, MapRequests, Weights};
use crate::world::{ActiveRules, BodyReadOnly, Clock, Phase, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, aim_wants.in_set(Phase::Aim));
}

/// A state's wants, in order, without those that weigh nothing. A weight that varies is drawn by
/// the map's name, so a greedy monster is greedy in every state.
pub(crate) fn weights_in(state: &State, quirk: u64, rules: &RuleSet) -> Weights {
    let wants = state.wants.iter().zip(0..).filter_map(|(rule, number)| {
        let weight = rule.weight.pick(|| mix(quirk, &rule.map.name.to_lowercase(), 0));
        let want = want_for(rule.map.id, number)
            .weighing(weight.to_f64())
            .fleeing_by(rule.flee.unwrap_or_default().0);
        let want = want.urgent(want.attracts() && rules[rule.map.id].is_creature());
        (weight.0 != 0).then(|| rule.range.map_or(want, |range| want.within(range.0)))
    });
    Weights::new(wants)
}

/// Points each want at its monster's own map, such as that to its lair, and says how the monster moves.
fn aim_wants(
    rules: Res<ActiveRules>,
    clock: Res<Clock>,
    ground: Res<Ground>,
    grids: Res<WayGrids>,
    inquiry: Res<Inquiry>,
    mut requests: MapRequests,
    mut monsters: Query<(BodyReadOnly, &Mind, &mut Weights, &mut Agent)>,
) {
    for (body, mind, mut weights, mut agent) in &mut monsters {
        let Some(reader) = Reader::of(&body, &rules, clock.turn, ground.area()) else { continue };
        (agent.grid, agent.steps, agent.order) =
            (grids.of(reader.way), (mind.energy / ACT) as u32, body.who.id.0);
        weights.iter_mut().for_each(|want| *want = reader.aim(*want));
        if inquiry.charted.is_some() && inquiry.subjects.contains_key(&body.who.id) {
            weights.iter().for_each(|want| requests.ask_everywhere(want, agent.grid));
        }
    }
}
