//! What can be told of conditions without a game. It may miss a truth, but never claims a false one.

use crate::rules::{Condition, Kind};

/// Whether `then` must hold when all of `given` do.
pub(super) fn implies(given: &[Condition], then: &Condition) -> bool {
    match then {
        _ if given.iter().any(|it| entails(it, then)) => true,
        Condition::All(parts) => parts.iter().all(|part| implies(given, part)),
        Condition::Any(parts) => parts.iter().any(|part| implies(given, part)),
        Condition::Not(inner) => given.iter().any(|it| excludes(it, inner)),
        Condition::InStateFor(turns) | Condition::BlockedFor(turns) | Condition::UnseenFor(turns) => {
            turns.0 == 0
        }
        _ => false,
    }
}

fn entails(one: &Condition, other: &Condition) -> bool {
    use Condition::*;
    match (one, other) {
        (HealthBelow(a), HealthBelow(b)) => a <= b,
        (HealthAbove(a), HealthAbove(b)) => a >= b,
        (UnseenFor(a), UnseenFor(b))
        | (InStateFor(a), InStateFor(b))
        | (BlockedFor(a), BlockedFor(b))
        | (HungerAbove(a), HungerAbove(b)) => a.0 >= b.0,
        (Within(map, a), Within(same, b)) => map == same && a.0 <= b.0,
        (Within(map, _), Reaches(same)) => map == same,
        (Not(a), Not(b)) => entails(b, a),
        (All(parts), _) => implies(parts, other),
        (Any(parts), _) => parts.iter().all(|part| implies(std::slice::from_ref(part), other)),
        _ => one == other,
    }
}

fn excludes(one: &Condition, other: &Condition) -> bool {
    use Condition::*;
    let one_way = |a: &Condition, b: &Condition| match (a, b) {
        (HealthBelow(most), HealthAbove(least)) => most <= least,
        (SeesPlayer | SeesFoe, UnseenFor(turns)) => turns.0 > 0,
        (On(here), On(there)) => here.who != there.who,
        (Leads, PackBroken) => true,
        (_, Not(inner)) => implies(std::slice::from_ref(a), inner),
        _ => false,
    };
    one_way(one, other) || one_way(other, one)
}

/// Why these conditions can never all hold for this kind, if they cannot.
pub(super) fn impossibility(when: &[Condition], kind: &Kind) -> Option<String> {
    let mut pairs = when.iter().enumerate().flat_map(|(place, a)| when[..place].iter().map(move |b| (b, a)));
    if let Some((a, b)) = pairs.find(|(a, b)| excludes(a, b)) {
        return Some(format!("{a:?} and {b:?} never hold together"));
    }
    when.iter().find_map(|condition| {
        let why = match condition {
            Condition::All(parts) => return impossibility(parts, kind),
            Condition::Any(parts) if parts.chunks(1).all(|part| impossibility(part, kind).is_some()) => {
                "none can"
            }
            Condition::HealthBelow(share) if share.compare(1, kind.health.into()).is_ge() => {
                "it would be dead"
            }
            Condition::HealthAbove(share) if share.compare(1, 1).is_le() => "health is never above full",
            Condition::SeesPlayer | Condition::SeesFoe | Condition::Sees(_) if kind.sight == 0 => {
                "its sight is 0"
            }
            Condition::HearsNoise | Condition::Called if kind.hearing == 0 => "its hearing is 0",
            Condition::Not(inner) if implies(&[], inner) => "its opposite always does",
            _ => return None,
        };
        Some(format!("{condition:?} never holds: {why}"))
    })
}
