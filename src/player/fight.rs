//! The cells that the weapon reaches, and choosing an attack on the nearest foe.

#[cfg(feature = "window")]
use super::{Action, Mood, Refusal, Sighting, deeds::missiles, deeds::steps, peril};
use super::{Direction, RunView, sighting};
#[cfg(feature = "window")]
use crate::dungeon::up_to;
use crate::field::Cell;
#[cfg(feature = "window")]
use crate::rules::{ItemId, Trigger};
use crate::world::CreatureId;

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

/// Whether one of the player's effects has a `Throw` trigger for this item.
#[cfg(feature = "window")]
fn favours_throwing(run: &RunView, item: ItemId) -> bool {
    let mut triggers = run.me().effects.each(run.rule_set()).flat_map(|effect| &effect.on.0);
    triggers.any(|(trigger, _)| matches!(trigger, Trigger::Throw(items) if items.id.contains(item)))
}

/// The weapon, or else the bow, or else something made for throwing.
#[cfg(feature = "window")]
pub(crate) fn attack_on(run: &RunView, foe: &Sighting) -> Option<Action> {
    let rules = run.rule_set();
    let blow = Direction::ALL.into_iter().find(|&way| in_reach(run, way) == Some(foe.id));
    let hits = |range: u32| missiles::path(run, foe.at, range).last() == Some(&foe.at);
    let shot = missiles::shooting_range(run).is_ok_and(hits).then_some(Action::Shoot(foe.at));
    let missile = run.inventory().first(|id| {
        let item = &rules[id];
        let is_plain = item.thrown.on_hit.len() == 1 && item.equipment.is_none() && item.emits.0.is_empty();
        item.thrown.damage.most > 0
            && is_plain
            && !item.thrown.shatters
            && !rules.is_ammo(id)
            && !favours_throwing(run, id)
    });
    let throw = if hits(rules.game.player.throw_range.0) { missile } else { None };
    blow.map(Action::Strike).or(shot).or(throw.map(|it| Action::Throw(rules[it.item].name.clone(), foe.at)))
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
        let (from, apart) =
            (run.player_at(), |cell: Cell| (cell.x - nearest.at.x).pow(2) + (cell.y - nearest.at.y).pow(2));
        let safe = Direction::ALL.into_iter().filter_map(|way| {
            let to = steps::destination(run, way)?;
            (!peril::is_hazard(run, to) && !run.rule_set()[run.ground().id(to)].obstacle)
                .then_some((apart(to), way))
        });
        let (_, way) = safe.filter(|&(then, _)| then < apart(from)).min_by_key(|&(then, _)| then)?;
        (sighting::mood(run, nearest) != Mood::Hostile).then_some(Action::Move(way))
    };
    foes.iter().find_map(attack).or_else(step_up).ok_or_else(|| {
        if is_in_the_fight(nearest) {
            format!("Nothing that you have reaches the {}.", nearest.guise.name).into()
        } else {
            format!("The {} is not after you, and no straight way leads to it.", nearest.guise.name).into()
        }
    })
}
