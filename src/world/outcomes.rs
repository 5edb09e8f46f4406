//! Carrying out [`Outcome`]s, whatever they come from.

use rand::RngExt;

use super::combat::Blow;
use super::{ActorId, Birth, Cause, Happening, Notes, Stack, Stage, Who};
use crate::dungeon::{Span, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::{Equipment, LayerSet, Outcome, RuleSet, Selector, SideId};

/// Who is behind some outcomes. The user may die before they end.
#[derive(Clone, Copy)]
pub(super) struct Doing {
    pub user: Who,
    pub from: Cell,
    pub side: SideId,
    pub cause: Cause,
    pub dealt: u32,
}

impl Doing {
    /// For what terrain and layers do.
    pub fn by_nobody(cause: Cause, from: Cell, rules: &RuleSet) -> Self {
        Self { user: Who { id: ActorId::NOBODY, kind: None }, from, side: rules.sides.usual, cause, dealt: 0 }
    }
}

impl Stage<'_, '_> {
    pub(super) fn doing(&self, user: ActorId) -> Option<Doing> {
        let (being, side) = self.peek(user).zip(self.crowd.side(user))?;
        Some(Doing { user: being.who, from: being.at, side, cause: Cause::Blow(being.who), dealt: 0 })
    }

    /// Outcomes of a creature's own, on itself.
    pub fn undergo(&mut self, id: ActorId, outcomes: &[Outcome]) {
        if !outcomes.is_empty()
            && let Some(mut doing) = self.doing(id)
        {
            self.befall(&mut doing, id, outcomes);
        }
    }

    pub(super) fn befall(&mut self, doing: &mut Doing, target: ActorId, outcomes: &[Outcome]) {
        if let Some(at) = self.peek(target).map(|it| it.at) {
            self.befall_cell(doing, Some(target), at, outcomes);
        }
    }

    pub(super) fn befall_cell(
        &mut self,
        doing: &mut Doing,
        target: Option<ActorId>,
        at: Cell,
        outcomes: &[Outcome],
    ) {
        self.in_chain(outcomes, |stage| stage.carry_out(doing, target, at, outcomes));
    }

    fn in_chain(&mut self, outcomes: &[Outcome], run: impl FnOnce(&mut Self)) {
        if !outcomes.is_empty() && self.budget.enter() {
            run(self);
            self.budget.leave();
        }
    }

    fn carry_out(&mut self, doing: &mut Doing, target: Option<ActorId>, mut at: Cell, outcomes: &[Outcome]) {
        for outcome in outcomes {
            let sight = match outcome {
                Outcome::To(who, _) if *who != Selector::Me => {
                    self.peek(doing.user.id).map_or(0, |user| user.sight())
                }
                _ => 0,
            };
            if !self.budget.afford(outcome, sight) {
                return;
            }
            let living = target
                .and_then(|id| self.peek(id))
                .filter(|it| it.health.now > 0)
                .map(|it| (it.who.id, it.at));
            at = living.map_or(at, |(_, at)| at);
            doing.from = self.peek(doing.user.id).map_or(doing.from, |user| user.at);
            self.affect_cell(doing, target, at, outcome);
            living.into_iter().for_each(|(id, _)| self.affect_creature(doing, id, at, outcome));
        }
    }

    /// Those that need nobody to be there.
    fn affect_cell(&mut self, doing: &mut Doing, target: Option<ActorId>, at: Cell, outcome: &Outcome) {
        let user = doing.user.id;
        match outcome {
            Outcome::Drain(share) => self.heal(user, share.of(std::mem::take(&mut doing.dealt))),
            &Outcome::Spawn { ref kind, count, under } => {
                let under = under.map(|(effect, turns)| (effect, turns.0));
                let birth = Birth::Spawn { kind: kind.id, near: at, side: doing.side, parent: user, under };
                // Those that are hemmed in must not use up the turn's births.
                let room = self.situation().room_for(kind.id, at).count() as u32;
                (0..room.min(count.map_or(1, |count| count.0))).for_each(|_| self.births.add(birth));
            }
            Outcome::Blink => self.blink(user, at),
            Outcome::Leave(item, count) => self.put_down(user, at, Stack { item: item.id, count: count.0 }),
            Outcome::ChangeTerrain(terrain) => self.change_terrain(doing.user, at, terrain.id),
            Outcome::Emit(layer, amount) => self.emit(layer.id, at, amount.0),
            Outcome::Clear(layers) => {
                let cleared = LayerSet(layers.id.0 & !self.rules.lights.0);
                cleared.ids().for_each(|layer| self.layers.set(layer, at, 0));
            }
            Outcome::Beyond(cells, outcomes) => {
                let step = Cell::new((at.x - doing.from.x).signum(), (at.y - doing.from.y).signum());
                let mut cell = at;
                for _ in 0..cells.0 {
                    if self.ground.adjoins(cell, cell + step) && !self.ground.at(cell + step).is_solid() {
                        cell = cell + step;
                    }
                }
                self.befall_cell(doing, self.crowd.at(cell), cell, outcomes);
            }
            Outcome::Around(radius, place, outcomes) if place.picks_cells() => {
                self.in_chain(outcomes, |stage| {
                    let world = stage.situation();
                    let me = world.being(user);
                    let viewer = super::Viewer { side: doing.side, me: me.as_ref() };
                    let near = Area::around(at, radius.0).intersection(world.ground.area()).cells();
                    let chosen: Vec<Cell> = near
                        .filter(|&cell| {
                            world.matches_cell(viewer, place, cell) && is_unobstructed(world.ground, at, cell)
                        })
                        .collect();
                    chosen
                        .into_iter()
                        .for_each(|cell| stage.carry_out(doing, stage.crowd.at(cell), cell, outcomes));
                })
            }
            Outcome::Noise(loudness) => self.make_noise(at, loudness.0),
            Outcome::To(who, outcomes) => {
                let world = self.situation();
                let chosen = world.being(user).and_then(|me| match who {
                    Selector::Me => Some(me),
                    _ => world.pick(&me, who, me.sight().max(1), |_| true),
                });
                chosen.map(|it| it.who.id).into_iter().for_each(|id| self.befall(doing, id, outcomes));
            }
            Outcome::Around(radius, who, outcomes) => self.in_chain(outcomes, |stage| {
                let (world, mut chosen) = (stage.situation(), Vec::new());
                let me = world.being(user);
                let viewer = super::Viewer { side: doing.side, me: me.as_ref() };
                world.crowd.visit(Area::around(at, radius.0), |cell, id| {
                    let picked = Some(id) != target
                        && world.being(id).is_some_and(|it| world.matches(viewer, who, &it));
                    chosen.extend(picked.then_some((id, cell)));
                });
                chosen.into_iter().for_each(|(id, cell)| stage.carry_out(doing, Some(id), cell, outcomes));
            }),
            Outcome::If(what, outcomes) => {
                let world = self.situation();
                let me = world.being(user);
                let viewer = super::Viewer { side: doing.side, me: me.as_ref() };
                let holds = match what.picks_cells() {
                    true => world.matches_cell(viewer, what, at),
                    false => target
                        .and_then(|id| world.being(id))
                        .is_some_and(|it| world.matches(viewer, what, &it)),
                };
                if holds {
                    self.carry_out(doing, target, at, outcomes);
                }
            }
            Outcome::Ago(visits, outcomes) => {
                let visited = target.and_then(|id| self.peek(id)).map(|it| &it.notes.visited);
                if let Some(&cell) = visited.and_then(|it| it.iter().nth_back(visits.0 as usize)) {
                    self.befall_cell(doing, self.crowd.at(cell), cell, outcomes);
                }
            }
            Outcome::Chance(share, outcomes) if share.comes_up(self.dice.damage.random()) => {
                self.carry_out(doing, target, at, outcomes);
            }
            _ => {}
        }
    }

    fn affect_creature(&mut self, doing: &mut Doing, id: ActorId, at: Cell, outcome: &Outcome) {
        let user = doing.user.id;
        match outcome {
            Outcome::Damage(damage) => self.land(doing, id, Blow { damage: *damage, ..Blow::default() }),
            Outcome::Strike => self.land_own_blow(doing, id, at),
            Outcome::Wound(amount) => {
                if id != user {
                    self.note_attack(user, doing.from, id);
                }
                doing.dealt = doing.dealt.saturating_add(amount.0);
                self.wound(id, amount.0, doing.cause, false);
            }
            Outcome::Die => self.wound(
                id,
                Span::LIMIT,
                if id == ActorId::PLAYER { doing.cause } else { Cause::Spent },
                false,
            ),
            Outcome::Harm(harm) => {
                if id != user {
                    self.note_attack(user, doing.from, id);
                }
                self.harm(id, *harm, doing.cause);
            }
            Outcome::Slide => self.slide(id, at),
            Outcome::Fall(harm) => self.fall(id, *harm, doing.cause),
            Outcome::Give(item, count) => self
                .body(id)
                .into_iter()
                .for_each(|mut body| body.carried.add(Stack { item: item.id, count: count.0 })),
            Outcome::Heal(amount) => self.heal(id, amount.0),
            Outcome::Strengthen(amount) => {
                // A monster's full health is its kind's.
                if let Some(mut body) = self.body(id).filter(|_| id == ActorId::PLAYER) {
                    body.health.full = (body.health.full + amount.0).min(Span::LIMIT);
                    body.health.heal(amount.0);
                }
            }
            Outcome::Corrode(amount) if id == ActorId::PLAYER => self.corrode(amount.0),
            Outcome::Grant(effect, turns) => self.grant(user, id, *effect, turns.0),
            Outcome::Cure(effect) => self.cure(id, *effect),
            Outcome::Split if id != ActorId::PLAYER => self.births.add(Birth::Split(id)),
            Outcome::Become(kind) if id != ActorId::PLAYER => self.births.add(Birth::Become(id, kind.id)),
            Outcome::Join(side) => self.join(id, side.id),
            Outcome::Convert => self.join(id, doing.side),
            Outcome::Teleport(range) => self.teleport(id, range.0),
            Outcome::Push(cells) => self.push(doing, id, cells.0 as i32),
            Outcome::Pull(cells) => self.push(doing, id, -(cells.0 as i32)),
            Outcome::Steal(items) | Outcome::Drop(items) => {
                match self.peek(id).and_then(|it| self.situation().loose_belonging(&it, &items.id)) {
                    Some(stack) if matches!(outcome, Outcome::Steal(_)) => self.steal(user, id, stack),
                    Some(stack) => self.drop(id, stack),
                    None => {}
                }
            }
            Outcome::Reveal => self.record(id, Happening::Mapped),
            Outcome::Remember(flag) | Outcome::Forget(flag) => self.note(id, |notes| {
                notes.flags.retain(|other| other != flag);
                notes.flags.extend(matches!(outcome, Outcome::Remember(_)).then(|| flag.clone()));
            }),
            Outcome::Visit => self.note(id, |notes| {
                notes.visited.retain(|&other| other != at);
                notes.visited.push(at);
                notes.visited.drain(..notes.visited.len().saturating_sub(Notes::MOST_VISITED));
            }),
            _ => {}
        }
    }

    pub fn note(&mut self, id: ActorId, change: impl FnOnce(&mut Notes)) {
        if let Some(mut body) = self.body(id) {
            change(&mut body.notes);
        }
    }

    fn heal(&mut self, id: ActorId, amount: u32) {
        let Some(mut body) = self.body(id).filter(|body| body.health.now > 0) else { return };
        let gained = amount.min(body.health.full - body.health.now);
        body.health.heal(gained);
        if gained > 0 {
            self.record(id, Happening::Healed(gained));
        }
    }

    fn corrode(&mut self, amount: u32) {
        let worn = self.equipped.0.iter().find_map(|&item| match self.rules[item].equipment {
            Some(Equipment::Armour { protection, .. }) => Some((item, protection.0)),
            _ => None,
        });
        let (Some((item, protection)), Some(player)) = (worn, self.peek(ActorId::PLAYER)) else { return };
        let lost = player.notes.corrosion_of(item);
        if lost < protection {
            self.note(ActorId::PLAYER, |notes| {
                notes.corrosion.retain(|(other, _)| *other != item);
                notes.corrosion.push((item, protection.min(lost + amount)));
            });
            self.record(ActorId::PLAYER, Happening::Corroded(item));
        }
    }

    fn join(&mut self, id: ActorId, side: SideId) {
        let before = self.crowd.side(id);
        self.body(id)
            .filter(|_| id != ActorId::PLAYER)
            .into_iter()
            .for_each(|mut body| body.memory.side = Some(side));
        self.take_side(id);
        if self.crowd.side(id) != before {
            self.record(id, Happening::ChangedSides);
        }
    }
}
