//! The cells that the weapon reaches, and choosing an attack on the nearest foe.

#[cfg(feature = "window")]
use super::{Action, Mood, Refusal, Sighting, deeds::missiles, peril, route};
use super::{Direction, RunView, sighting};
#[cfg(feature = "window")]
use crate::dungeon::up_to;
use crate::field::Cell;
use crate::world::CreatureId;
#[cfg(feature = "window")]
use crate::world::Verb;

/// The cells that the weapon reaches that way, if nobody is in between.
pub(crate) fn line_of_reach(run: &RunView, direction: Direction) -> impl Iterator<Item = Cell> {
    let onward = move |&at: &Cell| {
        let next = at + direction.step();
        (run.ground().adjoins(at, next) && !run.terrain(next).is_solid()).then_some(next)
    };
    std::iter::successors(Some(run.player_at()), onward).skip(1).take(run.weapon().reach as usize)
}

/// As much of that as the player knows of, up to the first monster in sight.
#[cfg(feature = "window")]
pub(crate) fn reach_towards(run: &RunView, direction: Direction) -> impl Iterator<Item = Cell> {
    let known = line_of_reach(run, direction).take_while(|&cell| run.knowledge().terrain(cell).is_some());
    up_to(known, |cell| sighting::sighting_at(run, cell).is_some())
}

/// The foe that the player would expect the weapon to strike.
pub(crate) fn in_reach(run: &RunView, direction: Direction) -> Option<CreatureId> {
    let mut seen = line_of_reach(run, direction).filter_map(|cell| sighting::sighting_at(run, cell));
    seen.next().filter(|it| !it.is_ally).map(|it| it.id)
}

/// A blow at the foe in this cell, if the weapon reaches it.
#[cfg(feature = "window")]
pub(crate) fn strike_at(run: &RunView, cell: Cell) -> Option<Action> {
    let foe = sighting::sighting_at(run, cell)?.id;
    Direction::ALL.into_iter().find(|&way| in_reach(run, way) == Some(foe)).map(Action::Strike)
}

/// With the weapon, or else the bow. Nothing is thrown unasked.
#[cfg(feature = "window")]
pub(crate) fn attack_on(run: &RunView, foe: &Sighting) -> Option<Action> {
    let hits = |range: u32| missiles::path(run, foe.at, range).last() == Some(&foe.at);
    let shot = missiles::shooting_range(run).is_ok_and(hits).then_some(Action::Shoot(foe.at));
    strike_at(run, foe.at).or(shot)
}

/// Attacks the nearest foe that it can, those already fighting first. It walks up to other foes and does not shoot
/// them, to keep the harder blow of a surprise.
#[cfg(feature = "window")]
pub(crate) fn attack_on_nearest(run: &RunView) -> Result<Action, Refusal> {
    if run.health().is_low() {
        return Err("You are too badly hurt to fight without thought. Strike by hand, or get away.".into());
    }
    let mut foes = sighting::sightings(run, false);
    foes.retain(|seen| !seen.is_ally && (seen.is_foe || sighting::mood(run, seen) == Mood::Hostile));
    let is_in_the_fight = |foe: &Sighting| matches!(sighting::mood(run, foe), Mood::Hostile | Mood::Afraid);
    foes.sort_by_key(|foe| (foe.at.steps_to(run.player_at()), !is_in_the_fight(foe)));
    let nearest = foes.first().ok_or("There is no foe in sight.")?;
    let attack = |foe: &Sighting| {
        attack_on(run, foe).filter(|attack| matches!(attack, Action::Strike(_)) || is_in_the_fight(foe))
    };
    let step_up = || {
        // One that is coming is waited for, to keep the first blow.
        let is_coming = sighting::mood(run, nearest) == Mood::Hostile && nearest.deed == Verb::Step;
        if is_coming {
            return Some(Action::Wait);
        }
        let next = route::step_up_to(run, nearest.at)?;
        let is_clear =
            sighting::sighting_at(run, next).is_none_or(|it| it.is_ally) && !peril::is_hazard(run, next);
        Direction::between(run.player_at(), next).filter(|_| is_clear).map(Action::Move)
    };
    foes.iter().find_map(attack).or_else(step_up).ok_or_else(|| {
        if is_in_the_fight(nearest) {
            format!("Nothing that you have reaches the {}.", nearest.guise.name).into()
        } else {
            format!("The {} is not after you, and no safe way leads to it.", nearest.guise.name).into()
        }
    })
}
