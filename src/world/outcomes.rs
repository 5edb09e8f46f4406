//! Carrying out [`Outcome`]s, whatever they come from. `CONTRIBUTING.md` walks through adding one.

use rand::RngExt;

use super::combat::Blow;
use super::{
    Birth, Cause, CreatureId, Happening, Identity, Notes, Stack, Stage, Viewer, combat, effects, handling,
    moving, spreading, treading,
};
use crate::dungeon::{Span, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::{Equipment, LayerSet, Outcome, RuleSet, Selector, SideId};

/// Who is behind some outcomes. The user may die before they end.
#[derive(Clone, Copy)]
pub(super) struct Doing {
    pub user: Identity,
    pub from: Cell,
    pub side: SideId,
    pub cause: Cause,
    /// The damage done so far, for `Drain`.
    pub dealt: u32,
}

impl Doing {
    /// `None` if the user is dead.
    pub fn by(user: CreatureId, stage: &Stage) -> Option<Self> {
        let (creature, side) = stage.creature(user).zip(stage.crowd.side(user))?;
        Some(Self { user: creature.who, from: creature.at, side, cause: Cause::Blow(creature.who), dealt: 0 })
    }

    /// For what terrain and layers do.
    pub fn by_nobody(cause: Cause, from: Cell, rules: &RuleSet) -> Self {
        Self {
            user: Identity { id: CreatureId::NOBODY, kind: None },
            from,
            side: rules.sides.usual,
            cause,
            dealt: 0,
        }
    }
}

/// Outcomes of a creature's own, on itself.
pub(crate) fn undergo(stage: &mut Stage, id: CreatureId, outcomes: &[Outcome]) {
    if !outcomes.is_empty()
        && let Some(mut doing) = Doing::by(id, stage)
    {
        befall(stage, &mut doing, id, outcomes);
    }
}

pub(super) fn befall(stage: &mut Stage, doing: &mut Doing, target: CreatureId, outcomes: &[Outcome]) {
    if let Some(at) = stage.creature(target).map(|it| it.at) {
        befall_cell(stage, doing, Some(target), at, outcomes);
    }
}

/// The outcomes befall the cell `at`, and `target` if there is one.
pub(super) fn befall_cell(
    stage: &mut Stage,
    doing: &mut Doing,
    target: Option<CreatureId>,
    at: Cell,
    outcomes: &[Outcome],
) {
    if !outcomes.is_empty() && stage.budget.enter() {
        carry_out(stage, doing, target, at, outcomes);
        stage.budget.leave();
    }
}

fn carry_out(
    stage: &mut Stage,
    doing: &mut Doing,
    target: Option<CreatureId>,
    mut at: Cell,
    outcomes: &[Outcome],
) {
    for outcome in outcomes {
        let user = stage.creature(doing.user.id).map(|user| (user.at, user.sight()));
        let looks_round = matches!(outcome, Outcome::To(who, _) if *who != Selector::Me);
        let sight = if looks_round { user.map_or(0, |(_, sight)| sight) } else { 0 };
        if !stage.budget.afford(outcome, sight) {
            return;
        }
        // An earlier outcome may have moved either of them, or killed the target.
        let living = target.and_then(|id| stage.creature(id)).filter(|it| it.health.now > 0);
        at = living.map_or(at, |it| it.at);
        doing.from = user.map_or(doing.from, |(at, _)| at);
        let living = living.map(|it| it.who.id);
        apply(stage, doing, Aim { at, target, living }, outcome);
    }
}

/// What one outcome befalls.
#[derive(Clone, Copy)]
struct Aim {
    at: Cell,
    target: Option<CreatureId>,
    /// The target, if it is still alive.
    living: Option<CreatureId>,
}

/// An outcome that needs a creature asks for `living?`, and so does nothing to an empty cell.
fn apply(stage: &mut Stage, doing: &mut Doing, aim: Aim, outcome: &Outcome) -> Option<()> {
    let (user, Aim { at, target, living }) = (doing.user.id, aim);
    let (player, monster) =
        (living.filter(|&id| id == CreatureId::PLAYER), living.filter(|&id| id != CreatureId::PLAYER));
    match outcome {
        Outcome::Damage(damage) => {
            combat::land(stage, doing, living?, Blow { damage: *damage, ..Blow::default() })
        }
        Outcome::Strike => combat::land_own_blow(stage, doing, living?, at),
        Outcome::Wound(amount) => {
            if living? != user {
                combat::note_attack(stage, user, doing.from, living?);
            }
            doing.dealt = doing.dealt.saturating_add(amount.0);
            combat::wound(stage, living?, amount.0, doing.cause, false);
        }
        Outcome::Harm(harm) => {
            if living? != user {
                combat::note_attack(stage, user, doing.from, living?);
            }
            combat::harm(stage, living?, *harm, doing.cause);
        }
        Outcome::Die => {
            let cause = if player.is_some() { doing.cause } else { Cause::Spent };
            combat::wound(stage, living?, Span::LIMIT, cause, false);
        }
        Outcome::Heal(amount) => heal(stage, living?, amount.0),
        Outcome::Drain(share) => heal(stage, user, share.of(std::mem::take(&mut doing.dealt))),
        // A monster's full health is its kind's.
        Outcome::Strengthen(amount) => {
            let mut health = stage.creature_mut(player?)?.health;
            health.full = (health.full + amount.0).min(Span::LIMIT);
            health.heal(amount.0);
        }
        Outcome::Corrode(amount) => corrode(stage, player?, amount.0)?,
        Outcome::Grant(effect, turns) => effects::grant(stage, user, living?, *effect, turns.0),
        Outcome::Cure(effect) => effects::cure(stage, living?, *effect),

        Outcome::Spawn { kind, count, under } => {
            let under = under.map(|(effect, turns)| (effect, turns.0));
            // Only as many are queued as have room, so that blocked spawns do not use up the turn's births.
            let room = stage.situation().room_for(kind.id, at).count() as u32;
            for _ in 0..room.min(count.map_or(1, |count| count.0)) {
                stage.births.add(Birth::Spawn {
                    kind: kind.id,
                    near: at,
                    side: doing.side,
                    parent: user,
                    under,
                });
            }
        }
        Outcome::Split => stage.births.add(Birth::Split(monster?)),
        Outcome::Become(kind) => stage.births.add(Birth::Become(monster?, kind.id)),
        Outcome::Join(side) => join(stage, monster?, side.id),
        Outcome::Convert => join(stage, monster?, doing.side),

        Outcome::Teleport(range) => moving::teleport(stage, living?, range.0),
        Outcome::Blink => moving::blink(stage, user, at),
        Outcome::Push(cells) => moving::push(stage, doing, living?, cells.0 as i32),
        Outcome::Pull(cells) => moving::push(stage, doing, living?, -(cells.0 as i32)),
        Outcome::Slide => treading::slide(stage, living?, at),
        Outcome::Fall(harm) => treading::fall(stage, living?, *harm, doing.cause),

        Outcome::Give(item, count) => {
            stage.creature_mut(living?)?.carried.add(Stack { item: item.id, count: count.0 })
        }
        Outcome::Steal(items) => {
            let stack = stage.situation().loose_belonging(&stage.creature(living?)?, &items.id)?;
            handling::steal(stage, user, living?, stack);
        }
        Outcome::Drop(items) => {
            let stack = stage.situation().loose_belonging(&stage.creature(living?)?, &items.id)?;
            handling::drop(stage, living?, stack);
        }
        Outcome::Leave(item, count) => {
            handling::put_down(stage, user, at, Stack { item: item.id, count: count.0 })
        }
        Outcome::ChangeTerrain(terrain) => treading::change_terrain(stage, doing.user, at, terrain.id),
        Outcome::Emit(layer, amount) => spreading::emit(stage, layer.id, at, amount.0),
        Outcome::Clear(layers) => {
            for layer in LayerSet(layers.id.0 & !stage.rules.lights.0).ids() {
                stage.layers.set(layer, at, 0);
            }
        }
        Outcome::Noise(loudness) => stage.make_noise(at, loudness.0),
        Outcome::Reveal => stage.record(living?, Happening::Mapped),

        Outcome::Remember(flag) => {
            let flags = &mut stage.creature_mut(living?)?.notes.into_inner().flags;
            flags.retain(|other| other != flag);
            flags.push(flag.clone());
        }
        Outcome::Forget(flag) => stage.creature_mut(living?)?.notes.flags.retain(|other| other != flag),
        Outcome::Visit => {
            let visited = &mut stage.creature_mut(living?)?.notes.into_inner().visited;
            visited.retain(|&other| other != at);
            visited.push(at);
            visited.drain(..visited.len().saturating_sub(Notes::MOST_VISITED));
        }

        Outcome::To(Selector::Me, outcomes) => befall(stage, doing, user, outcomes),
        Outcome::To(who, outcomes) => {
            let me = stage.creature(user)?;
            let chosen = stage.situation().pick(&me, who, me.sight().max(1), |_| true)?;
            befall(stage, doing, chosen.who.id, outcomes);
        }
        Outcome::Beyond(cells, outcomes) => {
            let cell = beyond(stage, doing.from, at, cells.0);
            befall_cell(stage, doing, stage.crowd.at(cell), cell, outcomes);
        }
        Outcome::Around(radius, what, outcomes) => {
            around(stage, doing, aim, Area::around(at, radius.0), what, outcomes)
        }
        Outcome::If(what, outcomes) => {
            let (world, me) = (stage.situation(), stage.creature(user));
            let viewer = Viewer { side: doing.side, me: me.as_ref() };
            let holds = if what.picks_cells() {
                world.matches_cell(viewer, what, at)
            } else {
                world.matches(viewer, what, &world.creature(target?)?)
            };
            if holds {
                carry_out(stage, doing, target, at, outcomes);
            }
        }
        Outcome::Chance(share, outcomes) => {
            if share.comes_up(stage.dice.damage.random()) {
                carry_out(stage, doing, target, at, outcomes);
            }
        }
        Outcome::Ago(visits, outcomes) => {
            let cell = *stage.creature(target?)?.notes.visited.iter().nth_back(visits.0 as usize)?;
            befall_cell(stage, doing, stage.crowd.at(cell), cell, outcomes);
        }
    }
    Some(())
}

/// Up to `cells` past `at`, straight on from `from`.
fn beyond(stage: &Stage, from: Cell, mut at: Cell, cells: u32) -> Cell {
    let step = Cell::new((at.x - from.x).signum(), (at.y - from.y).signum());
    for _ in 0..cells {
        if stage.ground.adjoins(at, at + step) && !stage.ground.at(at + step).is_solid() {
            at = at + step;
        }
    }
    at
}

/// The outcomes befall each cell in `area` that `what` picks, or each creature but the target.
fn around(stage: &mut Stage, doing: &mut Doing, aim: Aim, area: Area, what: &Selector, outcomes: &[Outcome]) {
    if outcomes.is_empty() || !stage.budget.enter() {
        return;
    }
    let (world, me) = (stage.situation(), stage.creature(doing.user.id));
    let viewer = Viewer { side: doing.side, me: me.as_ref() };
    let mut chosen = Vec::new();
    if what.picks_cells() {
        for cell in area.intersection(world.ground.area()).cells() {
            if world.matches_cell(viewer, what, cell) && is_unobstructed(world.ground, aim.at, cell) {
                chosen.push((None, cell));
            }
        }
    } else {
        world.crowd.visit(area, |cell, id| {
            if Some(id) != aim.target && world.creature(id).is_some_and(|it| world.matches(viewer, what, &it))
            {
                chosen.push((Some(id), cell));
            }
        });
    }
    for (id, cell) in chosen {
        carry_out(stage, doing, id.or(stage.crowd.at(cell)), cell, outcomes);
    }
    stage.budget.leave();
}

fn heal(stage: &mut Stage, id: CreatureId, amount: u32) {
    let Some(mut creature) = stage.creature_mut(id).filter(|it| it.health.now > 0) else { return };
    let gained = amount.min(creature.health.full - creature.health.now);
    creature.health.heal(gained);
    if gained > 0 {
        stage.record(id, Happening::Healed(gained));
    }
}

fn corrode(stage: &mut Stage, player: CreatureId, amount: u32) -> Option<()> {
    let (item, protection) = stage.equipped.0.iter().find_map(|&item| match stage.rules[item].equipment {
        Some(Equipment::Armour { protection, .. }) => Some((item, protection.0)),
        _ => None,
    })?;
    let mut notes = stage.creature_mut(player)?.notes;
    let lost = notes.corrosion_of(item);
    if lost < protection {
        notes.corrosion.retain(|(other, _)| *other != item);
        notes.corrosion.push((item, protection.min(lost + amount)));
        stage.record(player, Happening::Corroded(item));
    }
    Some(())
}

fn join(stage: &mut Stage, id: CreatureId, side: SideId) {
    let before = stage.crowd.side(id);
    if let Some(mut monster) = stage.creature_mut(id) {
        monster.memory.side = Some(side);
    }
    effects::take_side(stage, id);
    if stage.crowd.side(id) != before {
        stage.record(id, Happening::ChangedSides);
    }
}
