//! The player's part of the turn: an action that was permitted is recorded as an intent, and applied.

use bevy::prelude::*;

use super::Order;
use super::wares::Wares;
use crate::field::Cell;
use crate::rules::{Effect, Faculty, ItemId, Trigger};
use crate::world::{ActorId, Happening, Phase, Stack, Stage, Turn};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Turn, apply_intent.in_set(Phase::Player));
}

/// An action that is known to be possible.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Wait,
    Step(Cell),
    Attack(ActorId),
    Shove(ActorId, Cell),
    Buy(Stack),
    /// At this price.
    Sell(ItemId, u32),
    Choose(Effect),
    Close(Cell),
    Use(ItemId),
    Equip(ItemId),
    Drop(Stack),
    Throw(Stack, Cell),
    Shoot(Cell),
    Order(Order),
    Descend,
}

#[derive(Resource)]
pub(crate) struct ChosenMove(pub Move);

const ME: ActorId = ActorId::PLAYER;

fn apply_intent(intent: Res<ChosenMove>, mut wares: ResMut<Wares>, mut stage: Stage) {
    stage.body(ME).into_iter().for_each(|mut body| body.memory.heading = None);
    match intent.0 {
        Move::Order(order) => give_order(&mut stage, order),
        Move::Wait => stage.trigger(ME, Trigger::Wait, ME),
        Move::Descend | Move::Choose(_) => {}
        Move::Sell(item, price) => super::wares::buy_back(item, price, &mut stage),
        Move::Step(to) => step(&mut stage, to),
        Move::Attack(target) => attack(&mut stage, target),
        Move::Shove(target, to) => stage.shove(target, to),
        Move::Buy(ware) => wares.sell(ware, &mut stage),
        Move::Close(door) => stage.work_door(ME, door),
        Move::Use(item) => stage.consume(ME, item),
        Move::Equip(item) => {
            let on = stage.equipped.toggle(item, &stage.rules);
            stage.record(ME, Happening::Equipped(item, on));
        }
        Move::Drop(stack) => stage.drop(ME, stack),
        Move::Throw(stack, aim) => stage.throw(ME, stack, aim, stage.rules.game.player.throw_range.0),
        Move::Shoot(aim) => {
            stage.equipped.bow(&stage.rules).into_iter().for_each(|bow| stage.shoot(ME, aim, bow))
        }
    }
}

fn step(stage: &mut Stage, to: Cell) {
    if let Some(ally) = stage.crowd.at(to) {
        stage.record(ally, Happening::StoodAside);
        stage.trade_places(stage.crowd.player_at(), to);
    } else if !stage.step(ME, to) {
        return;
    }
    let Some(body) = stage.peek(ME).filter(|body| body.health.now > 0) else { return };
    // It may have slid on.
    let to = body.at;
    let is_lifted = body.effects.each(body.rules).any(|effect| effect.moves.is_some())
        && !body.way().touches(stage.ground.id(to));
    if !body.is_kept_from(Faculty::MakingNoise) && !is_lifted {
        let splash = stage.rules[stage.ground.id(to)].noise.0;
        stage.make_noise(to, stage.equipped.armour(&stage.rules).noise.max(splash));
    }
    let found: Vec<Stack> = stage.floor.at(to).filter(|stack| !stage.rules[stack.item].heavy).collect();
    found.into_iter().for_each(|stack| stage.pick_up(ME, stack));
}

fn attack(stage: &mut Stage, target: ActorId) {
    let at = stage.crowd.player_at();
    let beside = at.neighbours().into_iter().filter(|&near| stage.ground.adjoins(at, near));
    let sweeps = stage.equipped.weapon(&stage.rules).sweeps;
    let others: Vec<ActorId> = beside
        .filter_map(|near| stage.crowd.at(near))
        .filter(|&other| sweeps && other != target && !stage.situation().is_ally(other))
        .collect();
    [target].into_iter().chain(others).for_each(|victim| stage.strike(ME, victim));
}

/// It only moves the goal of each ally's `rally` map.
fn give_order(stage: &mut Stage, order: Order) {
    let post = |at: Cell| match order {
        Order::Follow => None,
        Order::Stay => Some(at),
        Order::GoTo(cell) => Some(cell),
    };
    let Stage { bodies, crowd, rules, .. } = &mut *stage;
    for mut body in
        bodies.iter_mut().filter(|it| it.who.id != ME && crowd.side(it.who.id) == Some(rules.sides.player))
    {
        body.notes.post = post(body.at.0);
    }
    stage.record(ME, Happening::Ordered(post(stage.crowd.player_at())));
}
