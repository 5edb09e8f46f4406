//! Faults that show in a monster's file: dead states, dead transitions, and a lead that does not lead.

use std::collections::{BTreeMap, BTreeSet};

use super::implication::{implies, impossibility};
use super::warning;
use crate::dungeon::Marker;
use crate::files::Problem;
use crate::rules::{Kind, KindId, ListedAct, RuleSet, State, StateId, WantRule};

pub(crate) fn read_for_faults(rules: &RuleSet, id: KindId) -> Vec<Problem> {
    let kind = &rules[id];
    let own_states = kind.own_states();
    let entered = entered_states(rules, id);
    let mut warnings = Vec::new();
    // Why each transition never fires. It is `None` once there is a state from which it can.
    let mut dead: BTreeMap<usize, (StateId, Option<String>)> = BTreeMap::new();

    for (state, id) in own_states.iter().zip((0..).map(StateId)) {
        let key = format!("{:?}:", state.name);
        // An inherited state that goes unused is no mistake of this file's.
        if !entered.contains(&id) && !state.shared && kind.source.text.contains(&key) {
            warnings.push(warning(kind, &key, 0, format!("the state {:?} is never entered", state.name)));
        }
        warnings.extend(outweighed_lead(state).map(|cause| warning(kind, &key, 0, cause)));
        if entered.contains(&id) {
            for (place, exit) in state.exits.iter().enumerate() {
                let Some(number) = exit.number else { continue };
                let why = obstacle(kind, state, place);
                dead.entry(number).or_insert((exit.to, why.clone())).1.take_if(|_| why.is_none());
            }
        }
    }
    let acts = || own_states.iter().flat_map(|state| &state.acts);
    for (ability, number) in kind.abilities.iter().zip(0..) {
        let (key, name) = (format!("{:?}:", ability.name), &ability.name);
        let uses = |act: &ListedAct| {
            matches!(act, ListedAct::UseAny) || matches!(act, ListedAct::Use(it) if it.id == number)
        };
        if !acts().any(uses) && kind.source.text.contains(&key) {
            warnings.push(warning(kind, &key, 0, format!("no state has the act Use({name:?})")));
        }
    }
    warnings.extend(dead.into_iter().filter_map(|(number, (to, why))| {
        let cause =
            format!("transition {}, to {:?}, can never fire: {}", number + 1, kind.state(to).name, why?);
        Some(warning(kind, "to:", number, cause))
    }));
    warnings
}

/// Why this exit can never fire from this state, if it cannot.
fn obstacle(kind: &Kind, state: &State, place: usize) -> Option<String> {
    let when = &state.exits[place].when;
    let earlier = state.exits[..place].iter().find(|earlier| earlier.when.iter().all(|it| implies(when, it)));
    impossibility(when, kind).or(earlier.map(|it| match it.number {
        Some(number) => format!("transition {} always matches first", number + 1),
        None => "one of a habit's always matches first".into(),
    }))
}

/// Those that a monster can start in on a generated level, and all that they lead to.
fn entered_states(rules: &RuleSet, id: KindId) -> BTreeSet<StateId> {
    let kind = &rules[id];
    let follows =
        |other: &Kind| other.pack.iter().flat_map(|pack| &pack.leader).any(|leader| leader.id == id);
    let drowsy = rules
        .kinds()
        .any(|(other_id, other)| other.spawns.asleep.0 > 0 && (other_id == id || follows(other)));
    let placed =
        rules.pieces.iter().flat_map(|piece| &piece.variants).flat_map(|level| &level.markers).filter_map(
            |(_, marker)| match marker {
                Marker::Monster(name, placement) if rules.kind_named(name) == Ok(id) => {
                    kind.state_named(placement.state.as_ref()?).ok()
                }
                _ => None,
            },
        );

    let mut open: Vec<StateId> = placed.chain([kind.start]).collect();
    if drowsy {
        open.extend(kind.sleeping_state());
    }
    // `awake` counts only where it was chosen, and not where it is the first state that will do.
    open.extend(kind.source.text.contains("awake:").then_some(kind.awake));
    let mut entered = BTreeSet::new();
    while let Some(next) = open.pop() {
        if entered.insert(next) {
            let state = kind.state(next);
            let live = (0..state.exits.len()).filter(|&place| obstacle(kind, state, place).is_none());
            open.extend(live.map(|place| state.exits[place].to));
        }
    }
    entered
}

fn outweighed_lead(state: &State) -> Option<String> {
    let sizes = |want: &WantRule| [want.weight.least, want.weight.most].map(|weight| weight.0.abs());
    let mut unranged = state.wants.iter().filter(|want| want.range.is_none() && sizes(want) != [0, 0]);
    let lead = unranged.next()?;
    let heavier = unranged.find(|later| sizes(later).into_iter().max() > sizes(lead).into_iter().min())?;
    Some(format!(
        "in {:?} the lead {:?} is outweighed by {:?}, which has no range; put that first, or give it a range",
        state.name, lead.map, heavier.map
    ))
}
