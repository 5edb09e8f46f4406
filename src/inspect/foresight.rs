//! What happens next in a fight: each monster's step or blow, the steps that would be struck, and
//! where a shove would end. All of it is played out on a copy of what the player knows.

use super::impact::{damage_among, wound};
use super::{Lookahead, Scope};
use crate::dungeon::Span;
use crate::field::Cell;
use crate::game::Game;
use crate::player::deeds::steps;
use crate::player::{Action, Direction, Mood, RunView, Sighting, deeds, sighting};
use crate::rules::Builtin;
use crate::snapshot::Snapshot;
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
    /// These two are what comes of the player staying put.
    pub strides: Vec<Stride>,
    pub blows: Vec<Blow>,
    /// The cells that the player could step to, and would be struck in.
    pub perils: Vec<Cell>,
    /// Each monster that can be shoved, and where it would end.
    pub shoves: Vec<(CreatureId, Cell)>,
}

/// `None` if there is nothing to foresee.
fn known_fight(run: &RunView) -> Option<Snapshot> {
    (!run.is_over() && !sighting::sightings(run, false).is_empty()).then(|| Scope::Known.copy(run))
}

impl Foresight {
    pub fn of(lookahead: &mut Lookahead, game: &Game) -> Foresight {
        let (run, mut foresight) = (game.view(), Foresight::default());
        let Some(known) = known_fight(run) else { return foresight };
        if let Some(next) = after(lookahead, game, known.clone(), Action::Wait) {
            foresight.strides =
                sighting::sightings(run, false).iter().filter_map(|now| stride(run, now, next)).collect();
            foresight.blows = blows(run, next);
        }
        for direction in Direction::ALL {
            if let Some(to) = steps::destination(run, direction)
                && let Some(next) = after(lookahead, game, known.clone(), Action::Move(direction))
                && blows(run, next).iter().any(|blow| blow.on == Identity::PLAYER)
            {
                foresight.perils.push(to);
            }
            foresight.shoves.extend(end_of_shove(lookahead, game, &known, direction));
        }
        foresight
    }
}

/// The first blow that the player would take after `action`.
pub(crate) fn blow_after(lookahead: &mut Lookahead, game: &Game, action: Action) -> Option<Blow> {
    let next = after(lookahead, game, known_fight(game.view())?, action)?;
    blows(game.view(), next).into_iter().find(|blow| blow.on == Identity::PLAYER)
}

/// The copy a turn on, if `action` is allowed and stays on this level.
pub(super) fn after<'a>(
    lookahead: &'a mut Lookahead,
    game: &Game,
    known: Snapshot,
    action: Action,
) -> Option<&'a RunView> {
    let copy = lookahead.resume(game.rules(), known);
    (copy.act(action).is_ok() && copy.depth() == game.depth()).then(|| copy.view())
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
    let target = sighting::sighting_at(run, run.player_at() + direction.step())?;
    let copy = lookahead.resume(game.rules(), known.clone());
    copy.act_alone(shove).ok()?;
    let last_event = copy.view().events().iter().rfind(|event| event.who.id == target.id);
    let end = copy.view().creature(target.id).map(|it| it.at).or(last_event.map(|event| event.at))?;
    Some((target.id, end))
}

fn stride(run: &RunView, now: &Sighting, next: &RunView) -> Option<Stride> {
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
    for (place, event) in next.events().iter().enumerate() {
        let Some((by, on, damage)) = attack(run, event, &next.events()[..place]) else { continue };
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

/// Who does what to whom, if `event` is an attack. The roll is never told, only its range.
fn attack(run: &RunView, event: &Event, earlier: &[Event]) -> Option<(Identity, Identity, Span)> {
    let ability = |by: Identity, number: u16| run.rule_set()[by.kind?].abilities.get(usize::from(number));
    match event.what {
        Happening::Used { ability: number, on } if !ability(event.who, number)?.is_kindly() => {
            Some((event.who, on.filter(|&on| on != event.who)?, Span::default()))
        }
        Happening::Suffered { cause, unaware, .. } => {
            let by = cause.culprit().filter(|&by| by != event.who)?;
            let attacker = sighting::sighting(run, by.id)?;
            let used = earlier.iter().rev().find_map(|it| match it.what {
                Happening::Used { ability: number, .. } if it.who == by => ability(by, number),
                _ => None,
            });
            let roll = used.and_then(|it| damage_among(&it.outcomes)).unwrap_or(attacker.kind.damage);
            Some((by, event.who, wound(run, roll, &attacker.creature, &run.creature(event.who.id)?, unaware)))
        }
        _ => None,
    }
}
