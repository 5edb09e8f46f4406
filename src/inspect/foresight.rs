//! What happens next in a fight: each monster's step or blow, the steps that would be struck, and
//! where a shove would end. All of it is played out on a copy of what the player knows.

use super::{Lookahead, Scope, pace};
use crate::dungeon::Span;
use crate::field::Cell;
use crate::game::Game;
use crate::player::deeds::steps;
use crate::player::{Action, Career, Direction, Mood, RunView, Sighting, deeds, fight, sighting};
use crate::rules::{Builtin, Outcome};
use crate::snapshot::Snapshot;
use crate::world::Luck;
use crate::world::{CreatureId, Event, Happening, Identity};

/// All that one monster does to one creature in a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blow {
    pub by: Identity,
    pub on: Identity,
    pub from: Cell,
    pub at: Cell,
    /// After armour. It is nothing for a theft or a spell.
    pub damage: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    pub by: CreatureId,
    pub from: Cell,
    pub to: Cell,
    /// Unless it is coming for the player, its way may hang on what the player has not seen.
    pub is_guess: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Foresight {
    /// These four are what comes of the player staying put. The toll is all the health that it would cost.
    pub toll: Span,
    pub strides: Vec<Stride>,
    /// The steps of the slow, who lose this turn and take the next.
    pub late_strides: Vec<Stride>,
    pub blows: Vec<Blow>,
    /// The cells that the player could step to, and would be struck in.
    pub perils: Vec<Cell>,
    /// Each monster that can be shoved, and where it would end.
    pub shoves: Vec<(CreatureId, Cell)>,
    /// Those of them that might still be on the level when that turn was over.
    pub outlast_shoves: Vec<CreatureId>,
    /// Each monster in reach that it might cost more to strike than to wait beside, and what that would cost.
    pub reprisals: Vec<(CreatureId, Span)>,
}

/// What the player knows, with the worst of luck. It is `None` if there is nothing to foresee.
fn known_fight(run: &RunView) -> Option<Snapshot> {
    let me = run.me();
    // A fire or a gas may spread to the player within the turn.
    let is_suffering = run.situation().would_harm(me.at, me.way())
        || !run.knowledge().harms.is_empty()
        || me.effects.each(me.rules).any(|effect| effect.each_turn.iter().any(Outcome::hurts));
    if run.is_over() || !run.has_player() || (!is_suffering && sighting::sightings(run, false).is_empty()) {
        return None;
    }
    let mut known = Scope::Seen.copy(run);
    known.dice.loaded = Some(Luck::WORST);
    Some(known)
}

/// The health that the player lost in the last turn.
fn toll(run: &RunView) -> Span {
    let mut lost = 0;
    for event in run.events().iter().filter(|event| event.who == Identity::PLAYER) {
        if let Happening::Suffered { damage, .. } = event.what {
            lost = damage.saturating_add(lost);
        }
    }
    Span::new(lost, lost)
}

impl Foresight {
    pub fn of(lookahead: &mut Lookahead, game: &Game) -> Foresight {
        let (run, mut foresight) = (game.view(), Foresight::default());
        let Some(known) = known_fight(run) else { return foresight };
        foresight.stay(lookahead, game, &known);
        foresight.keep_secrets(lookahead, game);
        foresight.wait_for_the_slow(lookahead, game);
        for direction in Direction::ALL {
            if let Some(to) = steps::destination(run, direction)
                && let Some(next) = after(lookahead, game, known.clone(), Action::Move(direction))
                && blows(run, next).iter().any(|blow| blow.on == Identity::PLAYER)
            {
                foresight.perils.push(to);
            }
            if let Some(id) = fight::in_reach(run, direction) {
                let cost = cost_of(lookahead, game, Action::Strike(direction));
                foresight.reprisals.extend((cost.most > foresight.toll.most).then_some((id, cost)));
            }
            let Some((id, end)) = end_of_shove(lookahead, game, &known, direction) else { continue };
            foresight.shoves.push((id, end));
            let next = after(lookahead, game, known.clone(), Action::Shove(direction));
            foresight.outlast_shoves.extend(next.and_then(|next| next.creature(id)).map(|_| id));
        }
        foresight
    }

    fn wait_for_the_slow(&mut self, lookahead: &mut Lookahead, game: &Game) {
        let mut slow = sighting::sightings(game.view(), false);
        slow.retain(|seen| pace(seen).is_lt() && self.strides.iter().all(|stride| stride.by != seen.id));
        if slow.is_empty() {
            return;
        }
        let copy = lookahead.fork(game, Scope::Known);
        if copy.act(Action::Wait).and_then(|()| copy.act(Action::Wait)).is_ok() {
            self.late_strides =
                slow.iter().filter_map(|seen| stride(game.view(), seen, copy.view())).collect();
        }
    }

    /// The step of one whose temperament is unknown is a guess, made as if it had none.
    fn keep_secrets(&mut self, lookahead: &mut Lookahead, game: &Game) {
        let run = game.view();
        let mut puzzling = sighting::sightings(run, false);
        puzzling.retain(|seen| run.get::<Career>().is_puzzled_by(seen.effects));
        if puzzling.is_empty() {
            return;
        }
        self.strides.retain(|stride| puzzling.iter().all(|seen| seen.id != stride.by));
        let Some(next) = after(lookahead, game, Scope::Known.copy(run), Action::Wait) else { return };
        let guesses = puzzling.iter().filter_map(|seen| stride(run, seen, next));
        self.strides.extend(guesses.map(|stride| Stride { is_guess: true, ..stride }));
    }

    /// Plays a turn of waiting with the dice loaded each way. A range spans them all, and a step is certain
    /// only if it is taken in all.
    fn stay(&mut self, lookahead: &mut Lookahead, game: &Game, known: &Snapshot) {
        let (run, mut futures) = (game.view(), Vec::new());
        for luck in Luck::extremes() {
            let mut loaded = known.clone();
            loaded.dice.loaded = Some(luck);
            let Some(next) = after(lookahead, game, loaded, Action::Wait) else { return };
            let strides = Vec::from_iter(
                sighting::sightings(run, false).iter().filter_map(|now| stride(run, now, next)),
            );
            futures.push((strides, blows(run, next), toll(next)));
        }
        let widen = |all: Span, one: Span| Span::new(all.least.min(one.least), all.most.max(one.most));
        self.toll = futures.iter().map(|&(.., toll)| toll).reduce(widen).unwrap_or_default();
        for stride in &futures[0].0 {
            let is_sure = futures.iter().all(|(strides, ..)| strides.contains(stride));
            self.strides.push(Stride { is_guess: stride.is_guess || !is_sure, ..*stride });
        }
        for blow in futures.iter().flat_map(|(_, blows, _)| blows) {
            let is_same = |other: &Blow| (other.by, other.on) == (blow.by, blow.on);
            if !self.blows.iter().any(is_same) {
                let each = futures.iter().map(|(_, blows, _)| blows.iter().copied().find(is_same));
                let damage =
                    each.map(|it| it.map_or(Span::default(), |it| it.damage)).fold(blow.damage, widen);
                self.blows.push(Blow { damage, ..*blow });
            }
        }
    }
}

/// The health that `action` would cost the player in this turn, from the best of luck to the worst.
pub(crate) fn cost_of(lookahead: &mut Lookahead, game: &Game, action: Action) -> Span {
    let costs = Vec::from_iter(Luck::extremes().into_iter().map(|luck| {
        let mut known = Scope::Seen.copy(game.view());
        known.dice.loaded = Some(luck);
        let copy = lookahead.resume(game.rules(), known);
        copy.act(action.clone()).map_or(0, |()| toll(copy.view()).most)
    }));
    Span::new(costs.iter().copied().min().unwrap_or(0), costs.iter().copied().max().unwrap_or(0))
}

/// The first blow that the player would take after `action`.
pub(crate) fn blow_after(lookahead: &mut Lookahead, game: &Game, action: Action) -> Option<Blow> {
    let next = after(lookahead, game, known_fight(game.view())?, action)?;
    blows(game.view(), next).into_iter().find(|blow| blow.on == Identity::PLAYER)
}

/// The copy a turn on, if `action` is allowed. It is on the next depth if the player has been knocked into a chasm.
pub(super) fn after<'a>(
    lookahead: &'a mut Lookahead,
    game: &Game,
    known: Snapshot,
    action: Action,
) -> Option<&'a RunView> {
    let copy = lookahead.resume(game.rules(), known);
    copy.act(action).is_ok().then(|| copy.view())
}

/// Whom a shove that way would move, and to where. Only the shove is played, or the monster would have walked on.
fn end_of_shove(
    lookahead: &mut Lookahead,
    game: &Game,
    known: &Snapshot,
    direction: Direction,
) -> Option<(CreatureId, Cell)> {
    let (run, shove) = (game.view(), Action::Shove(direction));
    if deeds::objection(run, shove.clone()).is_some() {
        return None;
    }
    let target = sighting::sighting_at(run, run.player_at() + direction.step()).filter(|it| !it.is_ally)?;
    let copy = lookahead.resume(game.rules(), known.clone());
    copy.act_alone(shove).ok()?;
    let last_event = copy.view().events().iter().rfind(|event| event.who.id == target.id);
    let end = copy.view().creature(target.id).map(|it| it.at).or(last_event.map(|event| event.at))?;
    Some((target.id, end))
}

fn stride(run: &RunView, now: &Sighting, next: &RunView) -> Option<Stride> {
    if next.clock().depth != run.clock().depth {
        return None;
    }
    let then = sighting::sighting(next, now.id)?;
    let far_wants = || then.wants.iter().filter(|term| term.want.range().is_none());
    let wanders =
        far_wants().next().is_some() && far_wants().all(|term| term.motive.map == Builtin::Wander.id());
    let is_guess =
        wanders || sighting::stance(next, &then) != Mood::Hostile || !now.creature.is_after_player();
    // A wanderer is taken to keep on as it was going.
    let to = if wanders { now.at + now.creature.memory.heading? } else { then.at };
    let is_open = run.knowledge().terrain(to).is_some_and(|terrain| !terrain.is_solid());
    (to != now.at && is_open).then_some(Stride { by: now.id, from: now.at, to, is_guess })
}

/// Those struck in the turn that led from `run` to `next`.
fn blows(run: &RunView, next: &RunView) -> Vec<Blow> {
    let mut blows: Vec<Blow> = Vec::new();
    for event in next.events() {
        let Some((by, on, damage)) = attack(run, event) else { continue };
        let (Some(attacker), Some(victim)) = (sighting::sighting(run, by.id), run.creature(on.id)) else {
            continue;
        };
        match blows.iter_mut().find(|blow| (blow.by, blow.on) == (by, on)) {
            Some(blow) => blow.damage = blow.damage + damage,
            None => blows.push(Blow { by, on, from: attacker.at, at: victim.at, damage }),
        }
    }
    blows
}

/// Who does what to whom, if `event` is an attack.
fn attack(run: &RunView, event: &Event) -> Option<(Identity, Identity, Span)> {
    let ability = |by: Identity, number: u16| run.rule_set()[by.kind?].abilities.get(usize::from(number));
    match event.what {
        Happening::Used { ability: number, on } if !ability(event.who, number)?.is_kindly() => {
            Some((event.who, on.filter(|&on| on != event.who)?, Span::default()))
        }
        Happening::Suffered { cause, damage, .. } => {
            Some((cause.culprit().filter(|&by| by != event.who)?, event.who, Span::new(damage, damage)))
        }
        _ => None,
    }
}
