//! The monsters' part of the turn: who goes first, and carrying out what each decides.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::acts::MonsterAction;
use super::passing::PATIENCE_WITH_THE_HEAVY;
use super::state::{ACT, ActionKind};
use super::surroundings::{Actor, Surroundings};
use super::{Decision, Inquiry, Mind, Reason, calls};
use crate::attractors::{MapWant, Mark, WayGrids};
use crate::field::prefetch::{AHEAD, OUTGROWS_CACHE, prefetch};
use crate::field::{Area, Cell};
use crate::rules::{Builtin, Effect, Faculty, ItemId, MapId};
use crate::steering::{Commitment, Stepper, Survey, Weights};
use crate::world::{ActorId, Occupation, Pack, Phase, Resting, Round, Stack, Stage, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (hear_news, take_turns).chain().in_set(Phase::Acts));
}

#[derive(SystemParam)]
struct Monsters<'w, 's> {
    stage: Stage<'w, 's>,
    stepper: Stepper<'w, 's>,
    grids: Res<'w, WayGrids>,
    din: Local<'s, usize>,
    minds: Query<'w, 's, (&'static mut Mind, &'static Weights, &'static Pack)>,
    inquiry: ResMut<'w, Inquiry>,
}

/// A new item or noise on a map that a monster wants ends its commitment. That is why bait works.
fn hear_news(mut stage: Stage, mut monsters: Query<(&Weights, &mut Commitment), Without<Resting>>) {
    let news = std::mem::take(&mut *stage.news);
    let stirred =
        stage.rules.maps.iter().map(|map| {
            (map.listens && news.noise) || news.items.iter().any(|&item| map.items.contains(item))
        });
    let stirred: Vec<bool> = stirred.collect();
    if stirred.contains(&true) {
        for (weights, mut commitment) in &mut monsters {
            if weights.iter().any(|want| stirred[usize::from(want.map().0)]) {
                commitment.release();
            }
        }
    }
}

fn take_turns(mut monsters: Monsters, mut round: ResMut<Round>) {
    *monsters.din = 0;
    if round.is_first() {
        let mut inquiry = std::mem::take(&mut *monsters.inquiry);
        inquiry.take_stock(&monsters.surroundings());
        *monsters.inquiry = inquiry;
        monsters.note_hunters();
    }
    let line = monsters.stepper.line_up();
    round.next.clear();
    for (turn, &entity) in line.iter().enumerate() {
        if line.len() >= OUTGROWS_CACHE {
            line.get(turn + AHEAD).into_iter().for_each(|&it| monsters.prefetch_parts(it));
            line.get(turn + AHEAD / 2).into_iter().for_each(|&it| monsters.prefetch_surroundings(it));
        }
        round.next.extend(monsters.act(entity));
    }
}

impl<'s> Monsters<'_, 's> {
    /// As [`Stepper::prefetch`], with the rest of what an act reads.
    #[inline]
    fn prefetch_parts(&self, entity: Entity) {
        self.stepper.prefetch(entity);
        if let (Ok(body), Ok((mind, _, pack))) = (self.stage.bodies.get(entity), self.minds.get(entity)) {
            _ = (body.prefetch(), prefetch(mind), prefetch(pack));
        }
    }

    /// What only its parts can lead to, once they have come.
    #[inline]
    fn prefetch_surroundings(&self, entity: Entity) {
        if let (Ok(body), Ok((_, weights, _))) = (self.stage.bodies.get(entity), self.minds.get(entity)) {
            _ = (prefetch(&weights[..]), prefetch(&body.notes.wind_up));
            _ = (self.stage.crowd.prefetch(body.at.0), self.stage.ground.prefetch(body.at.0));
            let victim = body
                .memory
                .quarry
                .filter(|_| body.memory.sees_foe)
                .and_then(|id| self.stage.crowd.entity(id));
            self.stage.bodies.iter_many(victim).for_each(|it| it.prefetch());
        }
    }

    /// The player is hunted while one that is near has a way to what it pursues, or to a shot.
    fn note_hunters(&mut self) {
        let (rules, around) = (self.stage.rules.game.deterrents, self.surroundings());
        let hunts = |actor: Actor| {
            let lead =
                actor.lead(&around.survey(&actor)).filter(|lead| lead.attracts() && !lead.is(Mark::Passive));
            let pursues = |map: MapId| map.leads_to_quarry() || map == Builtin::Shot.id();
            around.is_foe(&actor, ActorId::PLAYER)
                && lead.is_some_and(|lead| {
                    around.rules[lead.map()].hunts_player || (pursues(lead.map()) && actor.is_after_player())
                })
        };
        let mut hunted = false;
        around.crowd.visit(Area::around(around.crowd.player_at(), rules.hunted_within.0), |_, id| {
            hunted = hunted || around.actor(id).is_some_and(hunts);
        });
        if hunted {
            self.stage.grant(ActorId::PLAYER, ActorId::PLAYER, Effect::HUNTED, rules.hunted_for.0);
        }
    }

    #[inline]
    fn surroundings(&self) -> Surroundings<'_, 's> {
        Surroundings {
            world: self.stage.situation(),
            grids: &self.grids,
            stepper: &self.stepper,
            minds: self.minds.as_readonly(),
        }
    }

    /// One act. Returns the monster's id if it has the energy for another.
    fn act(&mut self, entity: Entity) -> Option<ActorId> {
        let surroundings = self.surroundings();
        let ready = |actor: &Actor| {
            actor.health.now > 0 && actor.mind.energy >= ACT && !actor.is_kept_from(Faculty::Acting)
        };
        let actor = surroundings.actor_of(entity).filter(ready)?;
        let (id, from, verdict) = (actor.who.id, actor.at, surroundings.decide(&actor));
        let weighing = self.inquiry.subjects.contains_key(&id).then(|| Box::new(surroundings.weigh(&actor)));

        // A step that is taken sets its heading anew.
        if actor.memory.heading.is_some() && !matches!(verdict.action, MonsterAction::Step(_)) {
            self.stage.bodies.get_mut(entity).ok()?.memory.heading = None;
        }
        let deed = self.perform(id, from, verdict.action);
        let ability = match verdict.action {
            MonsterAction::Use(number, _)
            | MonsterAction::WindUp(number)
            | MonsterAction::Release(number, _) => Some(number as u16),
            _ => None,
        };
        if let Some(weighing) = weighing {
            let target = match verdict.action {
                MonsterAction::Step(to) => to,
                MonsterAction::Surround(arc) => arc.cell(0),
                _ => from,
            };
            self.inquiry.note(
                id,
                Decision { weighing: *weighing, rule: verdict.rule, deed, ability, target, end: from },
            );
            self.note_end(id);
        }
        let picked_up = deed == ActionKind::Take
            || (deed == ActionKind::Step
                && verdict.collecting.is_some_and(|survey| self.collect(id, &survey)));

        let mut commitment = self.stepper.commitment_mut(entity)?;
        match verdict.step {
            Some(step) => commitment.note_step(from, &step, deed == ActionKind::Step),
            None => commitment.note_other_act(),
        }
        if picked_up {
            commitment.release();
        }
        if commitment.blocked_for() > PATIENCE_WITH_THE_HEAVY {
            self.jostle(from);
        }
        let (mut mind, ..) = self.minds.get_mut(entity).ok()?;
        mind.ability = ability.or(mind.ability);
        if deed != ActionKind::Wait {
            mind.deed = deed;
        }
        mind.has_called |= deed == ActionKind::Call;
        mind.energy -= ACT;
        (mind.energy >= ACT).then_some(id)
    }

    /// The heavy cannot be pushed past, so one that sleeps in the way is woken in the end.
    fn jostle(&mut self, at: Cell) {
        for near in at.neighbours() {
            let heavy =
                |id: &ActorId| self.stage.crowd.kind(*id).is_some_and(|kind| self.stage.rules[kind].heavy);
            if let Some(mut body) = self.stage.crowd.at(near).filter(heavy).and_then(|id| self.stage.body(id))
            {
                body.memory.hurt |= body.memory.asleep;
            }
        }
    }

    fn note_making_way(&mut self, id: ActorId, target: Cell) {
        let surroundings = self.surroundings();
        let subject = self.inquiry.subjects.contains_key(&id).then(|| surroundings.actor(id)).flatten();
        if let Some(weighing) = subject.map(|actor| surroundings.weigh(&actor)) {
            self.inquiry.note(
                id,
                Decision {
                    weighing,
                    rule: Reason::Traded,
                    deed: ActionKind::Step,
                    ability: None,
                    target,
                    end: target,
                },
            );
        }
    }

    fn note_end(&mut self, id: ActorId) {
        let decision = self.inquiry.subjects.get_mut(&id).and_then(|it| it.decisions.last_mut());
        if let Some((decision, monster)) = decision.and_then(|it| Some((it, self.stage.peek(id)?))) {
            decision.end = monster.at;
        }
    }

    /// It is the holder's move too.
    fn trade(&mut self, from: Cell, to: Cell, holder: ActorId) {
        let Some(entity) = self.stage.crowd.entity(holder) else { return };
        self.note_making_way(holder, from);
        self.stepper.commitment_mut(entity).into_iter().for_each(|mut it| it.note_traded(to));
        if let Ok((mut mind, ..)) = self.minds.get_mut(entity) {
            mind.energy %= ACT;
            if mind.deed == ActionKind::Wait {
                mind.deed = ActionKind::Step;
            }
        }
        self.stage.trade_places(from, to);
        self.note_end(holder);
    }

    /// Takes whatever it wants from the cell that it has stepped onto.
    fn collect(&mut self, id: ActorId, survey: &Survey) -> bool {
        let wanted = |monsters: &Self| {
            let surroundings = monsters.surroundings();
            let actor = surroundings.actor(id)?;
            surroundings.floor.loose_at(actor.at, |item| surroundings.covets(&actor, survey, item))
        };
        let mut any = false;
        while let Some(stack) = wanted(self) {
            self.stage.pick_up(id, stack);
            any = true;
        }
        any
    }

    fn perform(&mut self, id: ActorId, from: Cell, action: MonsterAction) -> ActionKind {
        let (deed, ()) = match action {
            MonsterAction::Wait => (ActionKind::Wait, ()),
            MonsterAction::Step(to) => match self.stage.crowd.at(to) {
                Some(holder) => (ActionKind::Step, self.trade(from, to, holder)),
                None if self.stage.step(id, to) => (ActionKind::Step, ()),
                None => (
                    ActionKind::Open,
                    self.stage.body(id).into_iter().for_each(|mut it| it.memory.heading = None),
                ),
            },
            MonsterAction::Surround(arc) => {
                for (from, to) in arc.shifts() {
                    let Some(holder) = self.stage.crowd.at(from) else { continue };
                    self.note_making_way(holder, to);
                    self.stage.step(holder, to);
                    self.note_end(holder);
                }
                self.stage.step(id, arc.cell(0));
                (ActionKind::Step, ())
            }
            MonsterAction::Attack(target) => (ActionKind::Attack, self.stage.strike(id, target)),
            MonsterAction::WindUp(_) => (ActionKind::WindUp, ()),
            MonsterAction::Use(number, aim) => {
                (self.verb_of(id, number, false), self.stage.use_ability(id, number, aim))
            }
            MonsterAction::Release(number, aim) => {
                (self.verb_of(id, number, true), self.stage.release(id, number, aim))
            }
            MonsterAction::Stash(stack) => (ActionKind::Stash, self.stage.stash(id, stack)),
            MonsterAction::Take(stack) => (ActionKind::Take, self.stage.pick_up(id, stack)),
            MonsterAction::Drink(item) => (ActionKind::Drink, self.stage.consume(id, item)),
            MonsterAction::Eat(item, turns) => (ActionKind::Eat, self.eat(id, item, turns)),
            MonsterAction::Call(radius) => {
                let air = self.stepper.maps().grids().get(self.grids.of(self.stage.rules.game.sound.id));
                (ActionKind::Call, calls::call(&mut self.stage, air, id, radius, &mut self.din))
            }
        };
        deed
    }

    fn eat(&mut self, id: ActorId, item: ItemId, turns: u32) {
        if self.stage.peek(id).is_some_and(|body| body.carried.count(item) == 0) {
            self.stage.pick_up(id, Stack::one(item));
        }
        self.stage.consume(id, item);
        let turn = self.stage.clock.turn;
        self.stage.body(id).into_iter().for_each(|mut body| body.memory.ate_on = turn.into());
        self.stage.occupy(id, Occupation::Eating, turns);
    }

    fn verb_of(&self, id: ActorId, ability: usize, wound_up: bool) -> ActionKind {
        match self.stage.crowd.kind(id).map(|kind| &self.stage.rules[kind].abilities[ability]) {
            Some(ability) if ability.wind_up.0 > 0 && !wound_up => ActionKind::WindUp,
            Some(ability) if ability.missile => ActionKind::Shoot,
            Some(ability) if ability.steals() => ActionKind::Steal,
            _ => ActionKind::Use,
        }
    }
}
