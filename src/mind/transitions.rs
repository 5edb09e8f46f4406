//! Running the state machine. Before each act, the first transition that holds sets a monster's state,
//! and with it its weights.

use bevy::prelude::*;
use bevy::utils::Parallel;

use super::conditions::Facts;
use super::{Inquiry, weights_in};
use crate::attractors::{Motives, WayGrids};
use crate::dungeon::Ground;
use crate::rules::StateId;
use crate::steering::{Commitment, Maps, StateMachine, Weights};
use crate::world::{
    Creature, CreatureId, CreaturePartsReadOnly, CurrentSituation, Happening, Mind, Resting, Round, Stage,
    for_each_of, outcomes,
};

/// Where one monster's transitions have led.
pub(super) struct Change {
    id: CreatureId,
    from: StateId,
    to: StateId,
    /// The exit that it took from its state. An effect that compels a state needs none.
    exit: Option<usize>,
    /// If that exit resumed: the state that it led to, and the exit that was taken from there.
    onward: Option<(StateId, usize)>,
}

/// Decides every change of state before any is applied, so that the order of the query cannot affect the result.
pub(super) fn choose_state(
    current: CurrentSituation,
    maps: Maps,
    grids: Res<WayGrids>,
    round: Res<Round>,
    mut inquiry: ResMut<Inquiry>,
    monsters: Query<(CreaturePartsReadOnly, &Commitment), Without<Resting>>,
    mut found: Local<Parallel<Vec<Change>>>,
) -> Vec<Change> {
    let world = current.situation();
    let facts_of = |parts, commitment: &Commitment| {
        let me = Creature::new(parts, world.rules).as_monster()?;
        let (in_state_for, blocked_for) =
            (world.turn.saturating_sub(me.mind.since), commitment.blocked_for());
        Some(Facts {
            me,
            world: &world,
            round: round.number,
            in_state_for,
            blocked_for,
            grids: &grids,
            maps: &maps,
        })
    };
    for_each_of(monsters.as_readonly(), |(parts, commitment)| {
        if round.includes(parts.who.id)
            && let Some(facts) = facts_of(parts, commitment)
            && let Some(change) = think(&facts)
        {
            let has_outcomes = change.exit.is_some_and(|exit| !facts.me.state.exits[exit].then.is_empty());
            if change.to != change.from || change.onward.is_some() || has_outcomes {
                found.borrow_local_mut().push(change);
            }
        }
    });

    if round.is_first() {
        let measures = inquiry.measures;
        for (&id, explanation) in &mut inquiry.subjects {
            let monster = world.crowd.entity(id).and_then(|entity| monsters.get(entity).ok());
            if let Some(facts) = monster.and_then(|(parts, commitment)| facts_of(parts, commitment)) {
                explanation.note_transitions(&facts, think(&facts).and_then(|change| change.exit), measures);
            }
        }
    }
    let mut changes = Vec::from_iter(found.drain());
    changes.sort_unstable_by_key(|change| change.id);
    changes
}

#[inline]
fn think(facts: &Facts) -> Option<Change> {
    let me = &facts.me;
    let has_choices = !me.state.exits.is_empty() || !me.effects.0.is_empty();
    if !has_choices || me.mind.is_forced || !can_think(me, facts.world.ground) {
        return None;
    }
    let (id, from) = (me.who.id, me.mind.state);
    let compulsions = if me.effects.0.is_empty() { &[][..] } else { &me.kind.compulsions };
    for compulsion in compulsions {
        if me.effects.has(compulsion.effect) && compulsion.when.iter().all(|condition| facts.hold(condition))
        {
            return Some(Change { id, from, to: compulsion.state, exit: None, onward: None });
        }
    }
    let just_entered = Facts { in_state_for: 0, blocked_for: 0, ..*facts };
    let next = me.kind.next_state(from, |condition, state| {
        if state == from { facts.hold(condition) } else { just_entered.hold(condition) }
    })?;
    Some(Change { id, from, to: next.to, exit: Some(next.by), onward: next.onward })
}

/// A monster does not think while it is dazed, is winding up, or has just been knocked onto terrain that it cannot
/// cross.
#[inline]
pub(super) fn can_think(me: &Creature, ground: &Ground) -> bool {
    let is_floundering = me.memory.hurt && me.is_stranded(ground);
    !me.is_dazed() && me.wind_up().is_none() && !is_floundering
}

pub(super) fn change_state(
    In(changes): In<Vec<Change>>,
    mut stage: Stage,
    mut agents: Query<(&mut Weights, &mut Motives, &mut Commitment)>,
) {
    let (rules, turn) = (stage.rules.clone(), stage.clock.turn);
    for Change { id, from, to, exit, onward } in changes {
        let Some(mut me) = stage.creature_mut(id) else { continue };
        let (Some(kind), Ok((mut weights, mut motives, mut commitment))) =
            (me.who.kind, agents.get_mut(me.entity))
        else {
            continue;
        };
        if to != from {
            let entered = Some((from, exit.map(|exit| exit as u16)));
            *me.mind = Mind { state: to, since: turn, entered, has_called: false, ..*me.mind };
            (*weights, *motives) = weights_in(rules[kind].state(to), me.memory.seed, &me.effects, &rules);
            commitment.start_afresh();
            stage.record(id, Happening::Entered(to));
        }
        for (state, exit) in [exit.map(|exit| (from, exit)), onward].into_iter().flatten() {
            outcomes::undergo(&mut stage, id, &rules[kind].state(state).exits[exit].then);
        }
    }
}
