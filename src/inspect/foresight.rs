//! What happens next in a fight: each monster's step or blow, the steps that would be struck, and
//! where a shove would end. All of it is played out on a copy of what the player knows.

use bevy::prelude::In;

use super::impact::{damage_among, wound};
use super::known::as_known;
use crate::attractors::MapWant;
use crate::dungeon::Span;
use crate::field::Cell;
use crate::game::Game;
use crate::player::{Action, Direction, Mood, Move, RunView, Sighting};
use crate::rules::Builtin;
use crate::snapshot::Snapshot;
use crate::world::{ActorId, Event, Happening, Stage, Who};

/// All that one monster does to one creature in a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blow {
    pub by: Who,
    pub on: Who,
    pub from: Cell,
    pub at: Cell,
    /// After armour. It is nothing for a theft or a spell.
    pub damage: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    pub by: ActorId,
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
    pub shoves: Vec<(ActorId, Cell)>,
}

/// Keeps the copy between turns, because building a schedule costs more than playing one.
#[derive(Default)]
pub(crate) struct Foreseer(Option<Game>);

/// `None` if there is nothing to foresee.
fn known_fight(run: &RunView) -> Option<Snapshot> {
    (!run.is_over() && !run.sightings(false).is_empty()).then(|| as_known(run))
}

impl Foreseer {
    pub fn foresee(&mut self, game: &Game) -> Foresight {
        let run = game.view();
        let Some(known) = known_fight(run) else { return Foresight::default() };
        let mut foresight = Foresight::default();
        if let Some(next) = self.after(game, known.clone(), Action::Wait) {
            foresight.strides =
                run.sightings(false).iter().filter_map(|now| stride(run, now, next)).collect();
            foresight.blows = blows(run, next);
        }
        for direction in Direction::ALL {
            if let Ok(Move::Step(to)) = run.resolve(Action::Move(direction))
                && let Some(next) = self.after(game, known.clone(), Action::Move(direction))
                && blows(run, next).iter().any(|blow| blow.on == Who::PLAYER)
            {
                foresight.perils.push(to);
            }
            if let Ok(Move::Shove(target, to)) = run.resolve(Action::Shove(direction)) {
                foresight.shoves.push((target, self.end_of_shove(game, known.clone(), target, to)));
            }
        }
        foresight
    }

    /// The first blow that the player would take after `action`.
    pub fn blow_after(&mut self, game: &Game, action: Action) -> Option<Blow> {
        let next = self.after(game, known_fight(game.view())?, action)?;
        blows(game.view(), next).into_iter().find(|blow| blow.on == Who::PLAYER)
    }

    /// The copy a turn on, if `action` is allowed and stays on this level.
    pub(super) fn after(&mut self, game: &Game, known: Snapshot, action: Action) -> Option<&RunView> {
        let copy = Game::reusing(&mut self.0, game.rules(), known);
        (copy.act(action).is_ok() && copy.depth() == game.depth()).then(|| copy.view())
    }

    /// Only the shove is played, or the monster would have walked on.
    fn end_of_shove(&mut self, game: &Game, known: Snapshot, target: ActorId, to: Cell) -> Cell {
        let copy = Game::reusing(&mut self.0, game.rules(), known);
        let shove = |In((target, to)): In<(ActorId, Cell)>, mut stage: Stage| stage.shove(target, to);
        copy.view.world.run_system_cached_with(shove, (target, to)).expect("a game has all of the stage");
        let last_seen = copy.view().events().iter().rfind(|event| event.who.id == target);
        copy.view().body(target).map(|it| it.at).or(last_seen.map(|event| event.at)).unwrap_or(to)
    }
}

fn stride(run: &RunView, now: &Sighting, next: &RunView) -> Option<Stride> {
    let then = next.sighting(now.id)?;
    let far_wants = || then.weights.iter().filter(|want| want.range().is_none());
    let wanders = far_wants().next().is_some() && far_wants().all(|want| want.map() == Builtin::Wander.id());
    let is_guess = wanders || next.stance(&then) != Mood::Hostile || !now.body.is_after_player();
    // A wanderer is taken to keep on as it was going.
    let to = if wanders { now.at + now.body.memory.heading? } else { then.at };
    let is_open = run.knowledge().terrain(to).is_some_and(|terrain| !terrain.is_solid());
    (to != now.at && is_open).then_some(Stride { by: now.id, from: now.at, to, is_guess })
}

/// Those struck in the turn that led from `run` to `next`.
fn blows(run: &RunView, next: &RunView) -> Vec<Blow> {
    let mut blows: Vec<Blow> = Vec::new();
    for (place, event) in next.events().iter().enumerate() {
        let Some((by, on, damage)) = attack(run, event, &next.events()[..place]) else { continue };
        let (Some(attacker), Some(victim)) = (run.sighting(by.id), run.body(on.id)) else { continue };
        match blows.iter_mut().find(|blow| (blow.by, blow.on) == (by, on)) {
            Some(blow) => blow.damage = blow.damage + damage,
            None => blows.push(Blow { by, on, from: attacker.at, at: victim.at, damage }),
        }
    }
    blows
}

/// Who does what to whom, if `event` is an attack. The roll is never told, only its range.
fn attack(run: &RunView, event: &Event, earlier: &[Event]) -> Option<(Who, Who, Span)> {
    let ability = |by: Who, number: u16| run.rule_set()[by.kind?].abilities.get(usize::from(number));
    match event.what {
        Happening::Used { ability: number, on } if !ability(event.who, number)?.is_kindly() => {
            Some((event.who, on.filter(|&on| on != event.who)?, Span::default()))
        }
        Happening::Suffered { cause, unaware, .. } => {
            let by = cause.culprit().filter(|&by| by != event.who)?;
            let attacker = run.sighting(by.id)?;
            let used = earlier.iter().rev().find_map(|it| match it.what {
                Happening::Used { ability: number, .. } if it.who == by => ability(by, number),
                _ => None,
            });
            let roll = used.and_then(|it| damage_among(&it.outcomes)).unwrap_or(attacker.kind.damage);
            Some((by, event.who, wound(run, roll, &attacker.body, &run.body(event.who.id)?, unaware)))
        }
        _ => None,
    }
}
