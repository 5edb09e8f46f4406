//! The state machine: before each act, the first transition that matches sets the state and its weights.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::conditions::Facts;
use super::{Inquiry, weights_in};
use crate::attractors::{MapWant, Mark, Reader, WayGrids};
use crate::dungeon::Ground;
use crate::rules::{Condition, Exit, Faculty, State, StateId};
use crate::steering::{Commitment, Maps, Weights};
use crate::world::{
    ActiveRules, ActorId, Being, Body, BodyReadOnly, Happening, Onlooker, Pack, Phase, Resting, Round, Stage,
    Turn, for_each_of,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Turn,
        (choose_state.pipe(change_state), take_up_state).chain().in_set(Phase::Transitions),
    );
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
    /// Which of its abilities it used this turn.
    #[serde(default)]
    pub ability: Option<u16>,
    /// The sandbox holds it in its state.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_forced: bool,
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
    Use,
    WindUp,
}

impl ActionKind {
    pub const VERBS: [&str; 13] = [
        "wait", "step", "open", "attack", "shoot", "take", "steal", "stash", "drink", "eat", "call", "use",
        "wind_up",
    ];

    pub fn verb(self) -> &'static str {
        Self::VERBS[self as usize]
    }
}

/// Where a monster's transitions lead.
struct Change {
    id: ActorId,
    from: StateId,
    to: StateId,
    /// The exit from its state, and then that from the state which it resumes. A compulsion needs none.
    exit: Option<u16>,
    onward: Option<(StateId, u16)>,
}

fn next_state(facts: &Facts, from: StateId) -> Option<Change> {
    let (kind, id) = (facts.reader.kind, facts.reader.who.id);
    let all_hold = |facts: &Facts, when: &[Condition]| when.iter().all(|it| facts.hold(it));
    let first = |facts: &Facts, state: StateId| -> Option<(&Exit, u16)> {
        kind.state(state)
            .exits
            .iter()
            .map(|exit| &**exit)
            .zip(0..)
            .find(|(exit, _)| all_hold(facts, &exit.when))
    };
    if let Some(compulsion) =
        kind.compulsions.iter().find(|it| facts.reader.effects.has(it.effect) && all_hold(facts, &it.when))
    {
        return Some(Change { id, from, to: compulsion.state, exit: None, onward: None });
    }
    let (exit, place) = first(facts, from)?;
    let onward =
        exit.resumes.then(|| first(&Facts { in_state_for: 0, blocked_for: 0, ..*facts }, exit.to)).flatten();
    let to = onward.map_or(exit.to, |(next, _)| next.to);
    Some(Change { id, from, to, exit: Some(place), onward: onward.map(|(_, place)| (exit.to, place)) })
}

#[inline]
fn is_stranded(me: &Being, ground: &Ground) -> bool {
    !me.way().crosses(ground.id(me.at))
}

/// One that has been knocked off its ground can read no map, and thinks again once it is out.
#[inline]
fn can_think(me: &Being, ground: &Ground) -> bool {
    !(me.is_dazed() || me.wind_up().is_some() || (me.memory.hurt && is_stranded(me, ground)))
}

/// All think first, and then all change, so that the order of the tables cannot matter.
fn choose_state(
    onlooker: Onlooker,
    maps: Maps,
    grids: Res<WayGrids>,
    round: Res<Round>,
    mut inquiry: ResMut<Inquiry>,
    monsters: Query<(BodyReadOnly, &Mind, &Commitment, &Pack), Without<Resting>>,
) -> Vec<Change> {
    let (world, changes) = (onlooker.situation(), Mutex::new(Vec::new()));
    let facts_of = |body, mind: &Mind, commitment: &Commitment, pack| {
        let reader = Reader::new(Being::new(body, world.rules), &world)?;
        let (in_state_for, blocked_for) = (world.turn.saturating_sub(mind.since), commitment.blocked_for());
        Some(Facts {
            reader,
            round: round.number,
            in_state_for,
            blocked_for,
            pack,
            grids: &grids,
            maps: &maps,
        })
    };
    for_each_of(monsters.as_readonly(), |(body, mind, commitment, &pack)| {
        let facts = round.includes(body.who.id).then(|| facts_of(body, mind, commitment, pack)).flatten();
        let Some((facts, change)) = facts.and_then(|it| think(&it, mind).map(|change| (it, change))) else {
            return;
        };
        let has_outcomes =
            |exit: u16| !facts.reader.kind.state(mind.state).exits[usize::from(exit)].then.is_empty();
        if change.to != change.from || change.onward.is_some() || change.exit.is_some_and(has_outcomes) {
            changes.lock().unwrap_or_else(PoisonError::into_inner).push(change);
        }
    });

    let measures = inquiry.measures;
    for (&id, explanation) in inquiry.subjects.iter_mut().filter(|_| round.is_first()) {
        let monster = world.crowd.entity(id).and_then(|entity| monsters.get(entity).ok());
        let Some((body, mind, commitment, &pack)) = monster else { continue };
        let Some(facts) = facts_of(body, mind, commitment, pack) else { continue };
        let exits = &facts.reader.kind.state(mind.state).exits;
        (explanation.before, explanation.fired) =
            (Some(mind.clone()), think(&facts, mind).and_then(|it| it.exit));
        explanation.held =
            exits.iter().map(|exit| exit.when.iter().map(|it| facts.hold(it)).collect()).collect();
        let values = |exit: &Exit| exit.when.iter().map(|it| facts.measure(it)).collect();
        explanation.measured = exits.iter().filter(|_| measures).map(|exit| values(exit)).collect();
    }
    let mut changes = changes.into_inner().unwrap_or_else(PoisonError::into_inner);
    changes.sort_unstable_by_key(|change| change.id);
    changes
}

#[inline]
fn think(facts: &Facts, mind: &Mind) -> Option<Change> {
    let me = &facts.reader;
    let has_choices = !(me.kind.state(mind.state).exits.is_empty() && me.effects.0.is_empty());
    let thinks = has_choices && can_think(me, me.world.ground) && !mind.is_forced;
    thinks.then(|| next_state(facts, mind.state)).flatten()
}

fn change_state(
    In(changes): In<Vec<Change>>,
    mut stage: Stage,
    mut minds: Query<(&mut Mind, &mut Weights, &mut Commitment)>,
) {
    let (rules, turn) = (stage.rules.clone(), stage.clock.turn);
    for Change { id, from, to, exit, onward } in changes {
        let Some((entity, me)) = stage.crowd.entity(id).zip(stage.peek(id)) else { continue };
        let (Some(kind), Ok((mut mind, mut weights, mut commitment))) = (me.who.kind, minds.get_mut(entity))
        else {
            continue;
        };
        if to != from {
            *mind = Mind { state: to, since: turn, entered: Some((from, exit)), has_called: false, ..*mind };
            *weights = weights_in(rules[kind].state(to), me.memory.quirk, me.effects, &rules);
            commitment.start_afresh();
            stage.record(id, Happening::Entered(to));
        }
        for (state, exit) in exit.map(|exit| (from, exit)).into_iter().chain(onward) {
            stage.undergo(id, &rules[kind].state(state).exits[usize::from(exit)].then);
        }
    }
}

/// Gives each monster its energy, and lets its effects write on its weights.
fn take_up_state(
    rules: Res<ActiveRules>,
    ground: Res<Ground>,
    round: Res<Round>,
    monsters: Query<(Body, &mut Mind, &mut Weights), Without<Resting>>,
) {
    for_each_of(monsters, |(mut body, mut mind, mut weights)| {
        let kind = body.who.kind.filter(|_| round.includes(body.who.id));
        let Some(state) = kind.map(|kind| rules[kind].state(mind.state)) else { return };
        let me = Being::of(&body, &rules);
        let was_rewritten = weights.first().map_or(!state.wants.is_empty(), |want| want.is(Mark::Rewritten));
        let rewritten = me.effects.each(me.rules).any(|effect| effect.writes_on_wants());
        if rewritten || was_rewritten {
            *weights = weights_in(state, me.memory.quirk, me.effects, me.rules);
        }
        let pace = pace(&me, state, &ground);
        mind.energy = match pace {
            None => 0,
            Some(0) if !round.is_first() => 0,
            Some(pace) if round.is_first() => mind.energy.min(ACT - 1) + pace,
            Some(_) => mind.energy,
        };
        if round.is_first() {
            (mind.deed, mind.ability) = (ActionKind::Wait, None);
        }
        let fleeing = state.flees || (rewritten && weights.iter().any(|want| want.flight().is_some()));
        let (hurt, spoilt) = (
            me.memory.hurt && !can_think(&me, &ground),
            me.notes.wind_up.is_some() && me.wind_up().is_none(),
        );
        let (asleep, regeneration) = (state.is_asleep(), state.regeneration);
        let memory = &mut *body.memory;
        (memory.hurt, memory.asleep, memory.fleeing, memory.regeneration) =
            (hurt, asleep, fleeing, regeneration);
        if spoilt {
            body.notes.wind_up = None;
        }
    });
}

/// The energy that it gains in a turn. `None` if it can do nothing.
#[inline]
fn pace(me: &Being, state: &State, ground: &Ground) -> Option<i32> {
    let pressed = is_stranded(me, ground) || me.wind_up().is_some();
    let can_act = !me.is_kept_from(Faculty::Acting) && (pressed || !state.is_asleep());
    can_act.then(|| speed_in(state, me, pressed) as i32)
}

/// The player's is 100. One that is `pressed` has something that it must do at once.
#[inline]
pub(crate) fn speed_in(state: &State, me: &Being, pressed: bool) -> u32 {
    const FASTEST: u32 = 1000;
    let least = match state.pursues && me.health.is_hurt() {
        _ if pressed => ACT as u32,
        true if state.speed > 0 => me.rules.game.deterrents.wounded_hunter_speed.0,
        _ => 0,
    };
    let factors = me.effects.each(me.rules).filter_map(|effect| effect.speed).filter(|_| !pressed);
    factors.fold(least.max(state.speed), |speed, factor| (speed * factor.0 / 100).min(FASTEST))
}
