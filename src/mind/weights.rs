//! The weight vector: what a monster wants now, and how much.

use bevy::ecs::query::QueryItem;
use bevy::prelude::*;

use super::state::ACT;
use super::{Inquiry, Mind};
use crate::attractors::{MapWant, Mark, Reader, WayGrids, want_for};
use crate::dungeon::mix;
use crate::rules::{RuleSet, State, WantRule};
use crate::steering::{Agent, MapRequests, Want, Weights};
use crate::world::{
    Being, BodyReadOnly, Effects, Onlooker, Phase, Resting, Round, Situation, Turn, for_each_of,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, aim_wants.in_set(Phase::Aim));
}

/// A state's wants in order, as its effects have scaled them, after any that they add. A weight that
/// varies is drawn by the map's name, so a greedy monster is greedy in every state.
pub(crate) fn weights_in(state: &State, quirk: u64, effects: &Effects, rules: &RuleSet) -> Weights {
    let weight = |rule: &WantRule| rule.weight.pick(|| mix(quirk, &rule.map.name.to_lowercase(), 0)).to_f64();
    let scale = |rule: &WantRule| -> f64 {
        let scales = effects.each(rules).flat_map(|effect| &effect.scales.0);
        scales
            .filter(|(map, _)| map.id.is_none_or(|id| id == rule.map.id))
            .map(|(_, factor)| factor.to_f64())
            .product()
    };
    let added = effects
        .each(rules)
        .rev()
        .flat_map(|effect| &effect.wants)
        .map(|rule| want(rule, weight(rule), u8::MAX, rules));
    let own = state
        .wants
        .iter()
        .zip(0..)
        .map(|(rule, number)| want(rule, weight(rule) * scale(rule), number, rules));
    let rewritten = effects.each(rules).any(|effect| effect.writes_on_wants());
    let wants = added.filter(|_| !state.is_asleep()).chain(own).filter(|want| want.weight() != 0.0);
    let mut weights =
        Weights::new(wants.take(Weights::MOST).map(|want| want.marked(Mark::Rewritten, rewritten)));
    weights.shrink_to_fit();
    weights
}

fn want(rule: &WantRule, weight: f64, number: u8, rules: &RuleSet) -> Want {
    let mut want =
        want_for(rule.map.id, number).weighing(weight).fleeing_by(rule.flee.unwrap_or_default().coefficient);
    want =
        want.urgent(want.attracts() && rules[rule.map.id].is_creature()).marked(Mark::Passive, rule.passive);
    want = rule.range.map_or(want, |range| want.within(range.0));
    want = rule.near.map_or(want, |near| want.near_enough(near.0));
    if rule.limit { want.as_limit() } else { want }
}

type Aiming = (BodyReadOnly, &'static Mind, &'static mut Weights, &'static mut Agent);

/// Points each want at its monster's own map, such as that to its lair, and says how the monster moves.
fn aim_wants(
    onlooker: Onlooker,
    grids: Res<WayGrids>,
    round: Res<Round>,
    inquiry: Res<Inquiry>,
    mut requests: MapRequests,
    mut alert: Query<Aiming, Without<Resting>>,
    resting: Query<Aiming, With<Resting>>,
) {
    let world = onlooker.situation();
    for_each_of(alert.reborrow(), |monster| aim(monster, &world, &grids, &round));
    // Whoever would push past one that rests asks which grid it is on.
    if grids.is_changed() || !round.is_first() {
        for_each_of(resting, |monster| aim(monster, &world, &grids, &round));
    }
    let charted = inquiry.subjects.keys().filter(|_| inquiry.charted.is_some());
    for (.., weights, agent) in alert.iter_many(charted.filter_map(|&id| world.crowd.entity(id))) {
        weights.iter().for_each(|want| requests.ask_everywhere(want, agent.grid));
    }
}

#[inline]
fn aim(
    (body, mind, mut weights, mut agent): QueryItem<Aiming>,
    world: &Situation,
    grids: &WayGrids,
    round: &Round,
) {
    let Some(reader) = Reader::new(Being::new(body, world.rules), world) else { return };
    let steps = u32::from(mind.energy >= ACT && round.includes(reader.who.id));
    (agent.grid, agent.steps, agent.order) = (grids.of(reader.way), steps, reader.who.id.0);
    weights.iter_mut().for_each(|want| reader.aim(want));
}
