//! What each of the player's actions does. Each is one function, which refuses the action or returns
//! the deed to be done. So the window can ask whether an action is allowed without playing it.

pub(crate) mod items;
pub(crate) mod missiles;
pub(crate) mod steps;
pub(crate) mod trade;

use bevy::prelude::*;

use super::{Action, Order, Refusal, RunView, career};
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::rules::{Effect, Faculty, Trigger};
use crate::world::{CreatureId, Happening, Stage, triggers};

const ME: CreatureId = CreatureId::PLAYER;

type Work = Box<dyn FnOnce(&mut Stage) + Send + Sync>;

/// An action that is known to be allowed.
pub(crate) enum Plan {
    /// The player does this, and then the monsters have their turn.
    Turn(Work),
    /// The rest give the monsters no turn.
    Trade(Work),
    Descend,
    TakeBoon(Effect),
}

fn deed(work: impl FnOnce(&mut Stage) + Send + Sync + 'static) -> Result<Plan, Refusal> {
    Ok(Plan::Turn(Box::new(work)))
}

fn refuse_if(is_refused: bool, reason: &str) -> Result<(), Refusal> {
    if is_refused { Err(reason.into()) } else { Ok(()) }
}

/// Why `action` would be refused, if it would.
pub(crate) fn objection(run: &RunView, action: Action) -> Option<Refusal> {
    plan(run, action).err()
}

pub(crate) fn plan(run: &RunView, action: Action) -> Result<Plan, Refusal> {
    refuse_if(run.is_won(), "You have won.")?;
    refuse_if(run.is_over(), "You are dead.")?;
    refuse_if(action != Action::Wait && run.me().is_kept_from(Faculty::Acting), "You can only wait.")?;
    match action {
        Action::Wait => deed(|stage| triggers::trigger(stage, ME, Trigger::Wait, ME)),
        Action::Move(direction) => steps::step_with_care(run, direction),
        Action::Plunge(direction) => steps::step(run, direction),
        Action::Explore => steps::explore(run),
        Action::Strike(direction) => steps::strike(run, direction),
        Action::Shove(direction) => steps::shove(run, direction),
        Action::Close(direction) => steps::close_door(run, direction),
        Action::Descend => steps::descend(run),
        Action::Use(name) => items::use_up(run, &name),
        Action::Equip(name) => items::equip(run, &name),
        Action::Drop(name) => items::drop(run, &name),
        Action::Throw(name, aim) => missiles::throw(run, &name, aim),
        Action::Shoot(aim) => missiles::shoot(run, aim),
        Action::Buy(name) => trade::buy(run, &name),
        Action::Sell(name) => trade::sell(run, &name),
        Action::Order(order) => give_order(run, order),
        Action::Choose(name) => career::offered(run, &name).map(Plan::TakeBoon),
    }
}

/// An order only moves the goal of each ally's `rally` map.
fn give_order(run: &RunView, order: Order) -> Result<Plan, Refusal> {
    refuse_if(!run.has_allies(), "You have no allies here.")?;
    if let Order::GoTo(cell) = order {
        refuse_if(run.knowledge().terrain(cell).is_none_or(Terrain::is_solid), "You know of no room there.")?;
    }
    let post = move |at: Cell| match order {
        Order::Follow => None,
        Order::Stay => Some(at),
        Order::GoTo(cell) => Some(cell),
    };
    deed(move |stage| {
        let Stage { creatures, crowd, rules, .. } = &mut *stage;
        for mut creature in creatures {
            if creature.who.id != ME && crowd.side(creature.who.id) == Some(rules.sides.player) {
                creature.notes.post = post(creature.at.0);
            }
        }
        stage.record(ME, Happening::Ordered(post(stage.crowd.player_at())));
    })
}

/// What the player does in this turn.
#[derive(Resource, Default)]
pub(crate) struct PlayersDeed {
    pub work: Option<Work>,
    pub is_waiting: bool,
}

pub(crate) fn do_deed(mut deed: ResMut<PlayersDeed>, mut stage: Stage) {
    // A step sets the heading anew.
    if let Some(mut me) = stage.creature_mut(ME) {
        me.memory.heading = None;
    }
    if let Some(work) = deed.work.take() {
        work(&mut stage);
    }
}
