//! What a checked kind reads, noted once so that no turn has to look through its conditions.

use super::{Builtin, Condition, EffectDef, Kind, MapDef, MapId, Selector};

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
        let resumed = of_awake.iter().filter(|_| state.exits.iter().any(|exit| exit.resumes));
        let mut sees_foes = false;
        for condition in state.exits.iter().chain(resumed).flat_map(|exit| &exit.when) {
            condition.walk(&mut |part| {
                match part {
                    Condition::HearsNoise => state.listens = true,
                    Condition::SeesFoe => sees_foes = true,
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
        let read =
            state.wants.iter().map(|want| want.map.id).chain(state.consults.iter().map(|&(map, _)| map));
        kind.minds_foes |= place < own_states && (sees_foes || read.clone().any(minds));
        kind.reads.extend(read);
    }
    for condition in kind.compulsions.iter().flat_map(|it| &it.when) {
        condition.walk(&mut |part| kind.reads.extend(part.reading().map(|(map, _)| map)));
    }
    kind.reads.extend(effects.iter().flat_map(|effect| &effect.wants).map(|want| want.map.id));
    kind.reads.sort_unstable();
    kind.reads.dedup();
}
