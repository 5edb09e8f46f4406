//! Throwing and shooting.

use super::items::carried;
use super::{ME, Plan, deed, refuse_if};
use crate::dungeon::{Span, Terrain, flight_past, up_to};
use crate::field::Cell;
use crate::player::{Refusal, RunView, sighting};
use crate::rules::ItemId;
use crate::world::{Stack, handling};

pub(super) fn throw(run: &RunView, name: &str, aim: Cell) -> Result<Plan, Refusal> {
    let (rules, stack) = (run.rule_set(), carried(run, name)?);
    let thrown = Stack { count: stack.count.min(rules[stack.item].pile()), ..stack };
    let range = rules.game.player.throw_range.0;
    check_aim(run, aim, range)?;
    deed(move |stage| handling::throw(stage, ME, thrown, aim, range))
}

pub(super) fn shoot(run: &RunView, aim: Cell) -> Result<Plan, Refusal> {
    let bow @ (_, range, _) = loaded_bow(run)?;
    check_aim(run, aim, range)?;
    deed(move |stage| handling::shoot(stage, ME, aim, bow))
}

/// The bow's damage, range and ammunition, if the player can shoot.
pub(crate) fn loaded_bow(run: &RunView) -> Result<(Span, u32, ItemId), Refusal> {
    let bow @ (.., ammo) = run.situation().equipped.bow(run.rule_set()).ok_or("You have no bow equipped.")?;
    refuse_if(run.me().carried.count(ammo) == 0, "You have nothing to shoot.")?;
    Ok(bow)
}

pub(crate) fn shooting_range(run: &RunView) -> Result<u32, Refusal> {
    loaded_bow(run).map(|(_, range, _)| range)
}

fn check_aim(run: &RunView, aim: Cell, range: u32) -> Result<(), Refusal> {
    refuse_if(!run.area().contains(aim), "That is off the level.")?;
    refuse_if(path(run, aim, 1).is_empty(), "There is no room for it to fly that way.")?;
    if let Some(&end) = path(run, aim, range).last()
        && end != aim
        && let Some(ally) = sighting::sighting_at(run, end).filter(|seen| seen.is_ally)
    {
        return Err(format!("The {} is in the way, and it is on your side.", ally.guise.name).into());
    }
    Ok(())
}

/// The cells that a missile aimed at `aim` would cross, for all that the player knows.
pub(crate) fn path(run: &RunView, aim: Cell, range: u32) -> Vec<Cell> {
    let is_solid = |cell: Cell| {
        !run.area().contains(cell) || run.knowledge().terrain(cell).is_some_and(Terrain::is_solid)
    };
    let line = flight_past(is_solid, run.player_at(), aim).take(range as usize);
    up_to(line, |cell| sighting::sighting_at(run, cell).is_some()).collect()
}
