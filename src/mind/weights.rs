//! From a state's wants in the rules to one monster's weight vector.

use bevy::ecs::query::QueryItem;
use bevy::prelude::*;

use super::Inquiry;
use super::energy::ACT;
use crate::attractors::{Motive, Motives, WayGrids, aim, want_for};
use crate::dungeon::mix;
use crate::rules::{MapDef, MapId, RuleSet, State, WantRule};
use crate::steering::{Agent, Commitment, MapRequests, Want, Weights};
use crate::world::{
    ActiveRules, Creature, CreaturePartsReadOnly, CurrentSituation, Effects, News, Resting, Round, Situation,
    for_each_of,
};

/// The wants that its effects add, and then the state's own as its effects have scaled, ranged and redirected them. A weight
/// that varies is drawn by the map's name, so a greedy monster is greedy in every state.
pub(crate) fn weights_in(state: &State, seed: u64, effects: &Effects, rules: &RuleSet) -> (Weights, Motives) {
    let are_rewritten = effects.each(rules).any(|effect| effect.writes_on_wants());
    let mut weights = Vec::with_capacity(state.wants.len());
    let mut motives = Vec::with_capacity(state.wants.len());
    let mut add = |rule: &WantRule, map: MapId, scale: f64, range: Option<u32>, place: Option<u8>| {
        let drawn = rule.weight.pick(|| mix(seed, &rule.map.name.to_lowercase(), 0)).to_f64();
        let want = want_of(rule, map, drawn * scale, range, rules);
        if want.weight() != 0.0 && weights.len() < Weights::MOST {
            weights.push(want);
            motives.push(Motive { rule: place, is_passive: rule.passive, ..Motive::of(map) });
        }
    };
    let effects = if state.overrules { &Effects::default() } else { effects };
    if !state.is_asleep() {
        for rule in effects.each(rules).rev().flat_map(|effect| &effect.wants) {
            add(rule, rule.map.id, 1.0, rule.range.map(|steps| steps.0), None);
        }
    }
    for (rule, place) in state.wants.iter().zip(0..) {
        let mut scale = 1.0;
        for (map, factor) in effects.each(rules).flat_map(|effect| &effect.scales.0) {
            if map.id.is_none_or(|id| id == rule.map.id) {
                scale *= factor.to_f64();
            }
        }
        let redirected = if rule.weight.most.0 > 0 { effects.redirection(rule.map.id, rules) } else { None };
        add(
            rule,
            redirected.map_or(rule.map.id, |(_, to)| to),
            scale,
            effects.range_of(rule, rules),
            Some(place),
        );
    }
    (Weights(weights), Motives { each: motives, are_rewritten })
}

fn want_of(rule: &WantRule, map: MapId, weight: f64, range: Option<u32>, rules: &RuleSet) -> Want {
    let mut want = want_for(map).weighing(weight).fleeing_by(rule.flee.unwrap_or_default().coefficient);
    want = want.urgent(want.attracts() && rules[map].is_creature());
    if let Some(range) = range {
        want = want.within(range);
    }
    if let Some(near) = rule.near {
        want = want.near_enough(near.0);
    }
    if rule.limit { want.as_limit() } else { want }
}

/// Makes the weights afresh while an effect writes on them, and once more when it has ended.
pub(super) fn apply_effects(
    rules: Res<ActiveRules>,
    round: Res<Round>,
    mut monsters: Query<(CreaturePartsReadOnly, &mut Weights, &mut Motives), Without<Resting>>,
) {
    for (parts, mut weights, mut motives) in &mut monsters {
        let is_written_on =
            motives.are_rewritten || parts.effects.each(&rules).any(|effect| effect.writes_on_wants());
        if is_written_on
            && round.includes(parts.who.id)
            && let Some(me) = Creature::new(parts, &rules).as_monster()
        {
            (*weights, *motives) = weights_in(me.state, me.memory.seed, me.effects, &rules);
        }
    }
}

type Aiming = (CreaturePartsReadOnly, &'static mut Weights, &'static mut Motives, &'static mut Agent);

/// Points each want at its monster's own map, such as that to its lair, and says how the monster moves.
pub(super) fn aim_wants(
    current: CurrentSituation,
    grids: Res<WayGrids>,
    round: Res<Round>,
    inquiry: Res<Inquiry>,
    mut requests: MapRequests,
    mut alert: Query<Aiming, Without<Resting>>,
    resting: Query<Aiming, With<Resting>>,
) {
    let world = current.situation();
    for_each_of(alert.reborrow(), |monster| aim_one(monster, &world, &grids, &round));
    // Pushing past a monster reads its grid, so the grids of resting monsters are kept up too.
    if grids.is_changed() || !round.is_first() {
        for_each_of(resting, |monster| aim_one(monster, &world, &grids, &round));
    }
    if inquiry.charted.is_some() {
        let charted = inquiry.subjects.keys().filter_map(|&id| world.crowd.entity(id));
        for (_, weights, _, agent) in alert.iter_many(charted) {
            for want in weights.iter() {
                requests.ask_everywhere(want, agent.grid);
            }
        }
    }
}

#[inline]
fn aim_one(
    (parts, mut weights, mut motives, mut agent): QueryItem<Aiming>,
    world: &Situation,
    grids: &WayGrids,
    round: &Round,
) {
    let Some(me) = Creature::new(parts, world.rules).as_monster() else { return };
    agent.grid = grids.of(me.way);
    agent.steps = u32::from(me.mind.energy >= ACT && round.includes(me.who.id));
    agent.order = me.who.id.0;
    for (want, motive) in weights.iter_mut().zip(&mut motives.each) {
        aim(want, motive, &me, world);
    }
}

/// A new item or noise on a map that a monster wants ends its commitment. That is why bait works.
pub(super) fn hear_news(
    rules: Res<ActiveRules>,
    mut news: ResMut<News>,
    mut monsters: Query<(&Motives, &mut Commitment), Without<Resting>>,
) {
    let news = std::mem::take(&mut *news);
    let is_news_on =
        |map: &MapDef| (map.listens && news.noise) || news.items.iter().any(|&item| map.items.contains(item));
    let has_news: Vec<bool> = rules.maps.iter().map(is_news_on).collect();
    if !has_news.contains(&true) {
        return;
    }
    for (motives, mut commitment) in &mut monsters {
        if motives.each.iter().any(|motive| has_news[usize::from(motive.map.0)]) {
            commitment.release();
        }
    }
}
