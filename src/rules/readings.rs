//! What a checked kind reads, noted once so that no turn has to look through its conditions.

use super::{Builtin, Condition, EffectDef, Kind, LayerSet, MapDef, MapId, Selector, State, StateId};

pub(super) fn note_readings(kind: &mut Kind, maps: &[MapDef], effects: &[EffectDef]) {
    let of_awake = kind.states.get(usize::from(kind.awake.0)).map(|it| it.exits.clone()).unwrap_or_default();
    let own_states = kind.states.len() - kind.compulsions.len();
    let is_quarry = |who: &Selector| who.has(&|part| matches!(part, Selector::Quarry));
    let minds = |map: MapId| {
        map.is_one_of(&[Builtin::Quarry, Builtin::Foes])
            || maps[usize::from(map.0)].goals.iter().any(|it| is_quarry(&it.of))
    };
    kind.minds_foes = kind.abilities.iter().any(|ability| is_quarry(&ability.who));
    for (place, state) in kind.states.iter_mut().enumerate() {
        let resumed = if state.exits.iter().any(|exit| exit.resumes) { &of_awake[..] } else { &[] };
        let mut sees_foes = false;
        for condition in state.exits.iter().chain(resumed).flat_map(|exit| &exit.when) {
            condition.walk(&mut |part| {
                match part {
                    Condition::HearsNoise => state.listens = true,
                    Condition::SeesFoe => sees_foes = true,
                    _ if let Some(layers) = stood_in(part) => state.underfoot.0 |= layers.0,
                    Condition::Sees(who) | Condition::Near(who, _) => sees_foes |= is_quarry(who),
                    Condition::Arrived(map) if !state.arrivals.contains(&map.id) => {
                        state.arrivals.push(map.id)
                    }
                    _ => {}
                }
                let Some((map, range)) = part.reading() else { return };
                // A map that reaches the longest range serves the shorter ones.
                match state.consults.iter_mut().find(|it| (it.0, it.1.is_some()) == (map, range.is_some())) {
                    Some((_, longest)) => *longest = range.max(*longest),
                    None => state.consults.push((map, range)),
                }
            });
        }
        state.rests = state.is_asleep() && holds_in_peace(state, StateId(place as u16));
        let read =
            state.wants.iter().map(|want| want.map.id).chain(state.consults.iter().map(|&(map, _)| map));
        kind.minds_foes |= place < own_states && (sees_foes || read.clone().any(minds));
        kind.reads.extend(read.filter(|_| place < own_states));
    }
    kind.reads_under = effects.iter().map(|effect| read_under(effect, kind)).collect();
    kind.reads.sort_unstable();
    kind.reads.dedup();
}

fn read_under(effect: &EffectDef, kind: &Kind) -> Vec<MapId> {
    let mut maps = Vec::from_iter(effect.wants.iter().map(|want| want.map.id));
    maps.extend(effect.redirects.0.iter().map(|(_, to)| to.id));
    for compulsion in kind.compulsions.iter().filter(|it| it.effect == effect.name) {
        maps.extend(kind.state(compulsion.state).wants.iter().map(|want| want.map.id));
        for condition in &compulsion.when {
            condition.walk(&mut |part| maps.extend(part.reading().map(|(map, _)| map)));
        }
    }
    maps
}

fn holds_in_peace(state: &State, id: StateId) -> bool {
    let first = state.exits.iter().find(|exit| all_in_peace(&exit.when) != Some(false));
    first.is_none_or(|exit| {
        all_in_peace(&exit.when) == Some(true) && exit.to == id && exit.then.is_empty() && !exit.resumes
    })
}

/// Whether it holds of one that senses nothing. `None` if that depends on more.
fn in_peace(condition: &Condition) -> Option<bool> {
    use Condition::*;
    match condition {
        SeesPlayer | SeesFoe | Watched | HearsNoise | Called | Hurt | AttackedWithin(_) | Is(_) => {
            Some(false)
        }
        _ if stood_in(condition).is_some() => Some(false),
        Not(inner) => in_peace(inner).map(|holds| !holds),
        All(inner) => all_in_peace(inner),
        Any(inner) => settle(inner, true),
        _ => None,
    }
}

/// The layers, if it asks whether the monster stands in them.
fn stood_in(condition: &Condition) -> Option<LayerSet> {
    let Condition::Am(Selector::On(place)) = condition else { return None };
    let Selector::Layer(layers) = &**place else { return None };
    Some(layers.id)
}

fn all_in_peace(conditions: &[Condition]) -> Option<bool> {
    settle(conditions, false)
}

/// One part that comes to `decisive` settles the whole.
fn settle(parts: &[Condition], decisive: bool) -> Option<bool> {
    let verdicts = Vec::from_iter(parts.iter().map(in_peace));
    if verdicts.contains(&Some(decisive)) {
        Some(decisive)
    } else {
        (!verdicts.contains(&None)).then_some(!decisive)
    }
}
