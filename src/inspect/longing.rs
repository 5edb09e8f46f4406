//! The one thing that each monster in view is after, for the picture over its head.

use super::intent::MOST_ASKED;
use super::{Lookahead, Scope, act_explained};
use crate::attractors::Term;
use crate::game::Game;
use crate::mind::{Explanation, HERE, Reason};
use crate::player::{Action, Sighting, sighting};
use crate::rules::{Builtin, Effect, KindId, MapId, RuleSet};
use crate::world::CreatureId;

/// A monster that is led by one of these is only passing the time.
const PASTIMES: [Builtin; 6] =
    [Builtin::Lair, Builtin::Wander, Builtin::Route, Builtin::Behind, Builtin::Kin, Builtin::Leader];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Longing {
    pub map: MapId,
    pub manner: Manner,
    /// The kind of its quarry, if that is not the player.
    pub quarry: Option<KindId>,
    /// Its wants have cancelled out, and it follows its lead alone.
    pub is_committed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manner {
    Seeks,
    Shuns,
    /// It is idle, and this is what would draw it away.
    Dreams,
}

/// As they would be once the player had done `action`.
pub(crate) fn longings(lookahead: &mut Lookahead, game: &Game, action: Action) -> Vec<(CreatureId, Longing)> {
    let mut seen = sighting::sightings(game.view(), false);
    seen.truncate(MOST_ASKED);
    seen.sort_by_key(|it| it.id);
    if seen.is_empty() {
        return Vec::new();
    }
    let ids = Vec::from_iter(seen.iter().map(|it| it.id));
    let reasons = act_explained(lookahead.fork(game, Scope::Known), action, &ids).unwrap_or_default();
    let rules = game.view().rule_set();
    seen.iter().zip(&reasons).filter_map(|(seen, why)| Some((seen.id, longing(seen, why, rules)?))).collect()
}

fn longing(seen: &Sighting, why: &Explanation, rules: &RuleSet) -> Option<Longing> {
    let (quarry, is_committed) = (why.quarry.and_then(|who| who.kind), is_committed(why));
    let present = strongest_pull(why).map(|term| Longing {
        map: term.motive.map,
        manner: if term.want.attracts() { Manner::Seeks } else { Manner::Shuns },
        quarry,
        is_committed,
    });
    if present.is_some_and(|it| !it.map.is_one_of(&PASTIMES)) {
        return present;
    }
    let dream = lure(seen, rules).map(|map| Longing { map, manner: Manner::Dreams, quarry, is_committed });
    dream
        .or(dread(seen, rules).map(|map| Longing { map, manner: Manner::Shuns, quarry, is_committed }))
        .or(present)
}

/// The want that falls most steeply from where the monster stands, or else its lead. One that has stalled has only its lead.
fn strongest_pull(why: &Explanation) -> Option<Term> {
    let weighing = why.outset.as_ref()?;
    let (mut strongest, mut steepest) = (weighing.lead.map(|lead| weighing.shares[lead].0), 0);
    if strongest.is_some() && is_committed(why) {
        return strongest;
    }
    for (term, shares) in &weighing.shares {
        // Keeping clear of something near by only bends its way.
        let is_detour = !term.want.attracts() && term.want.range().is_some();
        let Some(shares) = shares.filter(|_| !is_detour) else { continue };
        let (Some(here), Some(&lowest)) = (shares[HERE], shares.iter().flatten().min()) else { continue };
        if here - lowest > steepest {
            (strongest, steepest) = (Some(*term), here - lowest);
        }
    }
    strongest
}

fn is_committed(why: &Explanation) -> bool {
    why.decisions.first().is_some_and(|it| matches!(it.rule, Reason::Commit))
}

/// What its kind wants that a player could offer: bait before other things, and noise last.
fn lure(seen: &Sighting, rules: &RuleSet) -> Option<MapId> {
    let is_bait = |map: MapId| rules[map].items.0.iter().any(|&item| rules.is_bait(item));
    let is_lure = |&map: &MapId| match &rules[map] {
        _ if is_bait(map) => !seen.effects.has(Effect::WISE),
        def if def.listens => seen.kind.hearing > 0,
        def => !def.items.0.is_empty() || (!def.slope && def.goals.iter().any(|goal| goal.of.picks_cells())),
    };
    let wants = seen.kind.own_states().iter().flat_map(|state| &state.wants);
    let maps = wants.filter(|want| want.weight.most.0 > 0).map(|want| want.map.id);
    maps.filter(is_lure).min_by_key(|&map| (!is_bait(map), rules[map].listens, map))
}

/// A thing that its kind keeps away from, and that a player could carry.
fn dread(seen: &Sighting, rules: &RuleSet) -> Option<MapId> {
    let wants = seen.kind.own_states().iter().flat_map(|state| &state.wants);
    let mut maps = wants.filter(|want| want.weight.most.0 < 0).map(|want| want.map.id);
    maps.find(|&map| !rules[map].items.0.is_empty())
}
