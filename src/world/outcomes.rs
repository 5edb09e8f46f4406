//! Carrying out [`Outcome`]s, whatever they come from. `CONTRIBUTING.md` walks through adding one.

use super::collisions::Course;
use super::combat::Blow;
use super::doing::Doing;
use super::{
    Allegiance, Birth, Cause, Creature, CreatureId, Event, Happening, Notes, Stack, Stage, Viewer,
    allegiance, blame, collisions, combat, effects, handling, moving, spreading, ties, treading,
};
use crate::dungeon::{Span, is_unobstructed};
use crate::field::{Area, Cell};
use crate::rules::{Equipment, LayerSet, Outcome, Selector};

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
        if !stage.budget.afford(outcome, sight, stage.ground.area()) {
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
    let bumper = doing.bumper.filter(|&(_, obstacle)| obstacle == at).map(|(id, _)| id);
    match outcome {
        Outcome::Damage(damage) => {
            combat::land(stage, doing, living?, Blow { damage: *damage, ..Blow::default() })
        }
        Outcome::Strike => combat::land_own_blow(stage, doing, living?, at),
        Outcome::Wound(amount) => {
            blame::note_attack(stage, doing, living?);
            doing.dealt = doing.dealt.saturating_add(amount.0);
            combat::wound(stage, doing, living?, amount.0, false);
        }
        Outcome::Harm(harm) => {
            blame::note_attack(stage, doing, living?);
            combat::harm(stage, doing, living?, *harm);
        }
        Outcome::Die => {
            let spent = Doing::by_nobody(Cause::Spent, at, CreatureId::NOBODY, &stage.rules);
            combat::wound(stage, if player.is_some() { doing } else { &spent }, living?, Span::LIMIT, false);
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
        Outcome::Grant(effect, turns) => {
            effects::grant(stage, user, living?, *effect, turns.0);
            effects::note_giver(stage, living?, *effect, doing.author);
        }
        Outcome::Cure(effect) => effects::cure(stage, living?, *effect),

        Outcome::Spawn { kind, count, under } => {
            let under = under.map(|(effect, turns)| (effect, turns.0));
            // Only as many are queued as have room, so that blocked spawns do not use up the turn's births.
            let room = stage.situation().room_for(kind.id, at).count() as u32;
            let (kind, allegiance) = (kind.id, allegiance::of_user(stage, doing));
            for _ in 0..room.min(count.map_or(1, |count| count.0)) {
                stage.births.add(Birth::Spawn {
                    kind,
                    near: at,
                    allegiance,
                    parent: user,
                    under,
                    is_raised: false,
                });
            }
        }
        Outcome::Raise(items) => {
            let kind = handling::use_up_lying(stage, at, &items.id)?.was?;
            let allegiance = allegiance::of_user(stage, doing);
            stage.births.add(Birth::Spawn {
                kind,
                near: at,
                allegiance,
                parent: user,
                under: None,
                is_raised: true,
            });
        }
        Outcome::Split => stage.births.add(Birth::Split(monster?)),
        Outcome::Become(kind) => stage.births.add(Birth::Become(monster?, kind.id)),
        Outcome::Join(side) => allegiance::join(stage, monster?, Allegiance { own: side.id, lent: None }),
        Outcome::Convert => allegiance::join(stage, monster?, allegiance::of_user(stage, doing)),

        Outcome::Teleport(range) => moving::teleport(stage, living?, range.0),
        Outcome::Blink => moving::blink(stage, user, at),
        Outcome::Push(cells) => collisions::push(stage, doing, living?, cells.0),
        Outcome::Pull(cells) => collisions::pull(stage, doing, living?, cells.0),
        Outcome::Slam { cells, on_wall, on_creature } => {
            collisions::hurl(stage, doing, living?, Course { cells: cells.0, on_wall, on_creature })
        }
        Outcome::Dash { cells, on_wall, on_creature } => {
            collisions::dash(stage, doing, at, Course { cells: cells.0, on_wall, on_creature })
        }
        Outcome::Attach(effect, turns) => ties::tie(stage, user, [user, living?], *effect, turns.0),
        Outcome::Carry(effect, turns) => ties::tie(stage, user, [living?, user], *effect, turns.0),
        Outcome::Slide => moving::slide(stage, living?),
        Outcome::Fall(harm) => treading::fall(stage, doing, living?, *harm),

        Outcome::Consume(items) => {
            let holder = living.or(bumper).and_then(|id| stage.creature(id));
            match holder.and_then(|it| Some((it.who.id, stage.situation().loose_belonging(&it, &items.id)?)))
            {
                Some((holder, stack)) => handling::use_up(stage, holder, stack.item),
                None => _ = handling::use_up_lying(stage, at, &items.id),
            }
        }
        Outcome::Give(item, count) => stage.creature_mut(living?)?.carried.add(Stack::of(item.id, count.0)),
        Outcome::Restock(item, count) => {
            let carried = &mut stage.creature_mut(living?)?.carried;
            let lacking = count.0.saturating_sub(carried.count(item.id));
            carried.add(Stack::of(item.id, lacking));
            if lacking > 0 {
                stage.record(living?, Happening::Took(Stack::of(item.id, lacking)));
            }
        }
        Outcome::Steal(items) => {
            let stack = stage.situation().loose_belonging(&stage.creature(living?)?, &items.id)?;
            handling::steal(stage, doing, living?, stack);
        }
        Outcome::Drop(items) => {
            let stack = stage.situation().loose_belonging(&stage.creature(living?)?, &items.id)?;
            handling::drop(stage, living?, stack);
        }
        Outcome::Leave(item, count) => handling::put_down(stage, user, at, Stack::of(item.id, count.0)),
        Outcome::ChangeTerrain(terrain) => treading::change_terrain(stage, doing, at, terrain.id),
        Outcome::Signal(signal) => treading::raise_signal(stage, signal, doing.author),
        Outcome::Emit(layer, amount) => spreading::emit(stage, layer.id, at, amount.0, doing.author),
        Outcome::Clear(layers) => {
            for layer in LayerSet(layers.id.0 & !stage.rules.lights.0).ids() {
                stage.layers.set(layer, at, 0);
            }
        }
        Outcome::Noise(loudness) => stage.make_noise(at, loudness.0),
        Outcome::Say(saying) => {
            let on = target.or(bumper).and_then(|id| stage.creature(id)).map(|it| it.who);
            stage.events.0.push(Event {
                who: doing.user,
                at,
                what: Happening::Said { saying: saying.id, on },
            });
        }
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
            let is_reached = |other: &Creature| is_unobstructed(&stage.ground, me.at, other.at);
            let chosen = stage.situation().pick(&me, who, me.sight().max(1), is_reached)?;
            befall(stage, doing, chosen.who.id, outcomes);
        }
        Outcome::Beyond(cells, outcomes) => {
            let cell = beyond(stage, doing.from, at, cells.0);
            befall_cell(stage, doing, stage.crowd.at(cell), cell, outcomes);
        }
        Outcome::Around(radius, what, outcomes) => {
            let mut chosen = picked_round(stage, doing, aim, radius.0, what);
            chosen.retain(|&(_, cell)| is_unobstructed(&stage.ground, at, cell));
            befall_each(stage, doing, chosen, outcomes);
        }
        Outcome::Everyone(radius, who, outcomes) => {
            let chosen = picked_round(stage, doing, aim, radius.0, who);
            befall_each(stage, doing, chosen, outcomes);
        }
        Outcome::If(what, outcomes) => {
            let (world, me) = (stage.situation(), stage.creature(user));
            let viewer = Viewer { side: doing.side, me: me.as_ref() };
            let holds = if what.picks_cells() {
                world.matches_cell(viewer, what, at)
            } else {
                world.matches(viewer, what, &world.creature(target.or(bumper)?)?)
            };
            if holds {
                carry_out(stage, doing, target, at, outcomes);
            }
        }
        Outcome::Chance(share, outcomes) => {
            if stage.dice.comes_up(*share) {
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

/// Each cell within `radius` that `what` picks, or each creature but the target.
fn picked_round(
    stage: &Stage,
    doing: &Doing,
    aim: Aim,
    radius: u32,
    what: &Selector,
) -> Vec<(Option<CreatureId>, Cell)> {
    let (world, me) = (stage.situation(), stage.creature(doing.user.id));
    let (viewer, area) = (Viewer { side: doing.side, me: me.as_ref() }, Area::around(aim.at, radius));
    let mut chosen = Vec::new();
    if what.picks_cells() {
        let cells = area.intersection(world.ground.area()).cells();
        chosen.extend(cells.filter(|&cell| world.matches_cell(viewer, what, cell)).map(|cell| (None, cell)));
    } else {
        world.crowd.visit(area, |cell, id| {
            if Some(id) != aim.target && world.creature(id).is_some_and(|it| world.matches(viewer, what, &it))
            {
                chosen.push((Some(id), cell));
            }
        });
    }
    chosen
}

fn befall_each(
    stage: &mut Stage,
    doing: &mut Doing,
    chosen: Vec<(Option<CreatureId>, Cell)>,
    outcomes: &[Outcome],
) {
    if outcomes.is_empty() || !stage.budget.enter() {
        return;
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
