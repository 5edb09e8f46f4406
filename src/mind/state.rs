//! The state machine: each turn, the first transition that matches sets the state and its weights.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::conditions::Facts;
use super::{Inquiry, weights_in};
use crate::attractors::{Reader, WayGrids};
use crate::dungeon::Ground;
use crate::steering::{Commitment, Maps, Weights};

use crate::rules::{Condition, Effect, Exit, StateId};
use crate::world::{
    ActiveRules, Body, Clock, Crowd, Event, Events, Happening, Occupation, Pack, Phase, Turn,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, choose_state.in_set(Phase::Transitions));
}

/// What one act costs, and what a monster of ordinary speed gains each turn.
pub(super) const ACT: i32 = 100;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub state: StateId,
    pub since: u32,
    /// The state that it came from, and by which of its exits. An effect needs none.
    pub entered: Option<(StateId, Option<u16>)>,
    pub energy: i32,
    /// Whether it has called for help in this spell in the state.
    pub has_called: bool,
    pub deed: ActionKind,
}

/// What a monster did this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ActionKind {
    #[default]
    Wait,
    Step,
    Open,
    Attack,
    Shoot,
    Take,
    Steal,
    Stash,
    Drink,
    Eat,
    Call,
}

impl ActionKind {
    pub const VERBS: [&str; 11] =
        ["wait", "step", "open", "attack", "shoot", "take", "steal", "stash", "drink", "eat", "call"];

    pub fn verb(self) -> &'static str {
        Self::VERBS[self as usize]
    }
}

/// The state to be in, and the exit that leads there. A compulsion needs none.
fn next_state(facts: &Facts, exits: &[Exit]) -> Option<(StateId, Option<u16>)> {
    let kind = facts.reader.kind;
    let all_hold = |facts: &Facts, when: &[Condition]| when.iter().all(|it| facts.hold(it));
    let compelled =
        kind.compulsions.iter().find(|it| facts.reader.effects.has(it.effect) && all_hold(facts, &it.when));
    if let Some(compulsion) = compelled {
        return Some((compulsion.state, None));
    }
    let (place, exit) = exits.iter().enumerate().find(|(_, exit)| all_hold(facts, &exit.when))?;
    let onward = exit.resumes.then(|| {
        let afresh = Facts { in_state_for: 0, blocked_for: 0, ..*facts };
        kind.state(exit.to).exits.iter().find(|next| all_hold(&afresh, &next.when))
    });
    Some((onward.flatten().unwrap_or(exit).to, Some(place as u16)))
}

fn choose_state(
    rules: Res<ActiveRules>,
    clock: Res<Clock>,
    ground: Res<Ground>,
    crowd: Res<Crowd>,
    maps: Maps,
    grids: Res<WayGrids>,
    mut events: ResMut<Events>,
    mut inquiry: ResMut<Inquiry>,
    mut monsters: Query<(Body, &mut Mind, &mut Weights, &mut Commitment, &Pack)>,
) {
    let earlier = events.0.len();
    for (mut body, mut mind, mut weights, mut commitment, &pack) in &mut monsters {
        let reader = Reader::of(&body.read(), &rules, clock.turn, ground.area());
        let Some((kind, reader)) = body.who.kind.map(|kind| &rules[kind]).zip(reader) else { continue };
        let facts = Facts {
            reader,
            health: *body.health,
            carried: &body.carried,

            in_state_for: clock.turn.saturating_sub(mind.since),
            blocked_for: commitment.blocked_for(),
            pack,
            grids: &grids,
            ground: &ground,
            crowd: &crowd,
            maps: &maps,
        };
        let busy = body.effects.has(Effect::Busy);
        let stranded = !rules[body.effects.way(*body.who, &rules)].crosses(ground.at(body.at.0));
        // One that has been knocked off its ground can read no map, and thinks again once it is out.
        let dazed = (busy && body.memory.occupation == Occupation::Dazed) || (stranded && body.memory.hurt);
        let exits = &kind.state(mind.state).exits;
        let matched = if dazed { None } else { next_state(&facts, exits) };
        if let Some(explanation) = inquiry.subjects.get_mut(&body.who.id) {
            explanation.before = Some(mind.clone());
            explanation.fired = matched.and_then(|(_, exit)| exit);
            let held = exits.iter().map(|exit| exit.when.iter().map(|it| facts.hold(it)).collect());
            explanation.held = held.collect();
        }
        if let Some((next, exit)) = matched.filter(|&(next, _)| next != mind.state) {
            let entered = Some((mind.state, exit));
            *mind = Mind { state: next, since: clock.turn, entered, energy: mind.energy, ..default() };
            *weights = weights_in(kind.state(next), body.memory.quirk, &rules);
            commitment.start_afresh();
            events.0.push(Event { who: *body.who, at: body.at.0, what: Happening::Entered(next) });
        }

        let state = kind.state(mind.state);
        let memory = &mut *body.memory;
        memory.hurt &= dazed;
        (memory.asleep, memory.fleeing, memory.regeneration) =
            (state.is_asleep(), state.flees, state.regeneration);
        mind.deed = ActionKind::Wait;
        let least = match state.pursues && body.health.is_hurt() {
            _ if stranded => ACT,
            true if state.speed > 0 => rules.game.deterrents.wounded_hunter_speed.0 as i32,
            _ => 0,
        };
        mind.energy = match busy || (state.is_asleep() && !stranded) {
            true => 0,
            false => mind.energy.min(ACT - 1) + least.max(state.speed as i32),
        };
    }
    events.0[earlier..].sort_unstable_by_key(|event| event.who.id);
}
