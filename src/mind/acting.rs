//! The monsters' part of the turn: who goes first, and carrying out what each decides.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::acts::MonsterAction;
use super::state::{ACT, ActionKind, Brain, BrainItem};
use super::step::{Choice, Reason, Verdict};
use super::surroundings::Surroundings;
use super::{Decision, Inquiry};
use crate::attractors::{Maps, Reader, UNREACHABLE};
use crate::field::{Area, Cell, Distance, Field, Goal, Scan};
use crate::rules::{Builtin, Effect};
use crate::world::{ActorId, Blow, Happening, Occupation, Phase, Sight, Stack, Stage, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Turn, (hear_news, take_turns).chain().in_set(Phase::Acts));
}

#[derive(SystemParam)]
struct Monsters<'w, 's> {
    stage: Stage<'w, 's>,
    maps: Maps<'w>,
    sight: Res<'w, Sight>,
    brains: Query<'w, 's, Brain>,
    inquiry: ResMut<'w, Inquiry>,
}

/// A new item or noise on a map that a monster wants ends its commitment. That is why bait works.
fn hear_news(mut stage: Stage, mut brains: Query<Brain>) {
    let news = std::mem::take(&mut *stage.news);
    let stirred =
        stage.rules.maps.iter().map(|map| {
            (map.listens && news.noise) || news.items.iter().any(|&item| map.items.contains(item))
        });
    let stirred: Vec<bool> = stirred.collect();
    if stirred.contains(&true) {
        for mut brain in &mut brains {
            if brain.weights.0.iter().any(|leaning| stirred[usize::from(leaning.reading.map.0)]) {
                brain.resolve.committed_at = None;
            }
        }
    }
}

fn take_turns(mut monsters: Monsters, mut order: Local<Vec<u64>>) {
    let mut inquiry = std::mem::take(&mut *monsters.inquiry);
    inquiry.take_stock(&monsters.surroundings());
    *monsters.inquiry = inquiry;
    monsters.note_hunters();
    monsters.line_up(&mut order);
    // The fast go round again, after everyone has had one act.
    while !order.is_empty() {
        order.retain(|&place| monsters.act(ActorId(place as u32)));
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
                    surroundings
                        .lead(&surroundings.actor(id)?)
                        .map(|(lead, _)| (lead.reading.map, lead.attracts()))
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

    /// Lowest on its own lead first, then by id, so that a queue moves off from its front.
    fn line_up(&self, order: &mut Vec<u64>) {
        let Stage { rules, clock, ground, crowd, bodies, .. } = &self.stage;
        for entity in crowd.monsters() {
            let (Ok(body), Ok(brain)) = (bodies.get(entity), self.brains.get(entity)) else { continue };
            let Some(reader) =
                Reader::of(&body, rules, clock.turn, ground.area()).filter(|_| brain.mind.energy >= ACT)
            else {
                continue;
            };
            let unranged = brain.weights.0.iter().filter(|leaning| leaning.reading.range.is_none());
            let mut values = unranged.map(|leaning| self.maps.at(&reader, leaning.reading, crowd, body.at.0));
            let value = values.find(|&value| value != UNREACHABLE).unwrap_or(i32::MAX.into());
            order.push(((value - i64::from(i32::MIN)) as u64) << 32 | u64::from(reader.id.0));
        }
        order.sort_unstable();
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
            maps: &self.maps,
            bodies: stage.bodies.as_readonly(),
            brains: self.brains.as_readonly(),
        }
    }

    #[inline]
    fn brain(&mut self, id: ActorId) -> Option<BrainItem<'_, 's>> {
        self.brains.get_mut(self.stage.crowd.entity(id)?).ok()
    }

    /// One act. Returns whether the monster has the energy for another.
    fn act(&mut self, id: ActorId) -> bool {
        let mut ties = self.stage.dice.ties.clone();
        let surroundings = self.surroundings();
        let ready = |actor: &super::surroundings::Actor| {
            actor.brain.mind.energy >= ACT && !actor.body.effects.has(Effect::Busy)
        };
        let Some(actor) = surroundings.actor(id).filter(ready) else { return false };
        let (from, decision) = (actor.at, surroundings.decide(&actor, &mut ties));
        let weighing = self.inquiry.subjects.contains_key(&id).then(|| Box::new(surroundings.weigh(&actor)));
        self.stage.dice.ties = ties;

        let deed = match decision.choice {
            Choice::MonsterAction(action) => self.perform(id, action),
            Choice::Step(to) | Choice::Sidestep(to) => {
                if self.stage.step(id, to) {
                    ActionKind::Step
                } else {
                    ActionKind::Open
                }
            }
            Choice::Trade(to) => self.trade(from, to),
            Choice::Surround(arc) => {
                for (from, to) in arc.shifts().chain([(from, arc.cell(0))]) {
                    self.stage.crowd.at(from).into_iter().for_each(|id| _ = self.stage.step(id, to));
                }
                ActionKind::Step
            }
        };
        if let Some(weighing) = weighing {
            let target = match decision.choice {
                Choice::Step(to) | Choice::Sidestep(to) | Choice::Trade(to) => to,
                Choice::Surround(arc) => arc.cell(0),
                Choice::MonsterAction(_) => from,
            };
            self.inquiry.note(id, Decision { weighing: *weighing, rule: decision.rule, deed, target });
        }
        let picked_up = deed == ActionKind::Take
            || (deed == ActionKind::Step && decision.collecting != 0 && self.collect(id, &decision));

        if decision.blocked {
            self.jostle(id, from);
        }
        let Some(mut brain) = self.brain(id) else { return false };
        let resolve = &mut *brain.resolve;
        resolve.committed_at = decision.committed_at.filter(|_| !picked_up);
        resolve.came_from = (deed == ActionKind::Step).then_some(from);
        resolve.blocked_for = if decision.blocked { resolve.blocked_for.saturating_add(1) } else { 0 };
        match decision.choice {
            Choice::Sidestep(_) if deed == ActionKind::Step && resolve.times_left(from) < 2 => {
                resolve.left.push(from)
            }
            Choice::Step(_) | Choice::Trade(_) | Choice::Surround(_) => resolve.left.clear(),
            _ => {}
        }
        if deed != ActionKind::Wait {
            brain.mind.deed = deed;
        }
        brain.mind.has_called |= deed == ActionKind::Call;
        brain.mind.energy -= ACT;
        brain.mind.energy >= ACT
    }

    /// The heavy cannot be pushed past, so one that sleeps in the way is woken in the end.
    fn jostle(&mut self, id: ActorId, at: Cell) {
        if self
            .brain(id)
            .is_some_and(|brain| brain.resolve.blocked_for >= super::blocked::PATIENCE_WITH_THE_HEAVY)
        {
            for near in at.neighbours() {
                let heavy = |id: &ActorId| {
                    self.stage.crowd.kind(*id).is_some_and(|kind| self.stage.rules[kind].heavy)
                };
                if let Some(mut body) =
                    self.stage.crowd.at(near).filter(heavy).and_then(|id| self.stage.body(id))
                {
                    body.memory.hurt |= body.memory.asleep;
                }
            }
        }
    }

    fn trade(&mut self, from: Cell, to: Cell) -> ActionKind {
        if let Some(id) = self.stage.crowd.at(to).filter(|id| self.inquiry.subjects.contains_key(id)) {
            let surroundings = self.surroundings();
            if let Some(weighing) = surroundings.actor(id).map(|holder| surroundings.weigh(&holder)) {
                self.inquiry.note(
                    id,
                    Decision { weighing, rule: Reason::Traded, deed: ActionKind::Step, target: from },
                );
            }
        }
        // It is the holder's move too.
        if let Some(mut holder) = self.stage.crowd.at(to).and_then(|holder| self.brain(holder)) {
            holder.mind.energy %= ACT;
            holder.resolve.came_from = Some(to);
            if holder.mind.deed == ActionKind::Wait {
                holder.mind.deed = ActionKind::Step;
            }
        }
        self.stage.trade_places(from, to);
        ActionKind::Step
    }

    /// Takes whatever it wants from the cell that it has stepped onto.
    fn collect(&mut self, id: ActorId, decision: &Verdict) -> bool {
        let wanted = |monsters: &Self| {
            let surroundings = monsters.surroundings();
            let actor = surroundings.actor(id)?;
            surroundings
                .floor
                .loose_at(actor.at, |item| surroundings.covets(&actor, decision.collecting, item))
        };
        let mut any = false;
        while let Some(stack) = wanted(self) {
            self.stage.pick_up(id, stack);
            any = true;
        }
        any
    }

    fn perform(&mut self, id: ActorId, action: MonsterAction) -> ActionKind {
        match action {
            MonsterAction::Wait => {}
            MonsterAction::Attack(target) => self.stage.strike(id, target),
            MonsterAction::Shoot => self.shoot(id),
            MonsterAction::Steal(stack) => self.stage.steal(id, stack),
            MonsterAction::Stash(stack) => self.stage.stash(id, stack),
            MonsterAction::Take(stack) => self.stage.pick_up(id, stack),
            MonsterAction::Drink(item) => self.stage.consume(id, item),
            MonsterAction::Eat(item, turns) => {
                if self.stage.peek(id).is_some_and(|body| body.carried.count(item) == 0) {
                    self.stage.pick_up(id, Stack::one(item));
                }
                self.stage.consume(id, item);
                let turn = self.stage.clock.turn;
                self.stage.body(id).into_iter().for_each(|mut body| body.memory.ate_on = turn.into());
                self.stage.occupy(id, Occupation::Eating, turns);
            }
            MonsterAction::Call(radius) => self.call(id, radius),
        }
        action.deed()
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
        let grid = self.maps.grids.grid(self.stage.rules.game.sound.id);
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
