//! What the player does with a direction: steps, blows, shoves and doors. And the stairs.

use super::{ME, Plan, deed, refuse_if};
use crate::dungeon::Terrain;
use crate::field::Cell;
use crate::player::{Direction, Refusal, RunView, fight, peril, route, sighting, stairs};
use crate::rules::Faculty;
use crate::world::{CreatureId, Floor, Happening, Stack, Stage, collisions, combat, handling, moving};

/// Where a step that way would take the player, if it is allowed and is not a blow.
#[cfg(feature = "window")]
pub(crate) fn destination(run: &RunView, direction: Direction) -> Option<Cell> {
    let to = run.player_at() + direction.step();
    let is_allowed = super::objection(run, crate::player::Action::Plunge(direction)).is_none();
    (is_allowed && sighting::sighting_at(run, to).is_none_or(|it| it.is_ally)).then_some(to)
}

/// Whom a step into `cell` would strike.
fn foe_at(run: &RunView, cell: Cell) -> Option<CreatureId> {
    let world = run.situation();
    world.crowd.at(cell).filter(|&id| !world.is_ally(id))
}

pub(super) fn step_with_care(run: &RunView, direction: Direction) -> Result<Plan, Refusal> {
    match peril::deadly_peril(run, direction) {
        Some(peril) => Err(peril.into()),
        None => step(run, direction),
    }
}

pub(super) fn explore(run: &RunView) -> Result<Plan, Refusal> {
    sighting::refuse_beside_threat(run)?;
    let direction = route::explore_step(run)?;
    sighting::refuse_to_meet_threat(run, run.player_at() + direction.step())?;
    step(run, direction)
}

pub(super) fn step(run: &RunView, direction: Direction) -> Result<Plan, Refusal> {
    let (me, world) = (run.me(), run.situation());
    let (from, to) = (me.at, me.at + direction.step());
    refuse_if(world.ground.at(to) == Terrain::Wall, "There is a wall in the way.")?;
    refuse_if(!world.ground.adjoins(from, to), "You cannot cut the corner of a wall.")?;
    if let Some(foe) = foe_at(run, to) {
        return deed(move |stage| attack(stage, foe));
    }
    if let Some(effect) =
        me.effects.each(world.rules).find(|effect| effect.prevents.contains(&Faculty::Stepping))
    {
        return Err(format!("You are {}. You can strike, throw or wait.", effect.title()).into());
    }
    if let Some(ally) = world.crowd.at(to).and_then(|id| world.monster(id)) {
        let is_stuck = ally.is_kept_from(Faculty::Stepping) || !world.is_safe(from, ally.way());
        refuse_if(is_stuck, &format!("The {} cannot take your place.", ally.kind.name))?;
    }
    let terrain = world.ground.id(to);
    let can_be_knocked = world.rules[terrain].obstacle && !world.rules[terrain].on_enter.is_empty();
    refuse_if(
        !(me.way().crosses(terrain) || me.way().perishes_in(terrain) || can_be_knocked),
        "You cannot go there.",
    )?;
    deed(move |stage| walk(stage, from, to))
}

fn walk(stage: &mut Stage, from: Cell, to: Cell) {
    if let Some(ally) = stage.crowd.at(to) {
        stage.record(ally, Happening::StoodAside);
        moving::trade_places(stage, from, to);
    } else if !moving::step(stage, ME, to) {
        return;
    }
    let Some(me) = stage.creature(ME).filter(|me| me.health.now > 0) else { return };
    // The player may have slid on.
    let (to, terrain) = (me.at, stage.ground.id(me.at));
    let is_aloft =
        me.effects.each(me.rules).any(|effect| effect.moves.is_some() || effect.moves_only.is_some())
            && !me.way().touches(terrain);
    if !me.is_kept_from(Faculty::MakingNoise) && !is_aloft {
        let loudness = stage.equipped.armour(&stage.rules).noise.max(stage.rules[terrain].noise.0);
        stage.make_noise(to, loudness);
    }
    let found: Vec<Stack> = stage.floor.at(to).filter(|stack| !stage.rules[stack.item].heavy).collect();
    for stack in found {
        handling::pick_up(stage, ME, stack);
    }
}

pub(super) fn strike(run: &RunView, direction: Direction) -> Result<Plan, Refusal> {
    let seen = fight::in_reach(run, direction).ok_or("There is nothing in reach that way.")?;
    // A nearer foe that the player cannot see takes the blow.
    let foe = fight::line_of_reach(run, direction).find_map(|cell| foe_at(run, cell)).unwrap_or(seen);
    deed(move |stage| attack(stage, foe))
}

fn attack(stage: &mut Stage, target: CreatureId) {
    let (at, mut victims) = (stage.crowd.player_at(), vec![target]);
    if stage.equipped.weapon(&stage.rules).sweeps {
        let beside = at.neighbours().into_iter().filter(|&near| stage.ground.adjoins(at, near));
        let others = beside.filter_map(|near| stage.crowd.at(near));
        victims.extend(others.filter(|&other| other != target && !stage.situation().is_ally(other)));
    }
    for victim in victims {
        combat::strike(stage, ME, victim);
    }
}

pub(super) fn shove(run: &RunView, direction: Direction) -> Result<Plan, Refusal> {
    let (world, from) = (run.situation(), run.player_at() + direction.step());
    let (Some(target), true) =
        (sighting::sighting_at(run, from), world.ground.adjoins(run.player_at(), from))
    else {
        return Err("There is nothing in reach to shove.".into());
    };
    let (id, name, to) = (target.id, target.guise.name, from + direction.step());
    let too_heavy = format!("The {name} is too heavy to shove, unless it is asleep, busy or dazed.");
    refuse_if(target.creature.stands_firm(), &too_heavy)?;
    refuse_if(target.kind.fixed, &format!("The {name} cannot be moved."))?;
    refuse_if(
        target.creature.is_kept_from(Faculty::BeingShoved),
        &format!("The {name} is braced against another shove."),
    )?;
    deed(move |stage| collisions::shove(stage, id, to))
}

pub(super) fn close_door(run: &RunView, direction: Direction) -> Result<Plan, Refusal> {
    let (world, door) = (run.situation(), run.player_at() + direction.step());
    let is_in_reach =
        world.ground.at(door) == Terrain::OpenDoor && world.ground.adjoins(run.player_at(), door);
    refuse_if(!is_in_reach, "There is no open door in reach.")?;
    let is_blocked = world.crowd.at(door).is_some() || run.get::<Floor>().at(door).next().is_some();
    refuse_if(is_blocked, "Something is in the doorway.")?;
    deed(move |stage| moving::work_door(stage, ME, door))
}

pub(super) fn descend(run: &RunView) -> Result<Plan, Refusal> {
    refuse_if(run.terrain(run.player_at()) != Terrain::Stairs, "There are no stairs here.")?;
    if let Some(reason) = stairs::seal(run) {
        return Err(reason.into());
    }
    refuse_if(run.is_kept_from_escaping(), "Not while you are hunted. Lose them, or be rid of them.")?;
    Ok(Plan::Descend)
}
