//! The monsters' part of the turn: who goes first, and carrying out what each decides.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::acts::MonsterAction;
use super::passing::PATIENCE_WITH_THE_HEAVY;
use super::state::{ACT, ActionKind};
use super::surroundings::{Actor, Surroundings};
use super::{Decision, Inquiry, Mind, Reason};
use crate::attractors::{MapWant, WayGrids};
use crate::field::{Area, Cell, Distance, Field, Goal, Scan};
use crate::rules::{Builtin, Effect, ItemId};
use crate::steering::{Commitment, Stepper, Survey, Weights};
use crate::world::{ActorId, Blow, Happening, Occupation, Pack, Phase, Sight, Stack, Stage, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (hear_news, take_turns).chain().in_set(Phase::Acts));
}

#[derive(SystemParam)]
struct Monsters<'w, 's> {
    stage: Stage<'w, 's>,
    stepper: Stepper<'w, 's>,
    grids: Res<'w, WayGrids>,
    sight: Res<'w, Sight>,
    minds: Query<'w, 's, (&'static mut Mind, &'static Weights, &'static Pack)>,
    inquiry: ResMut<'w, Inquiry>,
}

/// A new item or noise on a map that a monster wants ends its commitment. That is why bait works.
fn hear_news(mut stage: Stage, mut monsters: Query<(&Weights, &mut Commitment)>) {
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

fn take_turns(mut monsters: Monsters) {
    let mut inquiry = std::mem::take(&mut *monsters.inquiry);
    inquiry.take_stock(&monsters.surroundings());
    *monsters.inquiry = inquiry;
    monsters.note_hunters();
    let mut order = monsters.stepper.line_up();
    // The fast go round again, after everyone has had one act.
    while !order.is_empty() {
        order.retain(|&entity| monsters.act(entity));
    }
}

impl<'s> Monsters<'_, 's> {
    /// The player is hunted while one that is near has a way to what it pursues, or to a shot.
    fn note_hunters(&mut self) {
        let (rules, surroundings) = (self.stage.rules.game.deterrents, self.surroundings());
        let mut hunted = false;
        surroundings.crowd.visit(
            Area::around(surroundings.crowd.player_at(), rules.hunted_within.0),
            |_, id| {
                let lead = || {
                    let actor = surroundings.actor(id)?;
                    actor.lead(&surroundings.survey(&actor)).map(|lead| (lead.map(), lead.attracts()))
                };
                hunted = hunted
                    || lead().is_some_and(|(map, attracts)| {
                        attracts && (surroundings.rules[map].is_pursuit(map) || map == Builtin::Shot.id())
                    });
            },
        );
        if hunted {
            self.stage.grant(ActorId::PLAYER, ActorId::PLAYER, Effect::Hunted, rules.hunted_for.0);
        }
    }

    #[inline]
    fn surroundings(&self) -> Surroundings<'_, 's> {
        let stage = &self.stage;
        Surroundings {
            rules: &stage.rules,
            turn: stage.clock.turn,
            ground: &stage.ground,
            crowd: &stage.crowd,
            floor: &stage.floor,
            sight: &self.sight,
            equipped: &stage.equipped,
            grids: &self.grids,
            stepper: &self.stepper,
            bodies: stage.bodies.as_readonly(),
            minds: self.minds.as_readonly(),
        }
    }

    /// One act. Returns whether the monster has the energy for another.
    fn act(&mut self, entity: Entity) -> bool {
        let mut ties = self.stage.dice.ties.clone();
        let surroundings = self.surroundings();
        let ready = |actor: &Actor| {
            actor.body.health.now > 0 && actor.mind.energy >= ACT && !actor.body.effects.has(Effect::Busy)
        };
        let Some(actor) = surroundings.actor_of(entity).filter(ready) else { return false };
        let (id, from, verdict) = (actor.body.who.id, actor.at, surroundings.decide(&actor, &mut ties));
        let weighing = self.inquiry.subjects.contains_key(&id).then(|| Box::new(surroundings.weigh(&actor)));
        self.stage.dice.ties = ties;

        let deed = self.perform(id, from, verdict.action);
        if let Some(weighing) = weighing {
            let target = match verdict.action {
                MonsterAction::Step(to) => to,
                MonsterAction::Surround(arc) => arc.cell(0),
                _ => from,
            };
            self.inquiry.note(id, Decision { weighing: *weighing, rule: verdict.rule, deed, target });
        }
        let picked_up = deed == ActionKind::Take
            || (deed == ActionKind::Step
                && verdict.collecting.is_some_and(|survey| self.collect(id, &survey)));

        let Some(mut commitment) = self.stepper.commitment_mut(entity) else { return false };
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
        let Ok((mut mind, ..)) = self.minds.get_mut(entity) else { return false };
        if deed != ActionKind::Wait {
            mind.deed = deed;
        }
        mind.has_called |= deed == ActionKind::Call;
        mind.energy -= ACT;
        mind.energy >= ACT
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

    /// It is the holder's move too.
    fn trade(&mut self, from: Cell, to: Cell, holder: ActorId) {
        let surroundings = self.surroundings();
        let Some(actor) = surroundings.actor(holder) else { return };
        let entity = actor.entity;
        if let Some(weighing) =
            self.inquiry.subjects.contains_key(&holder).then(|| surroundings.weigh(&actor))
        {
            self.inquiry.note(
                holder,
                Decision { weighing, rule: Reason::Traded, deed: ActionKind::Step, target: from },
            );
        }
        self.stepper.commitment_mut(entity).into_iter().for_each(|mut it| it.note_traded(to));
        if let Ok((mut mind, ..)) = self.minds.get_mut(entity) {
            mind.energy %= ACT;
            if mind.deed == ActionKind::Wait {
                mind.deed = ActionKind::Step;
            }
        }
        self.stage.trade_places(from, to);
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
                None => (ActionKind::Open, ()),
            },
            MonsterAction::Surround(arc) => {
                for (from, to) in arc.shifts().chain([(from, arc.cell(0))]) {
                    self.stage.crowd.at(from).into_iter().for_each(|id| _ = self.stage.step(id, to));
                }
                (ActionKind::Step, ())
            }
            MonsterAction::Attack(target) => (ActionKind::Attack, self.stage.strike(id, target)),
            MonsterAction::Shoot => (ActionKind::Shoot, self.shoot(id)),
            MonsterAction::Steal(stack) => (ActionKind::Steal, self.stage.steal(id, stack)),
            MonsterAction::Stash(stack) => (ActionKind::Stash, self.stage.stash(id, stack)),
            MonsterAction::Take(stack) => (ActionKind::Take, self.stage.pick_up(id, stack)),
            MonsterAction::Drink(item) => (ActionKind::Drink, self.stage.consume(id, item)),
            MonsterAction::Eat(item, turns) => (ActionKind::Eat, self.eat(id, item, turns)),
            MonsterAction::Call(radius) => (ActionKind::Call, self.call(id, radius)),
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

    fn shoot(&mut self, id: ActorId) {
        let Some(kind) = self.stage.crowd.kind(id).map(|kind| &self.stage.rules[kind]) else { return };
        let shoots = &kind.shoots;
        let inflicts = shoots.inflicts.map(|(effect, turns)| (effect, turns.0));
        let blow = Blow { damage: shoots.damage.unwrap_or(kind.damage), inflicts, ..default() };
        let (range, ammo) = (shoots.range.most, shoots.ammo.as_ref().map(|ammo| ammo.id));
        self.stage.shoot(id, self.stage.crowd.player_at(), range, ammo, blow);
    }

    /// A call carries as sound does. Those who hear learn where the caller last saw the player.
    fn call(&mut self, id: ActorId, radius: u32) {
        let Some((at, tip)) = self.stage.body(id).map(|body| (body.at.0, body.memory.last_seen)) else {
            return;
        };
        let mut earshot = Field::new();
        let grid = self.stepper.maps().grids().get(self.grids.of(self.stage.rules.game.sound.id));
        earshot.fill_with(grid, [Goal::at(at)], Scan::new().range(Distance::steps(radius as i32)));
        let mut hearers = Vec::new();
        let hears =
            |other| self.stage.crowd.kind(other).is_some_and(|kind| self.stage.rules[kind].hearing > 0);
        self.stage.crowd.visit(earshot.area(), |cell, other| {
            hearers.extend((other != id && hears(other) && earshot.get(cell).is_some()).then_some(other));
        });
        for hearer in hearers {
            if let Some(mut body) = self.stage.body(hearer) {
                body.memory.told = tip.or(Some(at));
            }
        }
        self.stage.record(id, Happening::Called);
    }
}
